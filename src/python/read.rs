//! `read`, which gives the boards of any input file as arrays.

use std::path::PathBuf;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

use super::background::{Caller, Stop, interruptibly};
use super::iterator::{Boards, Item};
use crate::{InputError, ReadBoards, ReadOptions};

#[pyfunction]
pub(super) fn read(
    py: Python<'_>,
    path: PathBuf,
    problem: &str,
    strict: bool,
    map: Option<PathBuf>,
) -> PyResult<Boards> {
    let options = ReadOptions { strict, map, ..ReadOptions::new() }.with_problem(problem);
    let options = options.map_err(|error| PyValueError::new_err(error.to_string()))?;
    // Opening a pipe waits for its writer.
    let input = interruptibly(py, move |_| Ok(options.open(path)))?.map_err(exception)?;
    Boards::start(input.rules(), move |caller| send_boards(input.read_boards(), caller))
}

fn send_boards(mut boards: ReadBoards, caller: &Caller<Item>) -> Result<(), Stop> {
    // One board is held back, so that the warnings reach a caller who stops at the last.
    let mut held = None;
    for read in &mut boards {
        let item = match read {
            Ok((board, pairs)) => Item::board(&board, &pairs),
            Err(error) => Item::Failure(exception(error)),
        };
        if let Some(earlier) = held.replace(item) {
            caller.send(earlier)?;
        }
    }
    for warning in boards.warnings() {
        let text = warning.to_string();
        caller.send(Item::Warning(text.trim_start_matches("warning: ").into()))?;
    }
    match held {
        Some(last) => caller.send(last),
        None => Ok(()),
    }
}

fn exception(error: InputError) -> PyErr {
    let message = error.to_string();
    match error {
        // The kind chooses the subclass, such as `FileNotFoundError`.
        InputError::Unreadable { error, .. } if error.raw_os_error().is_some() => {
            std::io::Error::new(error.kind(), message).into()
        }
        InputError::Unreadable { .. } => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
