//! Shrinks a failing file that is held in memory, one edit at a time.
//!
//! Smaller files are tried in parallel, and the first in order that fails alike is
//! kept, so the result does not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::edits::{self, Element};
use super::limits;
use super::shrunk::{Outcome, Recurrence, Shrunk, Smallest};
use crate::engine::pipeline::ordered_map;
use crate::problem::Problem;
use crate::solve::Solver;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::failure::{Failure, Signature};
use crate::toolkit::judge::submission::Submission;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::Limits;

const MOST_RUNS: u64 = 5000;
const MOST_TIME: Duration = Duration::from_secs(60);
/// Each stage of shrinking a time-out gets this share of the time, as does going back to a dependable failure.
const STAGE_SHARE: u32 = 4;
/// Files with at most this many pairs have each tried alone.
const FEW_PAIRS: u64 = 40;
/// Boards with at most this many pieces have all their pairs tried.
const FEW_PIECES: usize = 40;
/// Boards with at most this many cells have every row tried with every column.
const FEW_CELLS: usize = 144;
/// A board is halved while a side is longer than this.
const SHORT_SIDE: usize = 8;
/// Fewer threads work on a large file, so that their copies hold no more text than this.
const MOST_BYTES_AT_ONCE: usize = 2 << 20;
/// Of the steps with more text than this, only the latest is remembered.
const MOST_BYTES_OF_A_STEP: usize = 32 << 10;
/// To stand in for a flaky failure, an earlier step must fail this often in a row.
const FAILURES_IN_A_ROW: u32 = 6;

pub(crate) fn shrink(submission: &Submission, failure: Failure, threads: usize) -> Result<Shrunk> {
    shrink_within(MOST_TIME, submission, failure, threads)
}

/// Begins no more runs once `time` is up.
pub(crate) fn shrink_within(
    time: Duration,
    submission: &Submission,
    failure: Failure,
    threads: usize,
) -> Result<Shrunk> {
    let stage_time = time / STAGE_SHARE;
    let original = failure.test_file.size();
    let loose = limits::with_margin(submission.limits, failure.verdict());
    let mut shrinker = Shrinker {
        problem: failure.test_file.problem,
        submission: submission.clone(),
        threads,
        history: vec![failure.test_file.cases.clone()],
        failure,
        runs: 0,
        steps: 0,
        deadline: Instant::now() + time,
    };
    let outcome = if !shrinker.use_exact_format()? {
        Outcome::NeedsItsBytes
    } else if shrinker.failure.verdict() == Verdict::TimeLimit {
        shrinker.shrink_time_out(loose, stage_time)?
    } else {
        shrinker.begin_stage(loose, time);
        shrinker.edit_until_minimal()?
    };

    let measure = |failure: &Failure| {
        Recurrence::measure(submission, failure.test_file.test(), &failure.judgement)
    };
    let mut recurrence = measure(&shrinker.failure)?;
    // A run that failed by chance may have led away from a file that always fails.
    if recurrence.is_flaky() && shrinker.steps > 0 {
        shrinker.begin_stage(submission.limits, stage_time);
        if let Some(earlier) = shrinker.latest_step_that_fails(FAILURES_IN_A_ROW)? {
            let again = measure(&earlier)?;
            if !again.is_flaky() {
                (shrinker.failure, recurrence) = (earlier, again);
            }
        }
    }
    let Shrinker { failure, runs, .. } = shrinker;
    Ok(Shrunk { smallest: Smallest::InMemory(failure), original, runs, outcome, recurrence })
}

struct Shrinker {
    problem: &'static Problem,
    /// With the limits of the present stage.
    submission: Submission,
    threads: usize,
    /// The smallest so far.
    failure: Failure,
    /// The files that led to it, in order.
    history: Vec<Vec<Case>>,
    runs: u64,
    /// The runs that made it smaller.
    steps: u64,
    deadline: Instant,
}

impl Shrinker {
    fn begin_stage(&mut self, limits: Limits, time: Duration) {
        (self.submission.limits, self.deadline) = (limits, Instant::now() + time);
    }

    /// Returns whether the file still fails in the exact format, which every edit writes.
    fn use_exact_format(&mut self) -> Result<bool> {
        let exact = TestFile::new(self.problem, &mut Solver::new(), self.file().to_vec());
        Ok(exact.input == self.failure.test_file.input || self.take(|| Some(exact.cases))?)
    }

