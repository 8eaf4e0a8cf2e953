//! The prices of elimination, and of the kernels that use its tree.

use super::{Prices, cache_slowdown, cheapest, empty_table, has_wide_answers, look_up};
use crate::solve::Kernel;
use crate::solve::graph::TreeSize;
use crate::solve::indexes::Indexed;
use crate::solve::kernels::check;
use crate::solve::labels::Labels;

/// The best of the kernels that use the elimination tree for `pairs` pairs, and its price.
pub(in crate::solve) fn best_on_tree(board: Indexed, tree: &TreeSize, pairs: f64) -> (Kernel, f64) {
    let climb = pairs * (60.0 + 20.0 * tree.climbed_ranks + 0.8 * tree.climbed_shortcuts);
    cheapest([
        (Kernel::Climb, climb),
        (Kernel::Labels, labels(board, tree, pairs)),
        (Kernel::Sweep, sweep(board, tree, pairs)),
    ])
}

fn labels(board: Indexed, tree: &TreeSize, pairs: f64) -> f64 {
    if !Labels::fit(tree.runs, tree.depth) {
        return f64::INFINITY;
    }
    let (runs, stride) = (tree.runs as f64, f64::from(tree.depth / 16 + 1));
    let slowdown = cache_slowdown(runs * stride / 40_000.0);
    let labelling = if board.has_labels() { 0.0 } else { runs * (4.0 + 6.0 * stride) };
    // Only the start of a long label misses the cache; the rest is fetched ahead.
    let per_pair = 6.0 + slowdown * (20.0 + 10.0 * stride.min(4.0)) + 6.0 * (stride - 4.0).max(0.0);
    slowdown * labelling + pairs * per_pair
}

fn sweep(board: Indexed, tree: &TreeSize, pairs: f64) -> f64 {
    if check(Kernel::Sweep, board).is_err() {
        return f64::INFINITY;
    }
    let (runs, pieces) = (tree.runs as f64, board.shape().pieces_with_ports() as f64);
    let one_sweep = 5.0 * runs + 1.6 * tree.shortcuts + 6.0 * pieces;
    let sweeps = (pieces / 128.0).ceil();
    let filling = sweeps * one_sweep * cache_slowdown(runs / 12_000.0 + (pieces / 8000.0).powi(2));
    // Wide answers take twice the sweeps, and have two halves to fill.
    let filling = if has_wide_answers(board) { 3.5 * filling } else { filling };
    pairs * look_up(board) + if board.has_table() { 0.0 } else { empty_table(board) + filling }
}

impl Prices<'_> {
    /// A guess at the price with elimination, whose cost is known only afterwards.
    pub fn hoped_for_tree(&self) -> f64 {
        if check(Kernel::Climb, self.board).is_err() {
            return f64::INFINITY;
        }
        // Each crossing beyond a tree's closes a cycle, and cycles that overlap make shortcuts.
        let excess = (self.shape.crossings_per_run() - 1.1).max(0.0);
        let (runs, cut) = (self.shape.runs as f64, self.narrow_side() * excess);
        // On a strip, most runs come to border the ring's long runs, whose lists are slow to look through.
        let elongation = self.board.grid.cells() as f64 / self.narrow_side().powi(2);
        // Many components, which show as impossible pairs, leave room for cycles too.
        let per_run = 90.0 - 55.0 * self.sample.possible_share();
        let eliminating =
            runs * (per_run + (140.0 + 3.5 * elongation) * excess + 3.0 * cut * excess * excess);
        let depth = 2.0 * runs.log2() + 1.2 * cut;
        let tree = TreeSize {
            runs: runs as usize,
            depth: depth as u32,
            shortcuts: runs * (2.0 + 7.0 * excess),
            climbed_ranks: if self.shape.crossings_per_run() < 0.95 { 2.0 } else { 0.45 * depth },
            climbed_shortcuts: 0.08 * cut * cut,
        };
        // One worker does this while the others on the board wait, or search at a loss.
        let serial = if self.at_hand < self.remaining { 1.6 } else { 1.0 };
        (self.graph() + eliminating) * cache_slowdown(runs / 400_000.0) * serial
            + best_on_tree(self.board, &tree, self.remaining).1
    }
}
