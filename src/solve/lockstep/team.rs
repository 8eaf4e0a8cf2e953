//! The search itself, on sixteen boards of one height.

use super::{MAX_SIDE, TEAM};
use crate::board::Pair;
use crate::simd::{Lanes, Simd, Vector};

pub(super) const IMPOSSIBLE: u16 = u16::MAX;

/// The rows of sixteen ringed boards. What a board does not cover is left free, since a
/// thicker ring changes no answer.
#[derive(Default)]
pub(super) struct Team {
    rows: [Row; MAX_SIDE + 2],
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

impl Team {
    /// The segments of each search, or [`IMPOSSIBLE`].
    #[inline(always)]
    pub fn meet<S: Simd>(&mut self, simd: S, pieces: &[S::Vector], pairs: &[Pair; TEAM]) -> Lanes {
        let (none, rows) = (simd.splat(0), &mut self.rows[..pieces.len() + 2]);
        let [from, to] = ends(simd, pairs);
        let mut searching = start(simd, rows, pieces, [from, to]).equals(none);
        // A comparison that holds is all ones, which is minus one. Ends that have met
        // are two segments apart, or one if they share a line, or none if they share both.
        let shared_lines = from.column.equals(to.column).wrapping_add(from.y.equals(to.y));
        let mut segments = simd.splat(2).wrapping_add(shared_lines.without(searching));
        let (mut stuck, mut end) = (none, 0);
        while !searching.is_zero() {
            let (gained, shared) = grow(simd, rows, end);
            segments = segments.wrapping_sub(searching);
            stuck = stuck | (searching & gained.equals(none));
            searching = (searching & shared.equals(none)).without(stuck);
            end ^= 1;
        }
        (segments | stuck).lanes()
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
fn ends<S: Simd>(simd: S, pairs: &[Pair; TEAM]) -> [End<S::Vector>; 2] {
    let mut numbers = [Lanes::ZERO; 4];
    for (lane, Pair { from, to }) in pairs.iter().enumerate() {
        for (numbers, number) in numbers.iter_mut().zip([from.x, from.y, to.x, to.y]) {
            numbers.0[lane] = number;
        }
    }
    let [from_x, from_y, to_x, to_y] = &numbers;
    [
        End { column: simd.load(from_x).single_bit(), y: simd.load(from_y) },
        End { column: simd.load(to_x).single_bit(), y: simd.load(to_y) },
    ]
}

/// Lays out the rows, and takes both ends one segment, which needs a fill of only their own
/// rows. Returns the OR of the cells that they share. Both count as free, so that neighbours do share some.
#[inline(always)]
fn start<S: Simd>(
    simd: S,
    rows: &mut [Row],
    pieces: &[S::Vector],
    ends: [End<S::Vector>; 2],
) -> S::Vector {
    let [top, board @ .., bottom] = rows else { unreachable!("there is a ring") };
    let (none, one) = (simd.splat(0), simd.splat(1));
    let (mut y, mut rays, mut own_rows) = (none, [none; 2], [none; 2]);
    for (row, &pieces) in board.iter_mut().zip(pieces) {
        y = y.wrapping_add(one);
        let is_here = [y.equals(ends[0].y), y.equals(ends[1].y)];
        let cells = [ends[0].column & is_here[0], ends[1].column & is_here[1]];
        let free = (pieces.shift_left::<1>() ^ simd.splat(u16::MAX)) | cells[0] | cells[1];
        row.free = stretches(free);
        for end in 0..2 {
            own_rows[end] = own_rows[end] | (free & is_here[end]);
            rays[end] = (rays[end] & free) | cells[end];
            row.reached[end] = rays[end].lanes();
        }
    }
    bottom.reached = [rays[0].lanes(), rays[1].lanes()];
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
    top.reached = [rays[0].lanes(), rays[1].lanes()];
    shared
}

/// The cells that are the leftmost of 1, 2, 4 and 8 free ones.
#[inline(always)]
fn stretches(free: impl Vector) -> [Lanes; 4] {
    let two = free & free.shift_right::<1>();
    let four = two & two.shift_right::<2>();
    [free.lanes(), two.lanes(), four.lanes(), (four & four.shift_right::<4>()).lanes()]
}

/// Takes `end` one segment further. Returns, as ORs of all rows, the cells that it has gained
/// and those that it now shares with the other end.
#[inline(always)]
fn grow<S: Simd>(simd: S, rows: &mut [Row], end: usize) -> (S::Vector, S::Vector) {
    let [top, board @ .., bottom] = rows else { unreachable!("there is a ring") };
    let (end, other) = (end % 2, 1 - end % 2);
    let (mut gained, mut shared) = (simd.splat(0), simd.splat(0));
    let mut reach = |row: &mut Row, cells: S::Vector| {
        gained = gained | (cells ^ simd.load(&row.reached[end]));
        shared = shared | (cells & simd.load(&row.reached[other]));
        row.reached[end] = cells.lanes();
    };
    let along_ring = |seeds: S::Vector| seeds.equals(simd.splat(0)) ^ simd.splat(u16::MAX);

    let mut rays = simd.load(&top.reached[end]);
    for row in &mut *board {
        rays = (rays & simd.load(&row.free[0])) | simd.load(&row.reached[end]);
        row.from_above = rays.lanes();
    }
    let seeds = simd.load(&bottom.reached[end]);
    reach(bottom, rays | along_ring(seeds));
    rays = seeds;
    for row in board.iter_mut().rev() {
        rays = (rays & simd.load(&row.free[0])) | simd.load(&row.from_above);
        reach(row, rays | fill_row(simd, &row.free, simd.load(&row.reached[end])));
    }
    reach(top, rays | along_ring(simd.load(&top.reached[end])));
    (gained, shared)
}

/// Extends `seeds` to the whole of each free run that holds one.
#[inline(always)]
fn fill_row<S: Simd>(simd: S, [one, two, four, eight]: &[Lanes; 4], seeds: S::Vector) -> S::Vector {
    // Rightwards, a carry runs from each seed to the next piece. Leftwards, the reach doubles.
    let rightwards = simd.load(one).without(simd.load(one).wrapping_add(seeds));
    let lit = seeds | (seeds.shift_right::<1>() & simd.load(one));
    let lit = lit | (lit.shift_right::<2>() & simd.load(two));
    let lit = lit | (lit.shift_right::<4>() & simd.load(four));
    (rightwards | lit) | (lit.shift_right::<8>() & simd.load(eight))
}
