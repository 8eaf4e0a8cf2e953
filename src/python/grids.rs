//! The grid, or the stack of grids, that a call was given.
//!
//! Python packs the cells with `np.packbits`, which is all that the caller waits for. A board is
//! cut from those bits only when it is needed, on the thread that needs it.

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::board::{Board, MAX_CELLS, MAX_SIDE, Rules, checked_size};

/// The bytes that are read to find 64 bits that start anywhere in a byte.
const WINDOW_BYTES: usize = size_of::<u128>();

/// The class `Grids` of `_arguments.py`.
#[derive(FromPyObject)]
pub(super) struct PackedGrids<'py>(PyReadonlyArray1<'py, u8>, Vec<usize>, bool);

/// Grids of one shape and rule, which no Python code can change any more.
pub(super) struct Grids {
    /// A bit for each cell, from the lowest bit of a byte, with no gap between rows or grids.
    /// [`WINDOW_BYTES`] of zeros follow.
    bits: Vec<u8>,
    /// A single grid counts as a stack of one.
    pub count: usize,
    pub shape: Shape,
    pub rules: Rules,
}

/// What a position is checked against.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub rows: usize,
    pub columns: usize,
    /// Whether messages must say which grid they mean.
    pub is_stack: bool,
}

impl Shape {
    pub fn of(board: &Board) -> Self {
        Self { rows: board.height(), columns: board.width(), is_stack: false }
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }
}

impl Grids {
    pub fn new(PackedGrids(packed, lengths, inside): PackedGrids<'_>) -> PyResult<Self> {
        let (count, shape) = match lengths[..] {
            [rows, columns] => (1, Shape { rows, columns, is_stack: false }),
            [count, rows, columns] => (count, Shape { rows, columns, is_stack: true }),
            _ => return Err(PyValueError::new_err("a grid has two dimensions")),
        };
        let bits = [packed.as_slice()?, &[0; WINDOW_BYTES]].concat();
        Ok(Self { bits, count, shape, rules: Rules { inside } })
    }

    /// The grid with this index in the stack.
    pub fn board(&self, index: usize) -> Board {
        let Shape { rows, columns, .. } = self.shape;
        let mut board = Board::new(columns, rows).expect("Python has checked the shape");
        let mut row_start = index * rows * columns;
        let mut column = 0;
        board.fill_with(|| {
            let word = self.word_at(row_start + column);
            column += 64;
            if column >= columns {
                row_start += columns;
                column = 0;
            }
            word
        });
        board
    }

    /// The 64 cells from the one with this index on.
    #[inline]
    fn word_at(&self, cell: usize) -> u64 {
        let window = self.bits[cell / 8..].first_chunk().expect("zeros follow the last cell");
        (u128::from_le_bytes(*window) >> (cell % 8)) as u64
    }
}

/// Refuses a grid that is past the limits, before anything is copied.
#[pyfunction]
pub(super) fn check_shape(rows: u64, columns: u64) -> PyResult<()> {
    match checked_size(columns, rows) {
        Ok(_) => Ok(()),
        Err(_) => Err(PyValueError::new_err(format!(
            "a grid of shape ({rows}, {columns}) is past the limits: \
             sides of 1 to {MAX_SIDE}, and {MAX_CELLS} cells"
        ))),
    }
}
