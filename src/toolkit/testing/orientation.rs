//! The eight ways to turn and mirror a board. None of them changes an answer,
//! but each changes the order in which a program meets the directions.

use crate::board::{Board, Pair, Position};
use crate::problem::Problem;
use crate::toolkit::generate::Case;

#[derive(Clone, Copy)]
pub(crate) struct Orientation(u8);

impl Orientation {
    /// The board as it is comes first.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// [`Self::ALL`], and then the same with the ends of each pair exchanged.
    const WITH_EITHER_START: [Self; 16] = {
        let (mut all, mut index) = ([Self(0); 16], 0);
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// The ways in which programs for `problem` see a case. Of two alike ends, they start from either.
    pub fn all_of(problem: &Problem) -> &'static [Self] {
        if problem.has_alike_ends() { &Self::WITH_EITHER_START } else { &Self::ALL }
    }

    pub fn swaps_sides(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn apply(self, case: &Case) -> Case {
        self.apply_to(&case.board, &case.pairs)
    }

    pub fn apply_to(self, original: &Board, pairs: &[Pair]) -> Case {
        let (width, height) = (original.width(), original.height());
        let moved = |Position { x, y }| {
            let x = if self.0 & 1 == 0 { x } else { width as u16 - x + 1 };
            let y = if self.0 & 2 == 0 { y } else { height as u16 - y + 1 };
            if self.swaps_sides() { Position::new(y, x) } else { Position::new(x, y) }
        };
        let (columns, rows) = if self.swaps_sides() { (height, width) } else { (width, height) };
        let mut board = Board::new(columns, rows).expect("the same sides");
        original.grid().pieces().for_each(|piece| board.put(moved(piece), true));
        let pairs = pairs.iter().map(|pair| match self.0 & 8 {
            0 => Pair::new(moved(pair.from), moved(pair.to)),
            _ => Pair::new(moved(pair.to), moved(pair.from)),
        });
        Case { board, pairs: pairs.collect() }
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
