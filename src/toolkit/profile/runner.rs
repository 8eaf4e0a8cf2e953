//! Running the program: within the budget, with its answers checked and its cost recorded.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::findings::{FailedRun, Findings};
use super::measurement::{Measurement, Stage};
use super::options::ProfileOptions;
use super::scope::BoardSize;
use super::start_up::StartUp;
use crate::toolkit::generate::Family;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::submission::Judgement;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::{Ending, Limits};
use crate::toolkit::testing::file_limits::{FileLimits, JUDGE};

/// A run may go on for this many time limits, which shows by how much it misses.
const MOST_TIME_LIMITS: u32 = 3;
/// The share of the budget at which runs end, which leaves time to write the report.
const LAST_SHARE: f64 = 0.99;
/// The machine's load is judged by this many of the latest runs.
const LATEST_RUNS: usize = 50;

/// The start-up cost is first measured for this share of the budget, within these numbers of runs.
const START_UP_SHARE: f64 = 0.03;
const FEWEST_START_UPS: usize = 3;
const MOST_START_UPS: usize = 15;

type Observer<'a> = Box<dyn FnMut(&Findings, Stage, Duration) -> Result<()> + 'a>;

pub(super) struct Runner<'a> {
    pub options: &'a ProfileOptions,
    pub findings: Findings<'a>,
    observe: Observer<'a>,
    start: Instant,
    /// The most boards and pairs in a file. They fall when the program proves to have no room for more.
    room_for_boards: usize,
    room_for_pairs: usize,
}

impl<'a> Runner<'a> {
    pub fn new(options: &'a ProfileOptions, observe: Observer<'a>) -> Self {
        Self {
            options,
            findings: Findings::new(options),
            observe,
            start: Instant::now(),
            room_for_boards: usize::MAX,
            room_for_pairs: usize::MAX,
        }
    }

    /// The time until this `share` of the budget is spent. No time is left after a failure.
    pub fn time_until(&self, share: f64) -> Duration {
        if self.findings.has_failed() {
            return Duration::ZERO;
        }
        self.options.budget.mul_f64(share).saturating_sub(self.start.elapsed())
    }

    pub fn time_left(&self) -> Duration {
        self.time_until(LAST_SHARE)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_left().is_zero()
    }

    /// How many times longer the latest runs took than they would have on a quiet machine.
    pub fn slowdown(&self) -> f64 {
        let latest = || self.findings.runs.iter().rev().take(LATEST_RUNS).map(|run| run.usage);
        let with_waiting: Duration = latest().map(|usage| usage.wall).sum();
        let without_waiting: Duration = latest().map(|usage| usage.clock()).sum();
        with_waiting.div_duration_f64(without_waiting).max(1.0)
    }

    /// The most boards that a file may have, which is 0 if even one would have too many pairs.
    pub fn most_boards(&self, size: BoardSize, pairs_per_board: usize) -> usize {
        let room = self.room_for_boards.min(self.room_for_pairs / pairs_per_board);
        self.options.scope.most_boards(size).min(room)
    }

    /// The start-up cost, for the stages that come after it has been measured.
    pub fn start_up(&self) -> StartUp {
        self.findings.start_up.expect("start-up is measured first")
    }

    pub fn measure_start_up(&mut self) -> Result<()> {
        for count in 0..MOST_START_UPS {
            if count >= FEWEST_START_UPS && self.time_until(START_UP_SHARE).is_zero() {
                break;
            }
            self.measure_start_up_again()?;
        }
        Ok(())
    }

    /// Adds a run to the start-up cost, which drifts with the machine's load.
    pub fn measure_start_up_again(&mut self) -> Result<()> {
        let smallest = TestFile::smallest(self.options.scope.problem);
        self.run(Stage::StartUp, None, &smallest, Duration::MAX)?;
        self.findings.start_up = StartUp::of(&self.findings.runs, self.options.budget);
        Ok(())
    }

    /// Runs the program on `file`, and stops it after `timeout` of work and sleep. Returns `None` if
    /// no time is left, or if the run shows that the program is wrong or cannot take so long a file.
    pub fn run(
        &mut self,
        stage: Stage,
        family: Option<Family>,
        file: &TestFile,
        timeout: Duration,
    ) -> Result<Option<Measurement>> {
        if self.is_out_of_time() {
            return Ok(None);
        }
        (self.observe)(&self.findings, stage, self.start.elapsed())?;
        let submission = self.options.submission.with_limits(self.limits(stage, timeout));
        let (judgement, output) = submission.run(file.test())?;
        let board = &file.cases[0].board;
        let measurement = Measurement {
            stage,
            family,
            size: (board.width() as u16, board.height() as u16),
            boards: file.cases.len(),
            pairs: file.pairs() as usize,
            verdict: self.verdict_of_the_judge(file, &judgement),
            is_cut_short: judgement.run.ending != Ending::Exited(0),
            usage: judgement.run.usage,
        };
        self.findings.runs.push(measurement);

        let verdict = match measurement.verdict {
            None | Some(Verdict::Accepted) => return Ok(Some(measurement)),
            Some(verdict) => verdict,
        };
        let is_counted = FileLimits::exceeded_by(&file.cases, verdict).is_none();
        // Where a program exceeds a limit is a finding, unless it does so even on the smallest file.
        let is_over_a_limit = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        if is_counted && is_over_a_limit && stage != Stage::StartUp {
            return Ok(Some(measurement));
        }
        let first_of_its_kind = if is_counted {
            &mut self.findings.failed_run
        } else {
            self.room_for_boards = (measurement.boards / 4).max(JUDGE.boards);
            self.room_for_pairs = (measurement.pairs / 4).max(JUDGE.pairs_in_all);
            &mut self.findings.uncounted_run
        };
        if first_of_its_kind.is_none() {
            let hint = Hint::find(&submission, file.test(), &judgement);
            let failure = Failure::new(file.clone(), judgement, &output)?;
            *first_of_its_kind = Some(FailedRun { failure, measurement, hint });
        }
        Ok(None)
    }

    /// The judge's limits, with more time, but no more than `timeout` and than is left of the budget.
    fn limits(&self, stage: Stage, timeout: Duration) -> Limits {
        let judge = self.options.submission.limits;
        let factor = if stage == Stage::StartUp { 1 } else { MOST_TIME_LIMITS };
        Limits {
            cpu: judge.cpu.map(|time| time.saturating_mul(factor)),
            clock: judge.clock.map(|time| time.saturating_mul(factor).min(timeout)),
            wall: Some(self.time_left()),
            ..judge
        }
    }

    /// A run has our limits on time, and not the judge's. So it earns `TLE` only by exceeding the
    /// judge's on a judge's file. If we stopped it otherwise, it has no verdict.
    fn verdict_of_the_judge(&self, file: &TestFile, judgement: &Judgement) -> Option<Verdict> {
        let is_too_slow = JUDGE.admit(&file.cases)
            && self.options.submission.limits.is_out_of_time(&judgement.run.usage);
        match judgement.verdict {
            Verdict::Accepted | Verdict::TimeLimit if is_too_slow => Some(Verdict::TimeLimit),
            Verdict::TimeLimit => None,
            verdict => Some(verdict),
        }
    }
}
