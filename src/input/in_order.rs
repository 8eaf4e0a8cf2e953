//! A source of boards that has nothing to do in parallel: a file that was parsed whole, or Rust values.

use std::iter::Fuse;
use std::sync::Arc;

use super::board_source::{Batch, BoardSource};
use super::boards::{Boards, Span};
use super::bytes::Integrity;
use super::error::InputError;
use super::packer::Packer;
use super::stitch::Unchanged;
use super::warning::Warnings;
use crate::board::{Grid, Pair};

type Batches<'a> = Box<dyn Iterator<Item = CheckedBatch> + Send + 'a>;

/// An iterator of batches, as a source with nothing to scan or stitch.
pub(crate) struct InOrder<'a> {
    pub(super) name: Option<Arc<str>>,
    pub(super) batches: Batches<'a>,
}

impl InOrder<'_> {
    /// The one board of a file of so many `bytes`, with pairs that are known to be on it.
    pub(super) fn of_one_board(
        name: &Arc<str>,
        bytes: usize,
        grid: Grid,
        pairs: &[Pair],
        warnings: Warnings,
    ) -> Self {
        let mut packer = Packer::default();
        packer.open(grid);
        packer.push(pairs);
        packer.close();
        let batch =
            CheckedBatch { input_bytes: bytes, warnings, ..CheckedBatch::new(packer.take()) };
        Self { name: Some(name.clone()), batches: Box::new(std::iter::once(batch)) }
    }
}

impl<'a> BoardSource for InOrder<'a> {
    type Chunks = Fuse<Batches<'a>>;
    type Stitch = Unchanged<CheckedBatch>;

    fn name(&self) -> Option<Arc<str>> {
        self.name.clone()
    }

    /// A file that was parsed whole has been checked already.
    fn archive(&self) -> Integrity {
        Integrity::default()
    }

    fn stages(self, _timed: bool) -> (Self::Chunks, Self::Stitch) {
        (self.batches.fuse(), Unchanged::default())
    }

    fn scan(batch: CheckedBatch) -> (CheckedBatch, usize) {
        let weight = batch.boards.bytes();
        (batch, weight)
    }
}

/// A batch whose pairs are known to be on their boards, and so need no audit.
pub(crate) struct CheckedBatch {
    boards: Boards,
    input_bytes: usize,
    warnings: Warnings,
    /// Why nothing follows this batch, if the input is refused.
    pub(super) failure: Option<InputError>,
}

impl CheckedBatch {
    pub(super) fn new(boards: Boards) -> Self {
        Self { boards, input_bytes: 0, warnings: Warnings::default(), failure: None }
    }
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
