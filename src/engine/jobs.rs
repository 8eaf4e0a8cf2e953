//! Cutting batches into jobs of similar work: a run of whole boards, or a slice of one board's pairs.

use std::sync::Arc;

use super::Engine;
use crate::input::{Batch, Boards, Part, Span, Stitch};
use crate::solve::{Kernel, Shared};

/// The most slices per thread that one batch's pairs on one board are cut into.
const SLICES_PER_THREAD: usize = 16;
/// `auto` answers a batch's worth of pairs on a board this small in a few milliseconds, by an index.
/// Sharing that index among cores would cost more than it saves.
const MOST_UNSHARED_CELLS: usize = 1 << 13;
/// The search for a path, and the points and text of the longest.
const PATH_BYTES_PER_CELL: usize = 48;

pub(super) struct Job<B> {
    pub batch: Arc<B>,
    pub span: Span,
    /// Present if the job is only some of the pairs of one board.
    pub slice: Option<Slice>,
    pub ends_batch: bool,
}

pub(super) struct Slice {
    /// What all the slices of the board share, in every batch. A board on a map has the map's instead.
    pub shared: Arc<Shared>,
    /// How many pairs the board is thought to have, from the first of this slice on.
    pub pairs_to_come: u64,
}

/// The stitch that makes jobs of the batches from another.
pub(super) struct Jobs<'a, S: Stitch> {
    batches: S,
    engine: &'a Engine,
    /// The batch that is being cut, and its weight.
    batch: Option<(Arc<S::Job>, usize)>,
    /// Where the next job starts: the index of a part, and of a pair among that part's.
    next_part: usize,
    next_pair: usize,
    /// What the slices of the board that is being cut share.
    shared: Arc<Shared>,
    /// The cells and pairs of the last board that was sliced.
    last_sliced: (usize, u64),
}

impl<'a, S: Stitch> Jobs<'a, S> {
    pub fn new(batches: S, engine: &'a Engine) -> Self {
        Self {
            batches,
            engine,
            batch: None,
            next_part: 0,
            next_pair: 0,
            shared: Shared::for_slices(),
            last_sliced: (0, 0),
        }
    }

    /// Whether a pair's cost grows with its board whatever else is asked, since no index helps it.
    fn searches_each_pair(&self) -> bool {
        self.engine.kernel.is_plain() || self.engine.finds_paths()
    }

    /// The [`Part::effort`] of a job that takes some milliseconds at most.
    fn effort_limit(&self) -> u64 {
        if self.searches_each_pair() { 1 << 20 } else { 1 << 26 }
    }

    fn is_sliced(&self, part: &Part) -> bool {
        let is_quick = self.engine.kernel == Kernel::Auto
            && !self.searches_each_pair()
            && part.grid.cells() <= MOST_UNSHARED_CELLS;
        !part.opens || !part.closes || (!is_quick && part.effort() > self.effort_limit())
    }

    /// How many of the pairs of `part` go in each of its slices.
    fn slice_length(&self, part: &Part) -> usize {
        let within_effort = (self.effort_limit() / part.grid.cells() as u64).max(1) as usize;
        let most_slices = match self.engine.threads {
            // The text of paths grows with the effort, so their slices must stay small.
            _ if self.engine.finds_paths() => usize::MAX,
            1 => 1,
            threads => threads * SLICES_PER_THREAD,
        };
        let slices = part.pairs.len().div_ceil(within_effort).clamp(1, most_slices);
        part.pairs.len().div_ceil(slices)
    }

    /// How many pairs the board of `part` is thought to have in all.
    fn likely_pairs(&self, part: &Part) -> u64 {
        let known = part.first_pair - 1 + part.pairs.len() as u64;
        let (last_cells, last_pairs) = self.last_sliced;
        // A board that has not ended may go on as long as the last one like it, or as long again.
        if part.closes {
            known
        } else if last_cells == part.grid.cells() && last_pairs > known {
            last_pairs
        } else {
            2 * known
        }
    }

