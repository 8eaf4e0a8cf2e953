//! Runs a program on batch after batch, until one fails or the budget ends.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::category::{Categories, Category};
use super::judge_size::judge_sized_files;
use super::schedule::{self, Batch};
use super::test_file::{Failure, Submission, TestFile};
use crate::generate::{Case, Generator};
use crate::judge::verdict::Verdict;
use crate::pipeline::ordered_map;
use crate::solve::Solver;

/// A file that may have failed for its size is run again in this many parts, and so on down.
const PARTS: usize = 8;

pub(crate) struct Plan {
    pub seed: u64,
    /// At least two cells.
    pub max_size: (u16, u16),
    pub boards: Option<u64>,
    pub duration: Option<Duration>,
    pub threads: usize,
}

/// What the program answered rightly.
#[derive(Default)]
pub(crate) struct Coverage {
    pub boards: BTreeMap<Category, u64>,
    pub pairs: u64,
    pub impossible_pairs: u64,
    pub longest_sides: (usize, usize),
    pub most_segments: u32,
    pub most_pairs_on_a_board: usize,
    pub most_boards_in_a_file: usize,
    /// Every board of up to this many cells was among them.
    pub exhausted_cells: Option<usize>,
    /// Those of `boards` that passed only in smaller files than their batch.
    pub split_boards: BTreeMap<Category, u64>,
    /// The verdicts of those batches.
    pub uncounted: BTreeMap<Verdict, Uncounted>,
    /// The verdict of a batch that time did not allow to run again in smaller files.
    pub unsettled: Option<Verdict>,
}

/// The batches that earned one verdict, and then passed in smaller files.
pub(crate) struct Uncounted {
    pub files: u64,
    pub first: Failure,
}

impl Coverage {
    pub fn total_boards(&self) -> u64 {
        self.boards.values().sum()
    }

    fn of(category: Category, test_file: &TestFile) -> Self {
        let most =
            |measure: fn(&Case) -> usize| test_file.cases.iter().map(measure).max().unwrap_or(0);
        Self {
            boards: [(category, test_file.cases.len() as u64)].into(),
            pairs: test_file.pairs(),
            impossible_pairs: test_file.impossible_pairs,
            longest_sides: (most(|case| case.board.width()), most(|case| case.board.height())),
            most_segments: test_file.most_segments,
            most_pairs_on_a_board: most(|case| case.pairs.len()),
            most_boards_in_a_file: test_file.cases.len(),
            ..Self::default()
        }
    }

    fn add(&mut self, other: Self) {
        for (category, count) in other.boards {
            *self.boards.entry(category).or_default() += count;
        }
        for (category, count) in other.split_boards {
            *self.split_boards.entry(category).or_default() += count;
        }
        for (verdict, Uncounted { files, first }) in other.uncounted {
            self.uncounted.entry(verdict).or_insert(Uncounted { files: 0, first }).files += files;
        }
        self.pairs += other.pairs;
        self.impossible_pairs += other.impossible_pairs;
        self.longest_sides.0 = self.longest_sides.0.max(other.longest_sides.0);
        self.longest_sides.1 = self.longest_sides.1.max(other.longest_sides.1);
        self.most_segments = self.most_segments.max(other.most_segments);
        self.most_pairs_on_a_board = self.most_pairs_on_a_board.max(other.most_pairs_on_a_board);
        self.most_boards_in_a_file = self.most_boards_in_a_file.max(other.most_boards_in_a_file);
    }
}

/// The earliest failing batch's failure, and its category.
pub(crate) type Finding = (Box<Failure>, Category);

/// Why a batch ends the campaign.
enum Stop {
    Found(Finding),
    /// With the verdict that was still being looked into.
    OutOfTime(Option<Verdict>),
    Error(anyhow::Error),
}

