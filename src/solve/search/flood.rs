//! Straight flood fills on a square of 16×16 bits, where a lane is a row and bit 0 is leftmost.
//!
//! Each fill doubles its reach four times (Kogge–Stone), so a long run costs no more than a short one.

use crate::simd::{Lanes, Simd, Vector};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Right,
    Left,
    Down,
    Up,
}

/// Per doubling, the cells that cannot be entered from that far back.
pub(super) type Barriers<V> = [V; 4];

impl Heading {
    #[inline(always)]
    pub fn barriers<V: Vector>(self, blocked: V) -> Barriers<V> {
        let two = blocked | self.leap(blocked, 0);
        let four = two | self.leap(two, 1);
        [blocked, two, four, four | self.leap(four, 2)]
    }

    #[inline(always)]
    pub fn stored_barriers<V: Vector>(self, blocked: V) -> Barriers<Lanes> {
        let [a, b, c, d] = self.barriers(blocked);
        [a.lanes(), b.lanes(), c.lanes(), d.lanes()]
    }

    /// `seeds`, and every cell that a ray from one of them passes. A seed may itself be blocked.
    #[inline(always)]
    pub fn fill<V: Vector>(self, seeds: V, barriers: &Barriers<V>) -> V {
        if self == Self::Right {
            // Subtracting a seed borrows from the next blocked cell on its right, and so sets
            // every bit from the seed up to that cell. With bit 0 leftmost:
            //
            //     blocked     0 0 0 0 1 0 0 1
            //     seeds       0 1 0 0 0 0 0 0
            //     difference  0 1 1 1 0 0 0 1
            //
            // The blocked cells that lent nothing are then taken out again. A second seed in
            // one run clears its own bit, which the OR puts back.
            let blocked = barriers[0].without(seeds);
            return blocked.wrapping_sub(seeds).without(blocked) | seeds;
        }
        // Each line doubles the reach: the cells so far leap as far again, except onto a cell
        // that has a blocked one within that distance behind it.
        let lit = seeds | self.leap(seeds, 0).without(barriers[0]);
        let lit = lit | self.leap(lit, 1).without(barriers[1]);
        let lit = lit | self.leap(lit, 2).without(barriers[2]);
        lit | self.leap(lit, 3).without(barriers[3])
    }

    /// Moves every cell on by one.
    #[inline(always)]
    pub fn step<V: Vector>(self, cells: V) -> V {
        match self {
            Self::Right => cells.shift_left::<1>(),
            Self::Left => cells.shift_right::<1>(),
            Self::Down => cells.to_next_lane(),
            Self::Up => cells.to_previous_lane(),
        }
    }

    /// Moves cells on by 1, 2, 4 or 8. Crossing between a vector's halves is slow, so
    /// vertical leaps stay within them, and only the last one crosses.
    #[inline(always)]
    fn leap<V: Vector>(self, cells: V, doubling: u8) -> V {
        match (self, doubling) {
            (Self::Right, 0) => cells.shift_left::<1>(),
            (Self::Right, 1) => cells.shift_left::<2>(),
            (Self::Right, 2) => cells.shift_left::<4>(),
            (Self::Right, _) => cells.shift_left::<8>(),
            (Self::Left, 0) => cells.shift_right::<1>(),
            (Self::Left, 1) => cells.shift_right::<2>(),
            (Self::Left, 2) => cells.shift_right::<4>(),
            (Self::Left, _) => cells.shift_right::<8>(),
            (Self::Down, 0) => cells.forward_in_halves::<2>(),
            (Self::Down, 1) => cells.forward_in_halves::<4>(),
            (Self::Down, 2) => cells.forward_in_halves::<8>(),
            (Self::Down, _) => cells.spread_into_second_half(),
            (Self::Up, 0) => cells.back_in_halves::<2>(),
            (Self::Up, 1) => cells.back_in_halves::<4>(),
            (Self::Up, 2) => cells.back_in_halves::<8>(),
            (Self::Up, _) => cells.spread_into_first_half(),
        }
    }
}

/// The square that holds only the cell in column `x` and row `y`, both from 0.
#[inline(always)]
pub(super) fn single_cell<S: Simd>(simd: S, x: usize, y: usize) -> S::Vector {
    /// Per index, a whole column and a whole row.
    static LINES: [(Lanes, Lanes); 16] = {
        let mut lines = [(Lanes::ZERO, Lanes::ZERO); 16];
        let mut index = 0;
        while index < 16 {
            lines[index].0 = Lanes([1 << index; 16]);
            lines[index].1.0[index] = u16::MAX;
            index += 1;
        }
        lines
    };
    simd.load(&LINES[x % 16].0) & simd.load(&LINES[y % 16].1)
}

/// The first cell of a square that is not empty, row by row, as its column and row.
pub(super) fn first_cell(square: Lanes) -> Option<(usize, usize)> {
    let row = square.0.iter().position(|&cells| cells != 0)?;
    Some((square.0[row].trailing_zeros() as usize, row))
}

/// The square of 16 `rows` of 64 columns that starts at column `16 * quarter`.
#[inline(always)]
pub(super) fn sixteen_columns<S: Simd>(simd: S, rows: &[u64; 16], quarter: usize) -> S::Vector {
    let mut columns = *rows;
    for row in &mut columns {
        *row = *row >> (16 * quarter) & 0xffff;
    }
    simd.narrow(&columns)
}
