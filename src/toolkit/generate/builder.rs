//! A board that a family is drawing.
//!
//! A family draws every board the same way up. The builder turns and mirrors what it draws, in one
//! of the eight ways at random.

use super::rng::{Density, Rng};
use crate::board::{Board, Pair, Position};

/// A column and a row as the family sees them, both from 0.
pub(super) type Cell = (usize, usize);

pub(super) struct BoardBuilder {
    pub board: Board,
    /// The pairs that the board was drawn for.
    pub intended_pairs: Vec<Pair>,
    swaps_sides: bool,
    mirrors_columns: bool,
    mirrors_rows: bool,
}

impl BoardBuilder {
    /// An empty board, seen in one of its eight orientations.
    pub fn new(width: u16, height: u16, rng: &mut Rng) -> Self {
        let board = Board::new(width.into(), height.into()).expect("a checked size");
        Self {
            board,
            intended_pairs: Vec::new(),
            swaps_sides: rng.coin(),
            mirrors_columns: rng.coin(),
            mirrors_rows: rng.coin(),
        }
    }

    /// The width and height as the family sees them.
    pub fn size(&self) -> (usize, usize) {
        let width = self.board.width();
        let height = self.board.height();
        if self.swaps_sides { (height, width) } else { (width, height) }
    }

    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        let (width, height) = self.size();
        (rng.below(width), rng.below(height))
    }

    pub fn is_piece(&self, cell: Cell) -> bool {
        self.board.grid().is_piece(self.position(cell))
    }

    pub fn put(&mut self, cell: Cell, piece: bool) {
        self.board.put(self.position(cell), piece);
    }

    /// Adds a piece on every cell for which `is_piece` holds.
    pub fn put_where(&mut self, is_piece: impl Fn(Cell) -> bool) {
        let (width, height) = self.size();
        for y in 0..height {
            for x in 0..width {
                if is_piece((x, y)) {
                    self.put((x, y), true);
                }
            }
        }
    }

    pub fn fill(&mut self) {
        self.board.fill_with(|| u64::MAX);
    }

    pub fn fill_column(&mut self, x: usize) {
        let (_, height) = self.size();
        for y in 0..height {
            self.put((x, y), true);
        }
    }

    pub fn fill_row(&mut self, y: usize) {
        let (width, _) = self.size();
        for x in 0..width {
            self.put((x, y), true);
        }
    }

    /// Redraws every cell by chance.
    pub fn scatter(&mut self, density: Density, rng: &mut Rng) {
        self.board.fill_with(|| rng.cells(density));
    }

    /// Puts pieces on two cells and asks for their pair, unless they are one cell.
    pub fn add_pair(&mut self, from: Cell, to: Cell) {
        if from != to {
            self.put(from, true);
            self.put(to, true);
            self.intended_pairs.push(Pair::new(self.position(from), self.position(to)));
        }
    }

    /// Takes the pieces off the ends of the intended pairs, for pairs that end on empty cells.
    pub fn clear_intended_ends(&mut self) {
        for &Pair { from, to } in &self.intended_pairs {
            self.board.put(from, false);
            self.board.put(to, false);
        }
    }

    /// Where `cell` lies on the real board.
    fn position(&self, (x, y): Cell) -> Position {
        let (x, y) = if self.swaps_sides { (y, x) } else { (x, y) };
        let x = if self.mirrors_columns { self.board.width() - x } else { x + 1 };
        let y = if self.mirrors_rows { self.board.height() - y } else { y + 1 };
        Position::new(x as u16, y as u16)
    }
}
