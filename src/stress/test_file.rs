//! One run of a program on one file, and its verdict.

use std::time::Duration;

use anyhow::Result;

use crate::board::Answer;
use crate::generate::Case;
use crate::judge::compare::compare;
use crate::judge::comparison::Comparison;
use crate::judge::trial;
use crate::judge::verdict::Verdict;
use crate::output::judge_text::JudgeText;
use crate::output::problem;
use crate::process::{Ending, Input, Limits, Output, Program, Run};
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
            let found = right_answers(solver, case);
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

    pub fn pairs(&self) -> u64 {
        self.cases.iter().map(|case| case.pairs.len() as u64).sum()
    }
}

pub(super) fn right_answers(solver: &mut Solver, case: &Case) -> Vec<Answer> {
    solver.solve_all(&case.board, &case.pairs).expect("a case's pairs are on its board")
}

/// The program under test, and what it may use for one file.
#[derive(Clone)]
pub(crate) struct Submission {
    pub program: Program,
    pub time_limit: Duration,
    pub memory_limit: u64,
}

/// A run that was not accepted.
pub(crate) struct Failure {
    pub verdict: Verdict,
    pub test_file: TestFile,
    pub run: Run,
    pub comparison: Comparison,
}

impl Submission {
    /// `None` if the program is accepted. An error means that it could not be run.
    pub fn run(&self, test_file: &TestFile) -> Result<Option<Failure>> {
        let limits = Limits {
            cpu: Some(self.time_limit),
            wall: Some(Limits::wall_limit_for(self.time_limit)),
            memory: Some(self.memory_limit),
            output: Some(trial::output_limit(test_file.right.len() as u64)),
        };
        let run = self.program.run(Input::Bytes(&test_file.input), Output::Captured, &limits)?;
        let comparison = compare(&run.stdout[..], &test_file.right[..])?;
        let verdict = trial::verdict(run.ending, &comparison);
        let failure = || Failure { verdict, test_file: test_file.clone(), run, comparison };
        Ok((verdict != Verdict::Accepted).then(failure))
    }
}

impl Failure {
    /// Whether a right program could earn this, on a file larger than any judge's.
    pub fn may_be_due_to_size(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::RuntimeError)
    }

    /// What must stay the same for a failure to be this one: its verdict, and a crash's code or signal.
    pub(super) fn kind(&self) -> (Verdict, Option<Ending>) {
        (self.verdict, (self.verdict == Verdict::RuntimeError).then_some(self.run.ending))
    }
}
