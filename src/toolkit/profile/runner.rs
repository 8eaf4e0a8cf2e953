//! Running the program once: within the budget, with its answers checked and its cost recorded.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::findings::{Failure, Findings, Run, Stage};
use super::scope::{Scope, Size};
use crate::toolkit::generate::Family;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::submission::Submission;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::{Ending, Limits};
use crate::toolkit::testing::file_limits::FileLimits;

/// A run may go on for this many time limits, which shows by how much it misses.
const MOST_TIME_LIMITS: u32 = 3;
/// The share of the budget at which runs end, which leaves time to write the report.
const END: f64 = 0.99;
const LATEST_RUNS: usize = 50;

pub(crate) struct Plan {
    /// With the judge's limits.
    pub submission: Submission,
    /// What the user called the program.
    pub name: String,
    pub scope: Scope,
    pub seed: u64,
    pub budget: Duration,
}

type Observer<'a> = Box<dyn FnMut(&Findings, Stage, Duration) -> Result<()> + 'a>;

pub(super) struct Runner<'a> {
    pub plan: &'a Plan,
    pub findings: Findings<'a>,
    observe: Observer<'a>,
    start: Instant,
    /// The most boards and pairs in a file. They fall when a program proves to have no room for more.
    room: (usize, usize),
}

impl<'a> Runner<'a> {
    pub fn new(plan: &'a Plan, observe: Observer<'a>) -> Self {
        let findings = Findings::new(plan);
        Self { plan, findings, observe, start: Instant::now(), room: (usize::MAX, usize::MAX) }
    }

    /// The time until this `share` of the budget is spent. None is left after a failure.
    pub fn time_until(&self, share: f64) -> Duration {
        if self.findings.has_failed() {
            return Duration::ZERO;
        }
        self.plan.budget.mul_f64(share).saturating_sub(self.start.elapsed())
    }

    pub fn time_left(&self) -> Duration {
        self.time_until(END)
    }

    /// How many times longer the latest runs took than they would have on a quiet machine.
    pub fn slowdown(&self) -> f64 {
        let latest = || self.findings.runs.iter().rev().take(LATEST_RUNS).map(|run| run.usage);
        let wall: Duration = latest().map(|usage| usage.wall).sum();
        wall.div_duration_f64(latest().map(|usage| usage.clock()).sum()).max(1.0)
    }

    /// The most boards that a file may have, which is 0 if even one would have too many pairs.
    pub fn most_boards(&self, size: Size, pairs_per_board: usize) -> usize {
        self.plan.scope.most_boards(size).min(self.room.0).min(self.room.1 / pairs_per_board)
    }

    /// Runs the program on `file`, for at most `patience` of work and sleep. Returns `None` if no
    /// time is left, or if the run shows that the program is wrong or cannot take so long a file.
    pub fn run(
        &mut self,
        stage: Stage,
        family: Option<Family>,
        file: &TestFile,
        patience: Duration,
    ) -> Result<Option<Run>> {
        if self.time_left().is_zero() {
            return Ok(None);
        }
        (self.observe)(&self.findings, stage, self.start.elapsed())?;
        let Plan { submission, scope, .. } = self.plan;
        let judge = submission.limits;
        let stretch = if stage == Stage::StartUp { 1 } else { MOST_TIME_LIMITS };
        let submission = submission.with_limits(Limits {
            cpu: judge.cpu.map(|time| time.saturating_mul(stretch)),
            clock: judge.clock.map(|time| time.saturating_mul(stretch).min(patience)),
            wall: Some(self.time_left()),
            ..judge
        });
        let (judgement, _) = submission.run(file.test())?;

        let (usage, board) = (judgement.run.usage, &file.cases[0].board);
        let (boards, pairs) = (file.cases.len(), file.pairs() as usize);
        let is_judge_sized = boards <= scope.boards && pairs <= scope.pairs;
        let is_late = is_judge_sized && judge.is_out_of_time(&usage);
        let run = Run {
            stage,
            family,
            size: (board.width() as u16, board.height() as u16),
            boards,
            pairs,
            verdict: match judgement.verdict {
                Verdict::Accepted | Verdict::TimeLimit if is_late => Some(Verdict::TimeLimit),
                Verdict::TimeLimit => None,
                verdict => Some(verdict),
            },
            is_cut_short: judgement.run.ending != Ending::Exited(0),
            usage,
        };
        self.findings.runs.push(run);

        let failure = || {
            let hint = Hint::find(&submission, file.test(), &judgement);
            Failure { run, file: file.clone(), judgement: judgement.clone(), hint }
        };
        match run.verdict {
            None | Some(Verdict::Accepted) => return Ok(Some(run)),
            // A right program may leak, or have room for no more than a judge sends.
            Some(verdict) if FileLimits::exceeded_by(&file.cases, verdict).is_some() => {
                self.room = ((boards / 4).max(scope.boards), (pairs / 4).max(scope.pairs));
                self.findings.overload.get_or_insert_with(failure);
            }
            // Where a program passes a limit is a finding, unless it does so on any file at all.
            Some(Verdict::TimeLimit | Verdict::MemoryLimit) if stage != Stage::StartUp => {
                return Ok(Some(run));
            }
            Some(_) => self.findings.failure = Some(failure()),
        }
        Ok(None)
    }
}
