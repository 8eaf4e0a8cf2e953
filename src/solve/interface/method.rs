//! The trait that every kernel implements.

use super::budget::Budget;
use super::context::BoardContext;
use super::offer::{Offer, PendingPairs};
use super::work::Work;
use crate::board::Position;

/// One kernel, with the buffers that one worker keeps for it.
pub(in crate::solve) trait Method: Default {
    /// Whether it pays in advance to prepare a board for many pairs.
    const IS_INDEX: bool = false;

    /// The limit that `board` is past, if any, in words that follow "it".
    fn limit(_board: BoardContext) -> Option<&'static str> {
        None
    }

    /// A guess at what it would take for the rest of a board within its limits.
    /// `None` keeps `auto` from choosing it.
    fn offer(&self, _board: BoardContext, _outlook: &PendingPairs) -> Option<Offer> {
        None
    }

    /// Forgets the board that it has loaded, if it keeps one.
    fn unload(&mut self) {}

    /// Follows a change of one cell of the board that it has loaded, if it keeps one.
    fn set_piece(&mut self, _position: Position, _is_piece: bool) {}

    /// Loads the board, or builds the index, going on from where the last call stopped.
    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress;

    /// Answers pairs, once it is [ready](Progress::Ready). It may stop when the budget is used up.
    fn answer(&mut self, work: &mut Work, budget: &mut Budget);
}

/// How far [`Method::prepare`] has got.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::solve) enum Progress {
    Ready,
    /// The budget is used up, or enough has been learnt that the plan may change.
    Paused,
    /// The board has turned out to be past this limit.
    Unable(&'static str),
}
