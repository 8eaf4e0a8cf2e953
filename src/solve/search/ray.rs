//! Two-ended breadth-first search whose step is a whole straight ray.
//!
//! A ray may pass a cell that was reached before, unless that was along the same axis.
//! Stopping at every visited cell is the usual mistake. Costs O(cells) per pair with a
//! small constant per segment, so it wins on a few pairs in a long corridor.

use super::meeting::met;
use super::one_by_one::Search;
use super::trail::{Tracing, Trail};
use crate::board::{Answer, Cells, Grid, Pair, Point, Position, Ringed};
use crate::simd::InstructionSet;
use crate::solve::interface::{BoardContext, Budget, Operation, cache_slowdown};

/// A free cell's byte has three bits for each end: whether a ray has passed it across, whether one
/// has passed it up or down, and whether the first came at an odd level. A blocked cell has all eight.
const ACROSS: u8 = 0b001;
const UPRIGHT: u8 = 0b010;
const REACHED: u8 = ACROSS | UPRIGHT;
const ODD: u8 = 0b100;

/// The cells that take about as long to load or to clear as one does to pass.
const CELLS_PER_OPERATION: usize = 16;
/// What a level costs however little it reaches; a new cell, with its own ray; and a ray that finds
/// more or fewer of those than the one before, since its end is then mispredicted.
const LEVEL_OPERATIONS: usize = 2;
const NEW_CELL_OPERATIONS: usize = 2;
const SURPRISE_OPERATIONS: usize = 10;
/// An end goes on until it has done this much more than the other: so many operations, and a share.
const LEAD_OPERATIONS: usize = 32;
const LEAD_SHARE: usize = 8;
/// A queue keeps so many past rays, and more on a large board, since they list the cells to clear.
const KEPT_RAYS: usize = 1 << 11;

#[derive(Default)]
pub(in crate::solve) struct Ray {
    cells: Cells,
    /// The cells of the ends, which are made free for a search, and what they were.
    ends: [(usize, u8); 2],
    frontiers: [Frontier; 2],
    /// The end that took the last level.
    last_end: usize,
    /// What each cell of a long vertical ray costs besides, since on a large board it misses the cache.
    miss_operations: usize,
}

/// The search from one end.
#[derive(Default)]
struct Frontier {
    /// A ray from each cell that it has reached, as twice the cell plus the axis.
    /// Those from `head` to `tail` are the next level's, and the rest is room.
    queue: Vec<u32>,
    head: usize,
    tail: usize,
    /// Whether the queue has dropped its earlier rays, to bound its memory.
    has_dropped: bool,
    levels: u32,
    operations: usize,
}

impl Frontier {
    fn clear(&mut self) {
        *self = Self { queue: std::mem::take(&mut self.queue), ..Self::default() };
    }

    /// The operations that it is likely to have done after its next level, or 0 before its first.
    fn next_total(&self) -> usize {
        let rays = if self.levels == 0 { 0 } else { self.tail - self.head };
        // The wider a frontier is, the longer its rays are too.
        self.operations + rays * (SURPRISE_OPERATIONS + rays / 4)
    }

    fn is_empty(&self) -> bool {
        self.head == self.tail
    }
}

impl Search for Ray {
    const OPERATION: Operation = Operation::RayCell;
    /// The first rays of a search are often long, and all its cells are cleared afterwards.
    const STARTING: f64 = 400.0;

    fn loading(grid: Grid) -> f64 {
        (2 * grid.cells() / CELLS_PER_OPERATION + 4 * grid.height()) as f64
    }

    fn level(_: Grid, frontier_tiles: f64) -> f64 {
        (LEVEL_OPERATIONS + NEW_CELL_OPERATIONS) as f64 + 2.0 * frontier_tiles.powi(2)
    }

    fn load(&mut self, board: BoardContext, tracing: Tracing) {
        debug_assert!(tracing != Tracing::OneEnded, "both of its ends always grow");
        self.lay(board.ringed());
    }

    fn set_piece(&mut self, position: Position, is_piece: bool) -> bool {
        // Clearing the last search later would undo the change.
        self.clear();
        let cell = self.cells.index(position);
        self.cells.bytes[cell] = if is_piece { Cells::BLOCKED } else { 0 };
        true
    }

