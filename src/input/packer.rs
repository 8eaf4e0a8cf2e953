//! Batches for the formats that are read in order, and check each pair as they go.

use std::iter::Fuse;
use std::sync::Arc;

use super::archive::Archive;
use super::board_source::{Batch, BoardSource};
use super::boards::{Boards, Entry, Numbering, Span};
use super::error::InputError;
use super::stitch::Unchanged;
use super::warning::Warnings;
use crate::board::{Grid, Pair};

/// Small enough that a batch and its answers stay in a core's cache.
const BATCH_BYTES: usize = 128 << 10;

/// Packs boards and pairs into batches, and numbers them.
#[derive(Default)]
pub(super) struct Packer {
    boards: Boards,
    numbering: Numbering,
    /// The entry of the board that pairs are being added to.
    open: Option<Entry>,
}

impl Packer {
    /// Starts a board. The one before must have been closed.
    pub fn open(&mut self, grid: Grid) {
        self.open = Some(self.boards.begin(grid.width() as u16, grid.height() as u16));
        self.boards.words.extend_from_slice(grid.words());
    }

    /// Adds a pair whose ends are on the open board.
    #[inline]
    pub fn push(&mut self, pair: Pair) {
        self.boards.pairs.push(pair);
    }

    /// Ends the open board, if there is one.
    pub fn close(&mut self) {
        if let Some(entry) = self.open.take() {
            self.boards.add(Entry { closes: true, ..entry });
        }
    }

    /// Whether it is time to [`take`](Self::take) a batch.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.boards.bytes() >= BATCH_BYTES
    }

    /// What has been packed since the last batch. An open board goes on in the next.
    pub fn take(&mut self) -> CheckedBatch {
        if let Some(entry) = &mut self.open {
            self.boards.add(std::mem::replace(entry, Entry::CONTINUED));
        }
        let mut boards = std::mem::take(&mut self.boards);
        boards.number(&mut self.numbering);
        CheckedBatch { boards, input_bytes: 0, warnings: Warnings::default(), failure: None }
    }
}

/// A batch whose pairs are known to be on their boards.
pub(crate) struct CheckedBatch {
    boards: Boards,
    pub(super) input_bytes: usize,
    pub(super) warnings: Warnings,
    /// Why nothing follows this batch, if the input is refused or cannot be read.
    pub(super) failure: Option<InputError>,
}

impl Batch for CheckedBatch {
    type Audit = ();

    fn boards(&self) -> &Boards {
        &self.boards
    }

    fn input_bytes(&self) -> usize {
        self.input_bytes
    }

    fn audit(&self, _: &mut Span) {}

    fn report(&self, (): (), _: &mut Warnings) -> Result<(), InputError> {
        Ok(())
    }

    fn conclude(&self, warnings: &mut Warnings) -> Result<(), InputError> {
        warnings.extend(&self.warnings);
        self.failure.clone().map_or(Ok(()), Err)
    }
}

/// An iterator of batches, as a source with nothing to scan or stitch.
pub(crate) struct InOrder<I> {
    pub name: Option<Arc<str>>,
    pub archive: Archive,
    pub batches: I,
}

impl<I: Iterator<Item = CheckedBatch> + Send> BoardSource for InOrder<I> {
    type Chunks = Fuse<I>;
    type Stitch = Unchanged<CheckedBatch>;

    fn name(&self) -> Option<Arc<str>> {
        self.name.clone()
    }

    fn archive(&self) -> Archive {
        self.archive.clone()
    }

    fn stages(self, _timed: bool) -> (Fuse<I>, Self::Stitch) {
        (self.batches.fuse(), Unchanged::default())
    }

    fn scan(batch: CheckedBatch) -> (CheckedBatch, usize) {
        let weight = batch.boards.bytes();
        (batch, weight)
    }
}
