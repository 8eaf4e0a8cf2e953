//! Breadth-first search whose step is a whole straight ray.
//!
//! A ray may pass a cell that was reached before, unless that was along the same axis.
//! Stopping at every visited cell is the usual mistake. Costs O(cells) per pair with a
//! small constant per segment, so it wins on a single pair in a long corridor.

use super::meeting::touching;
use super::search::{Budget, Search};
use super::{Cost, Kernel};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::InstructionSet;

/// A cell has a bit for each axis along which it cannot be entered.
const BLOCKED: u8 = 0b11;

#[derive(Default)]
pub(super) struct Ray {
    /// The ringed board inside a blocked border, before any search.
    fresh: Vec<u8>,
    stride: usize,
    cells: Vec<u8>,
    /// Per axis, the cells to cast along it from: in this level, and in the next.
    frontier: [Vec<u32>; 2],
    next: [Vec<u32>; 2],
}

impl Search for Ray {
    fn kernel(&self) -> Kernel {
        Kernel::Ray
    }

    fn load(&mut self, _: InstructionSet, grid: Grid) {
        self.stride = grid.width() + 3;
        self.fresh.clear();
        self.fresh.resize(self.stride, BLOCKED);
        for y in 0..grid.height() + 2 {
            for word in 0..self.stride.div_ceil(64) {
                let eights = grid.ringed_word(y, word).to_le_bytes().map(unpack);
                self.fresh.extend_from_slice(eights.as_flattened());
            }
            self.fresh.truncate((y + 2) * self.stride - 1);
            self.fresh.push(BLOCKED);
        }
        self.fresh.resize(self.fresh.len() + self.stride, BLOCKED);
    }

    fn search(&mut self, _: InstructionSet, pair: Pair, budget: &mut Budget) -> Option<Answer> {
        if let Some(answer) = touching(pair) {
            return Some(answer);
        }
        let Self { fresh, stride, cells, frontier, next } = self;
        let index = |Position { x, y }| (usize::from(y) + 1) * *stride + usize::from(x);
        let (source, target) = (index(pair.from), index(pair.to));
        cells.clone_from(fresh);
        (cells[source], cells[target]) = (0, BLOCKED);
        for starts in frontier.iter_mut() {
            starts.clear();
            starts.push(source as u32);
        }
        for segments in 1.. {
            let [across, down] = &mut *next;
            if cast::<0b01>(cells, &frontier[0], 1, target, down)
                || cast::<0b10>(cells, &frontier[1], *stride, target, across)
            {
                return Some(Answer::Segments(segments));
            }
            if across.is_empty() && down.is_empty() {
                break;
            }
            budget.spend(8 + 4 * (across.len() + down.len()) as Cost)?;
            std::mem::swap(frontier, next);
        }
        Some(Answer::Impossible)
    }
}

/// Casts both ways along one axis from `starts`, lists the cells in `passed`, and says whether `target` was hit.
#[inline(always)]
fn cast<const AXIS: u8>(
    cells: &mut [u8],
    starts: &[u32],
    step: usize,
    target: usize,
    passed: &mut Vec<u32>,
) -> bool {
    passed.clear();
    for &start in starts {
        let start = start as usize;
        if cells[start] & AXIS != 0 {
            continue;
        }
        cells[start] |= AXIS;
        for step in [step, step.wrapping_neg()] {
            let mut at = start.wrapping_add(step);
            while cells[at] & AXIS == 0 {
                cells[at] |= AXIS;
                passed.push(at as u32);
                at = at.wrapping_add(step);
            }
            if at == target {
                return true;
            }
        }
    }
    false
}

/// Eight cells from eight bits.
fn unpack(pieces: u8) -> [u8; 8] {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let own_bits = (u64::from(pieces) * ONES) & u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    (((own_bits + 0x7f * ONES) >> 7 & ONES) * u64::from(BLOCKED)).to_le_bytes()
}
