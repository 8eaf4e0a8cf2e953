//! The judge's text: the one parser, whichever command asks.
//!
//! ```text
//! Source ─► Chunks ─► Scan ─► Stitcher ─► JudgeBatch ─► Audit
//! ```
//!
//! A scan parses a chunk from a guess at the parser's state, so chunks are parsed in parallel.
//! The stitcher checks each guess, in order, and numbers the boards, pairs and lines.
//!
//! Start with `parser.rs`, which has the grammar. It reads each line by the vector code of
//! `clean.rs` and `small_boards.rs` if it can,
//! and else by `tolerant.rs`, which defines what a line may look like.

mod audit;
mod batch;
mod chunks;
mod clean;
mod diagnoses;
mod excerpt;
mod lines;
mod parser;
mod scan;
mod small_boards;
mod stitch;
pub(crate) mod tolerant;
mod window;

#[cfg(feature = "cli")]
pub(crate) use batch::{Due, JudgeBatch};
pub(crate) use chunks::CHUNK_BYTES;
pub(super) use chunks::{Chunk, Chunks};
pub(crate) use excerpt::{Excerpt, Place};
pub(super) use parser::starts_with_a_pair;
pub(super) use scan::Scan;
pub(super) use stitch::Stitcher;
pub(super) use window::two_vectors;
