//! Two-ended breadth-first search whose step is a whole straight ray.
//!
//! A ray may pass a cell that was reached before, unless that was along the same axis.
//! Stopping at every visited cell is the usual mistake. Costs O(cells) per pair with a
//! small constant per segment, so it wins on a few pairs in a long corridor.

use super::meeting::met;
use super::one_by_one::Search;
use super::trail::Trail;
use crate::board::{Answer, Cells, Grid, Pair, Point, Position, Ringed};
use crate::simd::InstructionSet;
use crate::solve::interface::{Budget, Operation, Prepared, cache_slowdown};

/// A free cell's byte has three bits for each end: whether a ray has passed it across, whether one
/// has passed it up or down, and whether the first came at an odd level. A blocked cell has all eight.
const ACROSS: u8 = 0b001;
const UPRIGHT: u8 = 0b010;
const REACHED: u8 = ACROSS | UPRIGHT;
const ODD: u8 = 0b100;

/// The cells that take about as long to load or to clear as one does to pass.
const CELLS_PER_OPERATION: f64 = 16.0;
/// What a level costs however little it reaches, and a ray that is longer or shorter than the
/// one before, since its end is then mispredicted.
const LEVEL_OPERATIONS: usize = 4;
const SURPRISE_OPERATIONS: usize = 14;

#[derive(Default)]
pub(in crate::solve) struct Ray {
    cells: Cells,
    /// Per end, the first and the last cell that may have its marks.
    marked: [(usize, usize); 2],
    /// The cells of the ends, which are made free for a search, and what they were.
    ends: [(usize, u8); 2],
    /// Per end and axis, the cells to cast along that axis from.
    frontiers: [[Vec<u32>; 2]; 2],
    next: [Vec<u32>; 2],
    levels: [u32; 2],
    /// The end that took the last level.
    last_end: usize,
    /// The work of the levels that have not been paid for.
    operations: usize,
    /// What each cell of a long vertical ray costs besides, since on a large board it misses the cache.
    miss_operations: usize,
}

impl Search for Ray {
    const OPERATION: Operation = Operation::RayCell;
    /// The first rays of a search are often long, and all its cells are cleared afterwards.
    const STARTING: f64 = 400.0;

    fn loading(grid: Grid) -> f64 {
        2.0 * grid.cells() as f64 / CELLS_PER_OPERATION + 4.0 * grid.height() as f64
    }

    fn level(_: Grid, frontier_tiles: f64) -> f64 {
        // The wider a frontier is, the longer its rays are too.
        LEVEL_OPERATIONS as f64 + 2.0 * frontier_tiles.powi(2)
    }

    fn load(&mut self, board: Prepared, _is_traced: bool) {
        self.lay(board.ringed());
    }

    fn meet(
        &mut self,
        _: InstructionSet,
        pair: Pair,
        resumes: bool,
        budget: &mut Budget,
    ) -> Option<Answer> {
        if !resumes {
            let cleared = self.start([pair.from, pair.to]);
            budget.spend(Operation::RayCell, cleared as f64 / CELLS_PER_OPERATION);
        }
        let size = |[across, upright]: &[Vec<u32>; 2]| across.len() + upright.len();
        // Counted here and paid at the end, since a level may take only a few instructions.
        let (allowed, mut levels) = ((budget.left() / Operation::RayCell.times(1.0)) as usize, 0);
        let answer = loop {
            // Each end takes one level first. Then an end goes on until its frontier is the wider by far.
            let (last, [one, other]) = (self.last_end, self.frontiers.each_ref().map(size));
            let end = match self.levels {
                [0, _] => 0,
                [_, 0] => 1,
                _ if one.max(other) <= 2 * one.min(other) + 4 => last,
                _ => usize::from(other < one),
            };
            let have_met =
                if end == 0 { self.advance::<0>(|_| {}) } else { self.advance::<1>(|_| {}) };
            let passed = size(&self.frontiers[end]);
            levels += 1;
            if have_met {
                break Some(met(pair, self.levels[0] + self.levels[1]));
            }
            if passed == 0 {
                break Some(Answer::Impossible);
            }
            if self.operations >= allowed {
                break None;
            }
        };
        budget.spend(Operation::RayCell, std::mem::take(&mut self.operations) as f64);
        budget.levels += f64::from(levels);
        answer
    }
}

impl Ray {
    fn lay(&mut self, board: Ringed) {
        self.cells.load(board);
        self.miss_operations =
            (2.0 * (cache_slowdown(self.cells.bytes.len() as f64) - 1.0)).round() as usize;
        (self.marked, self.ends) = ([(0, 0); 2], [(0, Cells::BLOCKED); 2]);
    }

