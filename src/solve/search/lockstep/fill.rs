//! The search itself, on sixteen boards of one height.

use crate::board::{Pair, Point};
use crate::simd::{Lanes, Simd, Vector};
use crate::solve::search::flood::sixteen_columns;
use crate::solve::search::trail::Trail;

pub(super) const MAX_SIDE: usize = 14;
/// The searches that advance together.
pub(in crate::solve) const LANES: usize = 16;
pub(super) const IMPOSSIBLE: u16 = u16::MAX;

/// The rows of sixteen ringed boards. What a board does not cover is as its ring is.
#[derive(Default)]
pub(super) struct Fills {
    rows: [Row; MAX_SIDE + 2],
    /// Per row and end, for a trail.
    kept: [[Kept; 2]; MAX_SIDE + 2],
    row_count: usize,
    /// The rows that have been filled, over all calls, as a measure of the work.
    pub rows_filled: usize,
}

/// What an end had reached when its own search ended. The fill goes on for the other lanes' sake.
#[derive(Clone, Copy, Default)]
struct Kept {
    reached: Lanes,
    at_odd_levels: Lanes,
}

/// Bit 0 is the ring's left column.
#[derive(Default)]
struct Row {
    /// Its [`stretches`].
    free: [Lanes; 4],
    /// Per end, the cells that it has reached.
    reached: [Lanes; 2],
    /// What downward rays reach in the level under way.
    from_above: Lanes,
}

impl Fills {
    /// The segments of each search, or [`IMPOSSIBLE`]. `ring` is all ones if the ring is free, and
    /// else zero. With `is_traced`, each search leaves a [trail](Self::trail).
    #[inline(always)]
    pub fn meet<S: Simd>(
        &mut self,
        simd: S,
        pieces: &[S::Vector],
        ring: S::Vector,
        pairs: &[Pair; LANES],
        is_traced: bool,
    ) -> Lanes {
        self.row_count = pieces.len() + 2;
        let (none, rows) = (simd.splat(0), &mut self.rows[..self.row_count]);
        let [from, to] = ends(simd, pairs);
        let mut searching = start(simd, rows, pieces, ring, [from, to]).equals(none);
        if is_traced {
            for (kept, row) in self.kept.iter_mut().zip(&*rows) {
                *kept = row.reached.map(|reached| Kept { reached, at_odd_levels: reached });
            }
        }
        // A comparison that holds is all ones, which is minus one. Ends that have met
        // are two segments apart, or one if they share a line, or none if they share both.
        let shared_lines = from.column.equals(to.column).wrapping_add(from.y.equals(to.y));
        let mut segments = simd.splat(2).wrapping_add(shared_lines.without(searching));
        let (mut stuck, mut levels) = (none, 2);
        while !searching.is_zero() {
            let Growth { gained, shared } = grow(simd, rows, ring, levels % 2);
            if is_traced {
                let parity = simd.splat(if levels / 2 % 2 == 0 { u16::MAX } else { 0 });
                for (kept, row) in self.kept.iter_mut().zip(&*rows) {
                    let Kept { reached, at_odd_levels } = &mut kept[levels % 2];
                    let new =
                        simd.load(&row.reached[levels % 2]).without(simd.load(reached)) & searching;
                    *reached = (simd.load(reached) | new).lanes();
                    *at_odd_levels = (simd.load(at_odd_levels) | (new & parity)).lanes();
                }
            }
            segments = segments.wrapping_sub(searching);
            stuck = stuck | (searching & gained.equals(none));
            searching = (searching & shared.equals(none)).without(stuck);
            levels += 1;
        }
        self.rows_filled += levels * rows.len();
        (segments | stuck).lanes()
    }

    /// That of the search in `lane`, which found a path of so many segments.
    #[inline(always)]
    pub fn trail(&self, lane: usize, segments: u32) -> impl Trail {
        LaneTrail { kept: &self.kept[..self.row_count], lane: lane % LANES, segments }
    }
}

