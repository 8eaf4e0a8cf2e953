//! The trait that every kernel implements.

use super::budget::Budget;
use super::context::BoardContext;
use super::prices::Cost;
use super::sample::Sample;
use super::work::Work;
use crate::board::Position;

/// One kernel, with the buffers that one worker keeps for it.
pub(in crate::solve) trait Method: Default {
    /// Whether it prepares a board for many pairs, and then answers all that are at hand at once.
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

#[derive(Clone, Copy, PartialEq)]
pub(in crate::solve) enum Progress {
    Ready,
    /// The budget is used up, or enough has been learnt that the plan may change.
    Paused,
    /// The board has turned out to be past this limit.
    Unable(&'static str),
}

/// The pairs of a board that are still to be answered.
#[derive(Clone, Copy)]
pub(in crate::solve) struct PendingPairs {
    /// How many there are thought to be.
    pub pairs: f64,
    /// How many of those are in the slice at hand.
    pub at_hand: f64,
    /// The pairs of that slice that searches have answered, and that an index would answer again.
    pub searched: f64,
    /// What the searches so far have shown of them.
    pub sample: Sample,
    /// What `tiles` has been counted to cost for a level, which shows how wide the frontiers are.
    pub tiles_level: Option<Cost>,
}

impl PendingPairs {
    /// Whether a board's pairs come a few at a time, given those of one call and those expected later.
    #[inline]
    pub fn is_trickle(in_call: f64, later: f64) -> bool {
        in_call <= 32.0 && later > 0.0
    }
}

/// A guess at a kernel's costs.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Offer {
    pub role: Role,
    /// What is left to prepare.
    pub setup: Cost,
    pub per_pair: Cost,
    /// For each segment of an answer.
    pub per_level: Cost,
    /// The share of the pairs that it can answer, if it may decline some.
    pub coverage: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::solve) enum Role {
    /// It answers a pair at a time, so nothing is lost by stopping it.
    Search,
    /// It pays in advance, at a price that can be guessed well.
    Index,
    /// It pays in advance, at a price that only trying shows. Trying costs at least this much.
    UncertainIndex(Cost),
}

impl Offer {
    pub fn search(setup: Cost, per_pair: Cost, per_level: Cost) -> Self {
        Self { role: Role::Search, setup, per_pair, per_level, coverage: None }
    }

    pub fn index(setup: Cost, per_pair: Cost) -> Self {
        Self { role: Role::Index, setup, per_pair, per_level: 0.0, coverage: None }
    }
}
