//! The judge's text: the one parser, whichever command asks.
//!
//! ```text
//! Source ─► Chunks ─► Scan ─► Stitcher ─► JudgeBatch ─► Audit
//! ```
//!
//! A scan parses a chunk from a guess at the parser's state, so chunks are parsed in parallel.
//! The stitcher checks each guess, in order, and numbers the boards, pairs and lines.

mod audit;
mod batch;
mod chunks;
mod clean;
mod diagnoses;
mod excerpt;
mod lines;
mod parser;
mod scan;
mod stitch;
mod tolerant;

use std::io;
use std::sync::Arc;

pub(crate) use batch::JudgeBatch;
pub(crate) use chunks::CHUNK_BYTES;
pub(crate) use excerpt::{Excerpt, Place};

use super::board_source::BoardSource;
use super::source::Source;
use chunks::{Chunk, Chunks};
use scan::Scan;
use stitch::Stitcher;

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
    pub fn within(self, excerpt: Excerpt) -> Self {
        Self { excerpt, ..self }
    }

    /// Nothing that is read depends on the size of a chunk, which tests show by changing it.
    #[cfg(any(test, feature = "fuzzing"))]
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

    fn stages(self, timed: bool) -> (Chunks, Stitcher) {
        let stitcher = Stitcher::new(&self.source, self.excerpt, self.strict, timed);
        (Chunks::new(self.source, self.chunk_bytes, timed), stitcher)
    }

    fn scan(chunk: io::Result<Chunk>) -> io::Result<Scan> {
        chunk.map(Scan::new)
    }
}
