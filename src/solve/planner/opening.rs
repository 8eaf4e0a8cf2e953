//! The kernel for a board's first turn, which must be chosen at next to no cost.

use crate::board::Grid;
use crate::solve::interface::BoardContext;
use crate::solve::registry::Kernel;
use crate::solve::search::{bitboard, lockstep};

/// Whether `lockstep` should answer all of a board's pairs, with no planning.
#[inline(always)]
pub(in crate::solve) fn is_for_lockstep(grid: Grid, pairs: u64) -> bool {
    lockstep::fits(grid) && pairs <= 3 * lockstep::LANES as u64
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