    fn next_slice(&mut self, part: &Part) -> (Span, Slice) {
        let start = self.next_pair;
        let end = part.pairs.len().min(start + self.slice_length(part));
        let span = Span {
            parts: self.next_part..self.next_part + 1,
            pairs: part.offset + start..part.offset + end,
        };
        let likely_pairs = self.likely_pairs(part);
        let pairs_before = part.first_pair - 1 + start as u64;
        let slice =
            Slice { shared: self.shared.clone(), pairs_to_come: likely_pairs - pairs_before };

        self.next_pair = end;
        if end == part.pairs.len() {
            self.next_part += 1;
            self.next_pair = 0;
            if part.closes {
                self.last_sliced = (part.grid.cells(), likely_pairs);
                // The indexes go when the board's last job does.
                self.shared = Shared::for_slices();
            }
        }
        (span, slice)
    }

    fn next_whole_boards(&mut self, boards: &Boards) -> Span {
        let first = self.next_part;
        let count = boards.part_count();
        if boards.effort() <= self.effort_limit() {
            // No look at each board, since this stage is serial and there may be millions.
            self.next_part = count - usize::from(!boards.part(count - 1).closes);
            return boards.span(first..self.next_part);
        }
        let mut most_effort = self.effort_limit() / 2;
        if boards.map_count() > 0 && !self.searches_each_pair() {
            // Boards on one map are answered together, so the more of them a job has, the better.
            most_effort = most_effort.max(boards.effort() / self.engine.threads as u64);
        }
        let mut effort = 0;
        while self.next_part < count && effort < most_effort {
            let part = boards.part(self.next_part);
            if self.is_sliced(&part) {
                break;
            }
            effort += part.effort();
            self.next_part += 1;
        }
        boards.span(first..self.next_part)
    }

    /// The memory that solving `span` may need.
    ///
    /// A sliced board's indexes count with its last slice. No later board starts before that is
    /// made, and the indexes are freed when it is done.
    fn weight(&self, boards: &Boards, span: &Span, is_slice: bool) -> usize {
        let kernel = self.engine.kernel;
        let (cells, indexed_pairs) = if is_slice {
            let part = boards.part_within(span.parts.start, &span.pairs);
            (part.grid.cells(), if part.closes { u64::MAX } else { 0 })
        } else {
            (boards.most_cells(), boards.most_pairs() as u64)
        };
        // The indexes of maps outlive their jobs, and have a bound of their own.
        let indexed_pairs = if boards.map_count() > 0 { 0 } else { indexed_pairs };
        let results = if self.engine.finds_paths() { cells * PATH_BYTES_PER_CELL } else { 0 };
        kernel.scratch_bytes(cells) + kernel.index_bytes(cells, indexed_pairs) + results
    }
}

impl<S: Stitch<Job: Batch>> Stitch for Jobs<'_, S> {
    type Scan = S::Scan;
    type Job = Job<S::Job>;

    fn push(&mut self, scan: Option<S::Scan>) {
        self.batches.push(scan);
    }

    fn pop(&mut self) -> Option<(Self::Job, usize)> {
        let next_batch = || self.batches.pop().map(|(batch, weight)| (Arc::new(batch), weight));
        let (batch, batch_weight) = self.batch.take().or_else(next_batch)?;
        let boards = batch.boards();
        let (span, slice) = match (boards.part_count() > 0).then(|| boards.part(self.next_part)) {
            None => (boards.span(0..0), None),
            Some(part) if self.is_sliced(&part) => {
                let (span, slice) = self.next_slice(&part);
                (span, Some(slice))
            }
            Some(_) => (self.next_whole_boards(boards), None),
        };
        let ends_batch = self.next_part == boards.part_count();
        let mut weight = self.weight(boards, &span, slice.is_some());
        if ends_batch {
            weight += batch_weight;
            self.next_part = 0;
        } else {
            self.batch = Some((batch.clone(), batch_weight));
        }
        Some((Job { batch, span, slice, ends_batch }, weight))
    }

    fn is_done(&self) -> bool {
        self.batches.is_done()
    }
}
