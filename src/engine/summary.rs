//! What is known of an input once it has been answered.

use crate::engine::pipeline::SerialTime;
use crate::input::{Warning, Warnings};

/// What a whole input held.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// How many boards it had.
    pub boards: u64,
    /// How many pairs they had in all.
    pub pairs: u64,
    pub(crate) bytes: u64,
    pub(crate) warnings: Warnings,
    pub(crate) serial_time: SerialTime,
}

impl Summary {
    /// The input's warnings, one of each kind, in the order of their first lines.
    /// [`Warning`] has an example.
    pub fn warnings(&self) -> &[Warning] {
        self.warnings.as_slice()
    }
}
