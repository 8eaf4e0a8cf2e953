//! A run that was not accepted, with the file that it failed on.

use std::io::Read;

use anyhow::{Context, Result};

use super::submission::{Judgement, Submission, output_limit};
use super::test_file::TestFile;
use super::verdict::Verdict;
use crate::toolkit::system::process::{Capture, Ending};

#[derive(Clone)]
pub(crate) struct Failure {
    pub test_file: TestFile,
    pub judgement: Judgement,
    /// What the program printed, cut at the output limit.
    pub output: Vec<u8>,
}

impl Failure {
    /// Runs `submission` on `test_file`. `None` if it is accepted.
    pub fn find(submission: &Submission, test_file: &TestFile) -> Result<Option<Self>> {
        let (judgement, output) = submission.run(test_file.test())?;
        Self::of(test_file, judgement, &output)
    }

    pub fn of(
        test_file: &TestFile,
        judgement: Judgement,
        capture: &Capture,
    ) -> Result<Option<Self>> {
        if judgement.verdict == Verdict::Accepted {
            return Ok(None);
        }
        let (mut output, limit) = (Vec::new(), output_limit(test_file.right.len() as u64));
        let read = capture.reader().and_then(|reader| reader.take(limit).read_to_end(&mut output));
        read.context("cannot read a run's output")?;
        Ok(Some(Self { test_file: test_file.clone(), judgement, output }))
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    /// Whether a right program could earn this, on a file larger than any judge's.
    pub fn may_be_due_to_size(&self) -> bool {
        matches!(self.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::RuntimeError)
    }
}

/// What must stay the same while a failure is shrunk: its verdict, and a crash's code or signal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Signature(Verdict, Option<Ending>);

impl Signature {
    pub fn of(Judgement { verdict, run, .. }: &Judgement) -> Self {
        Self(*verdict, (*verdict == Verdict::RuntimeError).then_some(run.ending))
    }

    /// Whether `judgement` is the same failure, or a wrong answer that a presentation error was hiding.
    pub fn matches(self, judgement: &Judgement) -> bool {
        self == Self::of(judgement)
            || (self.0, judgement.verdict) == (Verdict::PresentationError, Verdict::WrongAnswer)
    }
}
