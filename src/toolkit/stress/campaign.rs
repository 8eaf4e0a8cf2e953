//! Runs a program on batch after batch, until one fails or the budget ends.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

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
use crate::toolkit::testing::judge_size::judge_sized_files;

/// A file that may have failed for its size is run again in this many parts, and so on down.
const PARTS: usize = 8;
/// The least overtime, in time limits.
const OVERTIME_IN_TIME_LIMITS: u32 = 5;
/// The boards on which slow methods are slowest. No program passes for want of time to meet them.
const WORST_CASES: [Category; 4] =
    [Category::Open, Category::Pocket, Category::Largest, Category::LongPaths];

pub(crate) struct Plan {
    pub problem: &'static Problem,
    pub seed: u64,
    /// One that a case of the problem can have.
    pub max_size: (u16, u16),
    pub boards: Option<u64>,
    pub duration: Option<Duration>,
    pub threads: usize,
}

/// What a campaign, or one batch of it, has shown. Of each kind of failure it has the earliest.
#[derive(Default)]
pub(crate) struct Findings {
    pub coverage: Coverage,
    /// Any failure but a presentation error. It ends the campaign.
    pub failure: Option<(Failure, Category)>,
    /// This ends nothing, since it may hide a wrong answer.
    pub presentation_error: Option<(Failure, Category)>,
    pub unsettled: Option<Unsettled>,
}

/// A large batch that failed, and that time did not allow to run again in smaller files.
pub(crate) struct Unsettled {
    pub verdict: Verdict,
    /// An estimate of the time that its remaining files need.
    pub time_needed: Duration,
}

impl Findings {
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

/// Runs the campaign, and tells `progress` of each batch that passes.
pub(crate) fn run(
    submission: &Submission,
    plan: &Plan,
    progress: impl Fn(&Coverage) + Sync,
) -> Result<Findings> {
    // Batches grow with the work done, and so must the time to settle the last one.
    let work = plan.duration.unwrap_or_default().saturating_mul(plan.threads as u32);
    let time_limit = submission.limits.cpu.unwrap_or_default();
    let campaign = Campaign {
        submission,
        categories: Categories::new(plan.problem, plan.seed, plan.max_size),
        deadline: plan.duration.and_then(|duration| Instant::now().checked_add(duration)),
        overtime: work.max(time_limit.saturating_mul(OVERTIME_IN_TIME_LIMITS)),
        earliest_stop: AtomicUsize::new(usize::MAX),
    };
    let most_boards = plan.boards.unwrap_or(u64::MAX);
    let mut findings = campaign.run_schedule(most_boards, plan.threads, progress)?;
    let mut generator = Generator::default();
    for category in WORST_CASES.into_iter().filter(|&category| campaign.categories.has(category)) {
        let has_room = findings.coverage.total_boards() < most_boards;
        if findings.failure.is_none()
            && has_room
            && !findings.coverage.boards.contains_key(&category)
        {
            let case = campaign.categories.case(&mut generator, category, 0);
            let cases = judge_sized_files(&[case]).swap_remove(0);
            findings.add(campaign.try_batch(&mut Solver::new(), 0, category, cases)?);
        }
    }
    Ok(findings)
}

struct Campaign<'a> {
    submission: &'a Submission,
    categories: Categories,
    deadline: Option<Instant>,
    /// What the parts of a batch that pass after the deadline may take in all.
    overtime: Duration,
    /// The number of a batch that ends the campaign, so that no later one can matter.
    earliest_stop: AtomicUsize,
}

