//! `solve` and `paths`, which give a grid or a stack of grids to the engine.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::background::{self, Stop};
use super::grids::{Grids, PackedGrids};
use super::positions::PositionArray;
use super::results::{Answers, PointsAndOffsets, Wanted};
use crate::{Engine, Input, InputError};

/// What a pair or a board costs however small the board is, counted in cells.
const OVERHEAD_CELLS: usize = 1 << 10;

#[pyfunction]
pub(super) fn solve<'py>(
    py: Python<'py>,
    grids: PackedGrids<'py>,
    pairs: PositionArray<'py>,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    Ok(answer(py, grids, pairs, Wanted::Segments, threads)?.into_segments(py))
}

#[pyfunction]
pub(super) fn paths<'py>(
    py: Python<'py>,
    grids: PackedGrids<'py>,
    pairs: PositionArray<'py>,
    shortest: bool,
    threads: Option<usize>,
) -> PyResult<PointsAndOffsets<'py>> {
    Ok(answer(py, grids, pairs, Wanted::path(shortest), threads)?.into_paths(py))
}

fn answer(
    py: Python<'_>,
    grids: PackedGrids<'_>,
    pairs: PositionArray<'_>,
    wanted: Wanted,
    threads: Option<usize>,
) -> PyResult<Answers> {
    let grids = Grids::new(grids)?;
    let pairs = pairs.pairs(grids.shape)?;
    let mut answers = Answers::with_capacity(pairs.len());
    if pairs.is_empty() {
        return Ok(answers);
    }
    let effort = pairs.len().saturating_mul(grids.shape.cells() + OVERHEAD_CELLS);
    background::run(py, effort, threads, move |threads, interrupt| {
        let pairs_by_grid = pairs.chunks(pairs.len() / grids.count).enumerate();
        let boards = pairs_by_grid.map(|(index, own)| (grids.board(index), own.iter().copied()));
        let input = Input::from_boards(boards).with_rules(grids.rules);
        let engine = Engine::new()
            .with_threads(threads)
            .with_paths(wanted == Wanted::AnyPath)
            .with_shortest(wanted == Wanted::ShortestPath);
        engine.solve_with(
            input,
            |_, ()| {},
            |solved, ()| {
                answers.add(solved.answers(), solved.points());
                interrupt.check()
            },
        )?;
        Ok(answers)
    })
}

impl From<InputError> for Stop {
    fn from(error: InputError) -> Self {
        unreachable!("the boards are in memory, and their pairs were checked: {error}")
    }
}
