//! All that grading found out about one submission. Its feedback page is made from this, and then
//! only the short [`Grade`] is kept.

use super::diagnosis::Diagnosis;
use super::gradebook::{Grade, TestGrade};
use super::test_runs::TestRun;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::compile::{BuildFailure, Built};
use crate::toolkit::system::process::Limits;
use crate::toolkit::testing::shrink::Smallest;

/// The mistake of a program whose numbers are right, and whose words around them are not.
pub(super) const WORDING: &str = "wording";

pub(super) enum Outcome {
    /// No program was found, or it is unclear which one is meant. This says why.
    Ungraded(String),
    NotBuilt(BuildFailure),
    Tested(Box<TestedProgram>),
}

pub(super) struct TestedProgram {
    pub built: Built,
    /// One for each graded test, or `None` if it was not run.
    pub runs: Vec<Option<TestRun>>,
    pub fault: Option<Fault>,
    pub diagnosis: Diagnosis,
}

/// The failure that decides a verdict, on as small an input as was found.
pub(super) struct Fault {
    /// The index of the test that decides the verdict.
    pub test: usize,
    pub smallest: Smallest,
    pub origin: Origin,
    /// The name of the input in the folder of grades.
    pub input_name: String,
    /// What the program ran under when it failed on that input.
    pub limits: Limits,
    pub is_flaky: bool,
    pub hint: Option<Hint>,
}

/// Where a failing input came from. A test is given by its index.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    WholeTest(usize),
    CutDown(usize),
    /// It is the smallest valid input, and no part of a test.
    Trivial,
}

impl Outcome {
    pub fn grade(&self) -> Grade {
        match self {
            Self::Ungraded(note) => Grade { note: note.clone(), ..Grade::default() },
            Self::NotBuilt(failure) => Grade {
                verdict: Some(Verdict::CompileError),
                language: failure.language.to_string(),
                start: failure.start.display().to_string(),
                ..Grade::default()
            },
            Self::Tested(program) => program.grade(),
        }
    }
}

impl TestedProgram {
    /// Whether it gave wrong answers, and had every number right in each of them.
    pub fn has_only_wrong_words(&self) -> bool {
        let runs = self.runs.iter().flatten();
        let mut wrong = runs.filter(|run| run.verdict == Verdict::WrongAnswer).peekable();
        wrong.peek().is_some() && wrong.all(|run| run.has_only_wrong_words)
    }

    fn grade(&self) -> Grade {
        let test_grade = |run: &TestRun| TestGrade {
            verdict: run.verdict,
            cpu_ms: run.usage.cpu().as_millis() as u64,
            peak_rss_bytes: run.usage.peak_rss_bytes,
        };
        let mistakes = if self.has_only_wrong_words() {
            vec![WORDING.into()]
        } else {
            self.diagnosis.flaws.iter().map(|flaw| flaw.name.into()).collect()
        };
        let fault = self.fault.as_ref();
        let failed_run = fault.and_then(|fault| self.runs[fault.test].as_ref());
        let is_flaky = fault.is_some_and(|fault| fault.is_flaky);
        let note = match self.built.rivals.first() {
            Some(rival) => {
                format!("{} answers the sample too, and was not judged.", rival.display())
            }
            None if is_flaky => "It does not fail every time.".into(),
            None => String::new(),
        };
        Grade {
            verdict: Some(failed_run.map_or(Verdict::Accepted, |run| run.verdict)),
            language: self.built.language.to_string(),
            start: self.built.start.display().to_string(),
            note,
            mistakes,
            tests: self.runs.iter().map(|run| run.as_ref().map(test_grade)).collect(),
            failed_test: fault.map(|fault| fault.test),
            failing_input: fault.map(|fault| fault.input_name.clone()),
            caught_by: None,
        }
    }
}
