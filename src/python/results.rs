//! Results, laid out as NumPy's arrays have them.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::board::{Answer, Grid, Pair, Point};

/// What a call asks about each pair.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Segments,
    AnyPath,
    ShortestPath,
}

impl Wanted {
    pub fn path(shortest: bool) -> Self {
        if shortest { Self::ShortestPath } else { Self::AnyPath }
    }
}

/// The results for the pairs that have been answered so far, in order.
pub(super) struct Answers {
    /// -1 for a pair that is impossible.
    segments: Vec<i32>,
    /// The paths end to end, if they are wanted.
    points: Vec<[i32; 2]>,
}

pub(super) type PointsAndOffsets<'py> = (Bound<'py, PyArray2<i32>>, Bound<'py, PyArray1<i64>>);

impl Answers {
    pub fn with_capacity(pairs: usize) -> Self {
        Self { segments: Vec::with_capacity(pairs), points: Vec::new() }
    }

    /// How many pairs have been answered.
    pub fn count(&self) -> usize {
        self.segments.len()
    }

    pub fn add(&mut self, answers: &[Answer], points: &[Point]) {
        let number = |answer: &Answer| answer.segments().map_or(-1, u32::cast_signed);
        self.segments.extend(answers.iter().map(number));
        self.points.extend(points.iter().copied().map(row_and_column));
    }

    pub fn into_segments(self, py: Python<'_>) -> Bound<'_, PyArray1<i32>> {
        self.segments.into_pyarray(py)
    }

    pub fn into_paths(self, py: Python<'_>) -> PointsAndOffsets<'_> {
        let mut offsets = Vec::with_capacity(self.count() + 1);
        let mut end = 0;
        offsets.push(end);
        for segments in self.segments {
            // A path has one point more than it has segments, so an impossible pair has none.
            end += i64::from(segments) + 1;
            offsets.push(end);
        }
        (table(py, self.points), offsets.into_pyarray(py))
    }
}

pub(super) fn row_and_column(point: impl Into<Point>) -> [i32; 2] {
    let Point { x, y } = point.into();
    [y as i32 - 1, x as i32 - 1]
}

pub(super) fn pair_row(pair: Pair) -> [i32; 4] {
    let [row1, column1] = row_and_column(pair.from);
    let [row2, column2] = row_and_column(pair.to);
    [row1, column1, row2, column2]
}

/// Whether each cell is a piece, row by row.
pub(super) fn unpacked_cells(grid: Grid) -> Vec<bool> {
    let mut cells = Vec::with_capacity(grid.cells());
    for y in 1..=grid.height() {
        let words = grid.row(y);
        cells.extend((0..grid.width()).map(|column| words[column / 64] >> (column % 64) & 1 == 1));
    }
    cells
}

/// The array takes over `values`, without a copy.
pub(super) fn matrix<T: Element>(
    py: Python<'_>,
    values: Vec<T>,
    columns: usize,
) -> Bound<'_, PyArray2<T>> {
    let shape = (values.len() / columns, columns);
    Array2::from_shape_vec(shape, values).expect("whole rows").into_pyarray(py)
}

/// [`matrix`] for values that are in rows already.
pub(super) fn table<const N: usize>(
    py: Python<'_>,
    rows: Vec<[i32; N]>,
) -> Bound<'_, PyArray2<i32>> {
    matrix(py, rows.into_flattened(), N)
}

/// Tries whether so many `bytes` can be had for `what`. A later failure would end the process.
pub(super) fn require_memory(bytes: usize, what: &str) -> PyResult<()> {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes);
    // The compiler may otherwise leave out an allocation that nothing uses.
    std::hint::black_box(&trial);
    reserved.map_err(|_| PyMemoryError::new_err(format!("{what} does not fit in memory")))
}
