//! The iterator behind `read` and `generate`.

use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::background::{Background, Caller, Stop};
use super::results::{matrix, pair_row, table, unpacked_cells};
use crate::board::{Board, Pair, Rules};

/// What the thread that reads or generates sends to Python.
pub(super) enum Item {
    /// Laid out as the arrays will be, so that little is left to do under Python's lock.
    Board {
        columns: usize,
        cells: Vec<bool>,
        pairs: Vec<[i32; 4]>,
    },
    Warning(String),
    Failure(PyErr),
}

impl Item {
    pub fn board(board: &Board, pairs: &[Pair]) -> Self {
        Self::Board {
            columns: board.width(),
            cells: unpacked_cells(board.grid()),
            pairs: pairs.iter().copied().map(pair_row).collect(),
        }
    }
}

/// Gives `(grid, pairs)` for a board, and the text of a warning.
#[pyclass(module = "minlink._native")]
pub(super) struct Boards {
    /// The mutex is never locked: it only makes the class `Sync`.
    background: Mutex<Background<Item>>,
    /// Whether paths must stay on these boards.
    #[pyo3(get)]
    inside: bool,
}

impl Boards {
    pub fn start(
        rules: Rules,
        work: impl FnOnce(&Caller<Item>) -> Result<(), Stop> + Send + 'static,
    ) -> PyResult<Self> {
        Ok(Self { background: Mutex::new(Background::start(work)?), inside: rules.inside })
    }
}

#[pymethods]
impl Boards {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let background = self.background.get_mut().expect("never locked");
        let object = match background.next(py)? {
            Some(Item::Board { columns, cells, pairs }) => {
                (matrix(py, cells, columns), table(py, pairs)).into_bound_py_any(py)?
            }
            Some(Item::Warning(text)) => text.into_bound_py_any(py)?,
            Some(Item::Failure(error)) => return Err(error),
            None => return Ok(None),
        };
        Ok(Some(object))
    }
}
