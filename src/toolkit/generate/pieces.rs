//! Choosing pieces of a board: any at all, or one with given neighbours.

use super::rng::Rng;
use crate::board::{Grid, Pair, Position};

/// Chooses among a board's pieces, all equally likely.
pub(super) struct PieceSampler {
    /// The pieces, if they are too few to hit by trying cells.
    listed: Vec<Position>,
}

impl PieceSampler {
    pub fn new(grid: Grid) -> Self {
        let is_sparse = grid.piece_count() * 16 < grid.cells();
        Self { listed: if is_sparse { grid.pieces().collect() } else { Vec::new() } }
    }

    /// The board must have a piece.
    #[inline]
    pub fn piece(&self, grid: Grid, rng: &mut Rng) -> Position {
        if !self.listed.is_empty() {
            return self.listed[rng.below(self.listed.len())];
        }
        loop {
            let word = rng.word();
            let scale = |bits: u32, side: usize| 1 + ((u64::from(bits) * side as u64) >> 32) as u16;
            let cell = Position::new(
                scale(word as u32, grid.width()),
                scale((word >> 32) as u32, grid.height()),
            );
            if grid.is_piece(cell) {
                return cell;
            }
        }
    }

    /// Two distinct pieces, which the board must have.
    #[inline]
    pub fn pair(&self, grid: Grid, rng: &mut Rng) -> Pair {
        let from = self.piece(grid, rng);
        loop {
            let to = self.piece(grid, rng);
            if to != from {
                return Pair { from, to };
            }
        }
    }
}

/// Up to 64 cells of a row. Each mask says which of them have a piece on that side.
pub(super) struct Neighbours {
    /// The place of these cells in [`Grid::words`].
    pub word: usize,
    pub right: u64,
    pub below: u64,
    pub all_round: u64,
}

/// A piece that `wanted` keeps in its mask, if there is one. The search starts at a random place.
pub(super) fn find(
    grid: Grid,
    rng: &mut Rng,
    wanted: impl Fn(Neighbours) -> u64,
) -> Option<Position> {
    let (words, stride) = (grid.words(), grid.width().div_ceil(64));
    let at = |word: usize| words.get(word).copied().unwrap_or(0);
    let (first, turn) = (rng.below(grid.height()), rng.below(grid.width().min(64)) as u32);
    let rows = (first..grid.height()).chain(0..first);
    rows.flat_map(|row| (0..stride).map(move |column| (row, column))).find_map(|(row, column)| {
        let word = row * stride + column;
        let left = words[word] << 1 | if column > 0 { words[word - 1] >> 63 } else { 0 };
        let right = words[word] >> 1 | if column + 1 < stride { words[word + 1] << 63 } else { 0 };
        let (above, below) = (at(word.wrapping_sub(stride)), at(word + stride));
        let all_round = left & right & above & below;
        let found = words[word] & wanted(Neighbours { word, right, below, all_round });
        let bit = (found.rotate_right(turn).trailing_zeros() + turn) as usize % 64;
        (found != 0).then(|| Position::new((column * 64 + bit + 1) as u16, row as u16 + 1))
    })
}

/// The end pieces of the first and last rows that have any, clockwise from the top left.
/// The board must have a piece.
pub(super) fn corners(grid: Grid) -> [Position; 4] {
    let ends = |y: usize| {
        let row = grid.row(y);
        let (first, last) =
            (row.iter().position(|&word| word != 0)?, row.iter().rposition(|&word| word != 0)?);
        let left = first * 64 + row[first].trailing_zeros() as usize;
        let right = last * 64 + row[last].ilog2() as usize;
        Some([left, right].map(|x| Position::new(x as u16 + 1, y as u16)))
    };
    let [top_left, top_right] = (1..=grid.height()).find_map(ends).expect("a piece");
    let [bottom_left, bottom_right] = (1..=grid.height()).rev().find_map(ends).expect("a piece");
    [top_left, top_right, bottom_right, bottom_left]
}
