//! The eight ways to turn and mirror a board. None of them changes an answer, but each changes
//! the order in which a program meets the directions.

use crate::board::{Board, Pair, Position};
use crate::problem::Problem;
use crate::toolkit::generate::Case;

/// The board is mirrored first, and its sides are swapped after that.
#[derive(Clone, Copy)]
pub(crate) struct Orientation {
    pub mirrors_columns: bool,
    pub mirrors_rows: bool,
    pub swaps_sides: bool,
    /// Whether the two ends of each pair change places.
    pub swaps_ends: bool,
}

impl Orientation {
    /// The board as it is comes first.
    pub const ALL: [Self; 8] = Self::first();

    /// [`Self::ALL`], and then the same with the ends of each pair exchanged.
    const WITH_EITHER_START: [Self; 16] = Self::first();

    /// The orientations numbered from 0, where each bit of the number sets one field.
    const fn first<const COUNT: usize>() -> [Self; COUNT] {
        const fn numbered(number: usize) -> Orientation {
            Orientation {
                mirrors_columns: number & 1 != 0,
                mirrors_rows: number & 2 != 0,
                swaps_sides: number & 4 != 0,
                swaps_ends: number & 8 != 0,
            }
        }
        let mut all = [numbered(0); COUNT];
        let mut number = 1;
        while number < COUNT {
            all[number] = numbered(number);
            number += 1;
        }
        all
    }

    /// The ways in which programs for `problem` see a case. Where both ends are written alike, a
    /// program may start from either.
    pub fn all_of(problem: &Problem) -> &'static [Self] {
        if problem.has_alike_ends() { &Self::WITH_EITHER_START } else { &Self::ALL }
    }

    /// The size that a board of `size` has afterwards, which is also the size that becomes `size`.
    pub fn apply_to_size<T>(self, (width, height): (T, T)) -> (T, T) {
        if self.swaps_sides { (height, width) } else { (width, height) }
    }

    pub fn apply(self, case: &Case) -> Case {
        self.apply_to(&case.board, &case.pairs)
    }

    pub fn apply_to(self, original: &Board, pairs: &[Pair]) -> Case {
        let moved = |Position { x, y }| {
            let x = if self.mirrors_columns { original.width() as u16 - x + 1 } else { x };
            let y = if self.mirrors_rows { original.height() as u16 - y + 1 } else { y };
            if self.swaps_sides { Position::new(y, x) } else { Position::new(x, y) }
        };
        let moved_pair = |&Pair { from, to }: &Pair| {
            if self.swaps_ends {
                Pair::new(moved(to), moved(from))
            } else {
                Pair::new(moved(from), moved(to))
            }
        };
        let (width, height) = self.apply_to_size((original.width(), original.height()));
        let mut board = Board::new(width, height).expect("the same sides");
        for piece in original.grid().pieces() {
            board.put(moved(piece), true);
        }
        Case { board, pairs: pairs.iter().map(moved_pair).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_eight_differ_and_keep_the_answer() {
        let board = Board::from_rows(&["XX..", ".XX.", "...X"]).unwrap();
        let case = Case { board, pairs: vec![Pair::new((1, 1), (3, 2))] };
        let mut solver = crate::Solver::new();
        let mut boards = std::collections::HashSet::new();
        for orientation in Orientation::ALL {
            let Case { board, pairs } = orientation.apply(&case);
            assert!(board.is_piece(pairs[0].from) && board.is_piece(pairs[0].to));
            assert_eq!(solver.solve(&board, pairs[0]), Ok(crate::Answer::Segments(3)));
            boards.insert(board);
        }
        assert_eq!(boards.len(), 8);
    }
}
