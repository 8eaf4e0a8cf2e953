//! Breadth-first search by rays, which is right, with a queue that has too little room.
//!
//! A program that writes past the end of an array may do anything. These do what a program does
//! that checks its bounds, or that wraps its indexes: they lose cells, and go on.

use std::collections::VecDeque;

use super::field::Heading::{Down, Left, Right, Up};
use super::field::{Cell, Field};
use crate::board::Answer;

/// How the cells that wait are stored, and what becomes of those for which there is no room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Storage {
    /// An array for each level, which is the cells that take the same number of segments.
    /// Once a level is full, its further cells are dropped.
    ArrayPerLevel,
    /// One array for the whole search, whose places are never reused. Once it is full, all further
    /// cells are dropped.
    Array,
    /// A circular queue. When its tail catches up with its head, it looks empty.
    Circular,
}

/// `room` is the number of cells that the storage holds.
pub(super) fn search(field: &Field, from: Cell, to: Cell, storage: Storage, room: usize) -> Answer {
    if from == to {
        return Answer::Segments(0);
    }
    let mut seen = vec![false; field.cells()];
    seen[from] = true;
    // Each cell waits with the number of the segment that would leave it.
    let mut queue = VecDeque::from([(from, 1)]);
    let mut level = 1;
    let mut places_used = 0;
    while let Some((origin, segments)) = queue.pop_front() {
        if storage == Storage::ArrayPerLevel && segments > level {
            level = segments;
            places_used = 0;
        }
        for heading in [Right, Left, Down, Up] {
            let mut cell = origin;
            while let Some(next) = field.step(cell, heading) {
                if next == to {
                    return Answer::Segments(segments);
                }
                if !field.is_free(next) {
                    break;
                }
                cell = next;
                if seen[cell] {
                    continue;
                }
                seen[cell] = true;
                places_used += 1;
                match storage {
                    Storage::ArrayPerLevel | Storage::Array if places_used > room => {}
                    Storage::Circular if queue.len() + 1 == room => queue.clear(),
                    _ => queue.push_back((cell, segments + 1)),
                }
            }
        }
    }
    Answer::Impossible
}
