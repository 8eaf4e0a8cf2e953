//! A *campaign* runs a program on batch after batch, until one fails or the budget ends.
//!
//! Batches run in parallel, and their results are taken in order, so the failure that is reported
//! does not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::coverage::Coverage;
use super::schedule::{self, Batch};
use crate::engine::pipeline::ordered_map;
use crate::problem::Problem;
use crate::solve::Solver;
use crate::toolkit::generate::{Case, Generator};
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::submission::Submission;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::testing::category::{Categories, Category};
use crate::toolkit::testing::file_limits::{FileLimits, JUDGE};
use crate::toolkit::testing::memory::threads_that_fit;

/// A file that may have failed for its size is run again in this many parts, and so on down.
const PARTS: usize = 8;
/// A batch takes up to this many bytes for each of its cells: a few copies of its text and its boards.
const MEMORY_PER_CELL: usize = 6;
/// The least overtime, as a number of time limits.
const OVERTIME_IN_TIME_LIMITS: u32 = 5;

pub(crate) struct CampaignOptions {
    pub problem: &'static Problem,
    pub seed: u64,
    /// A width and height that a case of the problem can have.
    pub max_size: (u16, u16),
    /// The budget, in boards and in time. The campaign ends when either is spent.
    pub boards: Option<u64>,
    pub duration: Option<Duration>,
    pub threads: usize,
}

/// What a campaign, or one batch of it, has shown. Of each kind of failure it has the earliest.
#[derive(Default)]
pub(crate) struct CampaignResult {
    pub coverage: Coverage,
    /// Any failure but a presentation error. It ends the campaign.
    pub failure: Option<(Failure, Category)>,
    /// This does not end the campaign, since it may hide a wrong answer.
    pub presentation_error: Option<(Failure, Category)>,
    pub unsettled: Option<Unsettled>,
}

/// A batch that failed but was too large for that to count, and whose smaller parts could not all
/// be run in time.
pub(crate) struct Unsettled {
    pub verdict: Verdict,
    /// An estimate of the time that the remaining parts need.
    pub time_needed: Duration,
}

impl CampaignResult {
    fn add(&mut self, later: Self) {
        self.coverage.add(later.coverage);
        self.failure = self.failure.take().or(later.failure);
        self.presentation_error = self.presentation_error.take().or(later.presentation_error);
        self.unsettled = self.unsettled.take().or(later.unsettled);
    }

    fn note(&mut self, failure: Failure, category: Category) {
        let earliest = match failure.verdict() {
            Verdict::PresentationError => &mut self.presentation_error,
            _ => &mut self.failure,
        };
        earliest.get_or_insert((failure, category));
    }
}

/// Runs the campaign, and tells `progress` what has passed after each batch.
pub(crate) fn run(
    submission: &Submission,
    options: &CampaignOptions,
    progress: impl Fn(&Coverage) + Sync,
) -> Result<CampaignResult> {
    let (width, height) = options.max_size;
    let largest_batch = JUDGE.boards * usize::from(width) * usize::from(height);
    let Some(threads) = threads_that_fit(options.threads, largest_batch * MEMORY_PER_CELL) else {
        bail!(
            "there is too little memory for a file of {} boards of {width}x{height}: ask for a smaller --max-size",
            JUDGE.boards
        );
    };
    // Batches grow with the work done, and so must the time to settle the last one.
    let work = options.duration.unwrap_or_default().saturating_mul(threads as u32);
    let time_limit = submission.limits.cpu.unwrap_or_default();
    let campaign = Campaign {
        submission,
        categories: Categories::new(options.problem, options.seed, options.max_size),
        deadline: options.duration.and_then(|duration| Instant::now().checked_add(duration)),
        overtime: work.max(time_limit.saturating_mul(OVERTIME_IN_TIME_LIMITS)),
        earliest_stop: AtomicUsize::new(usize::MAX),
    };
    campaign.run(options.boards.unwrap_or(u64::MAX), threads, progress)
}

/// Batches are known by their number, which is their place in the schedule.
struct Campaign<'a> {
    submission: &'a Submission,
    categories: Categories,
    deadline: Option<Instant>,
    /// How long the parts of a batch that pass after the deadline may take in all.
    overtime: Duration,
    /// The number of a batch that ends the campaign, so that no later one can matter.
    earliest_stop: AtomicUsize,
}

/// Why the rest of the schedule is not run.
enum Stop {
    ProgramFailed,
    Error(anyhow::Error),
}

