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

use crate::board::{Answer, Cells, Pair};
use crate::solve::interface::{BoardContext, Budget, Method, Progress, Work};

const UNKNOWN: u32 = u32::MAX;

#[derive(Default)]
pub(in crate::solve) struct Memo {
    cells: Cells,
    rest: Vec<[u32; 4]>,
    /// Cells and headings whose entries have fallen.
    fallen: VecDeque<(u32, u8)>,
}

impl Method for Memo {
    fn prepare(&mut self, board: BoardContext, _: &mut Budget) -> Progress {
        self.cells.load(board.ringed());
        Progress::Ready
    }

    fn answer(&mut self, work: &mut Work, _: &mut Budget) {
        while let Some(pair) = work.next_pair() {
            work.answer_next(self.solve(pair), 0);
        }
    }
}

impl Memo {
    fn solve(&mut self, pair: Pair) -> Answer {
        let (source, target) = (self.cells.index(pair.from), self.cells.index(pair.to));
        if source == target {
            return Answer::Segments(0);
        }
        self.rest.clear();
        self.rest.resize(self.cells.bytes.len(), [UNKNOWN; 4]);
        self.fallen.clear();
        for heading in 0..4 {
            self.lower(target, heading, 1, source, VecDeque::push_back);
        }
        while let Some((cell, onward)) = self.fallen.pop_front() {
            let (cell, rest) = (cell as usize, self.rest[cell as usize][usize::from(onward)]);
            if cell == source {
                return Answer::Segments(rest);
            }
            self.lower(cell, onward, rest, source, VecDeque::push_front);
            for heading in (0..4).filter(|&heading| heading != onward) {
                self.lower(cell, heading, rest + 1, source, VecDeque::push_back);
            }
        }
        Answer::Impossible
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
        let cell = [next - 1, next + 1, next - self.cells.stride, next + self.cells.stride]
            [usize::from(heading)];
        let entry = &mut self.rest[cell][usize::from(heading)];
        if (self.cells.bytes[cell] == 0 || cell == source) && rest < *entry {
            *entry = rest;
            enlist(&mut self.fallen, (cell as u32, heading));
        }
    }
}