    fn meet(
        &mut self,
        _: InstructionSet,
        pair: Pair,
        resumes: bool,
        budget: &mut Budget,
    ) -> Option<Answer> {
        if !resumes {
            budget.spend(Operation::RayCell, self.start([pair.from, pair.to]) as f64);
        }
        let totals = |Self { frontiers: [one, other], .. }: &Self| {
            (one.operations + other.operations, one.levels + other.levels)
        };
        let (operations_before, levels_before) = totals(self);
        let allowed = (budget.left() / Operation::RayCell.times(1.0)) as usize;
        let most = operations_before.saturating_add(allowed);
        let answer = loop {
            // Each end takes one level first. Then they share the work evenly, so that an end in
            // a long corridor cannot starve one that would soon finish, nor the other way round.
            let end = usize::from(self.frontiers[1].next_total() < self.frontiers[0].next_total());
            let [own, other] = [end, 1 - end].map(|end| &self.frontiers[end]);
            let lead = other.next_total() + other.next_total() / LEAD_SHARE + LEAD_OPERATIONS;
            let until = if own.levels == 0 { 0 } else { lead.min(most - other.operations) };
            let have_met = match end {
                0 => self.advance::<0>(until, |_| {}),
                _ => self.advance::<1>(until, |_| {}),
            };
            let (operations, levels) = totals(self);
            if have_met {
                break Some(met(pair, levels));
            }
            if self.frontiers[end].is_empty() {
                break Some(Answer::Impossible);
            }
            if operations >= most {
                break None;
            }
        };
        let (operations, levels) = totals(self);
        budget.spend(Operation::RayCell, (operations - operations_before) as f64);
        budget.levels += f64::from(levels - levels_before);
        answer
    }
}

impl Ray {
    fn lay(&mut self, board: Ringed) {
        self.cells.load(board);
        self.miss_operations =
            (2.0 * (cache_slowdown(self.cells.bytes.len() as f64) - 1.0)).round() as usize;
        self.forget_search();
    }

    /// Clears the last search away, and returns the operations that that took.
    fn clear(&mut self) -> usize {
        let (bytes, [one, other]) = (&mut self.cells.bytes[..], &self.frontiers);
        let (listed, whole) = (one.tail + other.tail, bytes.len() / CELLS_PER_OPERATION);
        let operations = if one.has_dropped || other.has_dropped || listed > whole {
            // Only a blocked cell has the top bit, which the signed shift copies to all eight.
            bytes.iter_mut().for_each(|byte| *byte = (*byte as i8 >> 7) as u8);
            whole
        } else {
            one.queue[..one.tail]
                .iter()
                .chain(&other.queue[..other.tail])
                .for_each(|&ray| bytes[ray as usize / 2] = 0);
            listed
        };
        self.ends.into_iter().for_each(|(cell, was)| bytes[cell] = was);
        self.forget_search();
        operations
    }

    fn forget_search(&mut self) {
        self.frontiers.iter_mut().for_each(Frontier::clear);
        self.ends = [(0, Cells::BLOCKED); 2];
    }

    /// Starts a search from `ends`, and returns the operations that clearing the last one took.
    fn start(&mut self, ends: [Position; 2]) -> usize {
        let operations = self.clear();
        let ends = ends.map(|end| self.cells.index(end));
        let bytes = &mut self.cells.bytes[..];
        self.ends = ends.map(|cell| (cell, bytes[cell]));
        for (end, (cell, frontier)) in ends.into_iter().zip(&mut self.frontiers).enumerate() {
            // An end counts as reached at its first level.
            bytes[cell] = ODD << (3 * end);
            with_room(&mut frontier.queue, 2)[..2]
                .copy_from_slice(&[0, 1].map(|axis| 2 * cell as u32 + axis));
            frontier.tail = 2;
        }
        operations
    }

