//! Judge text as a source of boards. The stages themselves are in [`judge`](super::judge).

use std::sync::Arc;

use super::board_source::BoardSource;
use super::bytes::{Integrity, Source};
use super::error::{Diagnosis, InputError};
use super::judge::{CHUNK_BYTES, Chunk, Chunks, Excerpt, Place, Scan, Stitcher};
use super::{moving_ai, one_case};

/// An input in the judge's format.
pub(crate) struct JudgeInput {
    source: Source,
    strict: bool,
    excerpt: Excerpt,
    chunk_bytes: usize,
}

impl JudgeInput {
    pub fn new(source: Source) -> Self {
        Self { source, strict: false, excerpt: Excerpt::WHOLE, chunk_bytes: CHUNK_BYTES }
    }

    /// Refuses what would be a warning.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Takes the text as only some of an input.
    #[cfg(feature = "cli")]
    pub fn within(self, excerpt: Excerpt) -> Self {
        Self { excerpt, ..self }
    }

    /// The mark that the text had, once it has been read.
    #[cfg(feature = "cli")]
    pub fn byte_order_mark(&self) -> super::bytes::SeenMark {
        self.source.byte_order_mark()
    }

    /// Nothing that is read depends on the size of a chunk, which tests show by changing it.
    #[cfg(any(all(test, feature = "cli"), feature = "fuzzing"))]
    pub fn in_chunks_of(self, chunk_bytes: usize) -> Self {
        Self { chunk_bytes, ..self }
    }
}

impl BoardSource for JudgeInput {
    type Chunks = Chunks;
    type Stitch = Stitcher;

    fn name(&self) -> Option<Arc<str>> {
        Some(self.source.name().clone())
    }

    fn archive(&self) -> Integrity {
        self.source.integrity().clone()
    }

    fn stages(mut self, timed: bool) -> (Chunks, Stitcher) {
        let starts_input = self.excerpt.start == Place::START;
        let mut stitcher = Stitcher::new(&self.source, self.excerpt, self.strict, timed);
        if starts_input && let Err(error) = refuse_other_formats(&mut self.source) {
            stitcher.refuse(error);
            // A stream that has failed cannot be read again.
            self.source = Source::from_bytes(self.source.name(), &[]);
        }
        (Chunks::new(self.source, self.chunk_bytes, timed), stitcher)
    }

    fn scan(chunk: Result<Chunk, InputError>) -> Result<Scan, InputError> {
        chunk.map(Scan::new)
    }
}

/// Refuses another format or problem by its name, which says more than the parser's first fault would.
fn refuse_other_formats(source: &mut Source) -> Result<(), InputError> {
    let Some(kind) = moving_ai::recognize(source)? else {
        return one_case::refuse_as_judge_text(source);
    };
    let message = format!("this is {}, and this command takes only judge text", kind.name());
    Err(Diagnosis::new(message, None).because(Some(kind.usage())).at(source.name(), 1).into())
}
