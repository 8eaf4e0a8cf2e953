//! Every small board that has a pair, fewest cells first, each with all its ordered pairs.

use crate::board::{Board, Pair, Position};
use crate::toolkit::generate::Case;

/// The enumeration ends here, after some 35,000 boards and a million pairs.
pub(crate) const MOST_CELLS: usize = 12;

/// The boards, numbered from 0.
pub(crate) struct Exhaustive {
    /// The width and height of each size, in the order of the boards.
    sizes: Vec<(usize, usize)>,
}

impl Exhaustive {
    pub fn within(max_width: usize, max_height: usize) -> Self {
        let mut sizes = Vec::new();
        for cells in 2..=MOST_CELLS {
            for height in (1..=cells).filter(|&height| cells.is_multiple_of(height)) {
                let width = cells / height;
                if width <= max_width && height <= max_height {
                    sizes.push((width, height));
                }
            }
        }
        Self { sizes }
    }

    /// The number of boards with at most `cells` cells.
    pub fn count_up_to(&self, cells: usize) -> u64 {
        let areas = self.sizes.iter().map(|(width, height)| width * height);
        areas.filter(|&area| area <= cells).map(boards_with_a_pair).sum()
    }

    /// The largest number of cells such that the first `count` boards include every board of that many.
    pub fn cells_covered_by(&self, count: u64) -> Option<usize> {
        let areas = self.sizes.iter().map(|(width, height)| width * height);
        areas.take_while(|&area| self.count_up_to(area) <= count).last()
    }

    /// Board `index`, which must be below `count_up_to(MOST_CELLS)`.
    pub fn case(&self, mut index: u64) -> Case {
        for &(width, height) in &self.sizes {
            match index.checked_sub(boards_with_a_pair(width * height)) {
                Some(rest) => index = rest,
                None => return with_all_pairs(board_of(width, height, nth_mask(index))),
            }
        }
        unreachable!("an index past the last board")
    }
}

/// All the boards of one size, less the empty one and those with a single piece.
fn boards_with_a_pair(cells: usize) -> u64 {
    (1 << cells) - cells as u64 - 1
}

/// The pieces of board `index` of its size, a bit for each cell. The masks are the numbers with two
/// or more bits set, in order: that is, all numbers but 0 and the powers of two.
fn nth_mask(index: u64) -> u64 {
    let mut mask = index + 1;
    for bit in 0..=MOST_CELLS {
        if mask >= 1 << bit {
            mask += 1;
        }
    }
    mask
}

fn board_of(width: usize, height: usize, mask: u64) -> Board {
    let mut board = Board::new(width, height).expect("a small size");
    for cell in (0..width * height).filter(|cell| mask >> cell & 1 == 1) {
        board.put(Position::new((cell % width + 1) as u16, (cell / width + 1) as u16), true);
    }
    board
}

/// `board` with every ordered pair of distinct pieces.
pub(crate) fn with_all_pairs(board: Board) -> Case {
    let pieces = Vec::from_iter(board.grid().pieces());
    let mut pairs = Vec::with_capacity(pieces.len() * pieces.len());
    for &from in &pieces {
        pairs.extend(pieces.iter().filter(|&&to| to != from).map(|&to| Pair { from, to }));
    }
    Case { board, pairs }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_board_with_a_pair_comes_once_and_in_order_of_size() {
        let all = Exhaustive::within(4, 3);
        let cases = Vec::from_iter((0..all.count_up_to(MOST_CELLS)).map(|index| all.case(index)));
        assert!(cases.iter().all(|case| case.pairs.len() >= 2));
        assert!(cases.is_sorted_by_key(|case| case.board.grid().cells()));
        let boards =
            std::collections::HashSet::<_>::from_iter(cases.iter().map(|case| &case.board));
        // By size: 2x1 and 1x2, 3x1 and 1x3, 4x1 and 2x2, 3x2 and 2x3, 4x2, 3x3, 4x3.
        assert_eq!(boards.len(), 2 + 2 * 4 + 2 * 11 + 2 * 57 + 247 + 502 + 4083);
        assert_eq!(boards.len(), cases.len());
    }

    #[test]
    fn a_size_counts_as_covered_only_when_it_is_whole() {
        let all = Exhaustive::within(75, 75);
        assert_eq!(
            [1, 2, 42, 43].map(|count| all.cells_covered_by(count)),
            [None, Some(2), Some(3), Some(4)]
        );
    }
}