/// Runs the campaign, and tells `progress` of each batch that passes.
pub(crate) fn run(
    submission: &Submission,
    plan: &Plan,
    progress: impl Fn(&Coverage) + Sync,
) -> Result<(Coverage, Option<Finding>)> {
    let campaign = Campaign {
        submission,
        categories: Categories::new(plan.seed, plan.max_size),
        deadline: plan.duration.and_then(|duration| Instant::now().checked_add(duration)),
        earliest_stop: AtomicUsize::new(usize::MAX),
    };
    let mut coverage = Coverage::default();
    let end = ordered_map(
        plan.threads,
        schedule::batches(&campaign.categories, plan.boards.unwrap_or(u64::MAX)).enumerate(),
        || (Generator::default(), Solver::new()),
        |(generator, solver), (number, batch)| {
            campaign.try_batch(generator, solver, number, batch).inspect_err(|_| {
                campaign.earliest_stop.fetch_min(number, Ordering::Relaxed);
            })
        },
        |covered| {
            coverage.add(covered?);
            progress(&coverage);
            Ok(())
        },
    );
    let smallest = coverage.boards.get(&Category::Smallest).copied().unwrap_or(0);
    coverage.exhausted_cells = campaign.categories.exhaustive.cells_covered_by(smallest);
    match end {
        Ok(()) => Ok((coverage, None)),
        Err(Stop::OutOfTime(unsettled)) => Ok((Coverage { unsettled, ..coverage }, None)),
        Err(Stop::Found(finding)) => Ok((coverage, Some(finding))),
        Err(Stop::Error(error)) => Err(error),
    }
}

struct Campaign<'a> {
    submission: &'a Submission,
    categories: Categories,
    deadline: Option<Instant>,
    /// No later batch can matter.
    earliest_stop: AtomicUsize,
}

impl Campaign<'_> {
    fn try_batch(
        &self,
        generator: &mut Generator,
        solver: &mut Solver,
        number: usize,
        Batch { category, boards }: Batch,
    ) -> Result<Coverage, Stop> {
        if self.is_superseded(number) || number > 0 && self.is_overdue() {
            return Err(Stop::OutOfTime(None));
        }
        let cases = boards.map(|index| self.categories.case(generator, category, index));
        let test_file = TestFile::new(solver, cases.collect());
        let mut coverage = Coverage::of(category, &test_file);
        let Some(failure) = self.submission.run(&test_file).map_err(Stop::Error)? else {
            return Ok(coverage);
        };
        let first = self.settle(solver, number, category, failure)?;
        coverage.uncounted.insert(first.verdict, Uncounted { files: 1, first });
        coverage.split_boards = coverage.boards.clone();
        (coverage.most_pairs_on_a_board, coverage.most_boards_in_a_file) = (0, 0);
        Ok(coverage)
    }

    /// Stops the campaign for `failure`, or hands it back if it is due to the size of its file alone.
    fn settle(
        &self,
        solver: &mut Solver,
        number: usize,
        category: Category,
        failure: Failure,
    ) -> Result<Failure, Stop> {
        let files = judge_sized_files(&failure.test_file.cases);
        if !failure.may_be_due_to_size() || files.len() == 1 {
            return Err(Stop::Found((failure.into(), category)));
        }
        // A program that hangs on one board passes the other parts quickly, and is followed to that
        // board even after the deadline. One that is slow on all of them soon uses this up.
        let mut overtime = self.submission.time_limit;
        let mut pending = Vec::from_iter(parts(&files).rev());
        while let Some(part) = pending.pop() {
            if self.is_superseded(number) || overtime.is_zero() {
                return Err(Stop::OutOfTime(Some(failure.verdict)));
            }
            let start = Instant::now();
            match self.submission.run(&TestFile::new(solver, part.concat())).map_err(Stop::Error)? {
                Some(again) if again.may_be_due_to_size() && part.len() > 1 => {
                    pending.extend(parts(part).rev())
                }
                Some(again) => return Err(Stop::Found((again.into(), category))),
                None if self.is_overdue() => overtime = overtime.saturating_sub(start.elapsed()),
                None => {}
            }
        }
        Ok(failure)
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
