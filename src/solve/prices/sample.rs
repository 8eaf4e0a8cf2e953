//! What the searches so far have shown of a board.

use crate::board::Answer;
use crate::solve::graph::Shape;
use crate::solve::search::Budget;

#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct Sample {
    pub pairs: f64,
    pub cost: f64,
    possible: f64,
    levels: f64,
    squared_levels: f64,
}

impl Sample {
    /// What `ray` typically takes for a pair on a staircase. One real search there can cost a good part of an index.
    pub fn on_a_staircase(shape: Shape) -> Self {
        let (cost, levels) = (4.0 * shape.runs as f64, 1.0 + shape.runs as f64 / 4.0);
        Self { pairs: 1.0, cost, possible: 1.0, levels, squared_levels: levels * levels }
    }

    /// Adds one pair, with what any search costs to start.
    pub fn add(&mut self, budget: &Budget, answer: Answer) {
        self.pairs += 1.0;
        self.possible += f64::from(answer != Answer::Impossible);
        self.cost += 60.0 + budget.spent as f64;
        let levels = 1.0 + budget.steps as f64;
        self.levels += levels;
        self.squared_levels += levels * levels;
    }

    pub(super) fn possible_share(self) -> f64 {
        (self.possible + 0.5) / (self.pairs + 0.5)
    }

    pub fn price(self, pairs: f64) -> f64 {
        pairs * self.cost / self.pairs
    }

    /// Weighted towards the long searches, since those that end in a sealed pocket say little.
    pub(super) fn mean_levels(self) -> f64 {
        self.squared_levels / self.levels
    }
}
