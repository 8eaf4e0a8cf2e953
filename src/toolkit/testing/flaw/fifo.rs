//! Searches with a plain queue that go on after they meet the target, and take the best arrival.
//! Wrong, because a path of more steps and fewer segments finds its way already marked.

use std::collections::VecDeque;

use super::field::{CLOCKWISE, Cell, Field};
use crate::board::Answer;

/// Marks a cell when it leaves the queue, so that every path of the fewest steps to it goes on.
///
/// A real program queues each such path by itself, and takes exponential time on an open board.
/// Keeping the best of them for each heading gives the same answers.
pub(super) fn marking_on_pop(field: &Field, from: Cell, to: Cell) -> Answer {
    // The fewest segments with which each cell was entered in each heading.
    let mut segments = vec![[u32::MAX; 4]; field.cells()];
    let mut is_marked = vec![false; field.cells()];
    segments[from] = [1; 4];
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        if is_marked[cell] {
            continue;
        }
        is_marked[cell] = true;
        let after_a_turn = segments[cell].into_iter().fold(u32::MAX, u32::min) + 1;
        for heading in CLOCKWISE {
            let Some(next) = field.step(cell, heading) else { continue };
            if next == to || (field.is_free(next) && !is_marked[next]) {
                let index = heading as usize;
                segments[next][index] = segments[cell][index].min(after_a_turn);
                if next != to {
                    queue.push_back(next);
                }
            }
        }
    }
    let best = segments[to].into_iter().filter(|&count| count != u32::MAX).min();
    best.map_or(Answer::Impossible, Answer::Segments)
}

/// Closes each (cell, heading) when it is first queued.
pub(super) fn closing_states_on_push(field: &Field, from: Cell, to: Cell) -> Answer {
    let mut closed = vec![[false; 4]; field.cells()];
    let mut best = u32::MAX;
    let mut queue = VecDeque::from([(from, None, 0)]);
    while let Some((cell, arrival, segments)) = queue.pop_front() {
        for heading in CLOCKWISE {
            let Some(next) = field.step(cell, heading) else { continue };
            let segments = segments + u32::from(Some(heading) != arrival);
            if next == to {
                best = best.min(segments);
            } else if field.is_free(next) && !closed[next][heading as usize] {
                closed[next][heading as usize] = true;
                queue.push_back((next, Some(heading), segments));
            }
        }
    }
    if best == u32::MAX { Answer::Impossible } else { Answer::Segments(best) }
}
