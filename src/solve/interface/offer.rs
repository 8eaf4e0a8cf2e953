//! What the planner asks of a kernel, and what the kernel replies.

use super::prices::Cost;
use super::sample::Sample;

/// A call with no more pairs than this is part of a trickle, if more are to come.
const TRICKLE_PAIRS: f64 = 32.0;

/// The pairs of a board that are still to be answered, and what is known about them.
///
/// A board's pairs may come in several calls. Only those of the present call can be seen.
#[derive(Clone, Copy)]
pub(in crate::solve) struct PendingPairs {
    /// How many there are thought to be, in this call and all later ones.
    pub expected: f64,
    /// How many of those are in this call.
    pub at_hand: f64,
    /// How many more this call had, which searches have answered already.
    pub searched: f64,
    /// What the searches so far have shown of the board's pairs.
    pub sample: Sample,
    /// What `tiles` has been counted to cost for a level, which shows how wide the frontiers are.
    pub tiles_per_level: Option<Cost>,
}

impl PendingPairs {
    /// Whether a board's pairs come a few at a time, given those of one call and those expected later.
    #[inline]
    pub fn is_trickle(in_call: f64, later: f64) -> bool {
        in_call <= TRICKLE_PAIRS && later > 0.0
    }
}

/// A kernel's guess at its own costs on a board.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Offer {
    /// What is left to prepare.
    pub setup: Cost,
    pub per_pair: Cost,
    /// For each level of a search, which is each segment of an answer.
    pub per_level: Cost,
    /// Whether it answers all the pairs of a call at once, even those that a search has had.
    /// Otherwise it takes them one by one, and can be stopped between any two.
    pub takes_all_pairs: bool,
    /// Whether its preparing can be stopped, and taken up again with nothing lost.
    pub can_pause: bool,
    /// If `setup` is uncertain, the cost of a first stage after which it will be much better known.
    pub probe: Option<Cost>,
    /// The share of the pairs that it can answer, if it may decline some.
    pub coverage: Option<f64>,
}

impl Offer {
    /// Of a kernel that takes the pairs one by one.
    pub fn search(setup: Cost, per_pair: Cost, per_level: Cost) -> Self {
        Self { per_level, takes_all_pairs: false, ..Self::index(setup, per_pair) }
    }

    /// Of a kernel that takes them all at once.
    pub fn index(setup: Cost, per_pair: Cost) -> Self {
        Self {
            setup,
            per_pair,
            per_level: 0.0,
            takes_all_pairs: true,
            can_pause: false,
            probe: None,
            coverage: None,
        }
    }
}
