//! Cutting batches into jobs of similar work: a run of whole boards, or a slice of one board's pairs.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::Settings;
use crate::input::{Batch, Part, Scan, Stitcher};
use crate::pipeline::Stitch;
use crate::solve::{Indexes, Kernel};

/// The most slices per thread that one batch's pairs on one board are cut into.
const SLICES_PER_THREAD: usize = 16;
/// Up to this many pairs, other threads can read past a board while one solves it.
const MAX_GROUP_PAIRS: u64 = 200_000;
/// The search for a path, and the points and text of the longest.
const PATH_BYTES_PER_CELL: usize = 24;

pub(super) struct Job {
    pub batch: Arc<Batch>,
    pub parts: Range<usize>,
    /// Present if the job is only some of the pairs of one board.
    pub slice: Option<Slice>,
    pub ends_batch: bool,
}

pub(super) struct Slice {
    pub pairs: Range<usize>,
    /// Shared by all the slices of the board, in every batch.
    pub indexes: Arc<Indexes>,
    /// How many pairs the board is thought to have, from the first of this slice on.
    pub pairs_to_come: u64,
    /// The board's number, if it is best left to one thread, whose cache then has its indexes.
    group: Option<u64>,
}

impl Job {
    pub fn pair_count(&self) -> usize {
        let whole_parts = || self.batch.pairs(self.parts.clone()).len();
        self.slice.as_ref().map_or_else(whole_parts, |slice| slice.pairs.len())
    }

    #[inline(always)]
    pub fn part(&self, index: usize) -> Part<'_> {
        let part = self.batch.part(index);
        match &self.slice {
            Some(slice) => part.slice(slice.pairs.clone()),
            None => part,
        }
    }
}

pub(super) struct Jobs {
    stitcher: Stitcher,
    kernel: Kernel,
    paths: bool,
    threads: usize,
    batch: Option<Arc<Batch>>,
    next_part: usize,
    next_pair: usize,
    indexes: Arc<Indexes>,
    /// The cells and pairs of the last board that was sliced.
    last_sliced: (usize, u64),
}

impl Jobs {
    pub fn new(stitcher: Stitcher, settings: &Settings) -> Self {
        Self {
            stitcher,
            kernel: settings.kernel,
            paths: settings.paths,
            threads: settings.threads,
            batch: None,
            next_part: 0,
            next_pair: 0,
            indexes: Indexes::shared(),
            last_sliced: (0, 0),
        }
    }

    /// The [`Part::effort`] of a job that takes some milliseconds at most.
    fn effort_limit(&self) -> u64 {
        if self.kernel.is_plain() || self.paths { 1 << 20 } else { 1 << 26 }
    }

    fn is_sliced(&self, part: &Part) -> bool {
        !part.opens || !part.closes || part.effort() > self.effort_limit()
    }

    fn next_slice(&mut self, part: &Part) -> Slice {
        if part.opens && self.next_pair == 0 {
            self.indexes = Indexes::shared();
        }
        let by_effort = (self.effort_limit() / part.grid.cells() as u64).max(1) as usize;
        // The text of paths grows with the effort, so their slices must stay small.
        let most = if self.paths { usize::MAX } else { self.threads * SLICES_PER_THREAD };
        let slices = part.pairs.len().div_ceil(by_effort).clamp(1, most);
        let end = part.pairs.len().min(self.next_pair + part.pairs.len().div_ceil(slices));
        let pairs = std::mem::replace(&mut self.next_pair, end)..end;
        if end == part.pairs.len() {
            (self.next_part, self.next_pair) = (self.next_part + 1, 0);
        }
        let (known, cells) = (part.first_pair - 1 + part.pairs.len() as u64, part.grid.cells());
        // A board that has not ended may go on as long as the last one like it, or as long again.
        let likely_pairs = match self.last_sliced {
            _ if part.closes => Some(known),
            (last_cells, last_pairs) => {
                (last_cells == cells && last_pairs > known).then_some(last_pairs)
            }
        };
        if part.closes {
            self.last_sliced = (cells, known);
        }
        let pairs_to_come =
            likely_pairs.unwrap_or(2 * known) - (part.first_pair - 1 + pairs.start as u64);
        let is_short = !self.paths && likely_pairs.is_some_and(|pairs| pairs <= MAX_GROUP_PAIRS);
        Slice {
            pairs,
            indexes: self.indexes.clone(),
            pairs_to_come,
            group: is_short.then_some(part.board),
        }
    }

    /// Moves past a job's worth of whole boards.
    fn pass_whole_boards(&mut self, batch: &Batch) {
        let count = batch.part_count();
        if batch.effort() <= self.effort_limit() {
            // No look at each board, since this stage is serial and there may be millions.
            self.next_part = count - usize::from(!batch.part(count - 1).closes);
            return;
        }
        let mut effort = 0;
        while self.next_part < count && effort < self.effort_limit() / 2 {
            let part = batch.part(self.next_part);
            if self.is_sliced(&part) {
                break;
            }
            effort += part.effort();
            self.next_part += 1;
        }
    }
}

impl Stitch for Jobs {
    type Scan = io::Result<Scan>;
    type Job = Job;

    fn push(&mut self, scan: Option<Self::Scan>) {
        self.stitcher.push(scan);
    }

    fn pop(&mut self) -> Option<(Job, usize)> {
        let batch = self.batch.take().or_else(|| self.stitcher.pop().map(Arc::new))?;
        let first = self.next_part;
        let (parts, slice, cells) = match (first < batch.part_count()).then(|| batch.part(first)) {
            None => (0..0, None, 0),
            Some(part) if self.is_sliced(&part) => {
                (first..first + 1, Some(self.next_slice(&part)), part.grid.cells())
            }
            Some(_) => {
                self.pass_whole_boards(&batch);
                (first..self.next_part, None, batch.most_cells())
            }
        };
        let ends_batch = self.next_part == batch.part_count();
        let mut weight = self.kernel.scratch_bytes(cells);
        if slice.as_ref().is_none_or(|slice| slice.pairs.start == 0) {
            weight += self.kernel.index_bytes(cells, batch.pairs(parts.clone()).len());
        }
        if self.paths {
            weight += cells * PATH_BYTES_PER_CELL;
        }
        if ends_batch {
            weight += batch.weight();
            self.next_part = 0;
        } else {
            self.batch = Some(batch.clone());
        }
        Some((Job { batch, parts, slice, ends_batch }, weight))
    }

    fn group(job: &Job) -> Option<u64> {
        job.slice.as_ref()?.group
    }

    fn is_done(&self) -> bool {
        self.stitcher.is_done()
    }
}
