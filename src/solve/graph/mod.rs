//! The run graph, and the indexes built on it.
//!
//! Its nodes are the maximal horizontal and vertical runs of free cells, and two are joined
//! where they cross. A piece has up to four ports, the runs that touch it end-on. The answer is
//! the fewest nodes on a path from a port of one end to a port of the other.
//!
//! A run of one cell can only start or end a path. So it is no node, and a port into it names
//! the run that crosses it, one turn away. That leaves a third of a maze's nodes.

mod adjacency;
mod components;
mod elimination;
mod free_cells;
mod wave;

pub(super) use adjacency::{Adjacency, Probe, sorted_by_class};
pub(super) use components::Components;
pub(super) use elimination::{Elimination, Shortcut, TreeSize};
pub(super) use free_cells::{FreeCells, Shape};
pub(super) use wave::{LANES, Wave};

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

/// Runs are numbered row by row: from 1 the horizontal ones, and then the vertical ones.
pub(super) struct RunGraph {
    stride: usize,
    /// Per cell, the port for entering it horizontally, and vertically.
    ports: [Vec<Port>; 2],
    /// The horizontal and the vertical run of each edge, row by row.
    crossings: Vec<[u32; 2]>,
    first_down: usize,
    /// With run 0.
    runs: usize,
}

/// Eight cells of a set, with a number for each so that the compiler can use vectors.
#[derive(Clone, Copy)]
struct Eight {
    /// All ones for the cells that are in the set.
    masks: [u32; 8],
    /// How many of them lie at or before each cell.
    counts: [u32; 8],
}

static EIGHTS: [Eight; 256] = {
    let (mut eights, mut index) = ([Eight { masks: [0; 8], counts: [0; 8] }; 256], 0);
    while index < 256 * 8 {
        let (set, cell) = (index / 8, index % 8);
        eights[set].masks[cell] = u32::MAX * (set >> cell & 1) as u32;
        eights[set].counts[cell] = (set & ((2 << cell) - 1)).count_ones();
        index += 1;
    }
    eights
};

impl RunGraph {
    /// Takes eight cells at a time, and has no branch on any, which a random board would defeat.
    #[inline(always)]
    pub fn new(free: &FreeCells, shape: Shape) -> Self {
        let stride = free.stride();
        let mut ports = [(); 2].map(|()| Vec::with_capacity(free.len() + 64));
        ports.iter_mut().for_each(|ports| ports.resize(stride, Port::NONE));
        let mut crossings = Vec::with_capacity(shape.crossings as usize);
        let (mut last_across, mut last_down) = (0, shape.runs_across as u32);
        // The vertical run of each eight cells of the row above.
        let (mut downs, mut column) = (vec![[0u32; 8]; stride / 8], 0);
        let [mut sideways, mut upright] = [[Port::NONE; 64]; 2];
        for base in free.word_starts() {
            let word = free.word(base);
            for first in (0..64).step_by(8) {
                let eight = |set: u64| &EIGHTS[(set >> first) as usize % 256];
                let (in_across, in_down) = (eight(word.in_across).masks, eight(word.in_down).masks);
                let (starts_across, starts_down) =
                    (eight(word.starts_across), eight(word.starts_down));
                let mut runs_down = downs[column];
                for cell in 0..8 {
                    let (is_new, new) =
                        (starts_down.masks[cell], last_down + starts_down.counts[cell]);
                    runs_down[cell] = new & is_new | runs_down[cell] & !is_new;
                    let across = (2 * (last_across + starts_across.counts[cell])) & in_across[cell];
                    let down = (2 * runs_down[cell]) & in_down[cell];
                    let (turning_across, turning_down) =
                        (across | in_across[cell] & 1, down | in_down[cell] & 1);
                    sideways[first + cell] = Port(across | turning_down & !in_across[cell]);
                    upright[first + cell] = Port(down | turning_across & !in_down[cell]);
                }
                last_across += starts_across.counts[7];
                last_down += starts_down.counts[7];
                downs[column] = runs_down;
                column = if column + 1 == downs.len() { 0 } else { column + 1 };
            }
            ports[0].extend_from_slice(&sideways);
            ports[1].extend_from_slice(&upright);
            let mut cells = word.in_across & word.in_down;
            crossings.extend((0..cells.count_ones()).map(|_| {
                let cell = cells.trailing_zeros() as usize % 64;
                cells &= cells - 1;
                [sideways[cell].0 / 2, upright[cell].0 / 2]
            }));
        }
        let first_down = shape.runs_across as usize + 1;
        Self { stride, ports, crossings, first_down, runs: shape.runs as usize + 1 }
    }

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
