//! `auto`: choosing a kernel from a board's size, pair count and structure.
//!
//! It starts with a search that needs no index, and counts what the first pairs cost. Only
//! when the rest would cost more than an index might does it look at the run graph's shape
//! and price each kernel. So a board with one pair never pays for an index.
//!
//! Prices are in nanoseconds on the machine they were fitted on; only their ratios matter.

use super::graph::{Elimination, LANES, Shape};
use super::indexes::Indexed;
use super::kernels::{Kernels, Work, check};
use super::labels::Labels;
use super::search::Budget;
use super::{Cost, Kernel, bitboard, register};
use crate::board::Grid;

/// Whether `register` is the choice, which must be known at next to no cost.
#[inline(always)]
pub(super) fn is_for_register(grid: Grid, expected_pairs: u64) -> bool {
    register::fits(grid) && expected_pairs < 200 + 2 * grid.cells() as u64
}

/// What searching has cost on this board so far.
#[derive(Clone, Copy, Default)]
struct Sample {
    pairs: f64,
    cost: f64,
    levels: f64,
}

pub(super) fn run(kernels: &mut Kernels, mut work: Work, expected_pairs: u64) {
    let (board, cells) = (work.board, work.board.grid.cells() as Cost);
    if board.has_table() || register::fits(board.grid) {
        return kernels.run_table(work);
    }
    let mut kernel = if bitboard::fits(board.grid) { Kernel::Bitboard } else { Kernel::Tiles };
    let mut sample = Sample::default();
    let mut is_loaded = false;
    // How much one pair may take, and all of them, before the choice is reviewed.
    let (mut patience, mut review_at) = (2000 + cells, (1000 + cells / 2) as f64);
    let pairs_elsewhere = expected_pairs.saturating_sub(work.pairs.len() as u64);

    while !work.pairs.is_empty() {
        let remaining = (pairs_elsewhere + work.pairs.len() as u64) as f64;
        if let Some(tree) = board.finished_elimination() {
            let (on_tree, cost) = best_on_tree(tree, remaining);
            if sample.pairs == 0.0 && cost < remaining * 2e4
                || cost < remaining * sample.cost / sample.pairs
            {
                return kernels.run_on_tree(on_tree, tree, work);
            }
        }
        let search = kernels.search(kernel);
        if !std::mem::replace(&mut is_loaded, true) {
            work.load(search);
        }
        let mut is_deep = false;
        while !work.pairs.is_empty() && !is_deep && sample.cost < review_at {
            let mut budget = Budget::of(patience);
            is_deep = work.search_next(search, &mut budget).is_none();
            // A search that was cut off is taken to have been half done.
            let share = if is_deep { 2.0 } else { 1.0 };
            sample.pairs += 1.0;
            sample.cost += share * budget.spent as f64;
            sample.levels += share * budget.steps as f64;
        }
        review_at = 4.0 * sample.cost;
        let remaining = (pairs_elsewhere + work.pairs.len() as u64) as f64;
        let searching = remaining * sample.cost / sample.pairs;
        if work.pairs.is_empty() || !is_deep && searching < 4.0 * cells as f64 {
            continue;
        }
        let shape = work.meter.prepare(|| board.shape());
        let prices = Prices { board, shape, sample, remaining, at_hand: work.pairs.len() as f64 };
        let (best, cost) = prices.best_without_tree(kernel);
        if let Some(allowance) = prices.elimination_allowance(cost)
            && let Some(tree) = work.meter.prepare(|| board.elimination(allowance))
            && let (on_tree, tree_cost) = best_on_tree(tree, remaining)
            && tree_cost < cost
        {
            return kernels.run_on_tree(on_tree, tree, work);
        }
        match best {
            Kernel::Table => return kernels.run_table(work),
            Kernel::ManySource => return kernels.run_waves(work),
            _ if best != kernel => {
                (kernel, is_loaded, sample, review_at) = (best, false, Sample::default(), review_at)
            }
            _ => {}
        }
        if is_deep {
            patience = Cost::MAX;
        }
    }
}

