//! The graph itself: the ports of each cell, and the crossings.

use crate::board::{Answer, Grid, Pair, Position};

/// The way into a run from a cell beside one of its cells.
#[derive(Clone, Copy, PartialEq, Default)]
pub(in crate::solve) struct Port(pub(super) u32);

impl Port {
    /// Leads to run 0, which stands for no run and has no neighbours.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn run(self) -> usize {
        self.0 as usize / 2
    }

    /// The segments, 0 or 1, that it takes to get onto the run.
    #[inline(always)]
    pub fn turns(self) -> u32 {
        self.0 % 2
    }
}

/// Runs are numbered row by row: from 1 the horizontal ones, and then the vertical ones.
pub(in crate::solve) struct RunGraph {
    pub(super) stride: usize,
    /// Per cell, the port for entering it horizontally, and vertically.
    pub(super) ports: [Vec<Port>; 2],
    /// The horizontal and the vertical run of each edge, row by row.
    pub(super) crossings: Vec<[u32; 2]>,
    pub(super) first_down: usize,
    /// With run 0.
    pub(super) runs: usize,
}

impl RunGraph {
    /// A number for each cell, below [`Self::cell_count`].
    #[inline(always)]
    pub fn cell(&self, Position { x, y }: Position) -> usize {
        (usize::from(y) + 1) * self.stride + usize::from(x)
    }

    pub fn cell_count(&self) -> usize {
        self.ports[0].len()
    }

    #[inline(always)]
    pub fn ports(&self, end: Position) -> [Port; 4] {
        let (cell, [sideways, upright]) = (self.cell(end), &self.ports);
        let &[left, _, right] = sideways[cell - 1..].first_chunk().expect("inside the ring");
        [left, right, upright[cell - self.stride], upright[cell + self.stride]]
    }

    /// The answer for ends that one run joins.
    #[inline(always)]
    pub fn straight_answer(&self, Pair { from, to }: Pair) -> Option<Answer> {
        if from.x != to.x && from.y != to.y {
            return None;
        }
        let ([_, right, _, below], [left, _, above, _]) =
            (self.ports(from.min(to)), self.ports(from.max(to)));
        let (one, other) = if from.y == to.y { (right, left) } else { (below, above) };
        (one == other && one != Port::NONE && one.turns() == 0).then_some(Answer::Segments(1))
    }
}

/// The answer for ends with at most one cell between them, whose path may use no node of the graph.
#[inline(always)]
pub(in crate::solve) fn close_answer(grid: Grid, Pair { from, to }: Pair) -> Option<Answer> {
    let is_free = |x, y| !grid.is_piece(Position::new(x, y));
    let (dx, dy) =
        (i32::from(from.x).abs_diff(to.x.into()), i32::from(from.y).abs_diff(to.y.into()));
    match dx + dy {
        3.. => None,
        2 if dx == 1 => {
            (is_free(from.x, to.y) || is_free(to.x, from.y)).then_some(Answer::Segments(2))
        }
        2 => is_free(from.x.midpoint(to.x), from.y.midpoint(to.y)).then_some(Answer::Segments(1)),
        distance => Some(Answer::Segments(distance)),
    }
}
