//! Other processes, and the signals that end this one.

pub(crate) mod interrupt;
