//! The memoised recurrence over (cell, heading).
//!
//! ```text
//! rest(cell, heading) = 1                                    if the next cell is the target
//!                     = min of rest(next, h) + [h ≠ heading] if the next cell is free
//! ```
//!
//! The board has cycles, so a value memoised during a recursion may rest on one that is still
//! open, and be too high. Here nothing recurses: when an entry falls, the entries that depend
//! on it are put on a worklist, lowest first. Costs O(cells) per pair and wins nowhere.

use std::collections::VecDeque;

use super::Kernel;
use super::search::{Budget, Search};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::InstructionSet;

const UNKNOWN: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Memo {
    /// The ringed board inside a blocked border.
    is_free: Vec<bool>,
    stride: usize,
    rest: Vec<[u32; 4]>,
    /// Cells and headings whose entries have fallen.
    fallen: VecDeque<(u32, u8)>,
}

impl Search for Memo {
    fn kernel(&self) -> Kernel {
        Kernel::Memo
    }

    fn load(&mut self, _: InstructionSet, grid: Grid) {
        self.stride = grid.width() + 3;
        self.is_free.clear();
        self.is_free.resize(self.stride * (grid.height() + 4), false);
        for row in self.is_free.chunks_mut(self.stride).skip(1).take(grid.height() + 2) {
            row[..grid.width() + 2].fill(true);
        }
        for piece in grid.pieces() {
            let cell = self.cell(piece);
            self.is_free[cell] = false;
        }
    }

    fn search(&mut self, _: InstructionSet, pair: Pair, _: &mut Budget) -> Option<Answer> {
        let (source, target) = (self.cell(pair.from), self.cell(pair.to));
        if source == target {
            return Some(Answer::Segments(0));
        }
        self.rest.clear();
        self.rest.resize(self.is_free.len(), [UNKNOWN; 4]);
        self.fallen.clear();
        for heading in 0..4 {
            self.lower(target, heading, 1, source, VecDeque::push_back);
        }
        while let Some((cell, onward)) = self.fallen.pop_front() {
            let (cell, rest) = (cell as usize, self.rest[cell as usize][usize::from(onward)]);
            if cell == source {
                return Some(Answer::Segments(rest));
            }
            self.lower(cell, onward, rest, source, VecDeque::push_front);
            for heading in (0..4).filter(|&heading| heading != onward) {
                self.lower(cell, heading, rest + 1, source, VecDeque::push_back);
            }
        }
        Some(Answer::Impossible)
    }
}

impl Memo {
    fn cell(&self, Position { x, y }: Position) -> usize {
        (usize::from(y) + 1) * self.stride + usize::from(x)
    }

    /// Offers `rest` to the entry from which `heading` leads into `next`.
    fn lower(
        &mut self,
        next: usize,
        heading: u8,
        rest: u32,
        source: usize,
        enlist: impl Fn(&mut VecDeque<(u32, u8)>, (u32, u8)),
    ) {
        let cell =
            [next - 1, next + 1, next - self.stride, next + self.stride][usize::from(heading)];
        let entry = &mut self.rest[cell][usize::from(heading)];
        if (self.is_free[cell] || cell == source) && rest < *entry {
            *entry = rest;
            enlist(&mut self.fallen, (cell as u32, heading));
        }
    }
}
