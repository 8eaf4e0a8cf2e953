//! A program that may be run only until a deadline.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::toolkit::judge::submission::{Judgement, Submission, Test};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::{Capture, Limits};

#[derive(Clone)]
pub(super) struct TimedSubmission {
    submission: Submission,
    start: Instant,
    /// How long after `start` the deadline is.
    time: Duration,
}

impl TimedSubmission {
    /// The deadline is `time` from now.
    pub fn new(submission: &Submission, time: Duration) -> Self {
        Self { submission: submission.clone(), start: Instant::now(), time }
    }

    pub fn limits(&self) -> Limits {
        self.submission.limits
    }

    /// The same program and deadline, under other limits for each run.
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { submission: self.submission.with_limits(limits), ..*self }
    }

    /// The same program, with an earlier deadline: after this `share` of the time that is left.
    pub fn with_share_of_time(&self, share: f64) -> Self {
        Self::new(&self.submission, self.time_left().mul_f64(share))
    }

    pub fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.start.elapsed())
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_left().is_zero()
    }

    /// Runs the program on `test`. Returns `None` if the deadline came before the run had a verdict.
    pub fn run(&self, test: Test) -> Result<Option<(Judgement, Capture)>> {
        if self.is_out_of_time() {
            return Ok(None);
        }
        let limits = Limits { wall: Some(self.time_left()), ..self.limits() };
        let (judgement, output) = self.submission.with_limits(limits).run(test)?;
        // A run that the deadline stopped looks like a time-out, but says nothing of the program.
        if judgement.verdict == Verdict::TimeLimit && self.is_out_of_time() {
            return Ok(None);
        }
        Ok(Some((judgement, output)))
    }
}
