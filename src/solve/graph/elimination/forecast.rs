//! A guess at what a board's elimination will cost, and at the tree that it will give.

use super::rounds::{Rounds, Tally};
use super::tree::{Elimination, TreeSize};
use crate::solve::interface::{BoardContext, Cost, Offer, Operation, cache_slowdown};

/// A graph with up to this many crossings for each run is nearly a tree. Each further crossing
/// closes a cycle, and cycles that overlap make shortcuts.
const TREE_CROSSINGS: f64 = 1.1;
/// The operations for each run: of a corridor, for each further crossing, and for each of
/// those times the runs on a cut through the board.
const CORRIDOR: f64 = 40.0;
const JUNCTION: f64 = 150.0;
const CLIQUE: f64 = 3.0;
const SHORTCUTS_PER_CROSSING: f64 = 7.0;
/// How many times its least cost an elimination that has begun may still take.
const MOST_GROWTH: f64 = 30.0;

pub(in crate::solve) struct Forecast {
    /// What is left to pay for the tree.
    pub cost: Cost,
    /// What it takes to learn more about that, if the elimination has not begun.
    probe: Option<Cost>,
    pub size: TreeSize,
}

impl Forecast {
    /// The offer of a kernel that needs the tree, and then `further_setup` of its own.
    pub fn offer(&self, further_setup: Cost, per_pair: Cost) -> Offer {
        let offer = Offer::index(self.cost + further_setup, per_pair);
        Offer { can_pause: self.cost > 0.0, probe: self.probe, ..offer }
    }
}

/// `None` if elimination has failed.
pub(in crate::solve) fn forecast(board: BoardContext) -> Option<Forecast> {
    if let Some(tree) = board.built::<Elimination>() {
        return Some(Forecast { cost: 0.0, probe: None, size: tree.size });
    }
    let tally = board.find::<Rounds>().and_then(|rounds| Some(*rounds.tally.lock().ok()?));
    let Tally { spent, left, failure: None } = tally.unwrap_or_default() else {
        return None;
    };

    let shape = board.shape();
    let (runs, excess) = (shape.runs as f64, (shape.crossings_per_run() - TREE_CROSSINGS).max(0.0));
    let cut = board.grid.width().min(board.grid.height()) as f64 * excess;
    let of_each_run =
        |operations| Operation::Shortcut.times(runs * operations) * cache_slowdown(4.0 * runs);
    let guess = of_each_run(CORRIDOR + (JUNCTION + CLIQUE * cut * excess) * excess);
    // The cuts are at the top of the tree, above balanced subtrees. A graph with fewer crossings
    // than runs falls apart into small components.
    let depth = 2.0 * (runs + 1.0).log2() + cut;
    let size = TreeSize {
        runs: runs as usize,
        depth: depth as u32,
        shortcuts: runs * (2.0 + SHORTCUTS_PER_CROSSING * excess),
        climbed_ranks: if shape.crossings_per_run() < 0.95 { 2.0 } else { depth / 2.0 },
        climbed_shortcuts: (cut / 4.0).powi(2),
    };
    Some(match left {
        None => {
            let graph = board.graph_cost();
            Forecast { cost: graph + guess, probe: Some(graph + of_each_run(2.0 * CORRIDOR)), size }
        }
        Some((least, likely)) => {
            // The longer it has taken, the longer it is likely to take.
            let cost = likely.clamp(least, MOST_GROWTH * least).max(spent);
            Forecast { cost, probe: None, size }
        }
    })
}