    /// Each step that keeps a time-out takes a whole time limit. So the file is shrunk under short
    /// limits first, and those steps are then kept that time out under the real `limits` too.
    fn shrink_time_out(&mut self, limits: Limits, stage_time: Duration) -> Result<Outcome> {
        self.begin_stage(limits, stage_time);
        let trivial = TestFile::smallest(self.problem);
        if trivial.input.len() < self.failure.test_file.input.len() {
            let (judgement, output) = self.submission.run(trivial.test())?;
            self.runs += 1;
            if judgement.verdict == Verdict::TimeLimit {
                self.accept(Failure::of(&trivial, judgement, &output)?.expect("a time-out"));
                return Ok(Outcome::Minimal);
            }
            let before = self.failure.clone();
            self.history.clear();
            self.begin_stage(limits::shortened(limits, judgement.run.usage), stage_time);
            let outcome = self.edit_until_minimal()?;
            self.begin_stage(limits, stage_time);
            let steps = self.history.len();
            self.failure = self.latest_step_that_fails(1)?.unwrap_or(before);
            // What ends within the short limits ends within the real ones, so no edit is left to try.
            if outcome == Outcome::Minimal && self.history.len() == steps {
                return Ok(outcome);
            }
            self.begin_stage(limits, stage_time);
        }
        self.edit_until_minimal()
    }

    /// Bisects the history for the latest file that fails alike `times` in a row, and forgets those after it.
    fn latest_step_that_fails(&mut self, times: u32) -> Result<Option<Failure>> {
        let signature = Signature::of(&self.failure.judgement);
        // Each counts files from the start. The last file is tried first, as the likeliest.
        let (mut failing, mut next, mut passing) = (0, self.history.len(), self.history.len() + 1);
        let mut latest = None;
        while next > failing && Instant::now() < self.deadline {
            let test_file =
                TestFile::new(self.problem, &mut Solver::new(), self.history[next - 1].clone());
            let mut failure = None;
            for _ in 0..times {
                self.runs += 1;
                failure = Failure::find(&self.submission, &test_file)?;
                failure.take_if(|failure| !signature.matches(&failure.judgement));
                if failure.is_none() {
                    break;
                }
            }
            match failure {
                Some(failure) => (failing, latest) = (next, Some(failure)),
                None => passing = next,
            }
            next = failing.midpoint(passing);
        }
        self.history.truncate(failing);
        Ok(latest)
    }

    fn edit_until_minimal(&mut self) -> Result<Outcome> {
        self.isolate_pair()?;
        loop {
            let steps = self.steps;
            self.remove_stretches(Element::Boards)?;
            for board in 0..self.file().len() {
                self.remove_stretches(Element::Pairs(board))?;
                let repeated = edits::with_last_pair_repeated(self.file(), board);
                self.take(|| repeated)?;
                self.halve(board)?;
                for element in
                    Element::lines(self.problem, board).into_iter().chain([Element::Pieces(board)])
                {
                    self.remove_stretches(element)?;
                }
            }
            if self.steps == steps {
                if self.problem.holds_one_case() {
                    self.remove_a_cross()?
                } else {
                    self.move_ends()?
                }
            }
            if self.is_spent() {
                return Ok(Outcome::OutOfBudget);
            }
            if self.steps == steps {
                return Ok(Outcome::Minimal);
            }
        }
    }

    /// Most failures need only one pair, and a wrong output says which.
    fn isolate_pair(&mut self) -> Result<()> {
        let (file, pairs) = (&self.file().to_vec(), self.failure.test_file.pairs());
        let wrong =
            self.failure.judgement.comparison.first_wrong_pair.as_ref().filter(|_| pairs > 1);
        let wrong = wrong.map(|wrong| (wrong.board as usize - 1, wrong.pair as usize - 1));
        let mut singles = Vec::from_iter(wrong);
        if (2..=FEW_PAIRS).contains(&pairs) {
            for (board, case) in file.iter().enumerate() {
                singles.extend(
                    (0..case.pairs.len())
                        .map(|pair| (board, pair))
                        .filter(|&single| Some(single) != wrong),
                );
            }
        }
        let alone = singles
            .into_iter()
            .map(|(board, pair)| move || Some(edits::alone(&file[board], file[board].pairs[pair])));
        if let (None, Some((board, _))) = (self.take_first(alone)?, wrong) {
            self.take(|| (board + 1 < file.len()).then(|| file[..=board].to_vec()))?;
        }
        Ok(())
    }

