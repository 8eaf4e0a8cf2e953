//! What to work out, and with what.

use crate::board::Rules;
use crate::solve::{Detail, Kernel};

#[derive(Clone)]
pub(crate) struct Settings {
    pub threads: usize,
    pub kernel: Kernel,
    pub rules: Rules,
    /// Find an optimal path for each pair.
    pub paths: bool,
    /// How finely the work is timed.
    pub detail: Detail,
}

impl Settings {
    /// Answers alone, from the `auto` solver and by the judge's rules.
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            kernel: Kernel::Auto,
            rules: Rules::JUDGE,
            paths: false,
            detail: Detail::None,
        }
    }
}
