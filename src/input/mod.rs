//! Where boards come from.
//!
//! ```text
//! judge text ──► judge ──┐
//!                        ├─► BoardSource ─► Batch ─► Boards ─► Part
//! Rust values ─► memory ─┘
//! ```
//!
//! A format turns the bytes of a [`Source`] into batches of numbered boards, which is all that
//! the engine knows of it. One that is read in order needs only a [`Packer`], as [`memory`] shows.
//! [`Reader`] takes the boards of any format one at a time.

mod board_source;
mod boards;
mod copy;
mod error;
pub(crate) mod judge;
pub(crate) mod memory;
mod packer;
mod pipe;
mod reader;
mod source;
mod text;
mod warning;

pub(crate) use board_source::{Batch, BoardSource};
pub(crate) use boards::{Boards, Part, Span};
pub(crate) use copy::checked_copy;
pub(crate) use error::{Fault, InputError};
pub(crate) use judge::{CHUNK_BYTES, JudgeInput};
pub(crate) use reader::Reader;
pub(crate) use source::Source;
pub(crate) use warning::{WarningKind, Warnings};
