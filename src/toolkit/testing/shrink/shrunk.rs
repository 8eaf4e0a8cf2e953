//! The result of shrinking.

use std::io::{BufRead, Read};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::toolkit::generate::Case;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::stored_test::StoredTest;
use crate::toolkit::judge::submission::{Judgement, Submission, Test, output_limit};
use crate::toolkit::judge::test_file::Size;
use crate::toolkit::system::process::Capture;

/// A failure is repeated this often to see whether it is flaky, or for this long.
const REPEATS: u32 = 12;
const REPEAT_TIME: Duration = Duration::from_millis(1500);

/// A failure made small, and how that went.
pub(crate) struct Shrunk {
    pub smallest: Smallest,
    /// What it started from.
    pub original: Size,
    pub runs: u64,
    pub outcome: Outcome,
    pub recurrence: Recurrence,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// No edit keeps the failure, or none keeps it dependably.
    Minimal,
    OutOfBudget,
    /// The file is too large for memory, and passes once any large stretch is taken out.
    NeedsItsSize,
    /// The same boards in the exact format do not fail alike, and only such files can be made.
    NeedsItsBytes,
}

/// The smallest failure that was found.
pub(crate) enum Smallest {
    InMemory(Failure),
    /// It fails only while it is too large for memory.
    OnDisk(StoredTest, Judgement, Capture),
}

impl Smallest {
    pub fn test(&self) -> Test<'_> {
        match self {
            Self::InMemory(failure) => failure.test_file.test(),
            Self::OnDisk(test, ..) => test.test(),
        }
    }

    pub fn judgement(&self) -> &Judgement {
        match self {
            Self::InMemory(Failure { judgement, .. }) | Self::OnDisk(_, judgement, _) => judgement,
        }
    }

    /// What the program printed, cut at the output limit.
    pub fn output(&self) -> Result<Box<dyn BufRead + '_>> {
        Ok(match self {
            Self::InMemory(failure) => Box::new(&failure.output[..]),
            Self::OnDisk(test, _, output) => {
                Box::new(output.reader()?.take(output_limit(test.test().answers.size()?)))
            }
        })
    }

    pub fn size(&self) -> Size {
        match self {
            Self::InMemory(failure) => failure.test_file.size(),
            Self::OnDisk(test, ..) => test.size(),
        }
    }

    /// Its boards, if they are in memory.
    pub fn cases(&self) -> Option<&[Case]> {
        match self {
            Self::InMemory(failure) => Some(&failure.test_file.cases),
            Self::OnDisk(..) => None,
        }
    }
}

/// How often a failing file was run again, and how often its verdict came back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recurrence {
    pub runs: u32,
    pub failures: u32,
}

impl Recurrence {
    pub(super) fn measure(submission: &Submission, test: Test, first: &Judgement) -> Result<Self> {
        let (start, mut recurrence) = (Instant::now(), Self::default());
        while recurrence.runs < REPEATS && start.elapsed() < REPEAT_TIME {
            recurrence.runs += 1;
            recurrence.failures += u32::from(submission.run(test)?.0.verdict == first.verdict);
        }
        Ok(recurrence)
    }

    pub fn is_flaky(self) -> bool {
        self.failures < self.runs
    }
}
