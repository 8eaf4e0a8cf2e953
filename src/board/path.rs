//! A path, as the points where it starts, turns and ends.

use std::fmt;

use super::pair::Position;

/// A cell of a board or of the free ring around it.
///
/// It counts as a [`Position`] does, so the ring is column 0, row 0, and the
/// column and row after the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, from 0 to the board's width plus one.
    pub x: u32,
    /// The row, from 0 to the board's height plus one.
    pub y: u32,
}

impl Point {
    /// Column `x` of row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// How many steps away `other` is, across and down together.
    #[inline(always)]
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl From<Position> for Point {
    fn from(Position { x, y }: Position) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Horizontal and vertical segments, in turn, that join a pair.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    points: Vec<Point>,
}

impl Path {
    pub(crate) fn new(points: Vec<Point>) -> Self {
        debug_assert!(!points.is_empty());
        Self { points }
    }

    /// The start, each corner and the end; one point if both ends are one cell.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The number of segments, which is one less than the number of points.
    pub fn segments(&self) -> u32 {
        self.points.len() as u32 - 1
    }

    /// The number of steps from cell to cell.
    pub fn length(&self) -> u32 {
        path_length(&self.points)
    }
}

/// [`Path::length`] for a path that is given as its points.
pub(crate) fn path_length(points: &[Point]) -> u32 {
    points.array_windows().map(|&[one, next]| one.steps_to(next)).sum()
}
