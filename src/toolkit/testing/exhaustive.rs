//! Every small board that has a pair, fewest cells first, each with all its ordered pairs.

use crate::board::{Board, Pair, Position};
use crate::toolkit::generate::Case;

/// The enumeration ends here, after some 35,000 boards and a million pairs.
pub(crate) const MOST_CELLS: usize = 12;

pub(crate) struct Exhaustive {
    /// Width and height, in order.
    sizes: Vec<(usize, usize)>,
}

impl Exhaustive {
    pub fn within(max_width: usize, max_height: usize) -> Self {
        let sizes = (2..=MOST_CELLS).flat_map(|cells| {
            let heights = (1..=cells).filter(move |height| cells % height == 0);
            heights.map(move |height| (cells / height, height))
        });
        Self {
            sizes: sizes
                .filter(|&(width, height)| width <= max_width && height <= max_height)
                .collect(),
        }
    }

    /// The number of boards with at most `cells` cells.
    pub fn count_up_to(&self, cells: usize) -> u64 {
        let areas = self.sizes.iter().map(|(width, height)| width * height);
        areas.filter(|&area| area <= cells).map(boards_with_a_pair).sum()
    }

    /// The most cells of which the first `count` boards hold every board.
    pub fn cells_covered_by(&self, count: u64) -> Option<usize> {
        let areas = self.sizes.iter().map(|(width, height)| width * height);
        areas.take_while(|&area| self.count_up_to(area) <= count).last()
    }

    /// `index` must be below the count.
    pub fn case(&self, mut index: u64) -> Case {
        for &(width, height) in &self.sizes {
            match index.checked_sub(boards_with_a_pair(width * height)) {
                Some(rest) => index = rest,
                None => return all_pairs(board_of(width, height, nth_mask(index))),
            }
        }
        unreachable!("an index past the last board")
    }
}

fn boards_with_a_pair(cells: usize) -> u64 {
    (1 << cells) - cells as u64 - 1
}

/// Counts through the numbers with two or more bits set.
fn nth_mask(index: u64) -> u64 {
    (0..=MOST_CELLS).fold(index + 1, |mask, bit| mask + u64::from(mask >= 1 << bit))
}

fn board_of(width: usize, height: usize, mask: u64) -> Board {
    let mut board = Board::new(width, height).expect("a small size");
    for cell in (0..width * height).filter(|cell| mask >> cell & 1 == 1) {
        board.put(Position::new((cell % width + 1) as u16, (cell / width + 1) as u16), true);
    }
    board
}

/// `board` with every ordered pair of distinct pieces.
pub(crate) fn all_pairs(board: Board) -> Case {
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
