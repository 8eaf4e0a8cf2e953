//! What each kernel would take for the remaining pairs of a board.
//!
//! Prices are in nanoseconds on the machine that they were fitted on, with
//! `scripts/compare --grid`. Only their ratios matter.

use super::Kernel;
use super::graph::{Elimination, LANES, Shape};
use super::indexes::Indexed;
use super::kernels::check;
use super::labels::Labels;
use super::search::Budget;

/// A pair, in a table that is filled.
const LOOK_UP: f64 = 9.0;

/// What searching has cost on a board so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub pairs: f64,
    pub cost: f64,
    levels: f64,
    squared_levels: f64,
}

impl Sample {
    /// Adds one pair, with what any search costs to start.
    pub fn add(&mut self, budget: &Budget) {
        self.pairs += 1.0;
        self.cost += 60.0 + budget.spent as f64;
        let levels = 1.0 + budget.steps as f64;
        self.levels += levels;
        self.squared_levels += levels * levels;
    }

    pub fn price(self, pairs: f64) -> f64 {
        pairs * self.cost / self.pairs
    }
}

/// The measures of an elimination tree that its kernels' prices follow.
pub(super) struct TreeSize {
    runs: usize,
    depth: u32,
    all_shortcuts: f64,
    /// On a typical way to the root.
    ranks: f64,
    shortcuts: f64,
}

impl TreeSize {
    pub fn of(tree: &Elimination) -> Self {
        let (ranks, shortcuts) = tree.typical_climb();
        Self {
            runs: tree.ranks.len(),
            depth: tree.max_depth,
            all_shortcuts: tree.shortcut_count() as f64,
            ranks,
            shortcuts,
        }
    }

    /// The best kernel for `pairs` pairs, and its price.
    pub fn best(&self, board: Indexed, pairs: f64) -> (Kernel, f64) {
        let climb = pairs * (40.0 + 14.0 * self.ranks + 1.2 * self.shortcuts);
        let (runs, stride) = (self.runs as f64, f64::from(self.depth / 16 + 1));
        let slowdown = cache_slowdown(runs * stride / 40_000.0);
        let labelling = if board.has_labels() { 0.0 } else { runs * (4.0 + 6.0 * stride) };
        // Only the start of a long label misses the cache; the rest is fetched ahead.
        let per_pair = slowdown * (15.0 + 10.0 * stride.min(4.0)) + 6.0 * (stride - 4.0).max(0.0);
        let labels = slowdown * labelling + pairs * per_pair;
        let labels = if Labels::fit(self.runs, self.depth) { labels } else { f64::INFINITY };
        // Answers in a large tree-like graph pass 255, and the table then has two halves to fill and read.
        let Shape { runs, crossings, .. } = board.shape();
        let is_deep = runs > 600 && (0.97..1.08).contains(&(crossings as f64 / runs as f64));
        let sweep = (self.sweeping(board) + LOOK_UP * pairs) * if is_deep { 2.5 } else { 1.0 };
        cheapest([(Kernel::Climb, climb), (Kernel::Labels, labels), (Kernel::Sweep, sweep)])
    }

    fn sweeping(&self, board: Indexed) -> f64 {
        if check(Kernel::Sweep, board).is_err() {
            return f64::INFINITY;
        }
        let (runs, pieces) = (self.runs as f64, board.shape().pieces_with_ports() as f64);
        let sweep = 5.0 * runs + 2.0 * self.all_shortcuts + 6.0 * pieces;
        let sweeps = 4.0 * (pieces / LANES as f64).ceil();
        if board.has_table() {
            0.0
        } else {
            sweeps * sweep * cache_slowdown(runs / 12_000.0 + (pieces / 8000.0).powi(2))
        }
    }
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
        let excess = (self.crossings_per_run() - 1.1).max(0.0);

