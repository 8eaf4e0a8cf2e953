//! All that sets one problem apart from the others.

use std::fmt;
use std::ops::RangeInclusive;

use super::case_format::CaseFormat;
use super::conventions::Conventions;
use crate::board::{Answer, Board, Pair};
use crate::solve::Solver;

/// A problem as its judge sets it. Each is a constant, in a file of its own.
pub(crate) struct Problem {
    /// What `--problem` takes.
    pub name: &'static str,
    pub title: &'static str,
    /// The judges that have it.
    pub source: &'static str,
    /// How a file holds its one case, which is a board and a pair. `None` stands for judge text,
    /// which holds any number of both.
    pub case_format: Option<CaseFormat>,
    pub conventions: Conventions,
    pub promises: Promises,
    /// The environment variable that names the file for a program's output, if the judge has one.
    pub output_variable: Option<&'static str>,
    /// The statement in LaTeX, up to its sections on input and output.
    pub task: &'static str,
    /// An input that is small enough for the statement.
    pub sample: &'static str,
}

/// What a statement says of every test, and so what a right program may rely on.
pub(crate) struct Promises {
    /// The range of a board's width and height.
    pub sides: RangeInclusive<u16>,
    /// Whether the two ends of a pair always differ.
    pub distinct_ends: bool,
    pub path_exists: bool,
}

impl Problem {
    /// Whether each file holds one board and one pair, as is so for all but judge text.
    pub fn holds_one_case(&self) -> bool {
        self.case_format.is_some()
    }

    /// A solver that follows the problem's rules.
    pub fn solver(&self) -> Solver {
        Solver::new().with_rules(self.conventions.rules)
    }

    /// Whether the statement promises a path, and `pair`, which must be on `board`, has none.
    pub fn lacks_promised_path(&self, board: &Board, pair: Pair) -> bool {
        self.promises.path_exists && self.solver().solve(board, pair) == Ok(Answer::Impossible)
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.name).finish()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
