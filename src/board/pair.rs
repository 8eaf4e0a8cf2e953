//! Questions and answers.

use std::fmt;

/// A cell as the judge's files name it: column first, and (1, 1) at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// The column, from 1.
    pub x: u16,
    /// The row, from 1.
    pub y: u16,
}

impl Position {
    /// Column `x` of row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }
}

impl From<(u16, u16)> for Position {
    #[inline]
    fn from((x, y): (u16, u16)) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Two pieces to join. An end on an empty cell counts as a piece for this pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    /// Where the path starts.
    pub from: Position,
    /// Where it ends.
    pub to: Position,
}

impl Pair {
    /// The pair of two positions, each a [`Position`] or an `(x, y)` tuple.
    #[inline]
    pub fn new(from: impl Into<Position>, to: impl Into<Position>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// How many steps apart its ends are, across and down together.
    #[inline(always)]
    pub(crate) fn distance(self) -> u32 {
        u32::from(self.from.x.abs_diff(self.to.x)) + u32::from(self.from.y.abs_diff(self.to.y))
    }
}

/// The fewest segments that join a pair. It displays as the judge prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// A path has this many segments, and none has fewer. Zero if both ends are one cell.
    Segments(u32),
    /// No path joins the pair.
    Impossible,
}

impl Answer {
    /// Chooses without a branch, which would often be mispredicted.
    #[inline(always)]
    pub(crate) fn unless_impossible(is_possible: bool, segments: u32) -> Self {
        std::hint::select_unpredictable(is_possible, Self::Segments(segments), Self::Impossible)
    }

    /// The points of a path with this answer: its start, each corner and its end.
    #[inline]
    pub(crate) fn points(self) -> usize {
        self.segments().map_or(0, |segments| segments as usize + 1)
    }

    /// The number of segments, unless the pair is impossible.
    #[inline]
    pub fn segments(self) -> Option<u32> {
        match self {
            Self::Segments(segments) => Some(segments),
            Self::Impossible => None,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Segments(segments) => write!(f, "{segments} segments."),
            Self::Impossible => f.write_str("impossible."),
        }
    }
}
