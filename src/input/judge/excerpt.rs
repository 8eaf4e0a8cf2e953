//! Starting and stopping in the middle of an input.

use crate::board::Board;

/// A point between two lines, where a header or a pair is due. It counts what is above it.
#[derive(Clone, Copy, PartialEq, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Place {
    pub lines: u64,
    pub boards: u64,
    /// The pairs of the last board, if more may follow.
    pub pairs: Option<u64>,
}

impl Place {
    pub const START: Self = Self { lines: 0, boards: 0, pairs: None };
}

/// How a text lies in the input that it was taken from.
pub(crate) struct Excerpt {
    pub start: Place,
    /// The board among whose pairs it starts.
    pub board: Option<Board>,
    pub ends_input: bool,
}

impl Excerpt {
    pub const WHOLE: Self = Self { start: Place::START, board: None, ends_input: true };
}
