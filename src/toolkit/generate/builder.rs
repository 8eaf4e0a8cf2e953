//! A board being drawn, in an orientation that the family need not know.

use super::rng::{Density, Rng};
use crate::board::{Board, Pair, Position};

/// A column and a row of the turned board, both from 0.
pub(super) type Cell = (usize, usize);

pub(super) struct BoardBuilder {
    pub board: Board,
    /// The pairs that the board was drawn for.
    pub intended_pairs: Vec<Pair>,
    transposed: bool,
    mirrored: (bool, bool),
}

impl BoardBuilder {
    /// An empty board, seen in one of its eight orientations.
    pub fn new(width: u16, height: u16, rng: &mut Rng) -> Self {
        let board = Board::new(width.into(), height.into()).expect("a checked size");
        Self {
            board,
            intended_pairs: Vec::new(),
            transposed: rng.coin(),
            mirrored: (rng.coin(), rng.coin()),
        }
    }

    pub fn size(&self) -> (usize, usize) {
        let (width, height) = (self.board.width(), self.board.height());
        if self.transposed { (height, width) } else { (width, height) }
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
            (0..width).filter(|&x| is_piece((x, y))).for_each(|x| self.put((x, y), true));
        }
    }

    pub fn fill(&mut self) {
        self.board.fill_with(|| u64::MAX);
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

    fn position(&self, (x, y): Cell) -> Position {
        let (x, y) = if self.transposed { (y, x) } else { (x, y) };
        let x = if self.mirrored.0 { self.board.width() - x } else { x + 1 };
        let y = if self.mirrored.1 { self.board.height() - y } else { y + 1 };
        Position::new(x as u16, y as u16)
    }
}
