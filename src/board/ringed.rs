//! A board inside its ring, which is where the rules take effect.

use super::grid::Grid;
use super::pair::Position;
use super::path::Point;
use super::rules::Rules;

/// The cells that a path may use. Column 0 and row 0 are the ring's, as are the column and the
/// row after the last. The ring is free or blocked as the rules say, so a solver that reads its
/// cells from here follows them.
#[derive(Clone, Copy)]
pub(crate) struct Ringed<'a> {
    pub grid: Grid<'a>,
    pub rules: Rules,
}

impl Ringed<'_> {
    #[inline(always)]
    pub fn columns(self) -> usize {
        self.grid.width() + 2
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        self.grid.height() + 2
    }

    /// The blocked cells among the 64 of row `y` from column `64 * index`.
    /// Whatever lies beyond the ring is as the ring is, since a thicker ring changes no answer.
    #[inline(always)]
    pub fn blocked(self, y: usize, index: usize) -> u64 {
        let (width, stride) = (self.grid.width(), self.grid.width().div_ceil(64));
        let word = |index: usize| {
            let at = y.wrapping_sub(1).wrapping_mul(stride).wrapping_add(index);
            self.grid.words().get(at).copied().filter(|_| index < stride).unwrap_or(0)
        };
        // The ring moves every cell up by one bit, and the last of a word into the next.
        let pieces = word(index) << 1 | word(index.wrapping_sub(1)) >> 63;
        if !self.rules.inside {
            pieces
        } else if (1..=self.grid.height()).contains(&y) {
            pieces | !first_bits(width + 1, index) | u64::from(index == 0)
        } else {
            u64::MAX
        }
    }

    /// The complement of [`Self::blocked`], with nothing beyond the ring's last column.
    #[inline(always)]
    pub fn free(self, y: usize, index: usize) -> u64 {
        !self.blocked(y, index) & first_bits(self.columns(), index)
    }
}

/// Word `index` of a row whose first `count` bits are set.
#[inline(always)]
fn first_bits(count: usize, index: usize) -> u64 {
    u64::MAX.unbounded_shr((64 * (index + 1)).saturating_sub(count) as u32)
}

/// A ringed board at a byte a cell, inside a blocked fence, so that a step needs no bounds check.
#[derive(Default)]
pub(crate) struct Cells {
    /// Zero or [`Self::BLOCKED`]. One column of fence serves both sides.
    pub bytes: Vec<u8>,
    /// The step from a cell to the one below it.
    pub stride: usize,
}

impl Cells {
    pub const BLOCKED: u8 = u8::MAX;

    pub fn load(&mut self, board: Ringed) {
        self.stride = board.columns() + 1;
        self.bytes.clear();
        self.bytes.reserve_exact(self.stride * (board.rows() + 2) + 64);
        self.bytes.resize(self.stride, Self::BLOCKED);
        for y in 0..board.rows() {
            for index in 0..self.stride.div_ceil(64) {
                let eights = (!board.free(y, index)).to_le_bytes().map(unpack);
                self.bytes.extend_from_slice(eights.as_flattened());
            }
            self.bytes.truncate((y + 2) * self.stride);
        }
        self.bytes.resize(self.bytes.len() + self.stride, Self::BLOCKED);
    }

    #[inline(always)]
    pub fn index(&self, Position { x, y }: Position) -> usize {
        (usize::from(y) + 1) * self.stride + usize::from(x)
    }

    /// The inverse of [`Self::index`], for any cell inside the fence.
    #[inline(always)]
    pub fn point(&self, index: usize) -> Point {
        Point::new(index as u32 % self.stride as u32, index as u32 / self.stride as u32 - 1)
    }

    /// The rows of the ringed board, without the fence.
    #[cfg(feature = "cli")]
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let inside = &self.bytes[self.stride..self.bytes.len() - self.stride];
        inside.chunks(self.stride).map(|row| &row[..row.len() - 1])
    }
}

/// Eight bytes of all ones or all zeros, from eight bits.
#[inline(always)]
fn unpack(bits: u8) -> [u8; 8] {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // The product copies the bits into every byte, and the mask leaves each byte its own bit.
    let own_bits = (u64::from(bits) * ONES) & u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    // Adding 127 carries into a byte's top bit unless it is zero. That bit is then spread out.
    (((own_bits + 0x7f * ONES) >> 7 & ONES) * u64::from(Cells::BLOCKED)).to_le_bytes()
}
