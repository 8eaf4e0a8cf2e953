//! The pieces that a few segments reach from one piece, by a breadth-first search on runs.
//!
//! Costs O(cells passed), however large the board is, since it clears only the marks that it made.

use crate::board::Cells;

/// One thread's search, which keeps its memory from one start to the next.
pub(super) struct Reach {
    /// For each cell and axis, whether the search has been along the run through it.
    is_swept: Vec<[bool; 2]>,
    /// Every cell that was passed, in order, with the axis on which a path can turn there.
    turns: Vec<(usize, usize)>,
    /// The blocked cells at the ends of the runs that were swept.
    reached: Vec<usize>,
}

impl Reach {
    pub fn new(cells: &Cells) -> Self {
        Self {
            is_swept: vec![[false; 2]; cells.bytes.len()],
            turns: Vec::new(),
            reached: Vec::new(),
        }
    }

    /// The blocked cells at which a path of up to `max_segments` from `start` can end, some of them
    /// more than once. It gives up, with `None`, once it has passed more than `max_steps` cells.
    pub fn search(
        &mut self,
        cells: &Cells,
        start: usize,
        max_segments: u32,
        max_steps: usize,
    ) -> Option<&[usize]> {
        for (cell, _) in self.turns.drain(..) {
            self.is_swept[cell] = [false; 2];
        }
        self.reached.clear();
        self.turns.extend([(start, 0), (start, 1)]);

        // The turns from which the next segment starts.
        let mut level = 0..self.turns.len();
        for _ in 0..max_segments {
            for index in level.clone() {
                let (cell, axis) = self.turns[index];
                self.sweep(cells, cell, axis);
                if self.turns.len() > max_steps {
                    return None;
                }
            }
            level = level.end..self.turns.len();
            if level.is_empty() {
                break;
            }
        }
        Some(&self.reached)
    }

    /// Goes both ways from `from` along `axis`, unless that run has been swept already.
    fn sweep(&mut self, cells: &Cells, from: usize, axis: usize) {
        if self.is_swept[from][axis] {
            return;
        }
        self.is_swept[from][axis] = true;
        let step = [1, cells.stride as isize][axis];
        for step in [step, -step] {
            let mut cell = from.wrapping_add_signed(step);
            while cells.bytes[cell] != Cells::BLOCKED {
                self.is_swept[cell][axis] = true;
                self.turns.push((cell, 1 - axis));
                cell = cell.wrapping_add_signed(step);
            }
            self.reached.push(cell);
        }
    }
}
