//! Choosing pieces of a board: any at all, or one with given neighbours.

use super::rng::Rng;
use crate::board::{Grid, Pair, Position};

/// Chooses among a board's pieces, all equally likely.
pub(super) struct PieceSampler {
    /// The pieces, if they are so few that trying random cells would seldom hit one. Otherwise it is empty.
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
            return rng.pick(&self.listed);
        }
        loop {
            // Each half of one random word gives a coordinate.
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

/// For up to 64 cells of a row, which of them have a piece beside them. Each mask has a bit for each cell.
pub(super) struct Neighbours {
    /// The place of these cells in [`Grid::words`].
    pub word: usize,
    pub right: u64,
    pub below: u64,
    /// On all four sides.
    pub all_round: u64,
}

impl Neighbours {
    /// For word number `column` of a row. Both count from 0.
    #[inline]
    fn of(grid: Grid, row: usize, column: usize) -> Self {
        let words = grid.words();
        let words_per_row = grid.width().div_ceil(64);
        let word = row * words_per_row + column;
        let before = if column > 0 { words[word - 1] } else { 0 };
        let after = if column + 1 < words_per_row { words[word + 1] } else { 0 };
        let above = if row > 0 { words[word - words_per_row] } else { 0 };
        let below = if row + 1 < grid.height() { words[word + words_per_row] } else { 0 };
        let left = (words[word] << 1) | (before >> 63);
        let right = (words[word] >> 1) | (after << 63);
        Self { word, right, below, all_round: left & right & above & below }
    }
}

/// A piece whose bit is set in the mask that `wanted` returns, if there is one. The search starts at
/// a random row, and within a word at a random bit.
pub(super) fn find_piece(
    grid: Grid,
    rng: &mut Rng,
    wanted: impl Fn(Neighbours) -> u64,
) -> Option<Position> {
    let first_row = rng.below(grid.height());
    let first_bit = rng.below(grid.width().min(64)) as u32;
    for row in (first_row..grid.height()).chain(0..first_row) {
        for (column, &pieces) in grid.row(row + 1).iter().enumerate() {
            let found = pieces & wanted(Neighbours::of(grid, row, column));
            if found != 0 {
                let bit =
                    (found.rotate_right(first_bit).trailing_zeros() + first_bit) as usize % 64;
                return Some(Position::new((column * 64 + bit + 1) as u16, row as u16 + 1));
            }
        }
    }
    None
}

/// The first and last pieces of the first and last rows that have any, clockwise from the top left.
/// The board must have a piece.
pub(super) fn corners(grid: Grid) -> [Position; 4] {
    let first_and_last = |y: usize| {
        let row = grid.row(y);
        let first_word = row.iter().position(|&word| word != 0)?;
        let last_word = row.iter().rposition(|&word| word != 0)?;
        let left = first_word * 64 + row[first_word].trailing_zeros() as usize;
        let right = last_word * 64 + row[last_word].ilog2() as usize;
        Some([left, right].map(|x| Position::new(x as u16 + 1, y as u16)))
    };
    let rows = 1..=grid.height();
    let [top_left, top_right] = rows.clone().find_map(first_and_last).expect("a piece");
    let [bottom_left, bottom_right] = rows.rev().find_map(first_and_last).expect("a piece");
    [top_left, top_right, bottom_right, bottom_left]
}