        let (runs, cut) = (self.shape.runs as f64, self.narrow_side() * excess);
        // On a strip, most runs come to border the ring's long runs, whose lists are slow to look through.
        let elongation = self.board.grid.cells() as f64 / self.narrow_side().powi(2);
        let eliminating =
            runs * (45.0 + (140.0 + 12.0 * elongation) * excess + 3.0 * cut * excess * excess);
        let depth = 2.0 * runs.log2() + 1.2 * cut;
        let tree = TreeSize {
            runs: runs as usize,
            depth: depth as u32,
            all_shortcuts: runs * (2.0 + 7.0 * excess),
            ranks: if self.crossings_per_run() < 0.95 { 2.0 } else { 0.6 * depth },
            shortcuts: 0.15 * cut * cut,
        };
        // One worker does this while the others on the board wait, or search at a loss.
        let serial = if self.at_hand < self.remaining { 1.6 } else { 1.0 };
        (self.graph() + eliminating) * cache_slowdown(runs / 400_000.0) * serial
            + tree.best(self.board, self.remaining).1
    }

    fn many_source(&self) -> f64 {
        if check(Kernel::ManySource, self.board).is_err() {
            return f64::INFINITY;
        }
        let sources = (0.55 * self.at_hand).min(self.shape.pieces as f64);
        let waves = (sources / LANES as f64).ceil() * self.remaining / self.at_hand;
        let watching = self.remaining * (30.0 + 2.0 * self.mean_levels());
        // It stops at its last pair, a little short of the farthest run.
        self.waves_setup() + waves * self.wave(0.0) * (1.0 - 2.0 / self.wave_levels()) + watching
    }

    fn filling_a_table(&self) -> f64 {
        if check(Kernel::Table, self.board).is_err() {
            return f64::INFINITY;
        }
        let pieces = self.shape.pieces_with_ports() as f64;
        let filling = (pieces / LANES as f64).ceil() * (self.wave(pieces / 2.0) + 15.0 * pieces);
        self.waves_setup() + filling
    }

    /// One wave that watches `watched` pieces at every level.
    fn wave(&self, watched: f64) -> f64 {
        if self.board.is_too_deep_for_waves() {
            return f64::INFINITY;
        }
        let (runs, crossings) = (self.shape.runs as f64, self.shape.crossings as f64);
        let level = 40.0 + 0.55 * crossings + 0.4 * runs + 3.0 * watched;
        self.wave_levels() * level * cache_slowdown(runs / 25_000.0)
    }

    /// A wave goes on to the farthest run, which can be much farther than the sampled pairs
    /// were apart: the more so, the nearer the graph is to a tree.
    pub fn wave_levels(&self) -> f64 {
        let runs = self.shape.runs as f64;
        let depth = match self.crossings_per_run() {
            _ if self.shape.turns_at_most_cells(self.board.grid) => runs / 2.0,
            ..0.97 => 0.0,
            ..1.05 => runs / 8.0,
            ratio => 0.43 * self.narrow_side() / (ratio - 0.85).max(0.45),
        };
        3.0 + depth.max(2.0 * self.mean_levels())
    }

    fn waves_setup(&self) -> f64 {
        let (runs, crossings) = (self.shape.runs as f64, self.shape.crossings as f64);
        (self.graph() + 1000.0 + 7.0 * crossings + 3.0 * runs)
            * cache_slowdown(crossings / 60_000.0)
    }

    fn graph(&self) -> f64 {
        let (cells, free) = (self.board.grid.cells(), self.shape.free_cells(self.board.grid));
        if self.board.has_graph() { 0.0 } else { 300.0 + 0.3 * cells as f64 + 4.0 * free as f64 }
    }

    fn narrow_side(&self) -> f64 {
        self.board.grid.width().min(self.board.grid.height()) as f64
    }

    fn crossings_per_run(&self) -> f64 {
        self.shape.crossings as f64 / self.shape.runs as f64
    }

    /// Weighted towards the long searches, since those that end in a sealed pocket say little.
    fn mean_levels(&self) -> f64 {
        self.sample.squared_levels / self.sample.levels
    }
}
