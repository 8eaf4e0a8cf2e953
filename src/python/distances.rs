//! `distances`, which takes one search for each grid.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::background;
use super::grids::{Grids, PackedGrids};
use super::positions::PositionArray;
use super::results::require_memory;
use crate::board::{Position, Ringed};
use crate::engine::pipeline::ordered_map;
use crate::solve::Distances;

/// This search writes an answer for each cell, so a cell costs more than in a search for a pair.
pub(super) const EFFORT_PER_CELL: usize = 8;
/// Small grids are given to a thread about so many cells at a time.
const CELLS_PER_JOB: usize = 1 << 16;

/// The answers for all cells of all the grids, end to end.
#[pyfunction]
pub(super) fn distances<'py>(
    py: Python<'py>,
    grids: PackedGrids<'py>,
    starts: PositionArray<'py>,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let grids = Grids::new(grids)?;
    let starts = starts.starts(grids.shape)?;
    let cells = grids.shape.cells();
    let all_cells = grids.count * cells;
    require_memory(all_cells * size_of::<i32>(), "the array of distances")?;
    let effort = all_cells * EFFORT_PER_CELL;
    let numbers = background::run(py, effort, threads, move |threads, interrupt| {
        if grids.count == 1 {
            // The search's own memory becomes the array, which spares a copy.
            return Ok(search(&grids, &starts, 0));
        }
        let mut numbers = vec![0; all_cells];
        let grids_per_job = CELLS_PER_JOB.div_ceil(cells);
        let jobs = numbers.chunks_mut(grids_per_job * cells).enumerate();
        let fill = |_: &mut (), (job, fields): (usize, &mut [i32])| {
            for (index, field) in (job * grids_per_job..).zip(fields.chunks_mut(cells)) {
                field.copy_from_slice(&search(&grids, &starts, index));
            }
        };
        ordered_map(threads, jobs, || (), fill, |()| interrupt.check())?;
        Ok(numbers)
    })?;
    Ok(numbers.into_pyarray(py))
}

/// The distances on the grid with this `index`, from its share of `starts`.
fn search(grids: &Grids, starts: &[Position], index: usize) -> Vec<i32> {
    let starts_per_grid = starts.len() / grids.count;
    let own_starts = &starts[index * starts_per_grid..][..starts_per_grid];
    let board = grids.board(index);
    Distances::of(Ringed { grid: board.grid(), rules: grids.rules }, own_starts).into_signed()
}
