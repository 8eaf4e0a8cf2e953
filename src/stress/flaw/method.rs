//! A flaw, and how it answers a file.

use super::field::{Cell, Field};
use super::misreading::{self, StaleArray, right_answer};
use super::state_bfs::{self, Bug};
use crate::board::Answer;
use crate::generate::Case;

pub(crate) struct Flaw {
    pub name: &'static str,
    pub summary: &'static str,
    pub(super) method: Method,
}

/// Where a method goes wrong.
pub(super) enum Method {
    /// In a search of its own, from one cell to another.
    Search(fn(&Field, Cell, Cell) -> Answer),
    /// In one detail of the right search.
    Bug(Bug),
    /// In what it makes of the right count of segments.
    Count(fn(u32) -> Answer),
    /// In its picture of the board.
    Misread(fn(&mut Field)),
    /// In changing the board for the pairs that follow.
    ChangesBoard(fn(&mut Field, Cell, Cell) -> Answer),
    /// In never clearing the board's array.
    StaleRing,
    /// In marking visits with the pair's number modulo this. At 0, unvisited cells look visited.
    StampsWrap(usize),
}

impl Flaw {
    pub fn start(&self) -> FlawedSolver<'_> {
        FlawedSolver { method: &self.method, stale_array: StaleArray::new() }
    }
}

/// A flaw at work on one file.
pub(crate) struct FlawedSolver<'a> {
    method: &'a Method,
    stale_array: StaleArray,
}

impl FlawedSolver<'_> {
    /// Its answers for the file's next board, worked out as they are asked for.
    pub fn answers(&mut self, case: &Case) -> impl Iterator<Item = Answer> {
        let mut field = Field::new(case.board.grid());
        match *self.method {
            Method::Misread(misread) => misread(&mut field),
            Method::StaleRing => misreading::keep_earlier_boards(&mut self.stale_array, &mut field),
            _ => {}
        }
        case.pairs.iter().zip(1_usize..).map(move |(pair, number)| {
            let (from, to) = (field.cell(pair.from), field.cell(pair.to));
            match *self.method {
                Method::Search(search) => search(&field, from, to),
                Method::Bug(bug) => state_bfs::search(&field, from, to, bug),
                Method::Count(count) => {
                    right_answer(&field, from, to).segments().map_or(Answer::Impossible, count)
                }
                Method::ChangesBoard(search) => search(&mut field, from, to),
                Method::StampsWrap(period) if number.is_multiple_of(period) => Answer::Impossible,
                Method::Misread(_) | Method::StaleRing | Method::StampsWrap(_) => {
                    right_answer(&field, from, to)
                }
            }
        })
    }
}
