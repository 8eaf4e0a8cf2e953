//! `auto`: choosing a kernel from a board's size, pair count and structure.
//!
//! It starts with a search that needs no index, and counts what the first pairs cost. Only
//! when the rest would cost more than an index might does it look at the run graph's shape
//! and price each kernel. So a board with one pair never pays for an index.

use super::indexes::Indexed;
use super::kernels::{Kernels, Patience, Work};
use super::prices::{Prices, Sample, TinyPlan, best_on_tiny_board, best_on_tree};
use super::search::{Budget, Search};
use super::{Cost, Kernel, bitboard, lockstep};
use crate::board::Grid;
use crate::simd::vectorized;

/// An index is built only once the sample has cost this share of its price, since a few pairs can mislead.
const LEAST_EVIDENCE: f64 = 0.03;

/// Whether `lockstep` is the choice whatever the board's structure, which must be known at next to no cost.
#[inline(always)]
pub(super) fn is_for_lockstep(grid: Grid, pairs: u64) -> bool {
    lockstep::fits(grid) && pairs <= 3 * lockstep::TEAM as u64
}

/// `pairs_to_come` are those of `work`, and those that the board is thought to have after them.
pub(super) fn run(kernels: &mut Kernels, mut work: Work, pairs_to_come: u64) {
    let (board, cells) = (work.board, work.board.grid.cells() as f64);
    let later_pairs = pairs_to_come.saturating_sub(work.pairs.len() as u64) as f64;
    if board.chosen_tree().is_some() {
        return finish_on_tree(kernels, work, later_pairs);
    }
    if board.has_table() {
        return kernels.run_table(work, Patience::ENDLESS);
    }
    if lockstep::fits(board.grid) {
        return run_on_tiny_board(kernels, work, later_pairs);
    }
    let mut search = first_search(board);
    kernels.load(search, &mut work);
    let (mut sample, mut review_at) = (Sample::default(), 1000.0 + cells / 4.0);
    loop {
        match search_until(review_at, kernels.search(search), &mut work, &mut sample) {
            Pause::Finished => return,
            Pause::TreeChosen => return finish_on_tree(kernels, work, later_pairs),
            Pause::Winding => {
                (search, sample) = (Kernel::Ray, Sample::on_a_staircase(board.shape()));
                kernels.load(search, &mut work);
                continue;
            }
            Pause::Review => review_at = 4.0 * sample.cost,
        }
        let at_hand = work.pairs.len() as f64;
        let remaining = at_hand + later_pairs;
        if sample.price(remaining) < 2000.0 + 5.0 * cells {
            continue;
        }
        let shape = work.meter.prepare(|| board.shape());
        let prices = Prices { board, shape, sample, remaining, at_hand };
        let (best, price) = prices.best_without_tree(search);
        let hoped = prices.hoped_for_tree();
        if sample.cost < LEAST_EVIDENCE * price.min(hoped)
            && sample.pairs < 8.0
            && later_pairs == 0.0
        {
            review_at = 2.0 * sample.cost;
            continue;
        }
        // Searching on is of more use than waiting for another worker's elimination.
        if hoped < price
            && !(best == search && board.is_being_eliminated())
            && let Some(tree) = work.meter.prepare(|| board.elimination(price as Cost))
            && best_on_tree(board, &tree.size(), remaining).1 < price
        {
            board.choose_tree(tree);
            return finish_on_tree(kernels, work, later_pairs);
        }
        match best {
            Kernel::Table => return kernels.run_table(work, prices.table_patience(price)),
            Kernel::ManySource
                if kernels.run_waves(&mut work, prices.many_source_patience()).is_some() =>
            {
                return;
            }
            Kernel::ManySource => board.rule_out_waves(),
            _ => {}
        }
    }
}

/// The sample is one team of `lockstep`, and all that matters is its longest answer.
fn run_on_tiny_board(kernels: &mut Kernels, mut work: Work, later_pairs: f64) {
    let (board, sampled) = (work.board, work.pairs.len().min(lockstep::TEAM));
    let sample = kernels.run_lockstep(&mut work, sampled);
    let longest = sample.iter().filter_map(|answer| answer.segments()).max().unwrap_or(0);
    let at_hand = work.pairs.len();
    match best_on_tiny_board(board.grid, longest, at_hand as f64 + later_pairs) {
        TinyPlan::Lockstep => _ = kernels.run_lockstep(&mut work, at_hand),
        TinyPlan::Table => kernels.run_table(work, Patience::ENDLESS),
        TinyPlan::Tree => {
            let tree = work.meter.prepare(|| board.elimination(Cost::MAX));
            board.choose_tree(tree.expect("a tiny board is within every limit"));
            finish_on_tree(kernels, work, later_pairs);
        }
    }
}

/// Why [`search_until`] stopped.
enum Pause {
    Finished,
    /// By the worker on another slice.
    TreeChosen,
    /// One search is long, on a board where paths turn at every cell. Only `ray` is quick there.
    Winding,
    Review,
}

/// Answers pairs one by one, until the cost of `sample` reaches `review_at`.
fn search_until(
    review_at: f64,
    search: &mut dyn Search,
    work: &mut Work,
    sample: &mut Sample,
) -> Pause {
    let (board, is_ray) = (work.board, search.kernel() == Kernel::Ray);
    let is_winding = || !is_ray && board.shape().turns_at_most_cells(board.grid);
    while !work.pairs.is_empty() {
        if board.chosen_tree().is_some() {
            return Pause::TreeChosen;
        }
        if sample.cost >= review_at {
            return Pause::Review;
        }
        let mut budget = Budget::asking(500 + board.grid.cells() as Cost / 4, &is_winding);
        let Some(answer) = work.search_next(search, &mut budget) else { return Pause::Winding };
        sample.add(&budget, answer);
    }
    Pause::Finished
}

/// Chooses again for each slice, since a board can turn out to have more pairs than expected.
fn finish_on_tree(kernels: &mut Kernels, work: Work, later_pairs: f64) {
    let (tree, size) = work.board.chosen_tree().expect("a choice is final");
    let (kernel, _) = best_on_tree(work.board, size, work.pairs.len() as f64 + later_pairs);
    kernels.run_on_tree(kernel, tree, work);
}

/// `bitboard` pays for the whole board at every level, and `tiles` for the frontier, which is
/// small where pieces are many. The percentage at which they tie is fitted, like the prices.
fn first_search(Indexed { instructions, grid, .. }: Indexed) -> Kernel {
    if !bitboard::fits(grid) {
        return Kernel::Tiles;
    }
    let tiles = (grid.width() + 2).div_ceil(16) * (grid.height() + 2).div_ceil(16);
    let percent = 100 * vectorized!(instructions, |_simd| grid.piece_count()) / grid.cells();
    let least_for_tiles = if tiles > 9 { 50 - tiles / 2 } else { 65 };
    if percent >= least_for_tiles { Kernel::Tiles } else { Kernel::Bitboard }
}
