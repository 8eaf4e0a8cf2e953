//! What the engine asks of an input, whatever its format.

use std::sync::Arc;

use super::boards::{Boards, Span};
use super::bytes::Integrity;
use super::error::InputError;
use super::stitch::Stitch;
use super::warning::Warnings;

/// An input as the first three stages of a [pipeline](crate::engine::pipeline): it is cut into chunks,
/// the chunks are scanned in parallel, and the scans are stitched into batches in order.
pub(crate) trait BoardSource {
    type Chunks: Iterator + Send;
    type Stitch: Stitch<Job: Batch>;

    /// What messages call it, unless it is in memory.
    fn name(&self) -> Option<Arc<str>>;
    /// Ask this at the end, or at a fault, whether the archive was damaged or the file has changed.
    fn archive(&self) -> Integrity;
    /// The first stage and the third. With `timed`, each board is told how long it took to read.
    fn stages(self, timed: bool) -> (Self::Chunks, Self::Stitch);
    /// The second stage, which any thread may run.
    fn scan(chunk: <Self::Chunks as Iterator>::Item) -> <Self::Stitch as Stitch>::Scan;
}

/// Some consecutive boards, and what their format has to say about them.
///
/// Its user audits each span of it, on any thread, before it uses that span's pairs. In input order
/// it then reports each audit, and at last concludes the batch.
pub(crate) trait Batch: Send + Sync {
    /// What is odd or wrong about some of the pairs.
    type Audit: Send;

    fn boards(&self) -> &Boards;
    /// How far the batch moves through its input.
    fn input_bytes(&self) -> usize;
    /// Ends `span` before its first refused pair. The pairs that are left are on their boards.
    fn audit(&self, span: &mut Span) -> Self::Audit;
    /// Adds the audit's warnings, and fails if it refused a pair. Audits are reported in input order.
    fn report(&self, audit: Self::Audit, warnings: &mut Warnings) -> Result<(), InputError>;
    /// Comes after the last audit: adds the batch's own warnings, and fails if the input does here.
    fn conclude(&self, warnings: &mut Warnings) -> Result<(), InputError>;
}
