//! Breadth-first search whose every move goes as far as it can, as on ice. Wrong, because a path
//! may turn at any cell.

use std::collections::VecDeque;

use super::field::{CLOCKWISE, Cell, Field};
use crate::board::Answer;

pub(super) fn search(field: &Field, from: Cell, to: Cell) -> Answer {
    let mut visited = vec![false; field.cells()];
    visited[from] = true;
    let mut queue = VecDeque::from([(from, 1)]);
    while let Some((origin, moves)) = queue.pop_front() {
        for heading in CLOCKWISE {
            let mut cell = origin;
            while let Some(next) = field.step(cell, heading).filter(|&next| field.is_free(next)) {
                if next == to {
                    return Answer::Segments(moves);
                }
                cell = next;
            }
            if !visited[cell] {
                visited[cell] = true;
                queue.push_back((cell, moves + 1));
            }
        }
    }
    Answer::Impossible
}
