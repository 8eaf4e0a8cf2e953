//! Holding pairs against their board.
//!
//! This is apart from parsing because a chunk deep among one board's pairs is
//! parsed before its board is known.

use super::batch::{Batch, Part};
use super::fault::{Diagnosis, Fault};
use super::warning::{WarningKind, Warnings};
use crate::board::Board;
use crate::simd::{InstructionSet, vectorized};

/// What is odd or wrong about some pairs of one batch.
#[derive(Default)]
pub(crate) struct Audit {
    strict: bool,
    tallies: Vec<Tally>,
    refused: Option<(usize, Reason)>,
}

struct Tally {
    kind: WarningKind,
    first_pair: usize,
    count: u64,
}

enum Reason {
    OffBoard(Board),
    Strict(WarningKind),
}

impl Audit {
    /// With `strict`, what would be a warning is refused.
    pub fn new(strict: bool) -> Self {
        Self { strict, ..Self::default() }
    }

    /// `part` up to its first refused pair. After a refusal, admit no more.
    #[inline(always)]
    pub fn admit<'a>(&mut self, part: Part<'a>) -> Part<'a> {
        if part.needs_audit { part.slice(0..self.count_admitted(part)) } else { part }
    }

    pub fn has_refused(&self) -> bool {
        self.refused.is_some()
    }

    fn count_admitted(&mut self, part: Part) -> usize {
        let grid = part.grid;
        if vectorized!(InstructionSet::detect(), |_simd| grid.has_pieces_at(part.pairs)) {
            return part.pairs.len();
        }
        for (index, &pair) in part.pairs.iter().enumerate() {
            if grid.has_pieces_at(&[pair]) {
                continue;
            }
            let offset = part.offset + index;
            if !grid.contains(pair.from) || !grid.contains(pair.to) {
                self.refused = Some((offset, Reason::OffBoard(grid.to_board())));
                return index;
            }
            let kind = if pair.from == pair.to {
                WarningKind::SameCell
            } else {
                WarningKind::EmptyEnd { short_row: part.short_row }
            };
            if self.strict {
                self.refused = Some((offset, Reason::Strict(kind)));
                return index;
            }
            match self.tallies.iter_mut().find(|tally| tally.kind == kind) {
                Some(tally) => tally.count += 1,
                None => self.tallies.push(Tally { kind, first_pair: offset, count: 1 }),
            }
        }
        part.pairs.len()
    }

    /// Adds what was found to `warnings`, and fails if a pair was refused. Audits conclude in input order.
    pub fn conclude(&self, batch: &Batch, warnings: &mut Warnings) -> Result<(), Fault> {
        for &Tally { kind, first_pair, count } in &self.tallies {
            warnings.add(&batch.file, kind, count, || batch.line_of_pair(first_pair).0);
        }
        let Some((offset, reason)) = &self.refused else { return Ok(()) };
        let (line, text) = batch.line_of_pair(*offset);
        let diagnosis = match reason {
            Reason::OffBoard(board) => Diagnosis::off_board(text, board.grid()),
            Reason::Strict(kind) => kind.refuse(Some(text)),
        };
        Err(Fault { file: batch.file.clone(), line, diagnosis })
    }
}
