//! Putting an answer into a problem's words, and reading those words back.

use std::fmt;

use super::wording::Wording;
use crate::board::Answer;

/// What an output says of one pair. Unlike an [`Answer`], it can be any number, or just a yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Sentence(Answer),
    /// It is -1 where there is no path, as is usual at judges.
    Number(i64),
    Yes,
    No,
}

impl Wording {
    /// Whether a whole output is one word.
    pub fn is_one_word(self) -> bool {
        self != Self::Sentences
    }

    /// The most segments that get a `YES`, unless answers are counts.
    pub fn most_segments(self) -> Option<u32> {
        if let Self::WithinTurns(turns) = self { Some(turns + 1) } else { None }
    }

    /// What a path is measured in, in the singular.
    pub fn unit(self) -> &'static str {
        if self.counts_turns() { "turn" } else { "segment" }
    }

    /// Whether paths are measured in turns, and not in segments.
    pub fn counts_turns(self) -> bool {
        matches!(self, Self::Turns | Self::WithinTurns(_))
    }

    /// A path of so many `segments`, measured in [`Self::unit`].
    pub fn measure(self, segments: u32) -> u32 {
        segments.saturating_sub(self.counts_turns().into())
    }

    /// What a right program prints for `answer`.
    pub fn reply(self, answer: Answer) -> Reply {
        let measure = answer.segments().map(|segments| self.measure(segments));
        match self {
            Self::Sentences => Reply::Sentence(answer),
            Self::Segments | Self::Turns => Reply::Number(measure.map_or(-1, i64::from)),
            Self::WithinTurns(most) if measure.is_some_and(|turns| turns <= most) => Reply::Yes,
            Self::WithinTurns(_) => Reply::No,
        }
    }
}

impl Reply {
    /// The reply that one word is, in any letter case. A number is spelt as `printf` would.
    pub fn of_word(word: &[u8]) -> Option<Self> {
        let word = str::from_utf8(word).ok()?;
        let number = word.parse().ok().map(Self::Number);
        // Printing the reply again rules out such spellings as `+1` and `01`.
        let mut replies = [Self::Yes, Self::No].into_iter().chain(number);
        replies.find(|reply| reply.to_string().eq_ignore_ascii_case(word))
    }

    /// The count that it gives, which for a yes is 0. `None` if it denies that there is a path.
    pub fn count(self) -> Option<i64> {
        match self {
            Self::Sentence(answer) => answer.segments().map(i64::from),
            Self::Number(-1) | Self::No => None,
            Self::Number(count) => Some(count),
            Self::Yes => Some(0),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sentence(answer) => answer.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Yes => f.pad("YES"),
            Self::No => f.pad("NO"),
        }
    }
}
