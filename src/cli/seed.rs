//! The seed of a command that was given none.

use std::hash::{BuildHasher, RandomState};

/// A different one each time, short enough to type again.
pub(super) fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
