//! Where boards come from.
//!
//! ```text
//!            ┌─► judge ──────┐
//! bytes ─────┼─► moving_ai ──┼─► BoardSource ─► Batch ─► Boards ─► Part
//!            └─► one_case ───┤
//! Rust values ─► memory ─────┘
//! ```
//!
//! A format turns the text of a [`Source`] into batches of numbered boards, which is all that the
//! engine knows of it. Start with `open.rs`, where [`Input`] picks the format, and then read
//! `board_source.rs` and `boards.rs`. [`ReadBoards`] takes the boards of any format one at a time.
//!
//! A new format is a module that `open.rs` calls. If a file holds one board, the module parses it
//! with a [`LineReader`](line_reader::LineReader), as `moving_ai/map_file.rs` does. If files may be
//! long, it is a [`BoardSource`], as `moving_ai/scenario.rs` is.

mod any_source;
mod board_source;
mod boards;
mod bytes;
#[cfg(feature = "cli")]
mod copy;
mod digits;
mod error;
mod in_order;
pub(crate) mod judge;
mod judge_input;
mod line_reader;
mod map;
mod memory;
mod moving_ai;
pub(crate) mod one_case;
mod open;
mod options;
mod packer;
mod read_boards;
mod reader;
mod stitch;
mod warning;

pub(crate) use any_source::AnySource;
pub(crate) use board_source::{Batch, BoardSource};
pub(crate) use boards::{Boards, Part, Span};
pub use error::{Fault, InputError};
pub(crate) use map::{Map, Terrain};
pub use open::Input;
pub use options::ReadOptions;
pub use read_boards::ReadBoards;
pub(crate) use stitch::Stitch;
#[cfg(any(test, feature = "cli"))]
pub(crate) use stitch::Unchanged;
pub(crate) use warning::Warnings;
pub use warning::{Warning, WarningKind};

// The toolkit also reads text and archives for itself, and runs the stages of judge text.
#[cfg(feature = "cli")]
pub(crate) use self::{
    bytes::{Archive, ByteOrderMark, Compression, Source, plain_name, plain_or_compressed},
    copy::checked_copy,
    judge::CHUNK_BYTES,
    judge_input::JudgeInput,
    moving_ai::{extensions, is_map},
    reader::Reader,
};

#[cfg(feature = "python")]
pub(crate) use bytes::never_map_files;

#[cfg(feature = "fuzzing")]
pub(crate) use moving_ai::Scenario;
