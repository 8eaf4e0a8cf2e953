//! Where boards come from.
//!
//! ```text
//! judge text ───────► judge ─────┐
//! scenarios, maps ──► moving_ai ─┼─► BoardSource ─► Batch ─► Boards ─► Part
//! Rust values ──────► memory ────┘
//! ```
//!
//! A format turns the bytes of a [`Source`] into batches of numbered boards, which is all that
//! the engine knows of it. [`Input`] opens a file of any format. A new one is a module that
//! defines an [`InputFormat`](format::InputFormat), and an entry in [`formats`]. It takes its lines
//! from a [`LineReader`](line_reader::LineReader), and gives its boards to a [`Packer`](packer::Packer).
//! [`Reader`] takes the boards of any format one at a time.

mod board_source;
mod boards;
mod copy;
mod encoding;
mod error;
mod format;
mod formats;
pub(crate) mod judge;
mod line_reader;
#[cfg_attr(not(test), expect(dead_code, reason = "only the engine's tests start from memory"))]
pub(crate) mod memory;
mod moving_ai;
mod open;
mod packer;
mod pipe;
mod reader;
mod source;
mod text;
mod warning;

pub(crate) use board_source::{Batch, BoardSource};
pub(crate) use boards::{Boards, Part, Span};
pub(crate) use copy::checked_copy;
pub(crate) use encoding::ByteOrderMark;
pub(crate) use error::{Fault, InputError};
pub(crate) use format::{Conventions, ReadOptions};
pub(crate) use formats::extensions;
pub(crate) use judge::{CHUNK_BYTES, JudgeInput};
pub(crate) use open::{AnySource, Input};
pub(crate) use reader::Reader;
pub(crate) use source::Source;
pub(crate) use warning::{WarningKind, Warnings};
