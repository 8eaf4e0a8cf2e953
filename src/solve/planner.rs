//! `auto`: choosing a kernel from a board's size, pair count and structure.
//!
//! It starts with a search that needs no index, and counts what the first pairs cost. Only
//! when the rest would cost more than an index might does it look at the run graph's shape
//! and price each kernel. So a board with one pair never pays for an index.

use super::indexes::Indexed;
use super::kernels::{Kernels, Patience, Work};
use super::prices::{Prices, Sample, TreeSize};
use super::search::Budget;
use super::{Cost, Kernel, bitboard, lockstep};
use crate::board::Grid;
use crate::simd::vectorized;

/// An index is built only once the sample has cost this share of its price, since a few pairs can mislead.
const LEAST_EVIDENCE: f64 = 0.03;

/// Whether `lockstep` is the choice, which must be known at next to no cost.
#[inline(always)]
pub(super) fn is_for_lockstep(grid: Grid, expected_pairs: u64) -> bool {
    lockstep::fits(grid) && expected_pairs < 200 + 2 * grid.cells() as u64
}

pub(super) fn run(kernels: &mut Kernels, mut work: Work, expected_pairs: u64) {
    let (board, cells) = (work.board, work.board.grid.cells() as f64);
    if board.chosen_tree().is_some() {
        return finish_on_tree(kernels, work, expected_pairs);
    }
    if board.has_table() || lockstep::fits(board.grid) {
        return kernels.run_table(work, Patience::ENDLESS);
    }
    let pairs_elsewhere = expected_pairs.saturating_sub(work.pairs.len() as u64);
    let mut search = first_search(board);
    work.load(kernels.search(search));
    let (mut sample, mut review_at) = (Sample::default(), 1000.0 + cells / 4.0);
    loop {
        // Only `ray` can rescue one long search, and only where the path turns at every cell.
        let is_for_ray = || search != Kernel::Ray && board.shape().turns_at_most_cells(board.grid);
        while !work.pairs.is_empty() && sample.cost < review_at {
            if board.chosen_tree().is_some() {
                return finish_on_tree(kernels, work, expected_pairs);
            }
            let mut budget = Budget::asking(500 + cells as Cost / 4, &is_for_ray);
            if work.search_next(kernels.search(search), &mut budget).is_none() {
                break;
            }
            sample.add(&budget);
        }
        if work.pairs.is_empty() {
            return;
        }
        if sample.cost < review_at {
            (search, sample) = (Kernel::Ray, Sample::default());
            work.load(kernels.search(search));
            continue;
        }

        review_at = 4.0 * sample.cost;
        let remaining = (pairs_elsewhere + work.pairs.len() as u64) as f64;
        if sample.price(remaining) < 2000.0 + 3.0 * cells {
            continue;
        }
        let shape = work.meter.prepare(|| board.shape());
        let prices = Prices { board, shape, sample, remaining, at_hand: work.pairs.len() as f64 };
        let (best, price) = prices.best_without_tree(search);
        let hoped = prices.hoped_for_tree();
        if sample.cost < LEAST_EVIDENCE * price.min(hoped)
            && sample.pairs < 8.0
            && pairs_elsewhere == 0
        {
            review_at = 2.0 * sample.cost;
            continue;
        }
        // Searching on is of more use than waiting for another worker's elimination.
        if hoped < price
            && !(best == search && board.is_being_eliminated())
            && let Some(tree) = work.meter.prepare(|| board.elimination(price as Cost))
            && let (kernel, tree_price) = TreeSize::of(tree).best(board, remaining)
            && tree_price < price
        {
            board.choose_tree();
            return kernels.run_on_tree(kernel, tree, work);
        }
        let patience =
            Patience { levels: 4 * prices.wave_levels() as u32, elimination: 4 * price as Cost };
        match best {
            Kernel::Table => return kernels.run_table(work, patience),
            Kernel::ManySource if kernels.run_waves(&mut work, patience.levels).is_some() => return,
            Kernel::ManySource => board.rule_out_waves(),
            _ => {}
        }
    }
}

/// Chooses again for each slice, since a board can turn out to have more pairs than expected.
fn finish_on_tree(kernels: &mut Kernels, work: Work, expected_pairs: u64) {
    let tree = work.board.chosen_tree().expect("a choice is final");
    // Some of the expected pairs are behind us, and the rest are a guess.
    let (kernel, _) = TreeSize::of(tree).best(work.board, expected_pairs as f64 / 3.0);
    kernels.run_on_tree(kernel, tree, work);
}

/// `bitboard` pays for the whole board at every level, and `tiles` for the frontier, which is
/// small where pieces are many.
fn first_search(Indexed { level, grid, .. }: Indexed) -> Kernel {
    if !bitboard::fits(grid) {
        return Kernel::Tiles;
    }
    let patch_cells = (grid.width() + 2).div_ceil(16) * (grid.height() + 2).div_ceil(16);
    let percent = 100 * vectorized!(level, |_simd| grid.piece_count()) / grid.cells();
    let least_for_tiles = if patch_cells > 9 { 50 - patch_cells / 2 } else { 65 };
    if percent >= least_for_tiles { Kernel::Tiles } else { Kernel::Bitboard }
}
