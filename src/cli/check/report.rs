//! What `check` says about one text.

use indicatif::HumanCount;

use crate::cli::picture::Picture;
use crate::problem::Conventions;
use crate::toolkit::judge::check::Checked;
use crate::toolkit::judge::comparison::WrongPair;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::draw::text::Style;
use crate::toolkit::output::report::figures::printable;
use crate::toolkit::output::wording::counted;

/// A text that was checked, and the verdict on it.
pub(super) struct Report {
    pub checked: Checked,
    /// That of the comparison, unless `--lenient` has changed it.
    pub verdict: Verdict,
    pub conventions: Conventions,
}

impl Report {
    /// The file's name, the verdict, the summary and the evidence.
    pub fn in_full(&self, style: Style) -> String {
        let name = printable(&self.checked.name);
        format!("{name}: {}: {}\n{}", self.verdict.meaning(), self.summary(), self.evidence(style))
    }

    /// One line that accounts for the verdict.
    pub fn summary(&self) -> String {
        let comparison = &self.checked.comparison;
        let mut summary = if let Some(wrong) = &comparison.first_wrong_pair {
            self.wrong_pairs(wrong)
        } else if self.verdict != Verdict::Accepted
            && let Some(cause) = comparison.cause()
        {
            format!("no pair is wrong, but at {cause}")
        } else {
            format!(
                "{} on {}",
                counted(comparison.pairs, "pair"),
                counted(comparison.boards, "board")
            )
        };
        if comparison.is_overlong {
            summary += "; stopped reading, as the output is far longer than the right one";
        }
        summary
    }

    /// How many pairs are wrong, and what is wrong with the first.
    fn wrong_pairs(&self, WrongPair { board, pair, right, given }: &WrongPair) -> String {
        let mistake = match given {
            Some(given) => format!("expected \"{right}\", found \"{given}\""),
            None => format!("expected \"{right}\", found no answer in the judge's form"),
        };
        if self.conventions.wording.is_one_word() {
            return mistake;
        }
        let wrong = HumanCount(self.checked.comparison.wrong_pairs);
        let all = counted(self.checked.comparison.pairs, "pair");
        format!("{wrong} of {all} wrong, first board {board} pair {pair}: {mistake}")
    }

    /// If a pair is wrong: the first line at fault, and the pair's board with a best path.
    pub fn evidence(&self, style: Style) -> String {
        let Checked { comparison, exhibit, .. } = &self.checked;
        let (Some(wrong), Some((board, pair))) = (&comparison.first_wrong_pair, exhibit) else {
            return String::new();
        };
        let line = comparison.cause().map(|cause| format!("{cause}\n")).unwrap_or_default();
        let picture =
            Picture::new(self.conventions, board.grid(), wrong.board, Some((wrong.pair, *pair)));
        format!("{line}\n{}", picture.text(style))
    }
}
