//! What a kernel is, and what it works with. Read [`method`] first.
//!
//! A kernel implements [`Method`]. It is given a board as a [`BoardContext`] and some pairs as
//! [`Work`], and it counts what it does against a [`Budget`], in the operations that [`prices`]
//! lists. So that the planner can choose it, it replies to [`PendingPairs`] with an [`Offer`].
//! The [`Meter`] reads the clock for `--timings`, and has no part in any choice.

mod budget;
mod context;
mod meter;
mod method;
mod offer;
mod prices;
mod sample;
mod work;

pub(super) use budget::Budget;
#[cfg(feature = "cli")]
pub(crate) use budget::operations_counted;
pub(super) use context::{BoardContext, PAST_MEMORY, Store};
pub(crate) use meter::{Detail, Lap, Meter, PairTime};
pub(super) use method::{Method, Progress};
pub(super) use offer::{Offer, PendingPairs};
pub(super) use prices::{Cost, Operation, cache_slowdown, memory_slowdown};
pub(super) use sample::Sample;
pub(super) use work::Work;
