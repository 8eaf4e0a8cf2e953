//! The seed of a command that was given none.

use std::hash::{BuildHasher, RandomState};

/// A random seed, cut to 32 bits so that it is short enough to type again.
pub(super) fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
