//! A flaw, and how it answers a file.

use anyhow::{Result, bail};
use indicatif::HumanBytes;

use super::capacity::{self, Storage};
use super::field::{Cell, Field};
use super::misreading::{self, StaleArray, right_answer};
use super::state_bfs::{self, Bug};
use crate::board::{Answer, Grid, Pair};
use crate::problem::{Conventions, Problem};
use crate::toolkit::testing::memory::threads_that_fit;

/// The most memory that a flaw's search takes for each cell. Most of it is the queue of a search
/// over cells and headings, which on an open board holds each cell several times.
const BYTES_PER_CELL: usize = 256;

/// A known wrong method.
pub(crate) struct Flaw {
    pub name: &'static str,
    /// One line, for `minlink flaw list`.
    pub summary: &'static str,
    /// For a student, in two sentences: what goes wrong, and what to do.
    pub advice: &'static str,
    pub(super) method: Method,
    /// Whether a program for a problem can go wrong in this way.
    pub(super) applies_to: fn(&Problem) -> bool,
}

/// How a flaw arrives at its answers.
pub(super) enum Method {
    /// It has a search of its own, from one cell to another.
    Search(fn(&Field, Cell, Cell) -> Answer),
    /// It has the right search over cells and headings, with one detail wrong.
    Bug(Bug),
    /// It has the right search by rays, with room for only this many cells to wait.
    ShortOfRoom(Storage, usize),
    /// It finds the right number of segments, and makes another answer of that.
    Count(fn(u32) -> Answer),
    /// It searches rightly, on a board that this function has spoilt.
    Misread(fn(&mut Field)),
    /// Its search changes the board for the pairs that follow.
    ChangesBoard(fn(&mut Field, Cell, Cell) -> Answer),
    /// It reads each board into an array that it never clears.
    StaleRing,
    /// It marks visited cells with the pair's number modulo this. When that is 0, all cells look visited.
    StampsWrap(u64),
}

/// How many flaws, up to `threads`, can search `grid` at once. It is an error if not even one can.
pub(crate) fn searches_that_fit(grid: Grid, threads: usize) -> Result<usize> {
    let bytes = grid.cells() * BYTES_PER_CELL;
    let Some(threads) = threads_that_fit(threads, bytes) else {
        bail!(
            "a flaw may need {} of memory to search a board of {}x{}, and that much is not available",
            HumanBytes(bytes as u64),
            grid.width(),
            grid.height()
        );
    };
    Ok(threads)
}

impl Flaw {
    /// A solver that has this flaw, and has seen no board yet.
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
    /// The present board, as the flaw has it.
    field: Option<Field>,
    /// Whether `field` differed from the real board when it was read.
    is_misread: bool,
}

impl FlawedSolver<'_> {
    /// The flaw's answers to the file's next `pairs`, each worked out when it is asked for.
    /// `first_pair` is the number of the first of them on `grid`, and 1 starts a new board.
    ///
    /// A caller that knows the `right` answers should give them. They spare the flaw every search
    /// that would only repeat them.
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
        let method = self.method;
        let field = self.field.as_mut().expect("the board was read");
        let right = if self.is_misread { None } else { right };
        pairs.iter().enumerate().map(move |(index, &pair)| {
            let right = right.map(|answers| answers[index]);
            method.answer(field, pair, first_pair + index as u64, right)
        })
    }

    fn read_board(&mut self, grid: Grid) {
        let field = self.field.insert(Field::new(grid, self.conventions));
        match *self.method {
            Method::Misread(misread) => misread(field),
            Method::StaleRing => misreading::keep_earlier_boards(&mut self.stale_array, field),
            _ => return,
        }
        self.is_misread = *field != Field::new(grid, self.conventions);
    }
}

impl Method {
    /// Answers the pair with this `number` on its board. `right` is the right answer on `field`, if it is known.
    fn answer(&self, field: &mut Field, pair: Pair, number: u64, right: Option<Answer>) -> Answer {
        let from = field.cell(pair.from);
        let to = field.cell(pair.to);
        let right = || right.unwrap_or_else(|| right_answer(field, from, to));
        match *self {
            // On a small board the room is enough: a search meets each cell in at most four headings.
            Self::Bug(Bug::GivesUpAfter(states)) if states > 4 * field.cells() => right(),
            Self::ShortOfRoom(_, room) if room > field.cells() => right(),

            Self::Search(search) => search(field, from, to),
            Self::Bug(bug) => state_bfs::search(field, from, to, bug),
            Self::ShortOfRoom(storage, room) => capacity::search(field, from, to, storage, room),
            Self::Count(count) => right().segments().map_or(Answer::Impossible, count),
            Self::ChangesBoard(search) => search(field, from, to),
            Self::StampsWrap(period) if number.is_multiple_of(period) => Answer::Impossible,
            Self::Misread(_) | Self::StaleRing | Self::StampsWrap(_) => right(),
        }
    }
}
