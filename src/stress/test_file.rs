//! A test that is held in memory, as boards and as text.

use crate::board::{Answer, Board, Pair};
use crate::generate::Case;
use crate::judge::submission::Test;
use crate::output::judge_text::JudgeText;
use crate::output::problem;
use crate::process::Content;
use crate::solve::Solver;

/// A file to answer, with its right answers.
#[derive(Clone)]
pub(crate) struct TestFile {
    pub cases: Vec<Case>,
    pub input: Vec<u8>,
    pub right: Vec<u8>,
    pub impossible_pairs: u64,
    pub most_segments: u32,
}

impl TestFile {
    /// `cases` in the exact format.
    pub fn new(solver: &mut Solver, cases: Vec<Case>) -> Self {
        let (mut input, mut right) = (Vec::new(), JudgeText::default());
        let (mut impossible_pairs, mut most_segments) = (0, 0);
        for (case, number) in cases.iter().zip(1..) {
            let found = solver
                .solve_all(&case.board, &case.pairs)
                .expect("a case's pairs are on its board");
            problem::push_board(&mut input, case.board.grid(), &case.pairs);
            right.open_board(number);
            right.add_answers(1, &found);
            right.close_board();
            for answer in found {
                impossible_pairs += u64::from(answer == Answer::Impossible);
                most_segments = most_segments.max(answer.segments().unwrap_or(0));
            }
        }
        input.extend_from_slice(problem::END_OF_INPUT);
        Self { cases, input, right: right.bytes().to_vec(), impossible_pairs, most_segments }
    }

    /// Two adjacent pieces and the pair of them.
    pub fn smallest() -> Self {
        let board = Board::from_rows(&["XX"]).expect("a row of pieces");
        Self::new(&mut Solver::new(), vec![Case { board, pairs: vec![Pair::new((1, 1), (2, 1))] }])
    }

    pub fn test(&self) -> Test<'_> {
        Test { input: Content::Bytes(&self.input), answers: Content::Bytes(&self.right) }
    }

    /// Its boards and pairs, counted.
    pub fn size(&self) -> (u64, u64) {
        (self.cases.len() as u64, self.pairs())
    }

    pub fn pairs(&self) -> u64 {
        self.cases.iter().map(|case| case.pairs.len() as u64).sum()
    }
}
