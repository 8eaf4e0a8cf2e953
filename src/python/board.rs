//! The native half of `minlink.Board`: a prepared board that threads and forked children can use.
//!
//! Nothing here is locked but by the interpreter's lock, which a thread holds when it forks. So a
//! child never finds a lock that some lost thread has taken, or a change that is half made.
//!
//! A short call keeps the interpreter's lock. A longer one *takes* the prepared board out of the
//! object, works on it without that lock, and *gives it back*. Whoever finds it gone meanwhile
//! prepares another from the cells, which always stay in the object. That also serves a child in
//! which the taker does not exist, and the next call after an interrupt.

use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBool;

use super::distances::EFFORT_PER_CELL;
use super::grids::{Grids, PackedGrids, Shape};
use super::positions::{PositionArray, cell_of, checked_position};
use super::results::{
    Answers, PointsAndOffsets, Wanted, matrix, row_and_column, table, unpacked_cells,
};
use super::{background, batch};
use crate::board::{Pair, Position, Ringed, Rules};
use crate::solve::{Distances, PreparedBoard};

/// Up to this size, a call about one pair keeps the interpreter's lock. Getting the lock back from
/// a busy thread takes milliseconds, which is far longer than such a call.
const MAX_CELLS_UNDER_LOCK: usize = 1 << 20;

#[pyclass(module = "minlink._native", subclass, mapping)]
pub(super) struct Board {
    cells: crate::Board,
    rules: Rules,
    /// It has the same cells. It is absent before the first question, and while a call has it.
    prepared: Option<Numbered>,
    /// How many prepared boards have been made.
    made: u64,
    /// How often a cell has changed.
    changes: u64,
}

/// A prepared board, and how many were made before it. The oldest has had most time to earn an index.
struct Numbered {
    board: Box<PreparedBoard>,
    number: u64,
}

#[pymethods]
impl Board {
    #[new]
    fn new(grids: PackedGrids<'_>) -> PyResult<Self> {
        let grids = Grids::new(grids)?;
        Ok(Self { cells: grids.board(0), rules: grids.rules, prepared: None, made: 0, changes: 0 })
    }

    /// The numbers of rows and of columns.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.cells.height(), self.cells.width())
    }

    /// Whether paths must stay on the board.
    #[getter]
    fn inside(&self) -> bool {
        self.rules.inside
    }

    fn __getitem__(this: &Bound<'_, Self>, cell: &Bound<'_, PyAny>) -> PyResult<bool> {
        let position = Self::position(this, "cell", cell, PyIndexError::new_err)?;
        Ok(this.borrow().cells.is_piece(position))
    }

    fn __setitem__(
        this: &Bound<'_, Self>,
        cell: &Bound<'_, PyAny>,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let position = Self::position(this, "cell", cell, PyIndexError::new_err)?;
        let is_piece = is_piece(value)?;
        this.borrow_mut().set_piece(position, is_piece);
        Ok(())
    }

    /// The fewest segments that join two cells, each a (row, column), or None if no path does.
    fn segments(
        this: &Bound<'_, Self>,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
    ) -> PyResult<Option<u32>> {
        let pair = Self::pair(this, start, goal)?;
        let answer = Self::ask_one(this, |board| board.solve(pair))?;
        Ok(answer.expect("the pair was checked").segments())
    }

    /// A path with the fewest segments between two cells, or None if there is none.
    ///
    /// It is an int32 array of the shape (m, 2): the (row, column) of the start, each corner and
    /// the goal. With `shortest`, no other path with so few segments takes fewer steps.
    #[pyo3(signature = (start, goal, shortest = false))]
    fn path<'py>(
        this: &Bound<'py, Self>,
        start: &Bound<'py, PyAny>,
        goal: &Bound<'py, PyAny>,
        shortest: bool,
    ) -> PyResult<Option<Bound<'py, PyArray2<i32>>>> {
        let pair = Self::pair(this, start, goal)?;
        let find = if shortest { PreparedBoard::shortest_path } else { PreparedBoard::path };
        let found = Self::ask_one(this, |board| find(board, pair))?;
        let Some(path) = found.expect("the pair was checked") else { return Ok(None) };
        Ok(Some(table(this.py(), path.points().iter().copied().map(row_and_column).collect())))
    }

    fn _solve<'py>(
        this: &Bound<'py, Self>,
        pairs: PositionArray<'py>,
        threads: Option<usize>,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        Ok(Self::ask_many(this, &pairs, Wanted::Segments, threads)?.into_segments(this.py()))
    }

    fn _paths<'py>(
        this: &Bound<'py, Self>,
        pairs: PositionArray<'py>,
        shortest: bool,
        threads: Option<usize>,
    ) -> PyResult<PointsAndOffsets<'py>> {
        Ok(Self::ask_many(this, &pairs, Wanted::path(shortest), threads)?.into_paths(this.py()))
    }

    /// This search uses nothing that is prepared, so it works on a copy of the cells.
    fn _distances<'py>(
        this: &Bound<'py, Self>,
        starts: PositionArray<'py>,
    ) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let cells = this.borrow().cells.clone();
        let rules = this.borrow().rules;
        let shape = Shape::of(&cells);
        let starts = starts.starts(shape)?;
        let effort = shape.cells() * EFFORT_PER_CELL;
        let numbers = background::run(this.py(), effort, Some(1), move |_, _| {
            Ok(Distances::of(Ringed { grid: cells.grid(), rules }, &starts).into_signed())
        })?;
        Ok(matrix(this.py(), numbers, shape.columns))
    }

    fn _cells<'py>(this: &Bound<'py, Self>) -> Bound<'py, PyArray2<bool>> {
        let cells = unpacked_cells(this.borrow().cells.grid());
        let columns = this.borrow().cells.width();
        matrix(this.py(), cells, columns)
    }
}

