//! Cuts a large failing file down by whole pairs and boards, until it can be shrunk in memory.
//!
//! The file is taken as a row of *items*: each pair is one, and so is a board without pairs.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::in_memory::{self, EDITING_SHARE};
use super::limits::with_margin;
use super::recurrence::Recurrence;
use super::shrunk::{Outcome, Shrunk, Smallest};
use super::timed::TimedSubmission;
use crate::toolkit::judge::failure::{Failure, Signature};
use crate::toolkit::judge::stored_test::StoredTest;
use crate::toolkit::judge::submission::{Judgement, Submission};
use crate::toolkit::system::process::{Capture, Scratch};
use crate::toolkit::testing::memory::threads_that_fit;

/// A file of so few items is large only because its boards are, and those can be cut only in memory.
const FEW_ITEMS: u64 = 2;
/// Shrinking such a file takes up to this many bytes for each byte of its text: several copies of
/// the text and of the boards, and the solver's tables.
const MEMORY_PER_BYTE: u64 = 12;
/// A program that crashes or hangs loses the output that it had buffered. That is fewer pairs than this.
const NEARBY_ITEMS: u64 = 4096;

/// Makes `test` as small as it can in `time`. `submission` has failed on it, with `judgement` and
/// `output`. The smaller files are written to `scratch`.
pub(crate) fn shrink_stored_within(
    time: Duration,
    submission: &Submission,
    test: &StoredTest,
    judgement: Judgement,
    output: Capture,
    scratch: &Scratch,
    threads: usize,
) -> Result<Shrunk> {
    let program = TimedSubmission::new(submission, time);
    let original = test.size();
    let mut cutter = Cutter { test: test.clone(), judgement, output, runs: 0, scratch, threads };
    let stop = cutter.cut(&program.with_share_of_time(EDITING_SHARE))?;

    let Cutter { test, judgement, output, runs, .. } = cutter;
    let is_smaller = test.size() != original;
    if let Some(outcome) = stop {
        let recurrence = Recurrence::measure(&program, test.test(), &judgement)?;
        let smallest = Smallest::OnDisk(test, judgement, output);
        return Ok(Shrunk { smallest, original, is_smaller, runs, outcome, recurrence });
    }
    let failure = Failure::new(test.load()?, judgement, &output)?;
    let shrunk = in_memory::shrink(&program, failure, threads)?;
    let runs = runs + shrunk.runs;
    if is_smaller {
        Ok(Shrunk { original, is_smaller, runs, ..shrunk })
    } else {
        Ok(Shrunk { runs, ..shrunk })
    }
}

struct Cutter<'a> {
    /// The smallest file so far, with the run that failed on it.
    test: StoredTest,
    judgement: Judgement,
    output: Capture,
    runs: u64,
    scratch: &'a Scratch,
    threads: usize,
}

impl Cutter<'_> {
    /// Returns `None` once the file can be shrunk in memory, and otherwise why it stopped.
    fn cut(&mut self, program: &TimedSubmission) -> Result<Option<Outcome>> {
        if self.test.is_small()? {
            return Ok(None);
        }
        // A case cannot be cut by pairs or boards.
        if !self.test.problem.holds_one_case()
            && let Some(outcome) = self.cut_items(program)?
        {
            let is_late = program.is_out_of_time();
            return Ok(Some(if is_late { Outcome::OutOfBudget } else { outcome }));
        }
        let memory = self.test.text_bytes()?.saturating_mul(MEMORY_PER_BYTE);
        let fits = threads_that_fit(1, memory as usize).is_some();
        Ok(if fits { None } else { Some(Outcome::OutOfMemory) })
    }

    /// Takes out items until the file is small or has few. Returns why it cannot, if it cannot.
    fn cut_items(&mut self, program: &TimedSubmission) -> Result<Option<Outcome>> {
        let loose = program.with_limits(with_margin(program.limits(), self.judgement.verdict));
        let wrong_pair = self.judgement.comparison.first_wrong_pair.as_ref();
        let (items, wrong_item) = self.test.count_items(wrong_pair)?;
        // Every cut writes the exact format, so the failure must not depend on any other.
        if !self.keep_neighbours_of(wrong_item, items, &loose)?
            && !self.try_keeping(program, std::slice::from_ref(&(0..items)))?
        {
            return Ok(Some(Outcome::NeedsItsBytes));
        }
        while !self.test.is_small()? {
            let (items, _) = self.test.count_items(None)?;
            if items <= FEW_ITEMS {
                break;
            }
            if !self.remove_a_stretch(items, &loose)? {
                return Ok(Some(Outcome::NeedsItsSize));
            }
        }
        Ok(None)
    }

    /// Tries the first item that the output has wrong or lacks: alone, with its neighbours, and
    /// with all the items before them. Returns whether one of these was kept.
    fn keep_neighbours_of(
        &mut self,
        wrong_item: Option<u64>,
        items: u64,
        program: &TimedSubmission,
    ) -> Result<bool> {
        let Some(wrong) = wrong_item else { return Ok(false) };
        let end = items.min(wrong + NEARBY_ITEMS);
        for kept in [wrong..wrong + 1, wrong.saturating_sub(NEARBY_ITEMS)..end, 0..end] {
            if kept != (0..items) && self.try_keeping(program, &[kept])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries without each half of the items, then each quarter, eighth and sixteenth, the last
    /// first. Returns whether one could be taken out.
    fn remove_a_stretch(&mut self, items: u64, program: &TimedSubmission) -> Result<bool> {
        for parts in [2, 4, 8, 16] {
            for part in (0..parts).rev() {
                let start = items * part / parts;
                let end = items * (part + 1) / parts;
                if start < end && self.try_keeping(program, &[0..start, end..items])? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Goes on with just the items in `kept` if the program fails alike on them, and returns whether it does.
    fn try_keeping(&mut self, program: &TimedSubmission, kept: &[Range<u64>]) -> Result<bool> {
        if program.is_out_of_time() {
            return Ok(false);
        }
        let test = self.test.select(kept, self.scratch, self.threads)?;
        let Some((judgement, output)) = program.run(test.test())? else { return Ok(false) };
        self.runs += 1;
        if !Signature::of(&self.judgement).matches(&judgement) {
            return Ok(false);
        }
        self.test = test;
        self.judgement = judgement;
        self.output = output;
        Ok(true)
    }
}
