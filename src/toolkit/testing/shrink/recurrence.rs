//! Running a failing file again, to see whether it fails every time.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::timed::TimedSubmission;
use crate::toolkit::judge::submission::{Judgement, Test};

/// The file is run again this often, or for this long, whichever comes first.
const REPEATS: u32 = 12;
const REPEAT_TIME: Duration = Duration::from_millis(1500);

/// How often a failing file was run again, and how often its verdict came back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recurrence {
    pub runs: u32,
    pub failures: u32,
}

impl Recurrence {
    /// `first` is the run that failed on `test`. No run is begun that is unlikely to end in time.
    pub(super) fn measure(
        program: &TimedSubmission,
        test: Test,
        first: &Judgement,
    ) -> Result<Self> {
        let start = Instant::now();
        let mut recurrence = Self::default();
        while recurrence.runs < REPEATS
            && start.elapsed() < REPEAT_TIME
            && first.run.usage.clock() < program.time_left()
        {
            let Some((judgement, _)) = program.run(test)? else { break };
            recurrence.runs += 1;
            if judgement.verdict == first.verdict {
                recurrence.failures += 1;
            }
        }
        Ok(recurrence)
    }

    pub fn is_flaky(self) -> bool {
        self.failures < self.runs
    }
}
