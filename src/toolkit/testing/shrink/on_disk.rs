//! Cuts a failing file down by whole pairs and boards, until it can be shrunk in memory.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::in_memory::shrink;
use super::limits::with_margin;
use super::shrunk::{Outcome, Recurrence, Shrunk, Smallest};
use crate::toolkit::judge::failure::{Failure, Signature};
use crate::toolkit::judge::stored_test::StoredTest;
use crate::toolkit::judge::submission::{Judgement, Submission};
use crate::toolkit::system::process::{Capture, Scratch};

/// Shrinking in memory keeps several copies of the boards, each many times the size of its text.
const MOST_BYTES_IN_MEMORY: u64 = 1 << 20;
/// A file of so few items is large only because its boards are, and those can be cut only in memory.
const FEW_ITEMS: u64 = 2;
const MOST_TIME: Duration = Duration::from_secs(60);
/// A program that crashes or hangs loses the output that it had buffered, which is fewer pairs than this.
const NEARBY_ITEMS: u64 = 4096;

/// Shrinks `test`, on which `submission` has failed with `judgement` and `output`.
pub(crate) fn shrink_stored(
    submission: &Submission,
    test: StoredTest,
    (judgement, output): (Judgement, Capture),
    scratch: &Scratch,
    threads: usize,
) -> Result<Shrunk> {
    if test.problem.holds_one_case() {
        let failure = Failure::of(&test.load()?, judgement, &output)?.expect("it was not accepted");
        return shrink(submission, failure, threads);
    }
    let original = test.size();
    let mut cutter = Cutter { test, judgement, output, runs: 0, scratch, threads };
    let stopped = cutter.run(submission)?;
    let Cutter { test, judgement, output, runs, .. } = cutter;
    if let Some(outcome) = stopped {
        let recurrence = Recurrence::measure(submission, test.test(), &judgement)?;
        let smallest = Smallest::OnDisk(test, judgement, output);
        return Ok(Shrunk { smallest, original, runs, outcome, recurrence });
    }
    let failure = Failure::of(&test.load()?, judgement, &output)?.expect("it was not accepted");
    let shrunk = shrink(submission, failure, threads)?;
    Ok(Shrunk { original, runs: runs + shrunk.runs, ..shrunk })
}

struct Cutter<'a> {
    /// The smallest so far, with the run that failed on it.
    test: StoredTest,
    judgement: Judgement,
    output: Capture,
    runs: u64,
    scratch: &'a Scratch,
    threads: usize,
}

impl Cutter<'_> {
    /// Returns why it stopped, unless the file now fits in memory.
    fn run(&mut self, submission: &Submission) -> Result<Option<Outcome>> {
        let deadline = Instant::now() + MOST_TIME;
        let loose = submission.with_limits(with_margin(submission.limits, self.judgement.verdict));
        'smaller: while self.test.test().input.size()? > MOST_BYTES_IN_MEMORY {
            let is_original = self.runs == 0;
            let wrong = self.judgement.comparison.first_wrong_pair.as_ref().filter(|_| is_original);
            let (items, wrong) = self.test.count_items(wrong)?;
            for kept in wrong.into_iter().flat_map(guesses) {
                if kept.end - kept.start < items && self.try_keeping(&loose, &[kept])? {
                    continue 'smaller;
                }
            }
            if is_original {
                if !self.try_keeping(submission, std::slice::from_ref(&(0..items)))? {
                    return Ok(Some(Outcome::NeedsItsBytes));
                }
                continue;
            }
            if items <= FEW_ITEMS {
                break;
            }
            for removed in stretches(items) {
                if Instant::now() >= deadline {
                    return Ok(Some(Outcome::OutOfBudget));
                }
                if self.try_keeping(&loose, &[0..removed.start, removed.end..items])? {
                    continue 'smaller;
                }
            }
            return Ok(Some(Outcome::NeedsItsSize));
        }
        Ok(None)
    }

    /// Goes on with just these items, if they fail alike.
    fn try_keeping(&mut self, submission: &Submission, kept: &[Range<u64>]) -> Result<bool> {
        let test = self.test.select(kept, self.scratch, self.threads)?;
        let (judgement, output) = submission.run(test.test())?;
        self.runs += 1;
        let is_alike = Signature::of(&self.judgement).matches(&judgement);
        if is_alike {
            (self.test, self.judgement, self.output) = (test, judgement, output);
        }
        Ok(is_alike)
    }
}

/// The first pair that the output has wrong or lacks: alone, with its neighbours, and with all before them.
fn guesses(wrong: u64) -> [Range<u64>; 3] {
    let end = wrong + NEARBY_ITEMS;
    [wrong..wrong + 1, wrong.saturating_sub(NEARBY_ITEMS)..end, 0..end]
}

/// Each half of the items, then each quarter, eighth and sixteenth, from the last to the first.
fn stretches(items: u64) -> impl Iterator<Item = Range<u64>> {
    let all = [2, 4, 8, 16].into_iter().flat_map(move |count| {
        (0..count).rev().map(move |index| items * index / count..items * (index + 1) / count)
    });
    all.filter(|stretch| !stretch.is_empty())
}
