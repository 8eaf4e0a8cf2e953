//! Shrinks a failing file that is held in memory, one edit at a time.
//!
//! An edit is kept if the program *fails alike* on the edited file: with the same verdict, and for
//! a crash with the same signal or exit code. Edits are tried in parallel, and the first in order
//! that fails alike is kept, so the result does not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::edits::{self, Edit, Element};
use super::limits;
use super::recurrence::Recurrence;
use super::shrunk::{Outcome, Shrunk, Smallest};
use super::timed::TimedSubmission;
use crate::engine::pipeline::ordered_map;
use crate::problem::Problem;
use crate::solve::Solver;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::failure::{Failure, Signature};
use crate::toolkit::judge::submission::Submission;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;

const MOST_RUNS: u64 = 5000;
/// The share of the time that goes to edits. The rest is for checking that the result fails again.
pub(super) const EDITING_SHARE: f64 = 0.85;
/// The share of that in which a time-out is shrunk under short limits.
const SHORT_LIMITS_SHARE: f64 = 1.0 / 3.0;

/// A file with at most this many pairs has each of them tried alone.
const FEW_PAIRS: u64 = 40;
/// A board with at most this many pieces has all its pairs tried.
const FEW_PIECES: usize = 40;
/// A board with at most this many cells has every row tried with every column.
const FEW_CELLS: usize = 144;
/// A board is halved while a side is longer than this.
const SHORT_SIDE: usize = 8;

/// Fewer threads work on a large file, so that their copies hold no more text than this.
const MOST_BYTES_AT_ONCE: usize = 2 << 20;
/// Of the files with more text than this, the history keeps only the latest.
const MOST_BYTES_OF_A_STEP: usize = 32 << 10;
/// To stand in for a flaky failure, an earlier file must fail this often in a row.
const FAILURES_IN_A_ROW: u32 = 6;

/// Makes `failure` of `submission` as small as it can in `time`. No run goes on past that time.
pub(crate) fn shrink_within(
    time: Duration,
    submission: &Submission,
    failure: Failure,
    threads: usize,
) -> Result<Shrunk> {
    shrink(&TimedSubmission::new(submission, time), failure, threads)
}

pub(super) fn shrink(
    program: &TimedSubmission,
    failure: Failure,
    threads: usize,
) -> Result<Shrunk> {
    let original = failure.test_file.size();
    let original_cases = failure.test_file.cases.clone();
    let mut shrinker = Shrinker {
        problem: failure.test_file.problem,
        program: program.with_share_of_time(EDITING_SHARE),
        threads,
        history: vec![original_cases.clone()],
        failure,
        runs: 0,
        steps: 0,
    };
    let outcome = shrinker.shrink()?;
    shrinker.program = program.clone();
    let recurrence = shrinker.settle_on_a_dependable_failure()?;
    Ok(Shrunk {
        original,
        is_smaller: shrinker.file() != original_cases,
        runs: shrinker.runs,
        outcome,
        recurrence,
        smallest: Smallest::InMemory(shrinker.failure),
    })
}

struct Shrinker {
    problem: &'static Problem,
    /// The program, with the limits and the deadline of the present stage.
    program: TimedSubmission,
    threads: usize,
    /// The smallest failure so far.
    failure: Failure,
    /// The files that led to it, in order.
    history: Vec<Vec<Case>>,
    runs: u64,
    /// How many edits were kept.
    steps: u64,
}

/// What became of one edit.
enum Attempt {
    /// It does not apply, the time is up, or an earlier edit has been kept meanwhile.
    NotRun,
    /// The program passed, or failed in another way.
    Rejected,
    FailsAlike(Box<Failure>),
}

/// Why the rest of a list of edits is not tried.
enum Stop {
    Found { place: usize, failure: Box<Failure> },
    Error(anyhow::Error),
}

impl Shrinker {
    fn shrink(&mut self) -> Result<Outcome> {
        // Every edit writes the exact format, so the failure must not depend on any other.
        if !self.failure.test_file.is_in_exact_format() && !self.try_edit(Edit::Reformat)? {
            return Ok(if self.is_spent() { Outcome::OutOfBudget } else { Outcome::NeedsItsBytes });
        }
        let verdict = self.failure.verdict();
        self.program =
            self.program.with_limits(limits::with_margin(self.program.limits(), verdict));
        if verdict == Verdict::TimeLimit {
            self.shrink_time_out()
        } else {
            self.edit_until_minimal()
        }
    }

