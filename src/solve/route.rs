//! An optimal path itself, where the kernels give only its length.
//!
//! A two-ended breadth-first search over runs, marked in place at one byte a
//! cell. Crossing runs differ by at most one level, so the level modulo three
//! is enough to walk back by. Costs O(cells) per pair at worst, at any size.

use crate::board::{Grid, Pair, Path, Point, Position};

/// A cell's byte holds these flags, or else a [`Mark`] for each of its two runs.
const PIECE: u8 = 0x80;
const OUTSIDE: u8 = 0x40;
const BLOCKED: u8 = PIECE | OUTSIDE;

/// Three bits: the end that reached a run, and its level modulo three from 1. Zero if unreached.
type Mark = u8;

#[derive(Clone, Copy, PartialEq)]
enum End {
    From = 0,
    To = 1,
}

impl End {
    fn mark(self, level: u32) -> Mark {
        (self as u8) << 2 | (level % 3 + 1) as u8
    }

    fn owns(self, mark: Mark) -> bool {
        mark.wrapping_sub((self as u8) << 2 | 1) < 3
    }
}

/// A run, named by any one of its cells.
#[derive(Clone, Copy)]
struct Run {
    cell: u32,
    vertical: bool,
}

impl Run {
    fn crossing_at(self, cell: usize) -> Self {
        Self { cell: cell as u32, vertical: !self.vertical }
    }

    /// Where its mark lies in a cell's byte.
    fn shift(self) -> u8 {
        3 * u8::from(self.vertical)
    }
}

/// The search from one end.
#[derive(Default)]
struct Wave {
    /// Runs up to this many segments away are marked.
    level: u32,
    /// The runs one segment further, some more than once.
    next: Vec<Run>,
}

/// Finds paths on one board at a time, and keeps its buffers.
#[derive(Default)]
pub(crate) struct Router {
    /// The board and its ring, fenced by `OUTSIDE`. One fence column serves both sides.
    cells: Vec<u8>,
    stride: usize,
    /// The first and last cell that may hold marks.
    marked: (usize, usize),
    waves: [Wave; 2],
    spare: Vec<Run>,
}

impl Router {
    /// Makes `grid` the board of the calls that follow.
    pub fn load(&mut self, grid: Grid) {
        self.stride = grid.width() + 3;
        self.cells.clear();
        self.cells.resize(self.stride * (grid.height() + 4), OUTSIDE);
        for row in self.cells.chunks_exact_mut(self.stride).skip(1).take(grid.height() + 2) {
            row[1..].fill(0);
        }
        for piece in grid.pieces() {
            let cell = self.cell(piece);
            self.cells[cell] = PIECE;
        }
    }

    /// A path with the fewest segments, unless the pair is impossible. Both ends must be on the board.
    pub fn path(&mut self, Pair { from, to }: Pair) -> Option<Path> {
        if from == to {
            return Some(Path::new(vec![from.into()]));
        }
        let ends = [self.cell(from), self.cell(to)];
        if (from.x == to.x || from.y == to.y) && self.is_clear(ends, from.x == to.x) {
            return Some(Path::new(vec![from.into(), to.into()]));
        }
        let were = ends.map(|cell| std::mem::replace(&mut self.cells[cell], PIECE));
        self.start(End::From, ends[0]);
        self.start(End::To, ends[1]);
        let path = self.meet().map(|(end, run)| {
            let crossing = run.crossing_at(run.cell as usize);
            let (first, second) = if end == End::From { (run, crossing) } else { (crossing, run) };
            let mut points = Vec::new();
            self.walk_back(End::From, first, &mut points);
            points.push(from.into());
            points.reverse();
            points.push(self.point(run.cell as usize));
            self.walk_back(End::To, second, &mut points);
            points.push(to.into());
            Path::new(points)
        });
        self.unmark();
        (self.cells[ends[0]], self.cells[ends[1]]) = were.into();
        path
    }

    /// Calls `visit` with each piece that the piece `from` can be joined to, and the
    /// segments that it takes. A piece may come again, with as many segments or more.
    pub fn reach(&mut self, from: Position, mut visit: impl FnMut(Position, u32)) {
        let (origin, stride) = (self.cell(from), self.stride);
        let mut touch = |cell: usize, flags: u8, segments| {
            if flags == PIECE && cell != origin {
                visit(
                    Position::new((cell % stride - 1) as u16, (cell / stride - 1) as u16),
                    segments,
                );
            }
        };
        for cell in [origin - 1, origin + 1, origin - stride, origin + stride] {
            touch(cell, self.cells[cell], 1);
        }
        self.start(End::From, origin);
        while !self.waves[0].next.is_empty() {
            self.advance(End::From, &mut touch);
        }
        self.unmark();
    }

