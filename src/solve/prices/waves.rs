//! The prices of the kernels that send waves through the run graph, and when those give up.

use super::{Prices, cache_slowdown, empty_table};
use crate::solve::graph::LANES;
use crate::solve::kernels::{Patience, check};
use crate::solve::{Cost, Kernel};

impl Prices<'_> {
    pub(super) fn many_source(&self) -> f64 {
        if check(Kernel::ManySource, self.board).is_err() {
            return f64::INFINITY;
        }
        let possible = self.sample.possible_share();
        let sorting =
            (9.0 + 20.0 * possible) * cache_slowdown(self.board.grid.cells() as f64 / 6000.0);
        let watching = 2.0 * possible * self.pair_levels();
        // Components that no pair needs are left out, and the fewer pairs are possible, the more those hold.
        let searched = 0.25 + 0.75 * possible.sqrt();
        let slice = searched * (self.adjacency() + self.many_source_levels() * self.level(0.0))
            + (sorting + watching) * self.at_hand;
        let components = 3.5 * self.shape.crossings as f64 + self.shape.runs as f64;
        self.graph() + components + slice * self.remaining / self.at_hand
    }

    /// For all the pairs at hand, whose searches follow each other in the lanes.
    fn many_source_levels(&self) -> f64 {
        let sources =
            (0.65 * self.sample.possible_share() * self.at_hand).min(self.shape.pieces as f64);
        self.pair_levels() * (0.8 * sources / LANES as f64 + 0.3).max(1.6)
    }

    /// When `many-source` is to give up: well past its price, and past that of elimination.
    pub fn many_source_patience(&self) -> u32 {
        let share_of_tree = self.hoped_for_tree() * self.at_hand / self.remaining;
        // If few ends are in most pairs, most pairs are watched at every level.
        let level = self.level(self.at_hand / 2.0);
        (4.0 * self.many_source_levels()).max(share_of_tree / level) as u32
    }

    pub fn table_patience(&self, price: f64) -> Patience {
        Patience { levels: 4 * self.wave_levels() as u32, elimination: 4 * price as Cost }
    }

    pub(super) fn filling_a_table(&self) -> f64 {
        if check(Kernel::Table, self.board).is_err() {
            return f64::INFINITY;
        }
        let pieces = self.shape.pieces_with_ports() as f64;
        let filling = (pieces / LANES as f64).ceil()
            * (self.wave_levels() * self.level(pieces / 2.0) + 15.0 * pieces);
        self.graph() + self.adjacency() + empty_table(self.board) + filling
    }

    /// One level of a wave that watches `watched` pieces.
    fn level(&self, watched: f64) -> f64 {
        if self.board.is_too_deep_for_waves() {
            return f64::INFINITY;
        }
        let (runs, crossings) = (self.shape.runs as f64, self.shape.crossings as f64);
        let level = 40.0 + 0.55 * crossings + 0.4 * runs + 2.0 * watched;
        level * cache_slowdown(runs / 25_000.0)
    }

    /// A table's wave goes on to the farthest run, which can be much farther than the sampled pairs were apart.
    fn wave_levels(&self) -> f64 {
        let depth = match self.shape.crossings_per_run() {
            ..1.0 => 0.0,
            ratio => 0.43 * self.narrow_side() / (ratio - 0.85).max(0.45),
        };
        3.0 + self
            .shape
            .depth_as_a_tree(self.board.grid)
            .unwrap_or(depth)
            .max(2.0 * self.sample.mean_levels())
    }

    /// Of a typical possible pair. A few short searches prove nothing in a maze, which unlike
    /// a crowded board of the same shape has hardly any impossible pairs.
    fn pair_levels(&self) -> f64 {
        let in_a_maze = self.shape.depth_as_a_tree(self.board.grid).unwrap_or(0.0) / 2.0;
        self.sample.mean_levels().max(in_a_maze * self.sample.possible_share().powi(2))
    }

    fn adjacency(&self) -> f64 {
        let (runs, crossings) = (self.shape.runs as f64, self.shape.crossings as f64);
        (1000.0 + 6.0 * crossings + 6.0 * runs) * cache_slowdown(crossings / 60_000.0)
    }
}
