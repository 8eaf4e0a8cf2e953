//! How much one file may ask of a program, and so on which files a failure counts.
//!
//! `stress` and `profile` put many boards in a file to save time. A right program may be slow on
//! such a file, or leak, or have no room for it. Both commands ask [`FileLimits::exceeded_by`]
//! before they hold a failure against a program.

use crate::board::Board;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::verdict::Verdict;

pub(crate) struct FileLimits {
    pub boards: usize,
    pub pairs_in_all: usize,
    pub pairs_on_a_board: usize,
    /// The most for [`cells_with_ring`], summed over the pairs.
    pub cells_to_search: usize,
}

/// A judge's file, which is as long as the original judge's data. Its boards may be of any size.
pub(crate) const JUDGE: FileLimits =
    FileLimits { boards: 10, pairs_in_all: 40, pairs_on_a_board: 40, cells_to_search: usize::MAX };

/// The limits that the suite's statement gives.
pub(crate) const SUITE: FileLimits = FileLimits {
    boards: 2000,
    pairs_in_all: usize::MAX,
    pairs_on_a_board: 1000,
    cells_to_search: 2_000_000,
};

/// The cells that a plain solution may have to search for one pair.
pub(crate) fn cells_with_ring(board: &Board) -> usize {
    (board.width() + 2) * (board.height() + 2)
}

/// What one pair costs a plain solution, in cells searched. The constant stands for its input and output.
pub(crate) const fn effort(width: u64, height: u64) -> u64 {
    (width + 2) * (height + 2) + 50
}

impl FileLimits {
    /// The limits that `file` would have to keep for `verdict` to count, or `None` if it counts.
    ///
    /// The limits on time and memory hold for a judge's file. A crash also counts on any file
    /// within the suite's limits, and a wrong output counts on any file at all.
    pub fn exceeded_by(file: &[Case], verdict: Verdict) -> Option<&'static Self> {
        if JUDGE.admit(file) {
            return None;
        }
        match verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => Some(&JUDGE),
            Verdict::RuntimeError if !SUITE.admit(file) => Some(&SUITE),
            _ => None,
        }
    }

    pub fn admit(&self, file: &[Case]) -> bool {
        let mut totals = Totals::default();
        for case in file {
            if case.pairs.len() > self.room_for_pairs(totals, &case.board) {
                return false;
            }
            totals.add(case);
        }
        file.len() <= self.boards
    }

    /// Cuts `cases` into files that keep these limits, in order. A board with too many pairs goes
    /// into several files, and a board that is too large for even one pair gets a file for each.
    pub fn split(&self, cases: &[Case]) -> Vec<Vec<Case>> {
        let mut files = Vec::new();
        let mut file = Vec::new();
        let mut totals = Totals::default();
        for Case { board, pairs } in cases {
            let most_pairs = self.room_for_pairs(Totals::default(), board).max(1);
            for pairs in pairs.chunks(most_pairs) {
                let is_full =
                    file.len() == self.boards || pairs.len() > self.room_for_pairs(totals, board);
                if is_full && !file.is_empty() {
                    files.push(std::mem::take(&mut file));
                    totals = Totals::default();
                }
                let case = Case { board: board.clone(), pairs: pairs.to_vec() };
                totals.add(&case);
                file.push(case);
            }
        }
        if !file.is_empty() {
            files.push(file);
        }
        files
    }

    /// How many pairs `board` may have, as the next board of a file that has `totals` so far.
    fn room_for_pairs(&self, totals: Totals, board: &Board) -> usize {
        let pairs_left = self.pairs_in_all - totals.pairs;
        let cells_left = self.cells_to_search.saturating_sub(totals.cells_to_search);
        pairs_left.min(self.pairs_on_a_board).min(cells_left / cells_with_ring(board))
    }
}

#[derive(Clone, Copy, Default)]
struct Totals {
    pairs: usize,
    cells_to_search: usize,
}

impl Totals {
    fn add(&mut self, case: &Case) {
        self.pairs += case.pairs.len();
        self.cells_to_search += case.pairs.len() * cells_with_ring(&case.board);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Pair;

    fn file(boards: usize, side: usize, pairs: usize) -> Vec<Case> {
        let board = Board::new(side, side).unwrap();
        vec![Case { board, pairs: vec![Pair::new((1, 1), (2, 2)); pairs] }; boards]
    }

    fn pairs_per_file(limits: &FileLimits, cases: &[Case]) -> Vec<usize> {
        let files = limits.split(cases);
        files.iter().map(|file| file.iter().map(|case| case.pairs.len()).sum()).collect()
    }

    #[test]
    fn splitting_keeps_every_limit_and_every_pair() {
        assert_eq!(pairs_per_file(&JUDGE, &file(25, 2, 1)), [10, 10, 5]);
        assert_eq!(pairs_per_file(&JUDGE, &file(1, 2, 90)), [40, 40, 10]);
        assert_eq!(pairs_per_file(&JUDGE, &file(11, 75, 4)), [40, 4]);
        assert_eq!(pairs_per_file(&SUITE, &file(2001, 2, 1)), [2000, 1]);
        assert_eq!(pairs_per_file(&SUITE, &file(1, 75, 400)), [337, 63]);
        assert_eq!(pairs_per_file(&SUITE, &file(1, 2000, 2)), [1, 1]);
    }

    #[test]
    fn time_counts_on_a_judges_file_and_a_crash_within_the_suites_limits() {
        use Verdict::{MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
        let counts = |file: Vec<Case>| {
            [TimeLimit, MemoryLimit, RuntimeError, WrongAnswer]
                .map(|verdict| FileLimits::exceeded_by(&file, verdict).is_none())
        };
        for judges_file in [file(10, 75, 4), file(1, 2000, 40)] {
            assert_eq!(counts(judges_file), [true; 4]);
        }
        for within_the_suite in
            [file(11, 2, 1), file(2000, 2, 1), file(2, 2, 1000), file(1, 75, 337)]
        {
            assert_eq!(counts(within_the_suite), [false, false, true, true]);
        }
        for beyond in [file(2001, 2, 1), file(1, 2, 1001), file(2, 75, 169)] {
            assert_eq!(counts(beyond), [false, false, false, true]);
        }
    }
}