    fn is_clear(&self, [a, b]: [usize; 2], vertical: bool) -> bool {
        let step = self.step(vertical);
        (a.min(b) + step..a.max(b)).step_by(step).all(|cell| self.cells[cell] == 0)
    }

    fn start(&mut self, end: End, piece: usize) {
        let wave = &mut self.waves[end as usize];
        wave.level = 0;
        wave.next.clear();
        for (vertical, step) in [(false, 1), (true, self.stride)] {
            let ports =
                [piece - step, piece + step].into_iter().filter(|&cell| self.cells[cell] == 0);
            wave.next.extend(ports.map(|cell| Run { cell: cell as u32, vertical }));
        }
        if end == End::From {
            self.marked = (piece, piece);
        }
    }

    /// Grows the smaller wave until it crosses the other: that wave, and its run at the crossing.
    fn meet(&mut self) -> Option<(End, Run)> {
        loop {
            // Each wave marks its ports before either goes further.
            let [from, to] = self.waves.each_ref().map(|wave| (wave.level > 0, wave.next.len()));
            let (end, (_, waiting)) = if from <= to { (End::From, from) } else { (End::To, to) };
            if waiting == 0 {
                return None;
            }
            if let Some(run) = self.advance(end, &mut |_, _, _| {}) {
                return Some((end, run));
            }
        }
    }

    /// Marks one more level, unless it crosses the other wave first.
    /// `touch` gets the cell that stops each end of a run, its flags and the level.
    fn advance(&mut self, end: End, touch: &mut impl FnMut(usize, u8, u32)) -> Option<Run> {
        let Self { cells, stride, marked, waves, spare } = self;
        let Wave { level, next } = &mut waves[end as usize];
        *level += 1;
        std::mem::swap(next, spare);
        next.clear();
        for &run in &*spare {
            let mut cell = run.cell as usize;
            if cells[cell] >> run.shift() & 7 != 0 {
                continue;
            }
            let step = if run.vertical { *stride } else { 1 };
            while cells[cell - step] & BLOCKED == 0 {
                cell -= step;
            }
            touch(cell - step, cells[cell - step], *level);
            marked.0 = marked.0.min(cell);
            let (mark, mut met) = (end.mark(*level) << run.shift(), None);
            while cells[cell] & BLOCKED == 0 {
                let crossing = run.crossing_at(cell);
                match cells[cell] >> crossing.shift() & 7 {
                    0 => next.push(crossing),
                    other if !end.owns(other) => met = Some(Run { cell: cell as u32, ..run }),
                    _ => {}
                }
                cells[cell] |= mark;
                cell += step;
            }
            touch(cell, cells[cell], *level);
            marked.1 = marked.1.max(cell);
            if met.is_some() {
                return met;
            }
        }
        None
    }

    /// Appends the corners on the way back to `end` from `run`, which is on its wave's last level.
    fn walk_back(&self, end: End, mut run: Run, points: &mut Vec<Point>) {
        for level in (1..self.waves[end as usize].level).rev() {
            let step = self.step(run.vertical) as isize;
            let along = |step: isize| {
                let cells = (1..).map(move |count| (run.cell as isize + count * step) as usize);
                cells.take_while(|&cell| self.cells[cell] & BLOCKED == 0)
            };
            run = along(step)
                .chain(along(-step))
                .map(|cell| run.crossing_at(cell))
                .find(|run| self.cells[run.cell as usize] >> run.shift() & 7 == end.mark(level))
                .expect("a run is reached from one on the level before");
            points.push(self.point(run.cell as usize));
        }
    }

    fn unmark(&mut self) {
        self.cells[self.marked.0..=self.marked.1].iter_mut().for_each(|cell| *cell &= BLOCKED);
    }

    fn step(&self, vertical: bool) -> usize {
        if vertical { self.stride } else { 1 }
    }

    fn cell(&self, Position { x, y }: Position) -> usize {
        (usize::from(y) + 1) * self.stride + usize::from(x) + 1
    }

    fn point(&self, cell: usize) -> Point {
        Point::new((cell % self.stride - 1) as u32, (cell / self.stride - 1) as u32)
    }
}
