//! What a kernel is, and what it works with.

mod budget;
mod context;
mod meter;
mod method;
mod prices;
mod sample;
mod work;

pub(super) use budget::Budget;
pub(crate) use budget::operations_counted;
pub(super) use context::{BoardContext, PAST_MEMORY, Store};
pub(crate) use meter::{Detail, Lap, Meter, PairTime};
pub(super) use method::{Method, Offer, PendingPairs, Progress, Role};
pub(super) use prices::{Cost, Operation, cache_slowdown, first_touch, memory_slowdown};
pub(super) use sample::Sample;
pub(super) use work::Work;
