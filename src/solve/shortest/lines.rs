//! A board as rows of bits and as columns of bits, so that a scan in any heading takes 64 cells a step.

use crate::board::{Point, Position, Ringed};
use crate::solve::transpose::transpose;

/// The way in which a segment goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Heading {
    /// 0 along a row, and 1 along a column.
    pub axis: usize,
    /// 1 to the right or down, and -1 to the left or up.
    pub sign: i32,
}

/// A cell as a segment along some axis sees it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    /// The row or column that the segment lies on.
    pub line: i32,
    /// The place along that line.
    pub along: i32,
}

impl Place {
    pub fn of(Point { x, y }: Point, axis: usize) -> Self {
        let on_row = Self { line: y as i32, along: x as i32 };
        if axis == 0 { on_row } else { on_row.turned() }
    }

    #[inline(always)]
    pub fn point(self, axis: usize) -> Point {
        let Self { line, along } = if axis == 0 { self } else { self.turned() };
        Point::new(along as u32, line as u32)
    }

    /// The same cell, as a segment along the other axis sees it.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self { line: self.along, along: self.line }
    }
}

/// The free cells of a ringed board.
#[derive(Default)]
pub(super) struct Lines {
    /// Per axis, the words of each line. A word with no free cell stands before every line and
    /// after the last, so that each scan ends.
    free: [Vec<u64>; 2],
    /// Per axis, the words from one line to the next.
    strides: [usize; 2],
}

impl Lines {
    pub fn load(&mut self, board: Ringed) {
        let row_words = board.columns().div_ceil(64);
        let column_words = board.rows().div_ceil(64);
        self.strides = [row_words + 1, column_words + 1];
        for (axis, count) in [board.rows(), board.columns()].into_iter().enumerate() {
            self.free[axis].clear();
            self.free[axis].resize(count * self.strides[axis] + 1, 0);
        }
        for down in 0..column_words {
            for across in 0..row_words {
                let mut square = [0; 64];
                for (y, word) in (64 * down..board.rows()).zip(&mut square) {
                    *word = board.free(y, across);
                    self.free[0][y * self.strides[0] + 1 + across] = *word;
                }
                transpose(&mut square);
                for (x, word) in (64 * across..board.columns()).zip(square) {
                    self.free[1][x * self.strides[1] + 1 + down] = word;
                }
            }
        }
    }

    pub fn set_piece(&mut self, position: Position, is_piece: bool) {
        for axis in 0..2 {
            let Place { line, along } = Place::of(position.into(), axis);
            let index = self.word_index(axis, line, along >> 6);
            let word = &mut self.free[axis][index];
            let bit = 1 << (along & 63);
            *word = if is_piece { *word & !bit } else { *word | bit };
        }
    }

    #[inline(always)]
    pub fn is_free(&self, axis: usize, Place { line, along }: Place) -> bool {
        let index = self.word_index(axis, line, along >> 6);
        self.free[axis][index] >> (along & 63) & 1 == 1
    }

    /// The first place, from `start` on, at which the line of `start` or the line `beside` is blocked.
    #[inline(always)]
    pub fn first_blocked(&self, heading: Heading, start: Place, beside: i32) -> i32 {
        let Heading { axis, sign } = heading;
        let blocked_in = |word: i32| {
            let free = |line| self.free[axis][self.word_index(axis, line, word)];
            !(free(start.line) & free(beside))
        };
        let mut word = start.along >> 6;
        let bit = start.along & 63;
        let ahead = if sign > 0 { u64::MAX << bit } else { u64::MAX >> (63 - bit) };
        let mut blocked = blocked_in(word) & ahead;
        while blocked == 0 {
            word += sign;
            blocked = blocked_in(word);
        }
        let bit = if sign > 0 { blocked.trailing_zeros() } else { blocked.ilog2() };
        64 * word + bit as i32
    }

    /// Word -1 is the one that stands before the line.
    #[inline(always)]
    fn word_index(&self, axis: usize, line: i32, word: i32) -> usize {
        line as usize * self.strides[axis] + (word + 1) as usize
    }
}
