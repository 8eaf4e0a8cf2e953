//! Makes a failing file as small as it will go, and checks that it fails every time.
//!
//! Smaller files are tried in parallel, and the first in order that fails alike is
//! kept, so the result does not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::edits::{self, Part};
use super::exam::{Candidate, Failure, Paper};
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
    pub extent: Extent,
    /// How often the last file was run again, and how often it then failed alike.
    pub repeats: u32,
    pub recurrences: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// No edit keeps the failure.
    Minimal,
    OutOfBudget,
    /// The same boards in the exact format do not fail alike, and only such files can be made.
    NeedsItsBytes,
}

pub(crate) fn shrink(candidate: &Candidate, failure: Failure, threads: usize) -> Result<Shrunk> {
    let original = (failure.paper.cases.len() as u64, failure.paper.pairs());
    // Shrunk to the very edge of a limit, a file would fail only by chance.
    let (mut lenient, mut time) = (candidate.clone(), MOST_TIME);
    match failure.verdict {
        Verdict::TimeLimit => {
            lenient.time_limit = candidate.time_limit.saturating_add(candidate.time_limit / 4);
            time = MOST_TIME_FOR_A_TLE;
        }
        Verdict::MemoryLimit => {
            lenient.memory_limit = candidate.memory_limit.saturating_add(1 << 20)
        }
        _ => {}
    }
    let mut shrinker = Shrinker {
        candidate: &lenient,
        threads,
        failure,
        runs: 0,
        steps: 0,
        deadline: Instant::now() + time,
    };
    let extent = shrinker.run()?;
    let Shrinker { failure, runs, .. } = shrinker;

    let (start, mut repeats, mut recurrences) = (Instant::now(), 0, 0);
    while repeats < REPEATS && start.elapsed() < REPEAT_TIME {
        let again = candidate.sit(&failure.paper)?;
        repeats += 1;
        recurrences += u32::from(again.is_some_and(|again| again.verdict == failure.verdict));
    }
    Ok(Shrunk { failure, original, runs, extent, repeats, recurrences })
}

struct Shrinker<'a> {
    candidate: &'a Candidate,
    threads: usize,
    /// The smallest so far.
    failure: Failure,
    runs: u64,
    /// The runs that made it smaller.
    steps: u64,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<Extent> {
        let exact = Paper::new(&mut Solver::new(), self.file().to_vec());
        if exact.input != self.failure.paper.input
            && self.take_first([exact.cases].into_iter().map(Some))?.is_none()
        {
            return Ok(Extent::NeedsItsBytes);
        }
        self.leap()?;
        loop {
            let steps = self.steps;
            self.thin_out(Part::Boards)?;
            for board in 0..self.file().len() {
                self.thin_out(Part::Pairs(board))?;
                self.take_first([edits::with_last_pair_repeated(self.file(), board)].into_iter())?;
                for part in [Part::Rows, Part::Columns, Part::Pieces] {
                    self.thin_out(part(board))?;
                }
            }
            if self.steps == steps {
                self.move_ends()?;
            }
            if self.is_spent() {
                return Ok(Extent::OutOfBudget);
            }
            if self.steps == steps {
                return Ok(Extent::Minimal);
            }
        }
    }

    /// Most failures need only one pair, and a wrong output says which.
    fn leap(&mut self) -> Result<()> {
        let Failure { paper, comparison, .. } = &self.failure;
        let file = &paper.cases;
        let mut leaps = Vec::new();
        if let Some(wrong) = comparison.first_wrong_pair.as_ref().filter(|_| paper.pairs() > 1) {
            let (board, pair) = (wrong.board as usize - 1, wrong.pair as usize - 1);
            leaps.push(edits::alone(&file[board], file[board].pairs[pair]));
            leaps.extend((board + 1 < file.len()).then(|| file[..=board].to_vec()));
        }
        if (2..=FEW_PAIRS).contains(&paper.pairs()) {
            let singles = file
                .iter()
                .flat_map(|case| case.pairs.iter().map(|&pair| edits::alone(case, pair)));
            leaps.splice(leaps.len().min(1)..leaps.len().min(1), singles);
        }
        self.take_first(leaps.into_iter().map(Some)).map(drop)
    }

    /// Takes out what it can of `part`, in stretches of half its length, then a quarter, and so on down to one.
    fn thin_out(&mut self, part: Part) -> Result<()> {
        let mut length = part.count(self.file()).next_power_of_two();
        while length > 0 && !self.is_spent() {
            let mut first = 0;
            loop {
                let file = self.file().to_vec();
                let count = part.count(&file);
                let starts = (first..count).step_by(length);
                let smaller =
                    starts.map(|start| part.remove(&file, start..count.min(start + length)));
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
            self.leap()?;
        }
        Ok(())
    }

    /// Keeps the first of `files` that fails alike, and returns its place among them.
    fn take_first(
        &mut self,
        files: impl Iterator<Item = Option<Vec<Case>>> + Send,
    ) -> Result<Option<usize>> {
        let (candidate, kind, deadline) = (self.candidate, self.failure.kind(), self.deadline);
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
                let failure = candidate.sit(&Paper::new(solver, file))?;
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
        &self.failure.paper.cases
    }

    fn is_spent(&self) -> bool {
        self.runs == MOST_RUNS || Instant::now() >= self.deadline
    }
}
