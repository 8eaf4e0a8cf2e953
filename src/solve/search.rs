//! The interface of the kernels that take one pair at a time and need no index.

use super::{Cost, Kernel};
use crate::board::{Answer, Grid, Pair};
use crate::simd::InstructionSet;

pub(super) trait Search {
    fn kernel(&self) -> Kernel;

    fn load(&mut self, instructions: InstructionSet, grid: Grid);

    /// The answer on the loaded board, unless `budget` runs out first.
    fn search(
        &mut self,
        instructions: InstructionSet,
        pair: Pair,
        budget: &mut Budget,
    ) -> Option<Answer>;
}

/// An allowance of work, and a record of what was done. It counts steps, not time.
pub(super) struct Budget<'a> {
    limit: Cost,
    /// Asked at the limit. If it says no, there is no limit from then on.
    should_stop: &'a dyn Fn() -> bool,
    pub spent: Cost,
    /// How many times it was spent from, which searches do once per segment.
    pub steps: u64,
}

impl<'a> Budget<'a> {
    pub fn of(limit: Cost) -> Self {
        Self::asking(limit, &|| true)
    }

    pub fn asking(limit: Cost, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { limit, should_stop, spent: 0, steps: 0 }
    }

    #[inline(always)]
    pub fn spend(&mut self, cost: Cost) -> Option<()> {
        self.spent += cost;
        self.steps += 1;
        if self.spent > self.limit { self.pass_limit() } else { Some(()) }
    }

    #[cold]
    fn pass_limit(&mut self) -> Option<()> {
        (!(self.should_stop)()).then(|| self.limit = Cost::MAX)
    }
}