struct LaneTrail<'a> {
    kept: &'a [[Kept; 2]],
    lane: usize,
    segments: u32,
}

impl Trail for LaneTrail<'_> {
    #[inline(always)]
    fn levels(&self) -> [u32; 2] {
        [self.segments.div_ceil(2), self.segments / 2]
    }

    #[inline(always)]
    fn meeting(&self) -> Point {
        // Each row's first shared cell as one number, of which the least is taken without a branch.
        let in_rows = self.kept.iter().zip(0..).map(|([from, to], y)| {
            let shared = from.reached.0[self.lane] & to.reached.0[self.lane];
            u32::from(shared == 0) << 16 | y << 8 | shared.trailing_zeros()
        });
        let first = in_rows.min().expect("there is a ring");
        Point::new(first & 0xff, first >> 8)
    }

    #[inline(always)]
    fn is_odd(&self, end: usize, Point { x, y }: Point) -> Option<bool> {
        let Kept { reached, at_odd_levels } = &self.kept.get(y as usize)?[end];
        // Columns -1 and 16 shift every bit out.
        let holds = |cells: &Lanes| u32::from(cells.0[self.lane]) >> (x % 32) & 1 == 1;
        holds(reached).then_some(holds(at_odd_levels))
    }
}

/// One end of each search.
#[derive(Clone, Copy)]
struct End<V> {
    /// As a bit of a row.
    column: V,
    y: V,
}

#[inline(always)]
fn ends<S: Simd>(simd: S, pairs: &[Pair; LANES]) -> [End<S::Vector>; 2] {
    // Each pair is a word, whose quarters are its four numbers.
    let mut words = [0; LANES];
    for (word, Pair { from, to }) in words.iter_mut().zip(pairs) {
        let [a, b, c, d] = [from.x, from.y, to.x, to.y].map(u64::from);
        *word = a | b << 16 | c << 32 | d << 48;
    }
    let from_x = sixteen_columns(simd, &words, 0);
    let to_x = sixteen_columns(simd, &words, 2);
    [
        End { column: from_x.single_bit(), y: sixteen_columns(simd, &words, 1) },
        End { column: to_x.single_bit(), y: sixteen_columns(simd, &words, 3) },
    ]
}

/// Lays out the rows, and takes both ends one segment, which needs a fill of only their own
/// rows. Returns the OR of the cells that they share. Both count as free, so that neighbours do share some.
#[inline(always)]
fn start<S: Simd>(
    simd: S,
    rows: &mut [Row],
    pieces: &[S::Vector],
    ring: S::Vector,
    ends: [End<S::Vector>; 2],
) -> S::Vector {
    let [top, board @ .., bottom] = rows else { unreachable!("there is a ring") };
    let (none, one) = (simd.splat(0), simd.splat(1));
    // All but the ring's left column, unless that is free too.
    let passable = simd.splat(!1) | ring;
    let (mut y, mut rays, mut own_rows) = (none, [none; 2], [none; 2]);
    for (row, &pieces) in board.iter_mut().zip(pieces) {
        y = y.wrapping_add(one);
        let is_here = [y.equals(ends[0].y), y.equals(ends[1].y)];
        let cells = [ends[0].column & is_here[0], ends[1].column & is_here[1]];
        let free = passable.without(pieces.shift_left::<1>()) | cells[0] | cells[1];
        row.free = stretches(free);
        for end in 0..2 {
            own_rows[end] = own_rows[end] | (free & is_here[end]);
            rays[end] = (rays[end] & free) | cells[end];
            row.reached[end] = rays[end].lanes();
        }
    }
    bottom.reached = [(rays[0] & ring).lanes(), (rays[1] & ring).lanes()];
    for end in 0..2 {
        own_rows[end] = fill_row(simd, &stretches(own_rows[end]), ends[end].column);
    }
    let mut shared = none;
    for row in board.iter_mut().rev() {
        for end in 0..2 {
            rays[end] = (rays[end] & simd.load(&row.free[0])) | simd.load(&row.reached[end]);
            row.reached[end] = (rays[end] | (own_rows[end] & y.equals(ends[end].y))).lanes();
        }
        shared = shared | (simd.load(&row.reached[0]) & simd.load(&row.reached[1]));
        y = y.wrapping_sub(one);
    }
    top.reached = [(rays[0] & ring).lanes(), (rays[1] & ring).lanes()];
    shared
}