    /// Takes `END` at least one level further, and then on until it has done `until` operations or
    /// can go no further. Says whether it has met the other. `stop` gets the cell at which each ray stopped.
    #[inline(always)]
    fn advance<const END: usize>(&mut self, until: usize, mut stop: impl FnMut(usize)) -> bool {
        let (bytes, stride) = (&mut self.cells.bytes[..], self.cells.stride);
        let (longest_ray, frontier) = (stride.max(bytes.len() / stride), &mut self.frontiers[END]);
        // Copies, which can stay in registers.
        let Frontier { mut head, mut tail, mut levels, mut operations, .. } = *frontier;
        let mut queue = &mut frontier.queue[..];
        let (theirs, mut seen, mut last_found) = (REACHED << (3 - 3 * END), 0, 1);
        loop {
            levels += 1;
            let odd = (levels % 2) as u8 * ODD;
            let rays = std::mem::replace(&mut head, tail)..tail;
            for index in rays {
                let (start, axis) = (queue[index] as usize / 2, queue[index] as usize % 2);
                if bytes[start] & ACROSS << (3 * END + axis) != 0 {
                    continue;
                }
                if queue.len() < tail + longest_ray {
                    queue = with_room(&mut frontier.queue, tail + longest_ray);
                }
                let before = tail;
                // A branch on the axis is faster than a step that has to wait for the queue.
                seen |= match axis {
                    0 => cast::<END, ACROSS>(bytes, start, 1, odd, (queue, &mut tail), &mut stop),
                    _ => cast::<END, UPRIGHT>(
                        bytes,
                        start,
                        stride,
                        odd,
                        (queue, &mut tail),
                        &mut stop,
                    ),
                };
                let found = tail - before;
                if std::mem::replace(&mut last_found, found) != found {
                    operations += SURPRISE_OPERATIONS + axis * found * self.miss_operations;
                }
            }
            operations += LEVEL_OPERATIONS + NEW_CELL_OPERATIONS * (tail - head);
            if head > bytes.len() / CELLS_PER_OPERATION + KEPT_RAYS {
                queue.copy_within(head..tail, 0);
                (head, tail, frontier.has_dropped) = (0, tail - head, true);
            }
            if seen & theirs != 0 || head == tail || operations >= until {
                break;
            }
        }
        (frontier.head, frontier.tail, frontier.levels) = (head, tail, levels);
        (frontier.operations, self.last_end) = (operations, END);
        seen & theirs != 0
    }
}

fn with_room(queue: &mut Vec<u32>, length: usize) -> &mut [u32] {
    if queue.len() < length {
        queue.resize(length + KEPT_RAYS, 0);
    }
    queue
}

/// Marks the run through `start` as passed along `AXIS`, and queues a ray across it from each cell
/// that is new. Returns the marks that the run's cells had.
#[inline(always)]
fn cast<const END: usize, const AXIS: u8>(
    bytes: &mut [u8],
    start: usize,
    step: usize,
    odd: u8,
    (queue, tail): (&mut [u32], &mut usize),
    stop: &mut impl FnMut(usize),
) -> u8 {
    let (own, mut seen) = (AXIS << (3 * END), bytes[start]);
    bytes[start] |= own;
    for step in [step.wrapping_neg(), step] {
        let mut at = start.wrapping_add(step);
        while bytes[at] & own == 0 {
            let byte = bytes[at];
            seen |= byte;
            if byte & REACHED << (3 * END) == 0 {
                bytes[at] = byte | own | odd << (3 * END);
                queue[*tail] = 2 * at as u32 + u32::from(AXIS == ACROSS);
                *tail += 1;
            } else {
                bytes[at] = byte | own;
            }
            at = at.wrapping_add(step);
        }
        stop(at);
    }
    seen
}

impl Trail for Ray {
    fn levels(&self) -> [u32; 2] {
        self.frontiers.each_ref().map(|frontier| frontier.levels)
    }

    fn meeting(&self) -> Point {
        let theirs = REACHED << (3 - 3 * self.last_end);
        let Frontier { queue, head, tail, .. } = &self.frontiers[self.last_end];
        let mut passed = queue[*head..*tail].iter().map(|&ray| ray as usize / 2);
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
#[cfg(any(test, feature = "cli"))]
#[derive(Default)]
pub(crate) struct Reach(Ray);

#[cfg(any(test, feature = "cli"))]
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
        while !ray.frontiers[0].is_empty() {
            ray.advance::<0>(0, |cell| stops.push(cell));
            let blocked = stops.drain(..).filter(|&cell| {
                cell >= ray.cells.stride && ray.cells.bytes[cell] == Cells::BLOCKED
            });
            for Point { x, y } in blocked.map(|cell| ray.cells.point(cell)) {
                if (1..columns - 1).contains(&(x as usize)) && (1..rows - 1).contains(&(y as usize))
                {
                    visit(Position::new(x as u16, y as u16), ray.frontiers[0].levels);
                }
            }
        }
    }
}
