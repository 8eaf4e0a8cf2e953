//! Breadth-first search by cells. Wrong, because the first path to reach a
//! cell has the fewest steps, which need not be the fewest segments.

use std::collections::VecDeque;

use super::field::{CLOCKWISE, Cell, Field, Heading};
use crate::board::Answer;

/// Counts the turns of each cell's first visit, and takes the best arrival at the target.
pub(super) fn counting_turns(field: &Field, from: Cell, to: Cell, order: [Heading; 4]) -> Answer {
    search(field, from, to, order, |is_turn| is_turn.into())
}

/// Answers with the length of the shortest path.
pub(super) fn counting_cells(field: &Field, from: Cell, to: Cell) -> Answer {
    search(field, from, to, CLOCKWISE, |_| 1)
}

/// Tries the headings in `order`. `cost` gives the cost of a step, by whether it starts a new segment.
fn search(
    field: &Field,
    from: Cell,
    to: Cell,
    order: [Heading; 4],
    cost: fn(bool) -> u32,
) -> Answer {
    let mut visited = vec![false; field.cells()];
    visited[from] = true;
    let mut best: Option<u32> = None;
    let mut queue = VecDeque::from([(from, None, 0)]);
    while let Some((cell, arrival, count)) = queue.pop_front() {
        if best.is_some_and(|best| count > best) {
            continue;
        }
        if cell == to {
            best = Some(count);
            continue;
        }
        for heading in order {
            let Some(next) = field.step(cell, heading) else { continue };
            if next == to || (field.is_free(next) && !visited[next]) {
                visited[next] = true;
                let is_turn = Some(heading) != arrival;
                queue.push_back((next, Some(heading), count + cost(is_turn)));
            }
        }
    }
    best.map_or(Answer::Impossible, Answer::Segments)
}