    /// Clears the last search away, and returns how many cells that took.
    fn start(&mut self, ends: [Position; 2]) -> usize {
        let ends = ends.map(|end| self.cells.index(end));
        let (bytes, mut cleared) = (&mut self.cells.bytes, 0);
        for (first, last) in self.marked {
            // Only a blocked cell has the top bit, which the signed shift copies to all eight.
            bytes[first..=last].iter_mut().for_each(|byte| *byte = (*byte as i8 >> 7) as u8);
            cleared += last - first;
        }
        self.ends.into_iter().for_each(|(cell, was)| bytes[cell] = was);
        self.ends = ends.map(|cell| (cell, bytes[cell]));
        for (cell, frontier) in ends.into_iter().zip(&mut self.frontiers) {
            bytes[cell] = 0;
            frontier.iter_mut().for_each(|starts| {
                starts.clear();
                starts.push(cell as u32);
            });
        }
        (self.marked, self.levels) = (ends.map(|cell| (cell, cell)), [0; 2]);
        cleared
    }

    /// Takes `END` one level further, and says whether it has met the other. `stop` gets the cell
    /// at which each ray stopped.
    #[inline(always)]
    fn advance<const END: usize>(&mut self, mut stop: impl FnMut(usize)) -> bool {
        let Self { cells: Cells { bytes, stride }, marked, frontiers, next, levels, .. } = self;
        levels[END] += 1;
        let (odd, mut seen) = (if levels[END] % 2 == 1 { ODD << (3 * END) } else { 0 }, 0);
        let (mut last_length, mut surprises, mut far_cells) = (1, 0, 0);
        for (axis, step) in [(0, 1), (1, *stride)] {
            let (own, passed) = ([ACROSS, UPRIGHT][axis] << (3 * END), &mut next[1 - axis]);
            let mut mark = |byte: &mut u8| {
                seen |= *byte;
                *byte |= own | if *byte & REACHED << (3 * END) == 0 { odd } else { 0 };
            };
            passed.clear();
            for &start in &frontiers[END][axis] {
                let start = start as usize;
                if bytes[start] & own != 0 {
                    continue;
                }
                mark(&mut bytes[start]);
                let (mut stops, before) = ([start; 2], passed.len());
                for (at, step) in stops.iter_mut().zip([step.wrapping_neg(), step]) {
                    *at = start.wrapping_add(step);
                    while bytes[*at] & own == 0 {
                        mark(&mut bytes[*at]);
                        passed.push(*at as u32);
                        *at = at.wrapping_add(step);
                    }
                    stop(*at);
                }
                let length = passed.len() - before;
                far_cells += axis * length.saturating_sub(2);
                surprises += usize::from(std::mem::replace(&mut last_length, length) != length);
                marked[END] = (marked[END].0.min(stops[0]), marked[END].1.max(stops[1]));
            }
        }
        self.operations +=
            LEVEL_OPERATIONS + next[0].len() + next[1].len() + SURPRISE_OPERATIONS * surprises;
        self.operations += far_cells * self.miss_operations;
        std::mem::swap(&mut frontiers[END], next);
        self.last_end = END;
        seen & REACHED << (3 - 3 * END) != 0
    }
}

impl Trail for Ray {
    fn levels(&self) -> [u32; 2] {
        self.levels
    }

    fn meeting(&self) -> Point {
        let theirs = REACHED << (3 - 3 * self.last_end);
        let mut passed = self.frontiers[self.last_end].iter().flatten().map(|&cell| cell as usize);
        self.cells
            .point(passed.find(|&cell| self.cells.bytes[cell] & theirs != 0).expect("they met"))
    }

    #[inline(always)]
    fn is_odd(&self, end: usize, Point { x, y }: Point) -> Option<bool> {
        let cell = y.wrapping_add(1).wrapping_mul(self.cells.stride as u32).wrapping_add(x);
        let byte = self.cells.bytes[cell as usize];
        (byte != Cells::BLOCKED && byte >> (3 * end) & REACHED != 0)
            .then_some(byte >> (3 * end) & ODD != 0)
    }
}

/// The answers from one cell to all the others.
#[derive(Default)]
pub(crate) struct Reach(Ray);

impl Reach {
    /// Makes `board` the one of the calls that follow.
    pub fn load(&mut self, board: Ringed) {
        self.0.lay(board);
    }

    /// Calls `visit` with each other piece that `from` can be joined to, and the segments that
    /// it takes. A piece may come again, with as many segments or more.
    pub fn pieces(&mut self, from: Position, mut visit: impl FnMut(Position, u32)) {
        let (ray, mut stops) = (&mut self.0, Vec::new());
        ray.start([from; 2]);
        let (columns, rows) = (ray.cells.stride - 1, ray.cells.bytes.len() / ray.cells.stride - 2);
        while ray.frontiers[0].iter().any(|starts| !starts.is_empty()) {
            ray.advance::<0>(|cell| stops.push(cell));
            let blocked = stops.drain(..).filter(|&cell| {
                cell >= ray.cells.stride && ray.cells.bytes[cell] == Cells::BLOCKED
            });
            for Point { x, y } in blocked.map(|cell| ray.cells.point(cell)) {
                if (1..columns - 1).contains(&(x as usize)) && (1..rows - 1).contains(&(y as usize))
                {
                    visit(Position::new(x as u16, y as u16), ray.levels[0]);
                }
            }
        }
    }
}
