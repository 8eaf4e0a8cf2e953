//! Boards and pairs that are Rust values already.

use std::borrow::Borrow;

use super::error::InputError;
use super::in_order::{CheckedBatch, InOrder};
use super::packer::Packer;
use crate::board::{Board, Error, Pair};

/// Each of `boards` with its pairs. They are taken as they are needed, so they may be endless.
pub(super) fn source<'a, B, P>(boards: impl Iterator<Item = (B, P)> + Send + 'a) -> InOrder<'a>
where
    B: Borrow<Board> + Send + 'a,
    P: IntoIterator<Item = Pair, IntoIter: Send + 'a>,
{
    let batches = MemoryBatches {
        boards: boards.map(|(board, pairs)| (board, pairs.into_iter())),
        open: None,
        board_count: 0,
        packer: Packer::default(),
        is_done: false,
    };
    InOrder { name: None, batches: Box::new(batches) }
}

struct MemoryBatches<I: Iterator> {
    boards: I,
    /// The last board taken, and the pairs of it that are left.
    open: Option<I::Item>,
    board_count: u64,
    packer: Packer,
    is_done: bool,
}

impl<B: Borrow<Board>, P: Iterator<Item = Pair>, I: Iterator<Item = (B, P)>> MemoryBatches<I> {
    /// Packs until the batch is full or the boards end. Fails at a pair that is off its board.
    fn fill_batch(&mut self) -> Result<(), Error> {
        while !self.packer.is_full() {
            if let Some((board, pairs)) = &mut self.open {
                let grid = (*board).borrow().grid();
                for pair in pairs {
                    grid.require_pair(pair)?;
                    self.packer.push(&[pair]);
                    if self.packer.is_full() {
                        return Ok(());
                    }
                }
                self.packer.close();
                self.open = None;
            } else if let Some((board, pairs)) = self.boards.next() {
                self.packer.open(board.borrow().grid());
                self.board_count += 1;
                self.open = Some((board, pairs));
            } else {
                self.is_done = true;
                break;
            }
        }
        Ok(())
    }
}

impl<B: Borrow<Board>, P: Iterator<Item = Pair>, I: Iterator<Item = (B, P)>> Iterator
    for MemoryBatches<I>
{
    type Item = CheckedBatch;

    fn next(&mut self) -> Option<CheckedBatch> {
        if self.is_done {
            return None;
        }
        let filled = self.fill_batch();
        let mut batch = CheckedBatch::new(self.packer.take());
        if let Err(error) = filled {
            batch.failure = Some(InputError::Board { file: None, board: self.board_count, error });
            self.is_done = true;
        }
        Some(batch)
    }
}
