//! A flaw, and how it answers a file.

use super::field::{Cell, Field};
use super::misreading::{self, StaleArray, right_answer};
use super::state_bfs::{self, Bug};
use crate::board::{Answer, Grid, Pair};
use crate::problem::{Conventions, Problem};

pub(crate) struct Flaw {
    pub name: &'static str,
    pub summary: &'static str,
    /// For a student, in two sentences: what goes wrong, and what to do.
    pub advice: &'static str,
    pub(super) method: Method,
    /// Whether a program for a problem can go wrong in this way.
    pub(super) applies_to: fn(&Problem) -> bool,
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
    StampsWrap(u64),
}

impl Flaw {
    pub fn start(&self, problem: &Problem) -> FlawedSolver<'_> {
        FlawedSolver {
            conventions: problem.conventions,
            method: &self.method,
            stale_array: StaleArray::new(),
            field: None,
            is_misread: false,
        }
    }

    /// Whether an answer depends on the pairs or boards before it. If not, a new solver can start anywhere.
    pub fn keeps_state(&self) -> bool {
        matches!(self.method, Method::ChangesBoard(_) | Method::StaleRing)
    }
}

/// A flaw at work on one file.
pub(crate) struct FlawedSolver<'a> {
    conventions: Conventions,
    method: &'a Method,
    stale_array: StaleArray,
    /// Its picture of the present board, and whether that was wrong from the start.
    field: Option<Field>,
    is_misread: bool,
}

impl FlawedSolver<'_> {
    /// Its answers for the file's next pairs, worked out as they are asked for. `first_pair` is
    /// their number on `grid`, and 1 starts a new board.
    ///
    /// If the `right` answers are known, they spare it every search that would only repeat them.
    pub fn answers(
        &mut self,
        grid: Grid,
        first_pair: u64,
        pairs: &[Pair],
        right: Option<&[Answer]>,
    ) -> impl Iterator<Item = Answer> {
        if first_pair == 1 || self.field.is_none() {
            self.read_board(grid);
        }
        let (method, field) = (self.method, self.field.as_mut().expect("the board was read"));
        let right = right.filter(|_| !self.is_misread);
        pairs.iter().enumerate().map(move |(index, pair)| {
            let (from, to) = (field.cell(pair.from), field.cell(pair.to));
            let search_rightly =
                || right.map_or_else(|| right_answer(field, from, to), |right| right[index]);
            match *method {
                Method::Search(search) => search(field, from, to),
                // A search meets each cell in at most four headings.
                Method::Bug(Bug::Capacity(states)) if states > 4 * field.cells() => {
                    search_rightly()
                }
                Method::Bug(bug) => state_bfs::search(field, from, to, bug),
                Method::Count(count) => {
                    search_rightly().segments().map_or(Answer::Impossible, count)
                }
                Method::ChangesBoard(search) => search(field, from, to),
                Method::StampsWrap(period)
                    if (first_pair + index as u64).is_multiple_of(period) =>
                {
                    Answer::Impossible
                }
                Method::Misread(_) | Method::StaleRing | Method::StampsWrap(_) => search_rightly(),
            }
        })
    }

    fn read_board(&mut self, grid: Grid) {
        let field = self.field.insert(Field::new(grid, self.conventions));
        match *self.method {
            Method::Misread(misread) => misread(field),
            Method::StaleRing => misreading::keep_earlier_boards(&mut self.stale_array, field),
            _ => return,
        }
        let exact = Field::new(grid, self.conventions);
        self.is_misread = (0..exact.cells()).any(|cell| exact.is_free(cell) != field.is_free(cell));
    }
}