    /// Each edit that keeps a time-out costs a whole time limit. So the file is shrunk under short
    /// limits first, and the last of those steps is then found that times out under the real ones.
    fn shrink_time_out(&mut self) -> Result<Outcome> {
        let under_real_limits = self.program.clone();
        // The real limits have a margin of up to a half.
        let one_time_out = self.failure.judgement.run.usage.clock().mul_f64(1.5);
        if one_time_out > self.program.time_left().mul_f64(1.0 - SHORT_LIMITS_SHARE) {
            return Ok(Outcome::OutOfBudget);
        }
        let trivial = TestFile::smallest(self.problem);
        if self.failure.test_file.input.len() <= trivial.input.len() {
            return self.edit_until_minimal();
        }
        let Some((judgement, output)) = self.program.run(trivial.test())? else {
            return Ok(Outcome::OutOfBudget);
        };
        self.runs += 1;
        if judgement.verdict == Verdict::TimeLimit {
            self.keep(Failure::new(trivial, judgement, &output)?);
            return Ok(Outcome::Minimal);
        }

        let original = self.failure.clone();
        let short_limits = limits::shortened(self.program.limits(), judgement.run.usage);
        self.program =
            self.program.with_limits(short_limits).with_share_of_time(SHORT_LIMITS_SHARE);
        self.history.clear();
        let outcome = self.edit_until_minimal()?;

        self.program = under_real_limits;
        let steps_under_short_limits = self.history.len();
        self.failure = self.latest_step_that_fails(1)?.unwrap_or(original);
        // A file that ends within the short limits ends within the real ones too. So if the last
        // step still fails, no edit is left to try.
        if outcome == Outcome::Minimal && self.history.len() == steps_under_short_limits {
            return Ok(Outcome::Minimal);
        }
        self.edit_until_minimal()
    }

    /// Runs the smallest failure again. A run that failed by chance may have led away from a file
    /// that always fails, so if the failure is flaky, this goes back to such a file if there is one.
    fn settle_on_a_dependable_failure(&mut self) -> Result<Recurrence> {
        let recurrence = self.recurrence_of(&self.failure)?;
        if recurrence.is_flaky()
            && self.steps > 0
            && let Some(earlier) = self.latest_step_that_fails(FAILURES_IN_A_ROW)?
        {
            let earlier_recurrence = self.recurrence_of(&earlier)?;
            if !earlier_recurrence.is_flaky() {
                self.failure = earlier;
                return Ok(earlier_recurrence);
            }
        }
        Ok(recurrence)
    }

    fn recurrence_of(&self, failure: &Failure) -> Result<Recurrence> {
        Recurrence::measure(&self.program, failure.test_file.test(), &failure.judgement)
    }

    /// Bisects the history for the latest file that fails alike `times` in a row, and forgets the
    /// files after it.
    fn latest_step_that_fails(&mut self, times: u32) -> Result<Option<Failure>> {
        // These three count files from 1. The last file is tried first, since it is the likeliest.
        let mut last_failing = 0;
        let mut first_passing = self.history.len() + 1;
        let mut next = self.history.len();
        let mut latest = None;
        while next > last_failing && !self.program.is_out_of_time() {
            match self.fail_repeatedly(self.history[next - 1].clone(), times)? {
                Some(failure) => {
                    last_failing = next;
                    latest = Some(failure);
                }
                None => first_passing = next,
            }
            next = last_failing.midpoint(first_passing);
        }
        self.history.truncate(last_failing);
        Ok(latest)
    }

    /// The last of `times` runs on `file`, if they all fail alike.
    fn fail_repeatedly(&mut self, file: Vec<Case>, times: u32) -> Result<Option<Failure>> {
        let test_file = TestFile::new(self.problem, &mut Solver::new(), file);
        let mut last = None;
        for _ in 0..times {
            self.runs += 1;
            match self.attempt(test_file.clone())? {
                Attempt::FailsAlike(failure) => last = Some(*failure),
                Attempt::NotRun | Attempt::Rejected => return Ok(None),
            }
        }
        Ok(last)
    }

