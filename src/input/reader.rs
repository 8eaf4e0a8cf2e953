//! Reading an input on one thread, a part at a time.

use super::board_source::{Batch, BoardSource};
use super::boards::{Part, Span};
use super::bytes::Integrity;
use super::error::InputError;
use super::judge_input::JudgeInput;
use super::stitch::Stitch;
use super::warning::Warnings;

type BatchOf<S> = <<S as BoardSource>::Stitch as Stitch>::Job;

/// Runs the stages of a source one after another, on the caller's thread.
pub(crate) struct Reader<S: BoardSource = JudgeInput> {
    chunks: S::Chunks,
    stitch: S::Stitch,
    integrity: Integrity,
    has_last_chunk: bool,
    current: Option<Current<BatchOf<S>>>,
    warnings: Warnings,
}

/// The batch whose parts are being handed out.
struct Current<B: Batch> {
    batch: B,
    /// What is left of it.
    span: Span,
    audit: B::Audit,
}

#[cfg(feature = "cli")]
impl Reader {
    /// Reads judge text. With `strict`, what would be a warning is refused.
    pub fn new(source: super::Source, strict: bool) -> Self {
        Self::of(JudgeInput::new(source).strict(strict))
    }
}

impl<S: BoardSource> Reader<S> {
    pub fn of(source: S) -> Self {
        let integrity = source.archive();
        let (chunks, stitch) = source.stages(false);
        Self {
            chunks,
            stitch,
            integrity,
            has_last_chunk: false,
            current: None,
            warnings: Warnings::default(),
        }
    }

    /// The next part, whose pairs are all on its board. A refusal comes after the pairs above it.
    pub fn next_part(&mut self) -> Result<Option<Part<'_>>, InputError> {
        while self.current.as_ref().is_none_or(|current| current.span.parts.is_empty()) {
            if let Some(Current { batch, audit, .. }) = self.current.take() {
                let reported = batch.report(audit, &mut self.warnings);
                let concluded = reported.and_then(|()| batch.conclude(&mut self.warnings));
                concluded.map_err(|error| self.integrity.explain(error))?;
            }
            if let Some((batch, _)) = self.stitch.pop() {
                let mut span = batch.boards().span(0..batch.boards().part_count());
                self.current = Some(Current { audit: batch.audit(&mut span), batch, span });
            } else if self.has_last_chunk || self.stitch.is_done() {
                return self.integrity.confirm().map(|()| None);
            } else {
                let chunk = self.chunks.next();
                self.has_last_chunk = chunk.is_none();
                self.stitch.push(chunk.map(S::scan));
            }
        }
        let Current { batch, span, .. } = self.current.as_mut().expect("the loop found one");
        Ok(span.parts.next().map(|index| batch.boards().part_within(index, &span.pairs)))
    }

    /// Complete once `next_part` has returned `None`.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}
