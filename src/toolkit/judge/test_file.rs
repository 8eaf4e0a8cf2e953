//! A test that is held in memory, as boards and as text.

use std::fmt;

use super::submission::Test;
use crate::board::{Answer, Board, Pair};
use crate::input::{Input, InputError, Source};
use crate::problem::{Problem, Wording};
use crate::solve::Solver;
use crate::toolkit::generate::Case;
use crate::toolkit::output::input_text;
use crate::toolkit::output::judge_text::JudgeText;
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::process::Content;

/// A file to answer, with its right answers.
#[derive(Clone)]
pub(crate) struct TestFile {
    pub problem: &'static Problem,
    pub cases: Vec<Case>,
    /// The text that a program reads.
    pub input: Vec<u8>,
    /// The answer to each pair of each case, in order.
    pub answers: Vec<Answer>,
    /// The text that a right program prints.
    pub right: Vec<u8>,
}

/// How large a test is, in the terms that suit its problem.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Size {
    Counts { boards: u64, pairs: u64 },
    OneBoard { width: usize, height: usize },
}

impl TestFile {
    /// `cases` in the exact format. `solver` lends its buffers, and takes the problem's rules.
    pub fn new(problem: &'static Problem, solver: &mut Solver, mut cases: Vec<Case>) -> Self {
        solver.set_rules(problem.conventions.rules);
        let mut answers = Vec::new();
        for Case { board, pairs } in &mut cases {
            for pair in pairs.iter_mut() {
                *pair = problem.as_read(*pair);
            }
            let solved = solver.solve_all(board, pairs);
            answers.extend(solved.expect("a case's pairs are on its board"));
        }
        let input = exact_text(problem, &cases);
        let right = right_output(problem.conventions.wording, &cases, &answers);
        Self { problem, cases, input, answers, right }
    }

    /// Reads `input`, and keeps its bytes as they are. Messages call it `name`.
    pub fn parse(
        problem: &'static Problem,
        name: &str,
        input: Vec<u8>,
    ) -> Result<Self, InputError> {
        let source = Source::from_bytes(name, &input);
        let mut cases = Vec::new();
        for read in Input::of_problem(problem, source, false)?.read_boards() {
            let (board, pairs) = read?;
            cases.push(Case { board, pairs });
        }
        Ok(Self { input, ..Self::new(problem, &mut Solver::new(), cases) })
    }

    /// The file that asks least of a program.
    pub fn smallest(problem: &'static Problem) -> Self {
        Self::new(problem, &mut Solver::new(), vec![Self::smallest_case(problem)])
    }

    /// Two adjacent ends on the smallest board that `problem` allows.
    pub(crate) fn smallest_case(problem: &Problem) -> Case {
        let least = usize::from(*problem.promises.sides.start());
        let width = least.max(2);
        let height = if problem.has_square_boards() { width } else { least };
        let mut board = Board::new(width, height).expect("a small size");
        let pair = Pair::new((1, 1), (2, 1));
        for end in [pair.from, pair.to] {
            board.put(end, !problem.conventions.has_empty_ends);
        }
        Case { board, pairs: vec![pair] }
    }

    pub fn test(&self) -> Test<'_> {
        Test {
            input: Content::Bytes(&self.input),
            answers: Content::Bytes(&self.right),
            problem: self.problem,
        }
    }

    /// Whether `input` is the text that we would write for these cases.
    pub fn is_in_exact_format(&self) -> bool {
        self.input == exact_text(self.problem, &self.cases)
    }

    pub fn size(&self) -> Size {
        if self.problem.holds_one_case() {
            let board = &self.cases[0].board;
            return Size::OneBoard { width: board.width(), height: board.height() };
        }
        Size::Counts { boards: self.cases.len() as u64, pairs: self.pairs() }
    }

    pub fn pairs(&self) -> u64 {
        self.answers.len() as u64
    }

    pub fn most_segments(&self) -> u32 {
        self.answers.iter().filter_map(|answer| answer.segments()).max().unwrap_or(0)
    }
}

fn exact_text(problem: &Problem, cases: &[Case]) -> Vec<u8> {
    input_text::text(problem, cases.iter().map(|case| (case.board.grid(), &case.pairs[..])))
}

fn right_output(wording: Wording, cases: &[Case], mut answers: &[Answer]) -> Vec<u8> {
    if wording.is_one_word() {
        return format!("{}\n", wording.reply(answers[0])).into();
    }
    let mut text = JudgeText::default();
    for (case, number) in cases.iter().zip(1..) {
        let of_this_board = answers.split_off(..case.pairs.len()).expect("one for each pair");
        text.add_board(number, of_this_board);
    }
    text.bytes().to_vec()
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Counts { boards, pairs } => {
                write!(f, "{} and {}", counted(boards, "board"), counted(pairs, "pair"))
            }
            Self::OneBoard { width, height } => write!(f, "a board of {width}x{height}"),
        }
    }
}