impl Campaign<'_> {
    fn run(
        &self,
        most_boards: u64,
        threads: usize,
        progress: impl Fn(&Coverage) + Sync,
    ) -> Result<CampaignResult> {
        // Round 0 goes on past the deadline, since some of its batches are required.
        let may_start = |(number, batch): &(usize, Batch)| {
            !self.is_superseded(*number) && (batch.round == 0 || !self.is_overdue())
        };
        let batches = schedule::batches(&self.categories, most_boards).enumerate();

        let mut result = CampaignResult::default();
        // Whether every batch so far has passed. None may be missing if a size is to count as exhausted.
        let mut is_unbroken = true;
        let end = ordered_map(
            threads,
            batches.take_while(may_start),
            || (Generator::default(), Solver::new()),
            |(generator, solver), (number, batch)| {
                let batch_result = self.run_batch(generator, solver, number, batch);
                let goes_on = batch_result.as_ref().is_ok_and(|result| result.failure.is_none());
                if !goes_on {
                    self.earliest_stop.fetch_min(number, Ordering::Relaxed);
                }
                batch_result
            },
            |batch_result| {
                let batch_result = batch_result.map_err(Stop::Error)?;
                is_unbroken &= batch_result.coverage.total_boards() > 0;
                result.add(batch_result);
                if is_unbroken && let Some(&count) = result.coverage.boards.get(&Category::Smallest)
                {
                    result.coverage.exhausted_cells =
                        self.categories.exhaustive.cells_covered_by(count);
                }
                progress(&result.coverage);
                if result.failure.is_some() { Err(Stop::ProgramFailed) } else { Ok(()) }
            },
        );
        match end {
            Ok(()) | Err(Stop::ProgramFailed) => Ok(result),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// The result is empty if the batch is no longer wanted.
    fn run_batch(
        &self,
        generator: &mut Generator,
        solver: &mut Solver,
        number: usize,
        Batch { category, boards, is_required, .. }: Batch,
    ) -> Result<CampaignResult> {
        let mut result = CampaignResult::default();
        if self.is_superseded(number) || (self.is_overdue() && !is_required) {
            return Ok(result);
        }
        let cases = boards.map(|index| self.categories.case(generator, category, index));
        let test_file = TestFile::new(self.categories.problem, solver, cases.collect());
        let mut coverage = Coverage::of(category, &test_file);
        if let Some(failure) = Failure::find(self.submission, &test_file)? {
            match parts_to_retry(&failure) {
                Some(parts) => {
                    result = self.settle(solver, number, category, parts, failure.verdict())?;
                    coverage = coverage.split_after(failure);
                }
                None => result.note(failure, category),
            }
        }
        if result.failure.is_none() && result.unsettled.is_none() {
            result.coverage = coverage;
        }
        Ok(result)
    }

    /// Finds out whether a batch earned `verdict` for its size alone, by running its `parts`. A
    /// part that fails and is still too large is cut up in its turn.
    ///
    /// Only the parts that pass use up the overtime. So a program that hangs on one board is
    /// followed to that board however late it is, and only one that is slow on all is left unsettled.
    fn settle(
        &self,
        solver: &mut Solver,
        number: usize,
        category: Category,
        parts: Vec<Vec<Case>>,
        verdict: Verdict,
    ) -> Result<CampaignResult> {
        let start = Instant::now();
        let all_pairs = count_pairs(&parts);
        let mut result = CampaignResult::default();
        let mut overtime = self.overtime;
        // A stack, with the next part on top.
        let mut pending = Vec::from_iter(parts.into_iter().rev());
        while !overtime.is_zero() && !self.is_superseded(number) {
            let Some(part) = pending.pop() else { break };
            let test_file = TestFile::new(self.categories.problem, solver, part);
            let (judgement, output) = self.submission.run(test_file.test())?;
            let time = judgement.run.usage.clock();
            if let Some(failure) = Failure::of(&test_file, judgement, &output)? {
                if let Some(smaller_parts) = parts_to_retry(&failure) {
                    pending.extend(smaller_parts.into_iter().rev());
                    continue;
                }
                result.note(failure, category);
                if result.failure.is_some() {
                    return Ok(result);
                }
            }
            if self.is_overdue() {
                overtime = overtime.saturating_sub(time);
            }
        }
        let pairs_left = count_pairs(&pending);
        if pairs_left > 0 {
            let pairs_done = (all_pairs - pairs_left).max(1);
            let time_needed = start.elapsed().mul_f64(pairs_left as f64 / pairs_done as f64);
            result.unsettled = Some(Unsettled { verdict, time_needed });
        }
        Ok(result)
    }

    fn is_superseded(&self, number: usize) -> bool {
        self.earliest_stop.load(Ordering::Relaxed) < number
    }

    fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// If the file is too large for `failure` to count, its boards and pairs in up to [`PARTS`] smaller files.
fn parts_to_retry(failure: &Failure) -> Option<Vec<Vec<Case>>> {
    let cases = &failure.test_file.cases;
    let files = FileLimits::exceeded_by(cases, failure.verdict())?.split(cases);
    let files_per_part = files.len().div_ceil(PARTS);
    Some(files.chunks(files_per_part).map(|files| files.concat()).collect())
}

fn count_pairs(files: &[Vec<Case>]) -> usize {
    files.iter().flatten().map(|case| case.pairs.len()).sum()
}
