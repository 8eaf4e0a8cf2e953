//! The work that one kernel has been counted to do on a board.

use crate::solve::interface::Cost;

#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    /// What it has spent on answering, apart from preparing.
    cost: Cost,
    pairs: f64,
    /// Zero for a kernel whose work is not counted by levels.
    levels: f64,
    /// Whether it has turned out unable to take the board, or these pairs.
    pub is_out: bool,
}

impl Account {
    /// Adds a turn that cost so much on answering, and answered `pairs` of those `at_hand`.
    pub fn add(&mut self, cost: Cost, levels: f64, pairs: f64, at_hand: f64) {
        let has_given_up = pairs == 0.0 && levels == 0.0 && cost > 0.0;
        if has_given_up {
            // With nothing to show, it is taken to have been half way.
            self.cost = 2.0 * cost;
            self.pairs = at_hand;
        } else {
            self.cost += cost;
            self.levels += levels;
            self.pairs += pairs;
        }
    }

    pub fn per_pair(&self) -> Option<Cost> {
        (self.pairs > 0.0).then(|| self.cost / self.pairs)
    }

    pub fn per_level(&self) -> Option<Cost> {
        (self.levels > 0.0).then(|| self.cost / self.levels)
    }
}
