//! Grading one submission: finding its program, testing it, shrinking its failure and naming its
//! mistake.

use std::time::Duration;

use anyhow::Result;

use super::class::HandIn;
use super::content_hash::ContentHash;
use super::diagnosis::{Diagnoser, Diagnosis, Evidence};
use super::exam::{Exam, TestData, heaviness};
use super::file_names;
use super::outcome::{Fault, Origin, Outcome, TestedProgram};
use super::terms::Terms;
use super::test_runs::{Hang, JudgedRun, TestRuns};
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::start::{Finding, find_program};
use crate::toolkit::judge::submission::Submission;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::compile::{Builder, Built};
use crate::toolkit::testing::shrink::{Smallest, shrink_stored_within, shrink_within};

/// A class has many failures to shrink, so each gets less time than under `stress`.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

pub(super) struct Grader<'a> {
    exam: &'a Exam,
    terms: &'a Terms,
    builder: &'a Builder,
    diagnoser: Diagnoser<'a>,
    /// How many threads may shrink one failure.
    threads: usize,
}

impl<'a> Grader<'a> {
    pub fn new(exam: &'a Exam, terms: &'a Terms, builder: &'a Builder, threads: usize) -> Self {
        let tests = exam.tests.iter().enumerate();
        let in_memory = tests.filter_map(|(index, test)| Some((index, test.in_memory()?)));
        Self { exam, terms, builder, diagnoser: Diagnoser::new(exam.problem, in_memory), threads }
    }

    /// An error is our trouble or the machine's, and never the student's.
    pub fn grade(&self, hand_in: &HandIn) -> Result<Outcome> {
        let source = match &hand_in.source {
            Ok(source) => source,
            Err(reason) => return Ok(Outcome::Ungraded(reason.clone())),
        };
        Ok(match find_program(self.builder, source, self.exam.problem)? {
            Finding::Unclear(reason) => Outcome::Ungraded(reason),
            Finding::CompileError(failure) => Outcome::NotBuilt(failure),
            Finding::Program(built) => self.test(built)?,
        })
    }

    fn test(&self, built: Built) -> Result<Outcome> {
        let graded = 0..self.exam.graded().len();
        let TestRuns { runs, evidence, worst, hang } =
            TestRuns::of(&built, self.exam, graded, self.terms)?;
        if let (Some(worst), Some(rival)) = (&worst, built.rivals.first()) {
            return Ok(Outcome::Ungraded(format!(
                "{} gets {}, but {} answers the sample too, and may be the program that is meant.",
                built.start.display(),
                worst.judgement.verdict,
                rival.display()
            )));
        }
        let fault = match (worst, hang) {
            (Some(worst), Some(hang)) if worst.judgement.verdict == Verdict::TimeLimit => {
                Some(Fault { test: worst.test, ..self.shrink_hang(&built, hang)? })
            }
            (Some(worst), _) => Some(self.shrink(&built, worst)?),
            (None, _) => None,
        };
        let answers_wrongly = runs.iter().flatten().any(|run| run.verdict == Verdict::WrongAnswer);
        let diagnosis =
            if answers_wrongly { self.diagnose(&built, evidence)? } else { Diagnosis::default() };
        Ok(Outcome::Tested(Box::new(TestedProgram { built, runs, fault, diagnosis })))
    }

    fn shrink(&self, built: &Built, failed: JudgedRun) -> Result<Fault> {
        let JudgedRun { test, judgement, output } = failed;
        let submission = self.terms.submission(built, self.exam.tests[test].heaviness);
        let shrunk = match &self.exam.tests[test].data {
            TestData::InMemory(file) => {
                let failure = Failure::of(file, judgement, &output)?.expect("it was not accepted");
                shrink_within(SHRINKING_TIME, &submission, failure, self.threads)?
            }
            TestData::OnDisk(stored) => shrink_stored_within(
                SHRINKING_TIME,
                &submission,
                stored,
                judgement,
                output,
                &self.exam.scratch,
                self.threads,
            )?,
        };
        let origin =
            if shrunk.is_smaller() { Origin::CutDown(test) } else { Origin::WholeTest(test) };
        let is_flaky = shrunk.recurrence.is_flaky();
        Ok(Fault { is_flaky, ..fault(test, shrunk.smallest, origin, &submission)? })
    }

    /// A hang is shrunk under the short time limit of its light input, not that of the test.
    fn shrink_hang(&self, built: &Built, hang: Hang) -> Result<Fault> {
        let Hang { test, failure, is_trivial } = hang;
        let submission = self.terms.submission(built, heaviness(&failure.test_file));
        if is_trivial {
            return fault(test, Smallest::InMemory(failure), Origin::Trivial, &submission);
        }
        let shrunk = shrink_within(SHRINKING_TIME, &submission, failure, self.threads)?;
        let is_whole =
            self.exam.tests[test].in_memory().is_some_and(|it| it.size() == shrunk.original);
        let origin = if is_whole && !shrunk.is_smaller() {
            Origin::WholeTest(test)
        } else {
            Origin::CutDown(test)
        };
        let is_flaky = shrunk.recurrence.is_flaky();
        Ok(Fault { is_flaky, ..fault(test, shrunk.smallest, origin, &submission)? })
    }

    /// If the `evidence` of the graded tests points to a flaw, the ungraded tests add to it.
    fn diagnose(&self, built: &Built, mut evidence: Vec<Evidence>) -> Result<Diagnosis> {
        let ungraded = self.exam.graded().len()..self.exam.tests.len();
        if !ungraded.is_empty() && self.diagnoser.suspects_a_flaw(&evidence) {
            evidence.extend(TestRuns::of(built, self.exam, ungraded, self.terms)?.evidence);
        }
        Ok(self.diagnoser.diagnose(&evidence))
    }
}

/// The fault of `submission` on the test with this index, which fails every time on `smallest`.
fn fault(
    test: usize,
    smallest: Smallest,
    origin: Origin,
    submission: &Submission,
) -> Result<Fault> {
    let mut digest = ContentHash::default();
    digest.add_content(smallest.test().input)?;
    Ok(Fault {
        test,
        origin,
        input_name: file_names::failing_input(&digest.finish()),
        limits: submission.limits,
        is_flaky: false,
        hint: Hint::find(submission, smallest.test(), smallest.judgement()),
        smallest,
    })
}