    /// Takes half of a board's longer side for as long as it can. That makes a large board
    /// small in few steps, and keeps a failure that needs some area from ending as a long strip.
    fn halve(&mut self, board: usize) -> Result<()> {
        while !self.is_spent() {
            let (problem, file) = (self.problem, &self.file().to_vec());
            let [first, second] = Element::lines(problem, board);
            let length = first.count(file).max(second.count(file));
            // The two diagonals of a square board are alike, and give its four quarters.
            let longest = [first, second].into_iter().filter(|side| side.count(file) == length);
            let halves =
                longest.take(if problem.has_square_boards() { 2 } else { 1 }).flat_map(|side| {
                    [length / 2..length, 0..length / 2]
                        .map(|half| move || side.remove(problem, file, half))
                });
            if length <= SHORT_SIDE || self.take_first(halves)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Takes out what it can of `element`, in stretches of half its length, then a quarter, and so on down to one.
    fn remove_stretches(&mut self, element: Element) -> Result<()> {
        let mut length = element.count(self.file()).next_power_of_two();
        while length > 0 && !self.is_spent() {
            let mut first = 0;
            loop {
                let (problem, file) = (self.problem, &self.file().to_vec());
                let count = element.count(file);
                let smaller = (first..count).step_by(length).map(|start| {
                    move || element.remove(problem, file, start..count.min(start + length))
                });
                let Some(taken) = self.take_first(smaller)? else { break };
                first += taken * length;
            }
            length /= 2;
        }
        Ok(())
    }

    fn remove_a_cross(&mut self) -> Result<()> {
        let case = self.file()[0].clone();
        if case.board.grid().cells() <= FEW_CELLS {
            self.take_first(edits::without_a_cross(self.problem, &case).map(|file| || Some(file)))?;
        }
        Ok(())
    }

    fn move_ends(&mut self) -> Result<()> {
        let file = self.file().to_vec();
        // Trying all pairs makes a file larger, which must not be what makes it fail.
        if let [case] = &file[..]
            && case.pairs.len() == 1
            && case.board.grid().pieces().count() <= FEW_PIECES
            && !self.failure.may_be_due_to_size()
        {
            let files = edits::with_any_pair(case).chain(edits::tiny_boards_within(case));
            if self.take_first(files.map(|file| || Some(file)))?.is_some() {
                self.isolate_pair()?;
            }
        }
        Ok(())
    }

    /// Keeps the file that `edit` makes, if it fails alike.
    fn take(&mut self, edit: impl FnOnce() -> Option<Vec<Case>> + Send) -> Result<bool> {
        Ok(self.take_first(std::iter::once(edit))?.is_some())
    }

    /// Keeps the first file that one of `edits` makes and that fails alike, and returns the edit's place.
    /// No file is run that newly breaks the problem's promises.
    /// A file is made only when its turn comes, so that those which wait take no memory.
    fn take_first(
        &mut self,
        edits: impl Iterator<Item = impl FnOnce() -> Option<Vec<Case>> + Send> + Send,
    ) -> Result<Option<usize>> {
        let (problem, submission, deadline) = (self.problem, &self.submission, self.deadline);
        // An edit can shut the only path, or go below the least size. Judge text promises neither.
        let is_fair = |file: &Vec<Case>| {
            !problem.holds_one_case()
                || problem.admits(&file[0].board, file[0].pairs[0])
                || *file == self.failure.test_file.cases
        };
        let signature = Signature::of(&self.failure.judgement);
        let threads =
            (MOST_BYTES_AT_ONCE / (self.failure.test_file.input.len() + 1)).clamp(1, self.threads);
        let edits = edits.enumerate().take(MOST_RUNS.saturating_sub(self.runs) as usize);
        let earliest = AtomicUsize::new(usize::MAX);
        let end = ordered_map(
            threads,
            edits.take_while(|_| Instant::now() < deadline),
            Solver::new,
            |solver, (place, edit)| {
                if earliest.load(Ordering::Relaxed) < place || Instant::now() >= deadline {
                    return None;
                }
                let failure = Failure::find(
                    submission,
                    &TestFile::new(problem, solver, edit().filter(is_fair)?),
                );
                Some(failure.map(|failure| {
                    let alike = failure.filter(|failure| signature.matches(&failure.judgement))?;
                    earliest.fetch_min(place, Ordering::Relaxed);
                    Some((place, Box::new(alike)))
                }))
            },
            |run: Option<Result<Option<_>>>| {
                self.runs += u64::from(run.is_some());
                run.and_then(Result::transpose).map_or(Ok(()), Err)
            },
        );
        Ok(end.err().transpose()?.map(|(place, failure)| {
            self.accept(*failure);
            place
        }))
    }

    fn accept(&mut self, failure: Failure) {
        let is_large = |failure: &Failure| failure.test_file.input.len() > MOST_BYTES_OF_A_STEP;
        if is_large(&failure) && is_large(&self.failure) {
            self.history.pop();
        }
        self.history.push(failure.test_file.cases.clone());
        (self.failure, self.steps) = (failure, self.steps + 1);
    }

    fn file(&self) -> &[Case] {
        &self.failure.test_file.cases
    }

    fn is_spent(&self) -> bool {
        self.runs >= MOST_RUNS || Instant::now() >= self.deadline
    }
}
