//! The positions that a call was given, checked against its grids.

use numpy::{Element, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyTuple};

use super::grids::Shape;
use crate::board::{Pair, Position};

/// A row and a column, from 0, which may be off the board.
pub(super) type Cell = (i64, i64);

/// A contiguous array, in one of the two types that are common enough to be read without a copy.
/// Its last axis holds a row and a column, or two of each.
#[derive(FromPyObject)]
pub(super) enum PositionArray<'py> {
    Wide(PyReadonlyArrayDyn<'py, i64>),
    Narrow(PyReadonlyArrayDyn<'py, i32>),
}

impl PositionArray<'_> {
    /// Its rows of four numbers. Those of a stack's grids follow one another.
    pub fn pairs(&self, shape: Shape) -> PyResult<Vec<Pair>> {
        let pair = |[from, to]: [Position; 2]| Pair::new(from, to);
        match self {
            Self::Wide(array) => checked_rows("pairs", array, shape, pair),
            Self::Narrow(array) => checked_rows("pairs", array, shape, pair),
        }
    }

    /// Its rows of two numbers. Those of a stack's grids follow one another.
    pub fn starts(&self, shape: Shape) -> PyResult<Vec<Position>> {
        let start = |[start]: [Position; 1]| start;
        match self {
            Self::Wide(array) => checked_rows("start", array, shape, start),
            Self::Narrow(array) => checked_rows("start", array, shape, start),
        }
    }
}

/// What `make` gives for each row of `array`, which holds `N` positions.
///
/// No other core works meanwhile, so the first pass has no branch. If it meets a position off the
/// board, a second pass finds which.
fn checked_rows<T: Element + Copy + Into<i64>, const N: usize, R>(
    name: &str,
    array: &PyReadonlyArrayDyn<'_, T>,
    shape: Shape,
    make: impl Fn([Position; N]) -> R,
) -> PyResult<Vec<R>> {
    let cell = |[row, column]: [T; 2]| -> Cell { (row.into(), column.into()) };
    let (cells, _) = array.as_slice()?.as_chunks::<2>();
    let (rows, _) = cells.as_chunks::<N>();
    let mut are_on_board = true;
    let made = Vec::from_iter(rows.iter().map(|row| {
        make(row.map(|numbers| {
            are_on_board &= is_on_board(cell(numbers), shape);
            position(cell(numbers))
        }))
    }));
    if are_on_board {
        return Ok(made);
    }
    let mut numbered = cells.iter().copied().map(cell).enumerate();
    let subject = match numbered.find(|&(_, cell)| !is_on_board(cell, shape)) {
        Some((index, cell)) => {
            format!("{}: {cell:?}", place(name, array.shape(), shape.is_stack, index / N))
        }
        // Another thread has changed the array between the passes.
        None => format!("a position in {name}"),
    };
    Err(PyValueError::new_err(off_board(&subject, shape)))
}

/// Names a row of an array with these `lengths`, given its `index` among all the rows.
fn place(name: &str, lengths: &[usize], is_stack: bool, index: usize) -> String {
    match *lengths {
        [_] => name.to_owned(),
        [_, rows, _] => format!("grid {}, row {} of {name}", index / rows, index % rows),
        _ if is_stack => format!("grid {index}, row {index} of {name}"),
        _ => format!("row {index} of {name}"),
    }
}

/// One (row, column), from any sequence of two integers.
///
/// `Board` takes its single positions through this, since a detour through Python code would cost
/// more than the answer.
#[inline]
pub(super) fn cell_of(name: &str, given: &Bound<'_, PyAny>) -> PyResult<Cell> {
    if let Ok(tuple) = given.cast_exact::<PyTuple>()
        && tuple.len() == 2
    {
        let row = coordinate(name, &*tuple.get_borrowed_item(0)?)?;
        let column = coordinate(name, &*tuple.get_borrowed_item(1)?)?;
        return Ok((row, column));
    }
    match given.extract::<[Bound<'_, PyAny>; 2]>() {
        Ok([row, column]) => Ok((coordinate(name, &row)?, coordinate(name, &column)?)),
        Err(_) => {
            Err(PyValueError::new_err(format!("{name} must be (row, column), not {given:?}")))
        }
    }
}

#[inline]
fn coordinate(name: &str, given: &Bound<'_, PyAny>) -> PyResult<i64> {
    match given.extract() {
        Ok(number) if !given.is_instance_of::<PyBool>() => Ok(number),
        Err(error) if PyErr::is_instance_of::<PyOverflowError>(&error, given.py()) => {
            Err(PyValueError::new_err(format!("{name}: {given} is off the board")))
        }
        _ => Err(PyTypeError::new_err(format!("{name}: expected an integer, found {given:?}"))),
    }
}

/// The position of `cell`, or a message that says why it has none.
#[inline]
pub(super) fn checked_position(name: &str, cell: Cell, shape: Shape) -> Result<Position, String> {
    if is_on_board(cell, shape) {
        Ok(position(cell))
    } else {
        Err(off_board(&format!("{name}: {cell:?}"), shape))
    }
}

#[inline(always)]
fn is_on_board((row, column): Cell, shape: Shape) -> bool {
    // A negative number becomes a huge one.
    (row.cast_unsigned() < shape.rows as u64) & (column.cast_unsigned() < shape.columns as u64)
}

/// The result means nothing unless the cell [is on the board](is_on_board).
#[inline(always)]
fn position((row, column): Cell) -> Position {
    Position::new((column as u16).wrapping_add(1), (row as u16).wrapping_add(1))
}

fn off_board(subject: &str, shape: Shape) -> String {
    format!(
        "{subject} is off the board: expected a row from 0 to {} and a column from 0 to {}",
        shape.rows - 1,
        shape.columns - 1
    )
}