impl Campaign<'_> {
    fn run_schedule(
        &self,
        most_boards: u64,
        threads: usize,
        progress: impl Fn(&Coverage) + Sync,
    ) -> Result<Findings> {
        let is_wanted = |number| !self.is_superseded(number) && (number == 0 || !self.is_overdue());
        let batches = schedule::batches(&self.categories, most_boards).enumerate();
        let (mut findings, mut has_gap) = (Findings::default(), false);
        let end = ordered_map(
            threads,
            batches.take_while(|&(number, _)| is_wanted(number)),
            || (Generator::default(), Solver::new()),
            |(generator, solver), (number, Batch { category, boards })| {
                if !is_wanted(number) {
                    return Ok(Findings::default());
                }
                let cases = boards.map(|index| self.categories.case(generator, category, index));
                let batch = self.try_batch(solver, number, category, cases.collect());
                if !batch.as_ref().is_ok_and(|batch| batch.failure.is_none()) {
                    self.earliest_stop.fetch_min(number, Ordering::Relaxed);
                }
                batch
            },
            // An error of `None` only stops the workers.
            |batch: Result<Findings>| -> Result<(), Option<anyhow::Error>> {
                let batch = batch?;
                has_gap |= batch.coverage.boards.is_empty();
                findings.add(batch);
                let coverage = &mut findings.coverage;
                if let (false, Some(&smallest)) =
                    (has_gap, coverage.boards.get(&Category::Smallest))
                {
                    coverage.exhausted_cells =
                        self.categories.exhaustive.cells_covered_by(smallest);
                }
                progress(coverage);
                if findings.failure.is_some() { Err(None) } else { Ok(()) }
            },
        );
        end.err().flatten().map_or(Ok(findings), Err)
    }

    fn try_batch(
        &self,
        solver: &mut Solver,
        number: usize,
        category: Category,
        cases: Vec<Case>,
    ) -> Result<Findings> {
        let test_file = TestFile::new(self.categories.problem, solver, cases);
        let mut findings = Findings::default();
        let mut coverage = Coverage::of(category, &test_file);
        if let Some(failure) = Failure::find(self.submission, &test_file)? {
            let files = judge_sized_files(&test_file.cases);
            if failure.may_be_due_to_size() && files.len() > 1 {
                findings = self.settle(solver, number, category, &files, failure.verdict())?;
                coverage = coverage.split_after(failure);
            } else {
                findings.note(failure, category);
            }
        }
        if findings.failure.is_none() && findings.unsettled.is_none() {
            findings.coverage = coverage;
        }
        Ok(findings)
    }

    /// Finds out whether a batch earned `verdict` for its size alone, by running its judge-sized
    /// `files` in ever smaller groups.
    fn settle(
        &self,
        solver: &mut Solver,
        number: usize,
        category: Category,
        files: &[Vec<Case>],
        verdict: Verdict,
    ) -> Result<Findings> {
        // A program that hangs on one board passes the other parts quickly, and is followed to that
        // board however late it is. Only one that is slow on all of them uses up the overtime.
        let mut overtime = self.overtime;
        let (start, mut findings) = (Instant::now(), Findings::default());
        let mut pending = Vec::from_iter(parts(files).rev());
        while let Some(part) =
            pending.pop_if(|_| !overtime.is_zero() && !self.is_superseded(number))
        {
            let test_file = TestFile::new(self.categories.problem, solver, part.concat());
            let (judgement, output) = self.submission.run(test_file.test())?;
            let time = judgement.run.usage.clock();
            match Failure::of(&test_file, judgement, &output)? {
                Some(again) if again.may_be_due_to_size() && part.len() > 1 => {
                    pending.extend(parts(part).rev());
                    continue;
                }
                Some(failure) => findings.note(failure, category),
                None => {}
            }
            if findings.failure.is_some() {
                return Ok(findings);
            }
            if self.is_overdue() {
                overtime = overtime.saturating_sub(time);
            }
        }
        if let left @ 1.. = pending.iter().map(|part| part.len()).sum::<usize>() {
            let time_per_file = start.elapsed() / (files.len() - left).max(1) as u32;
            findings.unsettled =
                Some(Unsettled { verdict, time_needed: time_per_file * left as u32 });
        }
        Ok(findings)
    }

    fn is_superseded(&self, number: usize) -> bool {
        self.earliest_stop.load(Ordering::Relaxed) < number
    }

    fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

fn parts(files: &[Vec<Case>]) -> std::slice::Chunks<'_, Vec<Case>> {
    files.chunks(files.len().div_ceil(PARTS))
}