/// The cells that are the leftmost of 1, 2, 4 and 8 free ones.
#[inline(always)]
fn stretches(free: impl Vector) -> [Lanes; 4] {
    let two = free & free.shift_right::<1>();
    let four = two & two.shift_right::<2>();
    [free.lanes(), two.lanes(), four.lanes(), (four & four.shift_right::<4>()).lanes()]
}

/// What one level has found, as ORs of all rows.
struct Growth<V> {
    /// The cells that the end has gained.
    gained: V,
    /// The cells that it now shares with the other end.
    shared: V,
}

impl<V: Vector> Growth<V> {
    /// Records that `end` has now reached these `cells` of `row`.
    #[inline(always)]
    fn reach(&mut self, simd: impl Simd<Vector = V>, row: &mut Row, end: usize, cells: V) {
        self.gained = self.gained | (cells ^ simd.load(&row.reached[end]));
        self.shared = self.shared | (cells & simd.load(&row.reached[1 - end]));
        row.reached[end] = cells.lanes();
    }
}

/// Takes `end` one segment further.
#[inline(always)]
fn grow<S: Simd>(simd: S, rows: &mut [Row], ring: S::Vector, end: usize) -> Growth<S::Vector> {
    let [top, board @ .., bottom] = rows else { unreachable!("there is a ring") };
    let end = end % 2;
    let mut growth = Growth { gained: simd.splat(0), shared: simd.splat(0) };

    let mut rays = simd.load(&top.reached[end]);
    for row in &mut *board {
        rays = (rays & simd.load(&row.free[0])) | simd.load(&row.reached[end]);
        row.from_above = rays.lanes();
    }
    let seeds = simd.load(&bottom.reached[end]);
    growth.reach(simd, bottom, end, (rays & ring) | fill_ring_row(simd, seeds));
    rays = seeds;
    for row in board.iter_mut().rev() {
        rays = (rays & simd.load(&row.free[0])) | simd.load(&row.from_above);
        let across = fill_row(simd, &row.free, simd.load(&row.reached[end]));
        growth.reach(simd, row, end, rays | across);
    }
    let seeds = simd.load(&top.reached[end]);
    growth.reach(simd, top, end, (rays & ring) | fill_ring_row(simd, seeds));
    growth
}

/// A row of the ring has no pieces, so any seed lights all of it.
#[inline(always)]
fn fill_ring_row<S: Simd>(simd: S, seeds: S::Vector) -> S::Vector {
    seeds.equals(simd.splat(0)) ^ simd.splat(u16::MAX)
}

/// Extends `seeds` to the whole of each free run that holds one.
#[inline(always)]
fn fill_row<S: Simd>(simd: S, [one, two, four, eight]: &[Lanes; 4], seeds: S::Vector) -> S::Vector {
    // Rightwards, adding a seed to its run of ones carries to the run's end, and clears the bits
    // on the way. So the free cells that the sum lacks are the ones passed. With bit 0 leftmost:
    //
    //     free   1 1 1 1 0 1 1 0
    //     seeds  0 1 0 0 0 0 0 0
    //     sum    1 0 0 0 1 1 1 0
    let rightwards = simd.load(one).without(simd.load(one).wrapping_add(seeds));
    // Leftwards there is no carry, so the reach doubles: a leap of n cells lands only where n are free.
    let lit = seeds | (seeds.shift_right::<1>() & simd.load(one));
    let lit = lit | (lit.shift_right::<2>() & simd.load(two));
    let lit = lit | (lit.shift_right::<4>() & simd.load(four));
    (rightwards | lit) | (lit.shift_right::<8>() & simd.load(eight))
}
