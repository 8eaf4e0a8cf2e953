//! Tracing a path back through a two-ended search, from where its ends met.
//!
//! A cell first reached at level k lies on a straight stretch from a cell first reached at level
//! k - 1, and the cells between are at level k too. So one bit for each cell is enough to find the
//! next corner: walk along the stretch until the level's parity changes.

use crate::board::{Answer, Grid, Pair, Point};

/// Whether a search leaves a [`Trail`], and of which kind.
#[derive(Clone, Copy, PartialEq, Default)]
pub(in crate::solve) enum Tracing {
    #[default]
    Off,
    /// Both ends grow, which is quickest. The trail is enough to trace one path.
    TwoEnded,
    /// The pair's `to` takes only its first level. The trail of `from` then has every cell that is
    /// fewer segments away than `to` is, and so has every path of the fewest segments.
    OneEnded,
}

/// What a search that has found a path still knows. End 0 is the pair's `from`, and end 1 its `to`.
pub(in crate::solve) trait Trail {
    /// The levels that each end has taken.
    fn levels(&self) -> [u32; 2];
    /// A cell that both ends have reached.
    fn meeting(&self) -> Point;
    /// Whether `end` first reached a cell at an odd level, or `None` if it has not reached it.
    /// The cell is next to one that it has reached, so a coordinate may have wrapped below zero.
    fn is_odd(&self, end: usize, cell: Point) -> Option<bool>;
}

/// Adds the path of `pair`, which the search that left `trail` has just given `answer`.
#[inline(always)]
pub(in crate::solve) fn trace_path(
    trail: &impl Trail,
    grid: Grid,
    pair: Pair,
    answer: Answer,
    points: &mut Vec<Point>,
) {
    trace_within(
        trail,
        Point::new(grid.width() as u32 + 1, grid.height() as u32 + 1),
        pair,
        answer,
        points,
    );
}

/// [`trace_path`] on a board whose ring ends at the cell `last`.
#[inline(always)]
pub(super) fn trace_within(
    trail: &impl Trail,
    last: Point,
    pair: Pair,
    answer: Answer,
    points: &mut Vec<Point>,
) {
    let (start, count) = (points.len(), answer.points());
    points.resize(start + count, pair.to.into());
    let [first, corners @ .., _] = &mut points[start..] else { return };
    *first = pair.from.into();
    if corners.is_empty() {
        return;
    }
    // A search may use a thicker ring. Pressing its path onto the true one keeps every segment free.
    let on_ring = |Point { x, y }| Point::new(x.min(last.x), y.min(last.y));
    let (levels, meeting) = (trail.levels(), trail.meeting());
    let middle = levels[0] as usize - 1;
    corners[middle] = on_ring(meeting);
    for end in 0..2 {
        let (mut corner, mut is_vertical) = (meeting, false);
        for (level, step) in (1..levels[end]).rev().zip(1..) {
            let along = |is_vertical| next_corner(trail, end, corner, is_vertical, level % 2 == 1);
            // Only at the meeting is the axis unknown. From there on the segments alternate.
            (corner, is_vertical) = match along(is_vertical) {
                Some(next) => (next, !is_vertical),
                None => (
                    along(!is_vertical).expect("a cell is reached from the level before"),
                    is_vertical,
                ),
            };
            corners[if end == 0 { middle - step } else { middle + step }] = on_ring(corner);
        }
    }
}

/// The nearest cell on either side of `from` whose level's parity is `is_odd`.
#[inline(always)]
fn next_corner(
    trail: &impl Trail,
    end: usize,
    from: Point,
    is_vertical: bool,
    is_odd: bool,
) -> Option<Point> {
    for step in [1, u32::MAX] {
        let (dx, dy) = if is_vertical { (0, step) } else { (step, 0) };
        let mut cell = from;
        loop {
            cell = Point::new(cell.x.wrapping_add(dx), cell.y.wrapping_add(dy));
            match trail.is_odd(end, cell) {
                Some(parity) if parity == is_odd => return Some(cell),
                Some(_) => {}
                None => break,
            }
        }
    }
    None
}
