//! The usual right solution, with one bug of the caller's choice.
//!
//! It is a 0-1 BFS whose *states* are a cell and the heading in which it was entered. Going
//! straight on is free and goes to the front of the queue. A turn costs one and goes to the back.

use std::collections::VecDeque;

use super::field::{CLOCKWISE, Cell, Field};
use crate::board::Answer;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bug {
    /// For the flaws that lie outside the search.
    None,
    /// The heading is left out of the visited mark.
    MarkPerCell,
    /// The heading is left out of the table of costs, and only a lower cost is queued.
    CostPerCell,
    /// A state is marked when it is queued, though a cheaper way to it may follow.
    ClosedOnPush,
    /// The search ends when the target is queued, though a cheaper way to it may follow.
    StopsOnPush,
    /// Free moves go to the back of the queue, like turns.
    PlainQueue,
    /// The first step must be onto an empty cell.
    FirstStepEmpty,
    /// The search gives up after this many states.
    GivesUpAfter(usize),
}

pub(super) fn search(field: &Field, from: Cell, to: Cell, bug: Bug) -> Answer {
    let mut closed = vec![[false; 4]; field.cells()];
    // Only `CostPerCell` keeps these.
    let mut costs = vec![u32::MAX; if bug == Bug::CostPerCell { field.cells() } else { 0 }];
    // Each state waits with its count of segments. The start has no heading.
    let mut queue = VecDeque::from([(from, None, 0)]);
    let mut states = 0;
    while let Some((cell, arrival, segments)) = queue.pop_front() {
        if cell == to {
            return Answer::Segments(segments);
        }
        if let Some(heading) = arrival
            && bug != Bug::ClosedOnPush
        {
            let mark = if bug == Bug::MarkPerCell { 0 } else { heading as usize };
            if closed[cell][mark] {
                continue;
            }
            closed[cell][mark] = true;
        }
        states += 1;
        if bug == Bug::GivesUpAfter(states) {
            break;
        }
        for heading in CLOCKWISE {
            let Some(next) = field.step(cell, heading) else { continue };
            let turns = Some(heading) != arrival;
            let segments = segments + u32::from(turns);
            let may_end = bug != Bug::FirstStepEmpty || arrival.is_some();
            let may_enter = if next == to { may_end } else { field.is_free(next) };
            if next == from || !may_enter {
                continue;
            }
            match bug {
                Bug::StopsOnPush if next == to => return Answer::Segments(segments),
                Bug::CostPerCell if segments >= costs[next] => continue,
                Bug::CostPerCell => costs[next] = segments,
                Bug::ClosedOnPush if closed[next][heading as usize] => continue,
                Bug::ClosedOnPush => closed[next][heading as usize] = true,
                _ => {}
            }
            if turns || bug == Bug::PlainQueue {
                queue.push_back((next, Some(heading), segments));
            } else {
                queue.push_front((next, Some(heading), segments));
            }
        }
    }
    Answer::Impossible
}
