//! The interface of the kernels that take one pair at a time and need no index.

use super::{Cost, Kernel};
use crate::board::{Answer, Grid, Pair};
use crate::simd::Level;

pub(super) trait Search {
    fn kernel(&self) -> Kernel;

    fn load(&mut self, level: Level, grid: Grid);

    /// The answer on the loaded board, unless `budget` runs out first.
    fn search(&mut self, level: Level, pair: Pair, budget: &mut Budget) -> Option<Answer>;
}

/// An allowance of work, and a record of what was done. It counts steps, not time.
pub(super) struct Budget {
    limit: Cost,
    pub spent: Cost,
    /// How many times it was spent from, which searches do once per segment.
    pub steps: u64,
}

impl Budget {
    pub const fn of(limit: Cost) -> Self {
        Self { limit, spent: 0, steps: 0 }
    }

    #[inline(always)]
    pub fn spend(&mut self, cost: Cost) -> Option<()> {
        self.spent += cost;
        self.steps += 1;
        (self.spent <= self.limit).then_some(())
    }
}
