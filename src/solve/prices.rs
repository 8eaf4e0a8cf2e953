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

/// What searching has cost on a board so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub pairs: f64,
    pub cost: f64,
    pub levels: f64,
}

impl Sample {
    /// Adds one pair, with what any search costs to start.
    pub fn add(&mut self, budget: &Budget) {
        self.pairs += 1.0;
        self.cost += 60.0 + budget.spent as f64;
        self.levels += 1.0 + budget.steps as f64;
    }

    pub fn price(self, pairs: f64) -> f64 {
        pairs * self.cost / self.pairs
    }
}

/// The better kernel for `pairs` pairs on a finished `tree`, and its price.
pub(super) fn best_on_tree(board: Indexed, tree: &Elimination, pairs: f64) -> (Kernel, f64) {
    let (runs, depth) = (tree.ranks.len() as f64, f64::from(tree.max_depth));
    let (ranks, shortcuts) = tree.typical_climb();
    let climb = pairs * (40.0 + 18.0 * ranks + 1.5 * shortcuts);
    let labelling = if board.has_labels() { 0.0 } else { runs * (8.0 + 0.25 * depth) };
    let labels = labelling + pairs * (22.0 + 0.45 * depth);
    if Labels::fit(tree) && labels < climb {
        (Kernel::Labels, labels)
    } else {
        (Kernel::Climb, climb)
    }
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
        let others = [(Kernel::ManySource, self.many_source()), (Kernel::Table, self.table())];
        let suited = others.into_iter().filter(|&(kernel, _)| check(kernel, self.board).is_ok());
        let searching = (sampled, self.sample.price(self.remaining));
        suited.fold(searching, |best, other| if other.1 < best.1 { other } else { best })
    }

    /// A guess at the price with elimination, whose cost is known only afterwards.
    pub fn hoped_for_tree(&self) -> f64 {
        if check(Kernel::Climb, self.board).is_err() {
            return f64::INFINITY;
        }
        let Shape { runs, crossings, .. } = self.shape;
        let narrow_side = self.board.grid.width().min(self.board.grid.height()) as f64;
        // Each crossing beyond a tree's closes a cycle, and cycles that overlap make shortcuts.
        let excess = (crossings as f64 / runs as f64 - 1.1).max(0.0);
        let per_run = 35.0 + 3.0 * narrow_side * excess.powi(3) + 100.0 * excess;
        let per_pair = 30.0 + 0.7 * narrow_side * excess;
        self.graph() + runs as f64 * per_run + self.remaining * per_pair
    }

    fn many_source(&self) -> f64 {
        let sources = (0.55 * self.at_hand).min(self.shape.pieces as f64);
        let waves = (sources / LANES as f64).ceil() * self.remaining / self.at_hand;
        let watching = self.remaining * (35.0 + 2.0 * self.mean_levels());
        self.waves_setup() + waves * self.wave(0.0) + watching
    }

    fn table(&self) -> f64 {
        let pieces = self.shape.pieces as f64;
        let waves = (pieces / LANES as f64).ceil();
        self.waves_setup()
            + waves * (self.wave(pieces / 2.0) + 20.0 * pieces)
            + 8.0 * self.remaining
    }

    /// One wave that watches `watched` pieces at every level.
    fn wave(&self, watched: f64) -> f64 {
        let Shape { runs, crossings, .. } = self.shape;
        let level = 40.0 + 0.65 * crossings as f64 + 0.5 * runs as f64 + 1.8 * watched;
        (3.0 + 2.0 * self.mean_levels()) * level
    }

    fn waves_setup(&self) -> f64 {
        self.graph() + 1000.0 + 4.0 * self.shape.crossings as f64 + 5.0 * self.shape.runs as f64
    }

    fn graph(&self) -> f64 {
        let building = 300.0
            + 0.3 * self.board.grid.cells() as f64
            + 4.0 * self.shape.free_cells(self.board.grid) as f64;
        if self.board.has_graph() { 0.0 } else { building }
    }

    fn mean_levels(&self) -> f64 {
        self.sample.levels / self.sample.pairs
    }
}
