//! The run graph, and the indexes built on it.
//!
//! Its nodes are the maximal horizontal and vertical runs of free cells, and two are joined
//! where they cross. A piece has up to four ports, the runs that touch it end-on. The answer is
//! the fewest nodes on a path from a port of one end to a port of the other.
//!
//! A run of one cell can only start or end a path. So it is no node, and a port into it names
//! the run that crosses it, one turn away. That leaves a third of a maze's nodes.

mod elimination;
mod free_cells;
mod wave;

pub(super) use elimination::{Elimination, Shortcut};
pub(super) use free_cells::{FreeCells, Shape};
pub(super) use wave::{Adjacency, LANES, Probe, Wave};

use crate::board::{Answer, Grid, Pair, Position};

/// The way into a run from a cell beside one of its cells.
#[derive(Clone, Copy, PartialEq, Default)]
pub(super) struct Port(u32);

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

pub(super) struct RunGraph {
    stride: usize,
    /// Per cell, the port for entering it horizontally, and vertically.
    ports: Vec<[Port; 2]>,
    /// The horizontal and the vertical run of each edge.
    crossings: Vec<[u32; 2]>,
    /// With run 0.
    runs: usize,
}

impl RunGraph {
    #[inline(always)]
    pub fn new(free: &FreeCells, shape: Shape) -> Self {
        let stride = free.stride();
        let mut ports = vec![[Port::NONE; 2]; free.len()];
        let (mut crossings, mut crossing_count) = (vec![[0; 2]; shape.crossings as usize + 1], 0);
        let (mut runs, mut across) = (1, 0);
        for base in free.word_starts() {
            let word = free.word(base);
            // Without branches, which a random board would defeat.
            let mut cells = word.in_across | word.in_down;
            while cells != 0 {
                let bit = cells.trailing_zeros();
                cells &= cells - 1;
                let (cell, has) = (base + bit as usize, |set: u64| set >> bit & 1 == 1);
                let pick = std::hint::select_unpredictable::<u32>;
                across = pick(has(word.starts_across), runs, across);
                runs += u32::from(has(word.starts_across));
                let down = pick(has(word.starts_down), runs, ports[cell - stride][1].0 / 2);
                runs += u32::from(has(word.starts_down));
                ports[cell] = [
                    Port(pick(has(word.in_across), 2 * across, 2 * down + 1)),
                    Port(pick(has(word.in_down), 2 * down, 2 * across + 1)),
                ];
                crossings[crossing_count] = [across, down];
                crossing_count += usize::from(has(word.in_across & word.in_down));
            }
        }
        crossings.truncate(crossing_count);
        Self { stride, ports, crossings, runs: runs as usize }
    }

    /// A number for each cell, below [`Self::cell_count`].
    #[inline(always)]
    pub fn cell(&self, Position { x, y }: Position) -> usize {
        (usize::from(y) + 1) * self.stride + usize::from(x)
    }

    pub fn cell_count(&self) -> usize {
        self.ports.len()
    }

    #[inline(always)]
    pub fn ports(&self, end: Position) -> [Port; 4] {
        let (cell, ports) = (self.cell(end), &self.ports);
        [
            ports[cell - 1][0],
            ports[cell + 1][0],
            ports[cell - self.stride][1],
            ports[cell + self.stride][1],
        ]
    }
}

/// The answer for ends with at most one cell between them, whose path may use no node of the graph.
#[inline(always)]
pub(super) fn close_answer(grid: Grid, Pair { from, to }: Pair) -> Option<Answer> {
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
