//! What each kernel would take for the remaining pairs of a board.
//!
//! Prices are in nanoseconds on the machine that they were fitted on, with
//! `scripts/compare --grid`. Only their ratios matter.

use super::Kernel;
use super::graph::{LANES, Shape, TreeSize};
use super::indexes::Indexed;
use super::kernels::check;
use super::labels::Labels;
use super::search::Budget;

use crate::board::{Answer, Grid};

/// A pair, in a table that is filled.
const LOOK_UP: f64 = 9.0;

/// What searching has cost on a board so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub pairs: f64,
    pub cost: f64,
    possible: f64,
    levels: f64,
    squared_levels: f64,
}

impl Sample {
    /// Adds one pair, with what any search costs to start.
    pub fn add(&mut self, budget: &Budget, answer: Answer) {
        self.pairs += 1.0;
        self.possible += f64::from(answer != Answer::Impossible);
        self.cost += 60.0 + budget.spent as f64;
        let levels = 1.0 + budget.steps as f64;
        self.levels += levels;
        self.squared_levels += levels * levels;
    }

    fn possible_share(self) -> f64 {
        (self.possible + 0.5) / (self.pairs + 0.5)
    }

    pub fn price(self, pairs: f64) -> f64 {
        pairs * self.cost / self.pairs
    }
}

/// For a board that `lockstep` takes, and on which the longest of some answers had `levels`
/// segments. [`Kernel::Labels`] stands for any kernel on the elimination tree.
pub(super) fn best_on_tiny_board(grid: Grid, levels: u32, pairs: f64) -> Kernel {
    let (cells, levels) = (grid.cells() as f64, f64::from(levels));
    let on_tree = if levels > 12.0 { 1500.0 + 20.0 * cells + 22.0 * pairs } else { f64::INFINITY };
    cheapest([
        (Kernel::Lockstep, pairs * (7.0 + 0.18 * grid.height() as f64 * levels)),
        (Kernel::Table, 4000.0 + cells * (30.0 + 3.0 * levels) + 11.0 * pairs),
        (Kernel::Labels, on_tree),
    ])
    .0
}

/// The best of the kernels that use the elimination tree for `pairs` pairs, and its price.
pub(super) fn best_on_tree(board: Indexed, tree: &TreeSize, pairs: f64) -> (Kernel, f64) {
    let climb = pairs * (40.0 + 14.0 * tree.climbed_ranks + 1.2 * tree.climbed_shortcuts);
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
    let per_pair = slowdown * (20.0 + 10.0 * stride.min(4.0)) + 6.0 * (stride - 4.0).max(0.0);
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
    // Answers in a large tree pass a byte: twice the sweeps, and two halves to fill and read.
    let is_deep = tree.runs > 600 && board.shape().is_like_a_tree();
    let (filling, look_up) =
        if is_deep { (3.5 * filling, 2.0 * LOOK_UP) } else { (filling, LOOK_UP) };
    pairs * look_up + if board.has_table() { 0.0 } else { numbering(board) + filling }
}

/// Numbering a table's pieces.
fn numbering(board: Indexed) -> f64 {
    2000.0 + 10.0 * board.shape().pieces as f64
}

/// The first of equals.
fn cheapest(offers: [(Kernel, f64); 3]) -> (Kernel, f64) {
    offers.into_iter().fold(offers[0], |best, other| if other.1 < best.1 { other } else { best })
}

/// For data of `size` times what has wholly left a core's own cache.
fn cache_slowdown(size: f64) -> f64 {
    1.0 + 1.3 * size.min(1.0)
}

pub(super) struct Prices<'a> {
    pub board: Indexed<'a>,
    pub shape: Shape,
    pub sample: Sample,
    pub remaining: f64,
    /// The remaining pairs that are in this slice.
    pub at_hand: f64,
}

