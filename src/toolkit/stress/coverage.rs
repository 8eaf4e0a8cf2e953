//! What a campaign has shown a program to answer rightly.

use std::collections::BTreeMap;

use crate::board::Answer;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::testing::category::Category;

#[derive(Default)]
pub(crate) struct Coverage {
    /// How many boards of each category passed.
    pub boards: BTreeMap<Category, u64>,
    pub pairs: u64,
    pub impossible_pairs: u64,
    pub most_columns: usize,
    pub most_rows: usize,
    pub most_segments: u32,
    pub most_pairs_on_a_board: usize,
    pub most_boards_in_a_file: usize,
    /// Every board of up to this many cells was among them.
    pub exhausted_cells: Option<usize>,
    /// Those of `boards` that passed only in smaller files than their batch.
    pub split_boards: BTreeMap<Category, u64>,
    /// The verdicts of those batches.
    pub uncounted: BTreeMap<Verdict, Uncounted>,
}

/// The batches that earned one verdict, were too large for it to count, and passed in smaller files.
pub(crate) struct Uncounted {
    pub files: u64,
    pub first: Failure,
}

impl Coverage {
    pub fn total_boards(&self) -> u64 {
        self.boards.values().sum()
    }

    /// The coverage of one batch that passed.
    pub(super) fn of(category: Category, test_file: &TestFile) -> Self {
        let most =
            |measure: fn(&Case) -> usize| test_file.cases.iter().map(measure).max().unwrap_or(0);
        let impossible = test_file.answers.iter().filter(|&&answer| answer == Answer::Impossible);
        Self {
            boards: [(category, test_file.cases.len() as u64)].into(),
            pairs: test_file.pairs(),
            impossible_pairs: impossible.count() as u64,
            most_columns: most(|case| case.board.width()),
            most_rows: most(|case| case.board.height()),
            most_segments: test_file.most_segments(),
            most_pairs_on_a_board: most(|case| case.pairs.len()),
            most_boards_in_a_file: test_file.cases.len(),
            ..Self::default()
        }
    }

    /// The same boards, if they passed only in smaller files after `failure`.
    pub(super) fn split_after(self, failure: Failure) -> Self {
        Self {
            uncounted: [(failure.verdict(), Uncounted { files: 1, first: failure })].into(),
            split_boards: self.boards.clone(),
            most_pairs_on_a_board: 0,
            most_boards_in_a_file: 0,
            ..self
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        for (category, count) in other.boards {
            *self.boards.entry(category).or_default() += count;
        }
        for (category, count) in other.split_boards {
            *self.split_boards.entry(category).or_default() += count;
        }
        for (verdict, Uncounted { files, first }) in other.uncounted {
            let uncounted = self.uncounted.entry(verdict).or_insert(Uncounted { files: 0, first });
            uncounted.files += files;
        }
        self.pairs += other.pairs;
        self.impossible_pairs += other.impossible_pairs;
        self.most_columns = self.most_columns.max(other.most_columns);
        self.most_rows = self.most_rows.max(other.most_rows);
        self.most_segments = self.most_segments.max(other.most_segments);
        self.most_pairs_on_a_board = self.most_pairs_on_a_board.max(other.most_pairs_on_a_board);
        self.most_boards_in_a_file = self.most_boards_in_a_file.max(other.most_boards_in_a_file);
    }
}
