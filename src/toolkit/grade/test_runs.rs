//! Running one program on a row of tests, and giving up on one that keeps timing out.

use std::ops::Range;

use anyhow::Result;

use super::diagnosis::Evidence;
use super::exam::{Exam, ExamTest, heaviness};
use super::numbers;
use super::terms::Terms;
use crate::board::Board;
use crate::solve::Solver;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::printed;
use crate::toolkit::judge::submission::Judgement;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures;
use crate::toolkit::system::compile::Built;
use crate::toolkit::system::process::{Capture, Ending, Usage};

/// After so many time-outs in a row, a program's other tests are not run.
const MOST_TIME_OUTS: usize = 3;
/// The heaviness up to which an input takes a right program next to no time, in any language.
const LIGHT: f64 = 0.03;
/// So many pairs on one of the judge's boards are still light.
const LIGHT_PAIRS: usize = 8;
const LONGEST_DETAIL: usize = 200;

/// What a program did on some tests in a row.
#[derive(Default)]
pub(super) struct TestRuns {
    /// One for each test. It is `None` if the program was given up on before it had its full time.
    pub runs: Vec<Option<TestRun>>,
    pub evidence: Vec<Evidence>,
    /// The first of the most severe failures.
    pub worst: Option<JudgedRun>,
    pub hang: Option<Hang>,
}

pub(super) struct TestRun {
    pub verdict: Verdict,
    pub usage: Usage,
    /// What went wrong, in one line.
    pub detail: String,
    /// Whether this is a wrong answer in which every number is right.
    pub has_only_wrong_words: bool,
}

/// A run with all that is needed to shrink it, should it have failed.
pub(super) struct JudgedRun {
    /// The index of the test.
    pub test: usize,
    pub judgement: Judgement,
    pub output: Capture,
}

/// A time-out on a light input. The program is then endless or exponential, and not merely slow,
/// so the extra time of a slow language would be wasted on it.
pub(super) struct Hang {
    /// The index of the test whose time-out led to it.
    pub test: usize,
    pub failure: Failure,
    /// Whether the input is the smallest that there is, and not a part of that test.
    pub is_trivial: bool,
}

impl TestRuns {
    /// Runs `built` on the `tests` of `exam`, which are given by their indexes.
    pub fn of(built: &Built, exam: &Exam, tests: Range<usize>, terms: &Terms) -> Result<Self> {
        let mut results = Self::default();
        let mut time_outs_in_a_row = 0;
        for index in tests.clone() {
            let test = &exam.tests[index];
            let heaviness = match results.hang {
                Some(_) => test.heaviness.min(LIGHT),
                None => test.heaviness,
            };
            let (judgement, output) = terms.submission(built, heaviness).run(test.test())?;
            let timed_out = judgement.verdict == Verdict::TimeLimit;
            let time_limit = |heaviness| terms.time_limit(built.language, heaviness);
            if timed_out && time_limit(heaviness) < time_limit(test.heaviness) {
                results.runs.push(None);
            } else {
                results.add(test, JudgedRun { test: index, judgement, output })?;
            }

            time_outs_in_a_row = if timed_out { time_outs_in_a_row + 1 } else { 0 };
            if !timed_out || terms.runs_all_tests {
                continue;
            }
            if results.hang.is_none() {
                results.hang = results.find_hang(built, exam, index, terms)?;
            }
            let is_endless = results.hang.as_ref().is_some_and(|hang| hang.is_trivial);
            if is_endless || time_outs_in_a_row == MOST_TIME_OUTS {
                break;
            }
        }
        results.runs.resize_with(tests.len(), || None);
        Ok(results)
    }

    fn add(&mut self, test: &ExamTest, run: JudgedRun) -> Result<()> {
        let Judgement { verdict, run: process, comparison } = &run.judgement;
        let detail = match (verdict, process.ending) {
            (Verdict::Accepted, _) => String::new(),
            (_, Ending::Exited(0)) => {
                comparison.cause().map(ToString::to_string).unwrap_or_default()
            }
            (_, ending) => format!("the program {ending}"),
        };
        self.runs.push(Some(TestRun {
            verdict: *verdict,
            usage: process.usage,
            detail: figures::shortened(&detail, LONGEST_DETAIL),
            has_only_wrong_words: *verdict == Verdict::WrongAnswer
                && numbers::are_right(&run.output, test.test())?,
        }));
        if let (Ending::Exited(0), Some(file)) = (process.ending, test.in_memory()) {
            let replies = printed::replies(file.problem.conventions.wording, run.output.reader()?)?;
            self.evidence.push(Evidence { test: run.test, replies });
        }
        let worst = self.worst.as_ref().map_or(Verdict::Accepted, |worst| worst.judgement.verdict);
        if verdict.severity() > worst.severity() {
            self.worst = Some(run);
        }
        Ok(())
    }

    /// After a time-out on the test with this index, looks for one on a light input.
    fn find_hang(
        &self,
        built: &Built,
        exam: &Exam,
        test: usize,
        terms: &Terms,
    ) -> Result<Option<Hang>> {
        let hang_on = |file: &TestFile, is_trivial| -> Result<Option<Hang>> {
            let failure = Failure::find(&terms.submission(built, heaviness(file)), file)?;
            let time_out = failure.filter(|failure| failure.verdict() == Verdict::TimeLimit);
            Ok(time_out.map(|failure| Hang { test, failure, is_trivial }))
        };
        let has_never_answered = self.evidence.is_empty();
        if has_never_answered && let Some(hang) = hang_on(&TestFile::smallest(exam.problem), true)?
        {
            return Ok(Some(hang));
        }
        match exam.tests[test].in_memory().and_then(light_part) {
            Some(part) => hang_on(&part, false),
            None => Ok(None),
        }
    }
}

/// The board of `test` that has the most empty cells, with a few of its pairs, if that is light.
fn light_part(test: &TestFile) -> Option<TestFile> {
    let empty_cells =
        |board: &Board| board.width() * board.height() - board.grid().pieces().count();
    let roomiest = test.cases.iter().max_by_key(|case| empty_cells(&case.board))?;
    let pairs = roomiest.pairs.iter().copied().take(LIGHT_PAIRS).collect();
    let case = Case { board: roomiest.board.clone(), pairs };
    let part = TestFile::new(test.problem, &mut Solver::new(), vec![case]);
    (heaviness(&part) <= LIGHT).then_some(part)
}
