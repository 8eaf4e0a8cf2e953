//! What grading found out about one submission.

use super::diagnosis::Diagnosis;
use super::exam::Exam;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::submission::Judgement;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures;
use crate::toolkit::output::report::grid::Cell;
use crate::toolkit::system::compile::{Built, CompileError, Language};
use crate::toolkit::system::process::{Ending, Limits, Usage};

const LONGEST_DETAIL: usize = 200;

pub(crate) struct Grade {
    pub(super) name: String,
    pub(super) language: Option<Language>,
    pub(super) built: Result<Built, CompileError>,
    /// For the tests that were run, which are the first so many.
    pub(super) runs: Vec<TestRun>,
    pub(super) fault: Option<Fault>,
    pub(super) diagnosis: Diagnosis,
}

pub(super) struct TestRun {
    pub verdict: Verdict,
    pub usage: Usage,
    /// What went wrong, in one line.
    pub detail: String,
}

/// The failure that decides a verdict.
pub(super) struct Fault {
    /// The index of the test.
    pub test: usize,
    pub limits: Limits,
    pub smallest: Failure,
    pub is_flaky: bool,
    pub hint: Option<Hint>,
}

impl TestRun {
    pub fn of(Judgement { verdict, run, comparison }: &Judgement) -> Self {
        let detail = match (verdict, run.ending) {
            (Verdict::Accepted, _) => String::new(),
            (_, Ending::Exited(0)) => {
                comparison.cause().map(ToString::to_string).unwrap_or_default()
            }
            (_, ending) => format!("the program {ending}"),
        };
        Self {
            verdict: *verdict,
            usage: run.usage,
            detail: figures::shortened(&detail, LONGEST_DETAIL),
        }
    }
}

impl Grade {
    pub fn verdict(&self) -> Verdict {
        match (&self.built, &self.fault) {
            (Err(_), _) => Verdict::CompileError,
            (_, Some(fault)) => self.runs[fault.test].verdict,
            (_, None) => Verdict::Accepted,
        }
    }

    pub(super) fn tests_passed(&self) -> usize {
        self.runs.iter().filter(|run| run.verdict == Verdict::Accepted).count()
    }

    pub(super) fn language_name(&self) -> String {
        self.language.map(|language| language.to_string()).unwrap_or_default()
    }

    /// The names of the flaws that it answers as, or nothing.
    pub(super) fn mistake(&self) -> String {
        Vec::from_iter(self.diagnosis.flaws.iter().map(|flaw| flaw.name)).join(" or ")
    }

    pub(super) fn cells(&self, exam: &Exam) -> Vec<Cell> {
        let cell = |test: &str, verdict, detail: &str| Cell {
            test: test.into(),
            verdict,
            figure: String::new(),
            detail: detail.into(),
        };
        let tests = exam.graded().iter().map(|test| &test.name);
        if self.built.is_err() {
            return tests.map(|test| cell(test, Ok(Verdict::CompileError), "")).collect();
        }
        let cells = tests.enumerate().map(|(index, test)| match self.runs.get(index) {
            Some(run) => cell(test, Ok(run.verdict), &run.detail),
            None => cell(test, Err("–"), "not run"),
        });
        cells.collect()
    }
}
