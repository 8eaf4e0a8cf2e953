//! Paths that can be read off the board's own bits: a straight line, one corner, or a way round by the ring.
//!
//! Costs O(distance) per pair and needs no loading, so it wins on boards that are thin or nearly
//! empty, where loading and flooding cost far more than the few pairs are worth.

use crate::board::{Answer, Grid, Pair, Position, Ringed};
use crate::solve::interface::Work;

/// Answers those of the first pairs that have such a path, for as long as about half of them do.
pub(in crate::solve) fn answer_direct_pairs(work: &mut Work) {
    let (board, mut hits) = (work.board.ringed(), 0);
    work.meter.switch_to("direct");
    for (index, &pair) in work.pairs.iter().enumerate().take(Work::MOST_EARLY) {
        if let Some(segments) = direct_segments(board, pair) {
            work.answer_early(index, Answer::Segments(segments));
            hits += 1;
        } else if index > 2 * hits {
            return;
        }
    }
}

/// The fewest segments, if the pair has a direct path.
#[inline(always)]
pub(in crate::solve) fn direct_segments(board: Ringed, Pair { from, to }: Pair) -> Option<u32> {
    let (grid, [x1, y1, x2, y2]) = (board.grid, [from.x, from.y, to.x, to.y].map(usize::from));
    let across = |y, one, other| is_row_free(grid, y, one, other);
    let down = |x, one, other| is_column_free(grid, x, one, other);
    let is_empty = |x, y| !grid.is_piece(Position::new(x, y));
    if y1 == y2 || x1 == x2 {
        let is_free = if y1 == y2 { across(y1, x1, x2) } else { down(x1, y1, y2) };
        if is_free {
            return Some(u32::from(from != to));
        }
    } else if (is_empty(to.x, from.y) && across(y1, x1, x2) && down(x2, y1, y2))
        || (is_empty(from.x, to.y) && across(y2, x1, x2) && down(x1, y1, y2))
    {
        return Some(2);
    }
    // No path has fewer than three segments, so any of three is the best. Only the ring's long
    // sides are tried, which on a thin board are close to every cell.
    let goes_round = if board.rules.inside {
        false
    } else if board.columns() <= board.rows() {
        [0, board.columns() - 1].into_iter().any(|x| across(y1, x1, x) && across(y2, x2, x))
    } else {
        [0, board.rows() - 1].into_iter().any(|y| down(x1, y1, y) && down(x2, y2, y))
    };
    goes_round.then_some(3)
}

/// Whether one segment leads from `end` to the top, right, bottom and left sides of the ring.
#[inline(always)]
pub(in crate::solve) fn sides_in_sight(grid: Grid, end: Position) -> [bool; 4] {
    let [x, y] = [end.x, end.y].map(usize::from);
    [
        is_column_free(grid, x, y, 0),
        is_row_free(grid, y, x, grid.width() + 1),
        is_column_free(grid, x, y, grid.height() + 1),
        is_row_free(grid, y, x, 0),
    ]
}

/// Whether row `y` is free strictly between two columns, which may be the ring's.
#[inline(always)]
fn is_row_free(grid: Grid, y: usize, one: usize, other: usize) -> bool {
    // Column x is bit x - 1.
    let (row, mut bit, end) = (grid.row(y), one.min(other), one.max(other) - 1);
    while bit < end {
        let pieces = row[bit / 64] >> (bit % 64);
        if pieces != 0 {
            return bit + pieces.trailing_zeros() as usize >= end;
        }
        bit = (bit | 63) + 1;
    }
    true
}

/// Likewise for column `x`, between two rows.
#[inline(always)]
fn is_column_free(grid: Grid, x: usize, one: usize, other: usize) -> bool {
    let (words, stride) = (&grid.words()[(x - 1) / 64..], grid.width().div_ceil(64));
    (one.min(other)..one.max(other) - 1).all(|row| words[row * stride] >> ((x - 1) % 64) & 1 == 0)
}
