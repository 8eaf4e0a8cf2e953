//! Reading the judge's input: the one parser, whichever command asks.
//!
//! ```text
//! Source ─► Chunks ─► Scan ─► Stitcher ─► Batch ─► Part ─► Audit
//! ```
//!
//! A [`Scan`] parses a chunk from a guess at the parser's state, so chunks are parsed
//! in parallel. The [`Stitcher`] checks each guess, in order, and numbers the boards,
//! pairs and lines. [`Reader`] runs these steps on one thread.

mod audit;
mod batch;
mod chunks;
mod clean;
mod copy;
mod excerpt;
mod fault;
mod lines;
mod parser;
mod reader;
mod source;
mod stitch;
mod tolerant;
mod typed;
mod warning;

pub(crate) use audit::Audit;
pub(crate) use batch::{Batch, Part};
pub(crate) use chunks::{CHUNK_BYTES, Chunks};
pub(crate) use copy::checked_copy;
pub(crate) use excerpt::{Excerpt, Place};
pub(crate) use fault::Fault;
pub(crate) use parser::Scan;
pub(crate) use reader::Reader;
pub(crate) use source::Source;
pub(crate) use stitch::Stitcher;
pub(crate) use warning::{WarningKind, Warnings};

/// The longest line, without its line end.
const MAX_LINE: usize = 1 << 20;