fn best_on_tree(tree: &Elimination, pairs: f64) -> (Kernel, f64) {
    let (runs, depth) = (tree.ranks.len() as f64, f64::from(tree.max_depth));
    let climb = pairs * (60.0 + 10.0 * depth + 0.1 * depth * depth);
    let labels = runs * (6.0 + 0.3 * depth) + pairs * (25.0 + 0.6 * depth);
    if Labels::fit(tree) && labels < climb {
        (Kernel::Labels, labels)
    } else {
        (Kernel::Climb, climb)
    }
}

/// What each kernel would take for the remaining pairs of a board.
struct Prices<'a> {
    board: Indexed<'a>,
    shape: Shape,
    sample: Sample,
    remaining: f64,
    /// The remaining pairs that are in this slice.
    at_hand: f64,
}

impl Prices<'_> {
    fn best_without_tree(&self, current: Kernel) -> (Kernel, f64) {
        let searching = self.remaining * self.sample.cost / self.sample.pairs;
        let others = [
            (Kernel::Ray, self.ray()),
            (Kernel::ManySource, self.many_source()),
            (Kernel::Table, self.table()),
        ];
        let suited = others.into_iter().filter(|&(kernel, _)| check(kernel, self.board).is_ok());
        suited.fold((current, searching), |best, other| if other.1 < best.1 { other } else { best })
    }

    /// What to risk on elimination, whose cost is known only afterwards, if it may beat `best`.
    fn elimination_allowance(&self, best: f64) -> Option<Cost> {
        let Shape { runs, crossings, .. } = self.shape;
        let narrow_side = self.board.grid.width().min(self.board.grid.height()) as f64;
        // Each crossing beyond a tree's closes a cycle, and cycles that overlap make shortcuts.
        let excess = (crossings as f64 / runs as f64 - 1.1).max(0.0);
        let per_run = 50.0 + 12.0 * narrow_side * excess * excess;
        let hoped = self.graph() + runs as f64 * per_run + 50.0 * self.remaining;
        (hoped < best && check(Kernel::Climb, self.board).is_ok()).then_some(best as Cost)
    }

    fn ray(&self) -> f64 {
        let (cells, free) = (self.board.grid.cells() as f64, self.free_cells());
        0.2 * cells + self.remaining * (0.03 * cells + 3.5 * free)
    }

    fn many_source(&self) -> f64 {
        let sources = (0.55 * self.at_hand).min(self.shape.pieces as f64);
        let waves = (sources / LANES as f64).ceil() * self.remaining / self.at_hand;
        self.waves_setup()
            + waves * self.wave(0.0)
            + self.remaining * (30.0 + 2.0 * self.mean_levels())
    }

    fn table(&self) -> f64 {
        let pieces = self.shape.pieces as f64;
        let waves = (pieces / LANES as f64).ceil();
        self.waves_setup()
            + waves * (self.wave(pieces / 2.0) + 15.0 * pieces)
            + 6.0 * self.remaining
    }

    /// One wave that watches `watched` pieces at every level.
    fn wave(&self, watched: f64) -> f64 {
        let level =
            0.6 * self.shape.crossings as f64 + 0.7 * self.shape.runs as f64 + 1.5 * watched;
        (4.0 + 1.8 * self.mean_levels()) * level
    }

    fn waves_setup(&self) -> f64 {
        self.graph() + 4.0 * self.shape.crossings as f64 + 4.0 * self.shape.runs as f64
    }

    fn graph(&self) -> f64 {
        if self.board.has_graph() {
            0.0
        } else {
            500.0 + 0.3 * self.board.grid.cells() as f64 + 3.0 * self.free_cells()
        }
    }

    fn free_cells(&self) -> f64 {
        (self.board.grid.cells() as u64 - self.shape.pieces) as f64
    }

    fn mean_levels(&self) -> f64 {
        self.sample.levels / self.sample.pairs
    }
}
