//! Depth-first search that memoises the turns left from each (cell, heading).
//! Wrong, because a state that closes a cycle reads an ancestor's unfinished
//! value, and is then memoised as if that were final.

use super::field::{CLOCKWISE, Cell, Field, Heading};
use crate::board::Answer;

const UNREACHED: u32 = u32::MAX;
/// Zero doubles as "not computed", so states in line with the target are computed again each time.
const UNKNOWN: u32 = 0;

pub(super) fn search(field: &Field, from: Cell, to: Cell) -> Answer {
    let mut memo = Memo { field, to, turns: vec![[UNKNOWN; 4]; field.cells()], calls: Vec::new() };
    let mut fewest = UNREACHED;
    for first in CLOCKWISE {
        let next = field.step(from, first).expect("the ring surrounds every piece");
        for second in CLOCKWISE {
            let turns = memo.evaluate(next, second).saturating_add((first != second).into());
            fewest = fewest.min(turns);
        }
    }
    fewest.checked_add(1).map_or(Answer::Impossible, Answer::Segments)
}

struct Memo<'a> {
    field: &'a Field,
    to: Cell,
    /// For each cell and the heading in which it is left: the fewest turns from there to the target.
    turns: Vec<[u32; 4]>,
    /// The recursion, unrolled so that no board overflows the stack.
    calls: Vec<Call>,
}

/// A call of the recursion that has not returned: it leaves `cell` in `heading`, steps onto `next`,
/// and tries each heading from there. The fields are narrow, since a cell can have four open calls.
#[derive(Clone, Copy)]
struct Call {
    cell: u32,
    heading: Heading,
    next: u32,
    headings_tried: u8,
}

impl Memo<'_> {
    /// The turns from `cell` in `heading`, as the recursive function would return them.
    fn evaluate(&mut self, cell: Cell, heading: Heading) -> u32 {
        // What the latest call returned, or `None` if that call has only just been opened.
        let mut returned = self.enter(cell, heading);
        while let Some(call) = self.calls.last_mut() {
            let turns = &mut self.turns[call.cell as Cell][call.heading as usize];
            if let Some(onward) = returned {
                let turned = CLOCKWISE[usize::from(call.headings_tried)] != call.heading;
                *turns = onward.saturating_add(turned.into()).min(*turns);
                call.headings_tried += 1;
            }
            returned = if let Some(&heading) = CLOCKWISE.get(usize::from(call.headings_tried)) {
                let next = call.next as Cell;
                self.enter(next, heading)
            } else {
                self.calls.pop();
                Some(*turns)
            };
        }
        returned.expect("the last call returned")
    }

    /// The state's value if it needs no search; otherwise a call is opened for it.
    fn enter(&mut self, cell: Cell, heading: Heading) -> Option<u32> {
        let turns = &mut self.turns[cell][heading as usize];
        if cell == self.to || *turns != UNKNOWN {
            return Some(*turns);
        }
        *turns = UNREACHED;
        if !self.field.is_free(cell) {
            return Some(UNREACHED);
        }
        let Some(next) = self.field.step(cell, heading) else {
            return Some(UNREACHED);
        };
        self.calls.push(Call { cell: cell as u32, heading, next: next as u32, headings_tried: 0 });
        None
    }
}
