//! Right searches of the wrong board: input misread, or state left over from earlier work.

use super::field::{Cell, Field};
use super::state_bfs::{self, Bug};
use crate::board::Answer;

/// A contestant's global array of pieces, by row and column, which no board clears.
pub(super) type StaleArray = Vec<Vec<bool>>;

/// The right answer on `field`, whatever has been done to that.
pub(super) fn right_answer(field: &Field, from: Cell, to: Cell) -> Answer {
    state_bfs::search(field, from, to, Bug::None)
}

/// Moves each row left, until it starts with a piece.
pub(super) fn drop_leading_spaces(field: &mut Field) {
    for y in 1..=field.height {
        let row = Vec::from_iter((1..=field.width).map(|x| !field.is_free(field.at(x, y))));
        let mut rest = row.into_iter().skip_while(|&piece| !piece);
        for x in 1..=field.width {
            field.set(field.at(x, y), rest.next().unwrap_or(false));
        }
    }
}

/// Keeps of each row, ring included, what one 64-bit word holds.
pub(super) fn keep_one_word(field: &mut Field) {
    for y in 1..=field.height {
        for x in 64..=field.width {
            field.set(field.at(x, y), false);
        }
    }
}

/// Exchanges the column and the row of both ends. An end that then lies beyond the ring has no path.
pub(super) fn swap_axes(field: &Field, from: Cell, to: Cell) -> Answer {
    let swapped = |cell| {
        let (y, x) = field.place(cell);
        (x <= field.width + 1 && y <= field.height + 1).then(|| field.at(x, y))
    };
    match (swapped(from), swapped(to)) {
        (Some(from), Some(to)) => right_answer(field, from, to),
        _ => Answer::Impossible,
    }
}

/// [`swap_axes`] where the ends are free cells, so that a goal on a piece is never reached.
pub(super) fn swap_axes_of_free_ends(field: &Field, from: Cell, to: Cell) -> Answer {
    let (y, x) = field.place(to);
    let is_free = field.is_on_board(x, y) && field.is_free(field.at(x, y));
    if is_free { swap_axes(field, from, to) } else { Answer::Impossible }
}

/// Lets paths leave a board that they must stay on.
pub(super) fn free_the_ring(field: &mut Field) {
    for cell in 0..field.cells() {
        let (x, y) = field.place(cell);
        field.set(cell, field.is_on_board(x, y) && !field.is_free(cell));
    }
}

/// Takes two ends in one row or column for one segment, without looking between them.
pub(super) fn trust_a_shared_line(field: &Field, from: Cell, to: Cell) -> Answer {
    let (x1, y1) = field.place(from);
    let (x2, y2) = field.place(to);
    if x1 == x2 || y1 == y2 { Answer::Segments(1) } else { right_answer(field, from, to) }
}

/// Writes the board over the earlier ones, whose pieces then stand in its right and bottom ring.
pub(super) fn keep_earlier_boards(earlier: &mut StaleArray, field: &mut Field) {
    earlier.resize(earlier.len().max(field.height + 2), Vec::new());
    for (y, row) in earlier.iter_mut().enumerate().take(field.height + 2) {
        row.resize(row.len().max(field.width + 2), false);
        for (x, piece) in row.iter_mut().enumerate().take(field.width + 2) {
            if x <= field.width && y <= field.height {
                *piece = !field.is_free(field.at(x, y));
            }
            field.set(field.at(x, y), *piece);
        }
    }
}

/// Plays the game itself, in which a joined pair leaves the board.
pub(super) fn remove_joined_pair(field: &mut Field, from: Cell, to: Cell) -> Answer {
    let answer = right_answer(field, from, to);
    if answer != Answer::Impossible {
        field.set(from, false);
        field.set(to, false);
    }
    answer
}

/// Empties the target's cell so that the search can enter it, and never puts the piece back.
pub(super) fn leave_target_empty(field: &mut Field, from: Cell, to: Cell) -> Answer {
    field.set(to, false);
    right_answer(field, from, to)
}
