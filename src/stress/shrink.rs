//! Makes a failing file as small as it will go, and checks that it fails every time.
//!
//! Smaller files are tried in parallel, and the first in order that fails alike is
//! kept, so the result does not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::edits::{self, Element};
use super::test_file::{Failure, Submission, TestFile};
use crate::generate::Case;
use crate::judge::verdict::Verdict;
use crate::pipeline::ordered_map;
use crate::solve::Solver;

const MOST_RUNS: u64 = 5000;
const MOST_TIME: Duration = Duration::from_secs(60);
/// Each step that shrinks a TLE takes a whole time limit.
const MOST_TIME_FOR_A_TLE: Duration = Duration::from_secs(20);
/// Files with at most this many pairs have each tried alone.
const FEW_PAIRS: u64 = 40;
/// Boards with at most this many pieces have all their pairs tried.
const FEW_PIECES: usize = 40;
/// A failure is repeated this often to see whether it is flaky, or for this long.
const REPEATS: u32 = 12;
const REPEAT_TIME: Duration = Duration::from_millis(1500);

/// A failure made small, and how that went.
pub(crate) struct Shrunk {
    pub failure: Failure,
    /// The boards and pairs that it started from.
    pub original: (u64, u64),
    pub runs: u64,
    pub outcome: Outcome,
    /// How often the last file was run again, and how often it then failed alike.
    pub repeats: u32,
    pub recurrences: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// No edit keeps the failure.
    Minimal,
    OutOfBudget,
    /// The same boards in the exact format do not fail alike, and only such files can be made.
    NeedsItsBytes,
}

pub(crate) fn shrink(submission: &Submission, failure: Failure, threads: usize) -> Result<Shrunk> {
    let original = (failure.test_file.cases.len() as u64, failure.test_file.pairs());
    // Shrunk to the very edge of a limit, a file would fail only by chance.
    let (mut with_margin, mut time) = (submission.clone(), MOST_TIME);
    match failure.verdict {
        Verdict::TimeLimit => {
            with_margin.time_limit =
                submission.time_limit.saturating_add(submission.time_limit / 4);
            time = MOST_TIME_FOR_A_TLE;
        }
        Verdict::MemoryLimit => {
            with_margin.memory_limit = submission.memory_limit.saturating_add(1 << 20)
        }
        _ => {}
    }
    let mut shrinker = Shrinker {
        submission: &with_margin,
        threads,
        failure,
        runs: 0,
        steps: 0,
        deadline: Instant::now() + time,
    };
    let outcome = shrinker.run()?;
    let Shrinker { failure, runs, .. } = shrinker;

    let (start, mut repeats, mut recurrences) = (Instant::now(), 0, 0);
    while repeats < REPEATS && start.elapsed() < REPEAT_TIME {
        let again = submission.run(&failure.test_file)?;
        repeats += 1;
        recurrences += u32::from(again.is_some_and(|again| again.verdict == failure.verdict));
    }
    Ok(Shrunk { failure, original, runs, outcome, repeats, recurrences })
}

struct Shrinker<'a> {
    submission: &'a Submission,
    threads: usize,
    /// The smallest so far.
    failure: Failure,
    runs: u64,
    /// The runs that made it smaller.
    steps: u64,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<Outcome> {
        let exact = TestFile::new(&mut Solver::new(), self.file().to_vec());
        if exact.input != self.failure.test_file.input
            && self.take_first([exact.cases].into_iter().map(Some))?.is_none()
        {
            return Ok(Outcome::NeedsItsBytes);
        }
        self.isolate_pair()?;
        loop {
            let steps = self.steps;
            self.remove_stretches(Element::Boards)?;
            for board in 0..self.file().len() {
                self.remove_stretches(Element::Pairs(board))?;
                self.take_first([edits::with_last_pair_repeated(self.file(), board)].into_iter())?;
                for element in [Element::Rows, Element::Columns, Element::Pieces] {
                    self.remove_stretches(element(board))?;
                }
            }
            if self.steps == steps {
                self.move_ends()?;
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
        let Failure { test_file, comparison, .. } = &self.failure;
        let file = &test_file.cases;
        let mut guesses = Vec::new();
        if let Some(wrong) = comparison.first_wrong_pair.as_ref().filter(|_| test_file.pairs() > 1)
        {
            let (board, pair) = (wrong.board as usize - 1, wrong.pair as usize - 1);
            guesses.push(edits::alone(&file[board], file[board].pairs[pair]));
            guesses.extend((board + 1 < file.len()).then(|| file[..=board].to_vec()));
        }
        if (2..=FEW_PAIRS).contains(&test_file.pairs()) {
            let singles = file
                .iter()
                .flat_map(|case| case.pairs.iter().map(|&pair| edits::alone(case, pair)));
            guesses.splice(guesses.len().min(1)..guesses.len().min(1), singles);
        }
        self.take_first(guesses.into_iter().map(Some)).map(drop)
    }

    /// Takes out what it can of `element`, in stretches of half its length, then a quarter, and so on down to one.
    fn remove_stretches(&mut self, element: Element) -> Result<()> {
        let mut length = element.count(self.file()).next_power_of_two();
        while length > 0 && !self.is_spent() {
            let mut first = 0;
            loop {
                let file = self.file().to_vec();
                let count = element.count(&file);
                let starts = (first..count).step_by(length);
                let smaller =
                    starts.map(|start| element.remove(&file, start..count.min(start + length)));
                let Some(taken) = self.take_first(smaller)? else { break };
                first += taken * length;
            }
            length /= 2;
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
            && self
                .take_first(
                    edits::with_any_pair(case).map(Some).chain([edits::tiny_boards_within(case)]),
                )?
                .is_some()
        {
            self.isolate_pair()?;
        }
        Ok(())
    }

    /// Keeps the first of `files` that fails alike, and returns its place among them.
    fn take_first(
        &mut self,
        files: impl Iterator<Item = Option<Vec<Case>>> + Send,
    ) -> Result<Option<usize>> {
        let (submission, kind, deadline) = (self.submission, self.failure.kind(), self.deadline);
        let files = files.enumerate().filter_map(|(place, file)| Some((place, file?)));
        let files = files.take((MOST_RUNS - self.runs) as usize);
        let earliest = AtomicUsize::new(usize::MAX);
        let end = ordered_map(
            self.threads,
            files.take_while(|_| Instant::now() < deadline),
            Solver::new,
            |solver, (place, file)| {
                if earliest.load(Ordering::Relaxed) < place {
                    return Ok(None);
                }
                let failure = submission.run(&TestFile::new(solver, file))?;
                let alike = failure.filter(|failure| failure.kind() == kind);
                Ok(alike.map(|failure| {
                    earliest.fetch_min(place, Ordering::Relaxed);
                    (place, Box::new(failure))
                }))
            },
            |outcome: Result<_>| {
                self.runs += 1;
                outcome.transpose().map_or(Ok(()), Err)
            },
        );
        Ok(end.err().transpose()?.map(|(place, failure)| {
            (self.failure, self.steps) = (*failure, self.steps + 1);
            place
        }))
    }

    fn file(&self) -> &[Case] {
        &self.failure.test_file.cases
    }

    fn is_spent(&self) -> bool {
        self.runs == MOST_RUNS || Instant::now() >= self.deadline
    }
}
