//! A board inside its ring, as the plain array that a contestant would search.

use crate::board::{Cells, Grid, Position, Ringed};
use crate::problem::Conventions;

/// A cell of a [`Field`], as an index into any array of [`Field::cells`] entries.
pub(super) type Cell = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Heading {
    Up,
    Right,
    Down,
    Left,
}

pub(super) const CLOCKWISE: [Heading; 4] =
    [Heading::Up, Heading::Right, Heading::Down, Heading::Left];

/// Columns 0 and `width + 1`, and rows 0 and `height + 1`, are the ring. In a problem whose paths
/// stay on the board, the ring is blocked.
#[derive(PartialEq)]
pub(super) struct Field {
    pub width: usize,
    pub height: usize,
    /// Whether programs expect the ends of a pair to be free cells.
    pub has_empty_ends: bool,
    blocked: Vec<bool>,
}

impl Field {
    pub fn new(grid: Grid, Conventions { rules, has_empty_ends, .. }: Conventions) -> Self {
        let mut cells = Cells::default();
        cells.load(Ringed { grid, rules });
        let blocked = cells.rows().flatten().map(|&cell| cell == Cells::BLOCKED).collect();
        Self { width: grid.width(), height: grid.height(), has_empty_ends, blocked }
    }

    /// The number of cells, with those of the ring.
    pub fn cells(&self) -> usize {
        self.blocked.len()
    }

    /// The cell in column `x` and row `y`.
    pub fn at(&self, x: usize, y: usize) -> Cell {
        y * (self.width + 2) + x
    }

    pub fn cell(&self, Position { x, y }: Position) -> Cell {
        self.at(x.into(), y.into())
    }

    /// The column and row of `cell`.
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        (cell % (self.width + 2), cell / (self.width + 2))
    }

    pub fn is_on_board(&self, x: usize, y: usize) -> bool {
        (1..=self.width).contains(&x) && (1..=self.height).contains(&y)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        !self.blocked[cell]
    }

    pub fn set(&mut self, cell: Cell, blocked: bool) {
        self.blocked[cell] = blocked;
    }

    /// Blocks every cell whose column and row meet `condition`.
    pub fn block(&mut self, condition: impl Fn(usize, usize) -> bool) {
        for cell in 0..self.cells() {
            let (x, y) = self.place(cell);
            if condition(x, y) {
                self.blocked[cell] = true;
            }
        }
    }

    /// The next cell, unless that is beyond the ring.
    pub fn step(&self, cell: Cell, heading: Heading) -> Option<Cell> {
        let stride = self.width + 2;
        match heading {
            Heading::Up => cell.checked_sub(stride),
            Heading::Down => Some(cell + stride).filter(|&next| next < self.cells()),
            Heading::Left => (!cell.is_multiple_of(stride)).then(|| cell - 1),
            Heading::Right => Some(cell + 1).filter(|next| !next.is_multiple_of(stride)),
        }
    }
}
