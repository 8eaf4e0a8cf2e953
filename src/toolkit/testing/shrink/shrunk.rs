//! The result of shrinking.

use std::io::{BufRead, Read};

use anyhow::Result;

use super::recurrence::Recurrence;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::stored_test::StoredTest;
use crate::toolkit::judge::submission::{Judgement, Test, output_limit};
use crate::toolkit::judge::test_file::Size;
use crate::toolkit::system::process::Capture;

/// A failure made small, and how that went.
pub(crate) struct Shrunk {
    pub smallest: Smallest,
    /// The size of the file that shrinking started from.
    pub original: Size,
    pub(super) is_smaller: bool,
    /// How often the program was run in the search for a smaller file.
    pub runs: u64,
    pub outcome: Outcome,
    pub recurrence: Recurrence,
}

impl Shrunk {
    /// Whether anything was taken out of the file.
    pub fn is_smaller(&self) -> bool {
        self.is_smaller
    }
}

/// Why shrinking ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// No edit keeps the failure, or none keeps it dependably.
    Minimal,
    /// The time or the number of runs was used up.
    OutOfBudget,
    /// The file is large, and the program passes once any large stretch of it is taken out.
    NeedsItsSize,
    /// The same boards in the exact format do not fail alike, and edits write only that format.
    NeedsItsBytes,
    /// What is left is a huge board, and there is too little memory to edit it.
    OutOfMemory,
}

/// The smallest failure that was found.
pub(crate) enum Smallest {
    InMemory(Failure),
    /// A file that stayed large, with the run that failed on it and that run's output.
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
                let limit = output_limit(test.test().answers.size()?);
                Box::new(output.reader()?.take(limit))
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
