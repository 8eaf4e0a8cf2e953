//! Where boards come from.
//!
//! ```text
//! judge text ───────► judge ─────┐
//! scenarios, maps ──► moving_ai ─┼─► BoardSource ─► Batch ─► Boards ─► Part
//! one case ─────────► one_case ──┤
//! Rust values ──────► memory ────┘
//! ```
//!
//! A format turns the bytes of a [`Source`] into batches of numbered boards, which is all that
//! the engine knows of it. [`Input`] opens a file of any format. A new one is a module that
//! defines an [`InputFormat`](format::InputFormat), and an entry in [`formats`]. It takes its lines
//! from a [`LineReader`](line_reader::LineReader), and gives its boards to a [`Packer`](packer::Packer).
//! [`ReadBoards`] takes the boards of any format one at a time.

mod archive;
mod board_source;
mod boards;
mod compression;
mod copy;
mod encoding;
mod error;
mod format;
mod formats;
pub(crate) mod judge;
mod line_reader;
mod memory;
mod moving_ai;
pub(crate) mod one_case;
mod open;
mod packer;
mod pipe;
mod read_boards;
mod reader;
mod source;
mod stitch;
mod text;
mod warning;

pub(crate) use archive::Archive;
pub(crate) use board_source::{Batch, BoardSource};
pub(crate) use boards::{Boards, Part, Span};
pub(crate) use compression::{Compression, plain_name, plain_or_compressed};
pub(crate) use copy::checked_copy;
pub(crate) use encoding::ByteOrderMark;
pub use error::{Fault, InputError};

pub use format::ReadOptions;
pub(crate) use formats::extensions;
pub(crate) use judge::{CHUNK_BYTES, JudgeInput};
pub(crate) use open::AnySource;
pub use open::Input;
pub use read_boards::ReadBoards;
pub(crate) use reader::Reader;
pub(crate) use source::Source;
pub(crate) use stitch::{Stitch, Unchanged};
pub(crate) use warning::Warnings;
pub use warning::{Warning, WarningKind};
