//! Which cases a problem allows, for those who generate, shrink or write them.

use super::case_format::Field;
use super::definition::{Problem, Promises};
use crate::board::{Board, Pair};

impl Problem {
    pub fn has_square_boards(&self) -> bool {
        self.case_format.as_ref().is_some_and(|format| format.has(Field::Side))
    }

    pub fn longest_side(&self) -> u16 {
        *self.promises.sides.end()
    }

    /// Why no case fits within a size, if none does.
    pub fn lacks_room_in(&self, (width, height): (u16, u16)) -> Option<String> {
        if (width, height) == (1, 1) {
            return Some("a 1x1 board cannot hold a pair".into());
        }
        let least_for_a_pair = if self.has_square_boards() { 2 } else { 1 };
        let least = least_for_a_pair.max(*self.promises.sides.start());
        let is_too_small = width.min(height) < least;
        is_too_small.then(|| format!("a case of {self} needs sides of at least {least}"))
    }

    /// The largest size of a case within a size. Judge text may go past the judge's limits.
    pub fn largest_within(&self, (width, height): (u16, u16)) -> (u16, u16) {
        let mut longest = if self.holds_one_case() { self.longest_side() } else { u16::MAX };
        if self.has_square_boards() {
            longest = longest.min(width).min(height);
        }
        (width.min(longest), height.min(longest))
    }

    /// Whether a board and one of its pairs keep all the promises.
    pub fn admits(&self, board: &Board, pair: Pair) -> bool {
        let Promises { sides, distinct_ends, .. } = &self.promises;
        let is_end = |end| board.is_piece(end) != self.conventions.has_empty_ends;
        let is_side = |side: usize| sides.contains(&(side as u16));
        is_side(board.width())
            && is_side(board.height())
            && (board.width() == board.height() || !self.has_square_boards())
            && is_end(pair.from)
            && is_end(pair.to)
            && (pair.from != pair.to || !distinct_ends)
            && !self.lacks_promised_path(board, pair)
    }

    /// Whether a file marks both ends with one letter, so that a program may start from either.
    pub fn has_alike_ends(&self) -> bool {
        let [first, second] = self.conventions.symbols.ends;
        first == second
    }

    /// `pair` as it is read back from a file, in which the first of two alike ends is the start.
    pub fn as_read(&self, pair @ Pair { from, to }: Pair) -> Pair {
        let is_backwards = self.has_alike_ends() && (to.y, to.x) < (from.y, from.x);
        if is_backwards { Pair::new(to, from) } else { pair }
    }
}
