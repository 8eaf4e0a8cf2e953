//! What comparing an output with the right one found, and the verdict that it earns.

use std::fmt;

use super::line::Line;
use super::verdict::Verdict;
use crate::problem::Reply;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Comparison {
    /// The boards and pairs of the right text.
    pub boards: u64,
    pub pairs: u64,
    /// The pairs whose answer is wrong, unreadable or missing.
    pub wrong_pairs: u64,
    pub first_wrong_pair: Option<WrongPair>,
    /// The first line whose bytes differ. Without a mistake, that is a presentation error.
    pub first_difference: Option<Difference>,
    /// The first line that differs in more than spacing and letter case, which is a wrong answer.
    pub first_mistake: Option<Difference>,
    /// The output was far longer than the right text, and its rest was left unread.
    pub is_overlong: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrongPair {
    /// Both count from 1, as in the output.
    pub board: u64,
    pub pair: u64,
    pub right: Reply,
    /// `None` if the program gave no answer that can be read.
    pub given: Option<Reply>,
}

/// A line of the output, and the line of the right text that should stand there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Difference {
    /// The line of the program's output, from 1.
    pub line: u64,
    /// The board of the right text that it falls in, from 1; 0 if there are none.
    pub board: u64,
    pub expected: Line,
    pub found: Line,
}

impl Comparison {
    /// `AC`, `WA` or `PE`.
    pub fn verdict(&self) -> Verdict {
        match (&self.first_mistake, &self.first_difference) {
            (Some(_), _) => Verdict::WrongAnswer,
            (None, Some(_)) => Verdict::PresentationError,
            (None, None) => Verdict::Accepted,
        }
    }

    /// The line that earned the verdict.
    pub fn cause(&self) -> Option<&Difference> {
        self.first_mistake.as_ref().or(self.first_difference.as_ref())
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: expected {}, found {}", self.line, self.expected, self.found)
    }
}