impl Prices<'_> {
    /// The cheapest of the `sampled` search and the kernels that need no elimination.
    pub fn best_without_tree(&self, sampled: Kernel) -> (Kernel, f64) {
        cheapest([
            (sampled, self.sample.price(self.remaining)),
            (Kernel::ManySource, self.many_source()),
            (Kernel::Table, self.filling_a_table() + LOOK_UP * self.remaining),
        ])
    }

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
        let per_run = 90.0 - 45.0 * self.sample.possible_share();
        let eliminating =
            runs * (per_run + (140.0 + 12.0 * elongation) * excess + 3.0 * cut * excess * excess);
        let depth = 2.0 * runs.log2() + 1.2 * cut;
        let tree = TreeSize {
            runs: runs as usize,
            depth: depth as u32,
            shortcuts: runs * (2.0 + 7.0 * excess),
            climbed_ranks: if self.shape.crossings_per_run() < 0.95 { 2.0 } else { 0.6 * depth },
            climbed_shortcuts: 0.15 * cut * cut,
        };
        // One worker does this while the others on the board wait, or search at a loss.
        let serial = if self.at_hand < self.remaining { 1.6 } else { 1.0 };
        (self.graph() + eliminating) * cache_slowdown(runs / 400_000.0) * serial
            + best_on_tree(self.board, &tree, self.remaining).1
    }

    fn many_source(&self) -> f64 {
        if check(Kernel::ManySource, self.board).is_err() {
            return f64::INFINITY;
        }
        let possible = self.sample.possible_share();
        let (open, levels) = (possible * self.at_hand, self.mean_levels());
        let sources = (0.65 * open).min(self.shape.pieces as f64);
        let all_levels = (1.2 * levels * sources / LANES as f64 + 0.3 * levels).max(1.8 * levels);
        // Components that no pair needs are left out, and the fewer pairs are possible, the more those hold.
        let searched = 0.25 + 0.75 * possible.sqrt();
        let slice = searched * (self.adjacency() + all_levels * self.level(0.0))
            + 17.0 * self.at_hand
            + open * (45.0 + 2.0 * levels);
        let components = 3.5 * self.shape.crossings as f64 + self.shape.runs as f64;
        self.graph() + components + slice * self.remaining / self.at_hand
    }

    fn filling_a_table(&self) -> f64 {
        if check(Kernel::Table, self.board).is_err() {
            return f64::INFINITY;
        }
        let pieces = self.shape.pieces_with_ports() as f64;
        let filling = (pieces / LANES as f64).ceil()
            * (self.wave_levels() * self.level(pieces / 2.0) + 15.0 * pieces);
        self.graph() + self.adjacency() + numbering(self.board) + filling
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

    /// A wave goes on to the farthest run, which can be much farther than the sampled pairs
    /// were apart: the more so, the nearer the graph is to a tree.
    pub fn wave_levels(&self) -> f64 {
        let runs = self.shape.runs as f64;
        let depth = match self.shape.crossings_per_run() {
            _ if self.shape.turns_at_most_cells(self.board.grid) => runs / 2.0,
            _ if self.shape.is_like_a_tree() => runs / 8.0,
            ..1.0 => 0.0,
            ratio => 0.43 * self.narrow_side() / (ratio - 0.85).max(0.45),
        };
        3.0 + depth.max(2.0 * self.mean_levels())
    }

    fn adjacency(&self) -> f64 {
        let (runs, crossings) = (self.shape.runs as f64, self.shape.crossings as f64);
        (1000.0 + 6.0 * crossings + 6.0 * runs) * cache_slowdown(crossings / 60_000.0)
    }

    fn graph(&self) -> f64 {
        let (cells, crossings) = (self.board.grid.cells() as f64, self.shape.crossings as f64);
        if self.board.has_graph() { 0.0 } else { 300.0 + 1.2 * cells + 1.5 * crossings }
    }

    fn narrow_side(&self) -> f64 {
        self.board.grid.width().min(self.board.grid.height()) as f64
    }

    /// Weighted towards the long searches, since those that end in a sealed pocket say little.
    fn mean_levels(&self) -> f64 {
        self.sample.squared_levels / self.sample.levels
    }
}
