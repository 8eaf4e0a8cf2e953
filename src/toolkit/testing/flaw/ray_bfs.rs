//! Breadth-first search whose step is a whole ray. Wrong, because a ray stops
//! at a cell that a crossing ray has visited, and so reaches the cells behind it late.

use std::collections::VecDeque;

use super::field::{Cell, Field, Heading};
use crate::board::Answer;

/// When a ray looks for the target. The two differ only if the target is no piece.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TargetCheck {
    AtEveryStep,
    WhereItStops,
}

/// Casts the rays from each cell in `order`.
pub(super) fn search(
    field: &Field,
    from: Cell,
    to: Cell,
    order: [Heading; 4],
    check: TargetCheck,
) -> Answer {
    // A program that expects a free target looks for it at every step.
    let check = if field.has_empty_ends { TargetCheck::AtEveryStep } else { check };
    let mut visited = vec![false; field.cells()];
    visited[from] = true;
    let mut queue = VecDeque::from([(from, None, 1)]);
    while let Some((origin, arrival, segments)) = queue.pop_front() {
        for heading in order.into_iter().filter(|&heading| Some(heading) != arrival) {
            let mut cell = origin;
            while let Some(next) = field.step(cell, heading) {
                let stops = visited[next] || !field.is_free(next);
                let looks_for_target = match check {
                    TargetCheck::AtEveryStep => !visited[next],
                    TargetCheck::WhereItStops => stops,
                };
                if looks_for_target && next == to {
                    return Answer::Segments(segments);
                }
                if stops {
                    break;
                }
                visited[next] = true;
                queue.push_back((next, Some(heading), segments + 1));
                cell = next;
            }
        }
    }
    Answer::Impossible
}
