//! The kernel for a board's first turn, which must be chosen at next to no cost.

use crate::board::Grid;
use crate::solve::interface::BoardContext;
use crate::solve::registry::Kernel;
use crate::solve::search::{bitboard, lockstep};

/// The rows in the middle of a board that are looked at for a staircase.
const SAMPLED_ROWS: usize = 4;
/// Fewer free cells than this in those rows show nothing.
const LEAST_CELLS: u32 = 12;

/// Whether `lockstep` should answer all of a board's pairs, with no planning.
#[inline(always)]
pub(in crate::solve) fn is_for_lockstep(grid: Grid, pairs: u64) -> bool {
    lockstep::fits(grid) && pairs <= 3 * lockstep::LANES as u64
}

pub(super) fn first_search(board: BoardContext) -> Kernel {
    if !bitboard::is_small(board.grid) && is_staircase(board.grid) {
        Kernel::Ray
    } else {
        first_fill(board)
    }
}

/// The flood fill to try first, when nothing has been counted.
pub(in crate::solve) fn first_fill(board: BoardContext) -> Kernel {
    if lockstep::fits(board.grid) {
        Kernel::Lockstep
    } else if bitboard::is_likely_best(board) {
        Kernel::Bitboard
    } else {
        Kernel::Tiles
    }
}

/// Whether the middle of the board looks like a staircase, where a flood fill gains only one cell
/// in a level. There, most free cells are corners, with one way on along each axis.
pub(in crate::solve) fn is_staircase(grid: Grid) -> bool {
    let middle_word = (grid.width() - 1) / 128;
    let columns = u64::MAX >> (64 * (middle_word + 1)).saturating_sub(grid.width());
    let free = |y| !grid.row(y)[middle_word] & columns;
    let mut cells = 0;
    let mut corners = 0;
    for y in ((grid.height() / 2).max(2)..grid.height()).take(SAMPLED_ROWS) {
        let row = free(y);
        cells += row.count_ones();
        corners += (row & (row << 1 ^ row >> 1) & (free(y - 1) ^ free(y + 1))).count_ones();
    }
    // A square wave has two corners in three cells, and a maze or a random board about one in four.
    cells >= LEAST_CELLS && 5 * corners >= 3 * cells
}