/// No borrow of the object lasts while Python code can run, as it may when an argument is converted
/// or an array is made. Another thread could then get its turn, and find the object borrowed.
impl Board {
    fn position(
        this: &Bound<'_, Self>,
        name: &str,
        given: &Bound<'_, PyAny>,
        off_board_error: fn(String) -> PyErr,
    ) -> PyResult<Position> {
        let cell = cell_of(name, given)?;
        let shape = Shape::of(&this.borrow().cells);
        checked_position(name, cell, shape).map_err(off_board_error)
    }

    fn pair(
        this: &Bound<'_, Self>,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
    ) -> PyResult<Pair> {
        let from = Self::position(this, "start", start, PyValueError::new_err)?;
        let to = Self::position(this, "goal", goal, PyValueError::new_err)?;
        Ok(Pair::new(from, to))
    }

    fn set_piece(&mut self, position: Position, is_piece: bool) {
        if self.cells.is_piece(position) == is_piece {
            return;
        }
        self.cells.put(position, is_piece);
        self.changes += 1;
        if let Some(prepared) = &mut self.prepared {
            prepared.board.set_piece(position, is_piece).expect("the position was checked");
        }
    }

    fn ask_one<T: Send>(
        this: &Bound<'_, Self>,
        ask: impl FnOnce(&mut PreparedBoard) -> T + Send,
    ) -> PyResult<T> {
        Self::with_prepared(this, |mut board| {
            let result = if board.board().grid().cells() <= MAX_CELLS_UNDER_LOCK {
                ask(&mut board)
            } else {
                this.py().detach(|| ask(&mut board))
            };
            Ok((board, result))
        })
    }

    fn ask_many(
        this: &Bound<'_, Self>,
        pairs: &PositionArray<'_>,
        wanted: Wanted,
        threads: Option<usize>,
    ) -> PyResult<Answers> {
        let shape = Shape::of(&this.borrow().cells);
        let pairs = pairs.pairs(shape)?;
        Self::with_prepared(this, |board| batch::answer(this.py(), board, pairs, wanted, threads))
    }

    /// Hands a prepared board to `work`, which returns it with a result unless it is interrupted.
    fn with_prepared<T>(
        this: &Bound<'_, Self>,
        work: impl FnOnce(Box<PreparedBoard>) -> PyResult<(Box<PreparedBoard>, T)>,
    ) -> PyResult<T> {
        let (Numbered { board, number }, changes_before) = {
            let mut this = this.borrow_mut();
            (this.take_prepared(), this.changes)
        };
        let (board, result) = work(board)?;
        let mut this = this.borrow_mut();
        let is_current = this.changes == changes_before;
        let is_oldest = this.prepared.as_ref().is_none_or(|other| number < other.number);
        if is_current && is_oldest {
            this.prepared = Some(Numbered { board, number });
        }
        Ok(result)
    }

    fn take_prepared(&mut self) -> Numbered {
        self.prepared.take().unwrap_or_else(|| {
            let number = self.made;
            self.made += 1;
            Numbered { board: Box::new(PreparedBoard::new(self.cells.clone(), self.rules)), number }
        })
    }
}

/// Whether `value` stands for a piece, as it would in a grid.
fn is_piece(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    if let Ok(flag) = value.cast::<PyBool>() {
        return Ok(flag.is_true());
    }
    match value.extract::<f64>() {
        Ok(number) if number == number.floor() => Ok(number != 0.0),
        _ => Err(PyTypeError::new_err(format!("a cell must be True or False, not {value:?}"))),
    }
}