    /// Goes over all kinds of edit, until a whole pass keeps none.
    fn edit_until_minimal(&mut self) -> Result<Outcome> {
        self.isolate_pair()?;
        loop {
            let steps_before = self.steps;
            self.remove_stretches(Element::Boards)?;
            for board in 0..self.file().len() {
                if self.is_spent() {
                    break;
                }
                self.shrink_board(board)?;
            }
            if self.steps == steps_before {
                if self.problem.holds_one_case() {
                    self.remove_a_cross()?;
                } else {
                    self.try_other_pairs()?;
                }
            }
            if self.is_spent() {
                return Ok(Outcome::OutOfBudget);
            }
            if self.steps == steps_before {
                return Ok(Outcome::Minimal);
            }
        }
    }

    /// Most failures need only one pair, and a wrong output says which. If that pair passes alone,
    /// at least the boards after it can go.
    fn isolate_pair(&mut self) -> Result<()> {
        let pair_count = self.failure.test_file.pairs();
        if pair_count <= 1 {
            return Ok(());
        }
        // Each candidate is the index of a board, and of a pair on it.
        let wrong_pair = self.failure.judgement.comparison.first_wrong_pair.as_ref();
        let wrong = wrong_pair.map(|wrong| (wrong.board as usize - 1, wrong.pair as usize - 1));
        let mut candidates = Vec::from_iter(wrong);
        if pair_count <= FEW_PAIRS {
            for (board, case) in self.file().iter().enumerate() {
                let pairs = (0..case.pairs.len()).map(|pair| (board, pair));
                candidates.extend(pairs.filter(|&candidate| Some(candidate) != wrong));
            }
        }
        let edits = candidates.into_iter().map(|(board, pair)| Edit::KeepOnePair { board, pair });
        if self.try_edits(edits)?.is_none()
            && let Some((board, _)) = wrong
            && board + 1 < self.file().len()
        {
            self.try_edit(Edit::Remove(Element::Boards, board + 1..self.file().len()))?;
        }
        Ok(())
    }

    fn shrink_board(&mut self, board: usize) -> Result<()> {
        self.remove_stretches(Element::Pairs(board))?;
        self.try_edit(Edit::RepeatLastPair { board })?;
        self.halve(board)?;
        for lines in Element::lines(self.problem, board) {
            self.remove_stretches(lines)?;
        }
        self.remove_stretches(Element::SparePieces(board))
    }

