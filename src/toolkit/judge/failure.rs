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

    /// The failure of a run on `test_file` that printed `output`. `None` if the run was accepted.
    pub fn of(
        test_file: &TestFile,
        judgement: Judgement,
        output: &Capture,
    ) -> Result<Option<Self>> {
        if judgement.verdict == Verdict::Accepted {
            return Ok(None);
        }
        Self::new(test_file.clone(), judgement, output).map(Some)
    }

    /// [`Self::of`] for a run that is known to have failed.
    pub fn new(test_file: TestFile, judgement: Judgement, output: &Capture) -> Result<Self> {
        const CANNOT_READ: &str = "cannot read a run's output";
        let limit = output_limit(test_file.right.len() as u64);
        let mut printed = Vec::new();
        let reader = output.reader().context(CANNOT_READ)?;
        reader.take(limit).read_to_end(&mut printed).context(CANNOT_READ)?;
        Ok(Self { test_file, judgement, output: printed })
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    /// Whether a right program could earn this verdict, on a file that is large enough.
    pub fn may_be_due_to_size(&self) -> bool {
        matches!(self.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::RuntimeError)
    }
}

/// What must stay the same while a failure is shrunk: its verdict, and a crash's code or signal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Signature {
    verdict: Verdict,
    crash: Option<Ending>,
}

impl Signature {
    pub fn of(judgement: &Judgement) -> Self {
        let verdict = judgement.verdict;
        Self { verdict, crash: (verdict == Verdict::RuntimeError).then_some(judgement.run.ending) }
    }

    /// Whether `judgement` is the same failure, or a wrong answer that a presentation error was hiding.
    pub fn matches(self, judgement: &Judgement) -> bool {
        let was_hidden =
            self.verdict == Verdict::PresentationError && judgement.verdict == Verdict::WrongAnswer;
        self == Self::of(judgement) || was_hidden
    }
}
