//! The cells that a board's pairs may end on.

use crate::board::{Board, Grid, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Ends {
    /// Pieces, as the judge's format demands
    Pieces,
    /// Empty cells, as in the scenarios of real maps
    Empty,
}

impl Ends {
    /// How many cells of `grid` are of this kind.
    pub(super) fn count_on(self, grid: Grid) -> usize {
        match self {
            Self::Pieces => grid.piece_count(),
            Self::Empty => grid.cells() - grid.piece_count(),
        }
    }
}

/// A board with a piece on each empty cell of `board`.
pub(super) fn empty_cells(board: &Board) -> Board {
    let mut cells = board.clone();
    let mut words = board.grid().words().iter();
    cells.fill_with(|| !words.next().expect("a board of the same size"));
    cells
}

/// The pieces of `board` that have an empty cell of it beside them.
pub(super) fn exposed_pieces(board: &Board) -> Board {
    let grid = board.grid();
    let mut exposed = board.clone();
    for piece @ Position { x, y } in grid.pieces() {
        let beside = [(x - 1, y), (x.wrapping_add(1), y), (x, y - 1), (x, y.wrapping_add(1))];
        let is_empty = |cell| grid.contains(cell) && !grid.is_piece(cell);
        exposed.put(piece, beside.map(Position::from).into_iter().any(is_empty));
    }
    exposed
}
