//! Shrinking: making a failing file as small as it will go, within a given time.
//!
//! Read `in_memory.rs` first. It tries the changes that `edits.rs` defines, and keeps each one
//! after which the program still fails in the same way. A file that is too large for that is
//! first cut down by `on_disk.rs`. Every run goes through `timed.rs`, which enforces the time.

mod edits;
mod in_memory;
mod limits;
mod on_disk;
mod recurrence;
mod shrunk;
mod timed;

pub(crate) use in_memory::shrink_within;
pub(crate) use on_disk::shrink_stored_within;
pub(crate) use shrunk::{Outcome, Shrunk, Smallest};
