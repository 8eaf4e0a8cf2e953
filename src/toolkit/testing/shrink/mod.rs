//! Makes a failing file as small as it will go, and checks that it fails every time.
//!
//! A file that is too large for memory is first cut down on disk.

mod edits;
mod in_memory;
mod limits;
mod on_disk;
mod shrunk;

pub(crate) use in_memory::{shrink, shrink_within};
pub(crate) use on_disk::shrink_stored;
pub(crate) use shrunk::{Outcome, Shrunk, Smallest};