    /// Takes half of a board's longer side for as long as it can. That makes a large board small
    /// in few steps, and keeps a failure that needs some area from ending as a long strip.
    fn halve(&mut self, board: usize) -> Result<()> {
        let [first, second] = Element::lines(self.problem, board);
        while !self.is_spent() {
            let sides = if self.problem.has_square_boards() {
                // The halves of a square board's two diagonals give its four quarters.
                vec![first, second]
            } else if first.count(self.file()) >= second.count(self.file()) {
                vec![first]
            } else {
                vec![second]
            };
            let length = sides[0].count(self.file());
            let halves = sides.into_iter().flat_map(|side| {
                [Edit::Remove(side, length / 2..length), Edit::Remove(side, 0..length / 2)]
            });
            if length <= SHORT_SIDE || self.try_edits(halves)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Takes out what it can of `element`, in long stretches first. Each round halves their length.
    fn remove_stretches(&mut self, element: Element) -> Result<()> {
        let mut length = element.count(self.file()).next_power_of_two();
        while length > 0 && !self.is_spent() {
            // The stretches before this one have been tried, and are needed.
            let mut first = 0;
            loop {
                let count = element.count(self.file());
                let starts = (first..count).step_by(length);
                let edits =
                    starts.map(|start| Edit::Remove(element, start..count.min(start + length)));
                let Some(place) = self.try_edits(edits)? else { break };
                first += place * length;
            }
            length /= 2;
        }
        Ok(())
    }

    /// The last resort for a file of one case: any row together with any column.
    fn remove_a_cross(&mut self) -> Result<()> {
        let width = self.file()[0].board.width();
        let cells = self.file()[0].board.grid().cells();
        if cells <= FEW_CELLS {
            let cross = |cell| Edit::RemoveCross { column: cell % width, row: cell / width };
            self.try_edits((0..cells).map(cross))?;
        }
        Ok(())
    }

    /// The last resort for one small board with one pair: smaller boards, with all their pairs.
    fn try_other_pairs(&mut self) -> Result<()> {
        let [Case { board, pairs }] = self.file() else { return Ok(()) };
        let is_small = pairs.len() == 1 && board.grid().piece_count() <= FEW_PIECES;
        // All the pairs make a file larger, which must not be what makes the program fail.
        if !is_small || self.failure.may_be_due_to_size() {
            return Ok(());
        }
        let board = board.clone();
        let edits = edits::with_any_pair(&board).chain(edits::tiny_boards_within(&board));
        if self.try_edits(edits)?.is_some() {
            self.isolate_pair()?;
        }
        Ok(())
    }

    /// Keeps `edit` if the program fails alike after it, and returns whether it does.
    fn try_edit(&mut self, edit: Edit) -> Result<bool> {
        Ok(self.try_edits(std::iter::once(edit))?.is_some())
    }

    /// Keeps the first of `edits` after which the program fails alike, and returns its place.
    fn try_edits(&mut self, edits: impl Iterator<Item = Edit> + Send) -> Result<Option<usize>> {
        let runs_left = MOST_RUNS.saturating_sub(self.runs) as usize;
        let edits = edits.take(runs_left).take_while(|_| !self.program.is_out_of_time());
        let copies_that_fit = MOST_BYTES_AT_ONCE / (self.failure.test_file.input.len() + 1);

        // The place of the earliest edit that is known to fail alike. Later ones need not run.
        let earliest_found = AtomicUsize::new(usize::MAX);
        let attempt_edit = |solver: &mut Solver, place: usize, edit: Edit| -> Result<Attempt> {
            if earliest_found.load(Ordering::Relaxed) < place || self.program.is_out_of_time() {
                return Ok(Attempt::NotRun);
            }
            let Some(file) = edit.apply(self.problem, self.file()) else {
                return Ok(Attempt::NotRun);
            };
            let attempt = self.attempt(TestFile::new(self.problem, solver, file))?;
            if matches!(attempt, Attempt::FailsAlike(_)) {
                earliest_found.fetch_min(place, Ordering::Relaxed);
            }
            Ok(attempt)
        };

        let mut runs = 0;
        let end = ordered_map(
            copies_that_fit.clamp(1, self.threads),
            edits.enumerate(),
            Solver::new,
            |solver, (place, edit)| (place, attempt_edit(solver, place, edit)),
            |(place, attempt)| match attempt {
                Ok(Attempt::NotRun) => Ok(()),
                Ok(Attempt::Rejected) => {
                    runs += 1;
                    Ok(())
                }
                Ok(Attempt::FailsAlike(failure)) => Err(Stop::Found { place, failure }),
                Err(error) => Err(Stop::Error(error)),
            },
        );
        self.runs += runs;
        match end {
            Ok(()) => Ok(None),
            Err(Stop::Found { place, failure }) => {
                self.runs += 1;
                self.keep(*failure);
                Ok(Some(place))
            }
            Err(Stop::Error(error)) => Err(error),
        }
    }

    /// Runs the program on `test_file`, and compares the result with the smallest failure so far.
    fn attempt(&self, test_file: TestFile) -> Result<Attempt> {
        let Some((judgement, output)) = self.program.run(test_file.test())? else {
            return Ok(Attempt::NotRun);
        };
        if !Signature::of(&self.failure.judgement).matches(&judgement) {
            return Ok(Attempt::Rejected);
        }
        Ok(Attempt::FailsAlike(Box::new(Failure::new(test_file, judgement, &output)?)))
    }

    /// Makes `failure` the smallest so far.
    fn keep(&mut self, failure: Failure) {
        let is_large = |failure: &Failure| failure.test_file.input.len() > MOST_BYTES_OF_A_STEP;
        if is_large(&failure) && is_large(&self.failure) {
            self.history.pop();
        }
        self.history.push(failure.test_file.cases.clone());
        self.failure = failure;
        self.steps += 1;
    }

    fn file(&self) -> &[Case] {
        &self.failure.test_file.cases
    }

    fn is_spent(&self) -> bool {
        self.runs >= MOST_RUNS || self.program.is_out_of_time()
    }
}
