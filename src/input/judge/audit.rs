//! Holding pairs against their board.
//!
//! This is apart from parsing because a chunk deep among one board's pairs is
//! parsed before its board is known.

use crate::board::{Board, Grid, Pair};
use crate::input::boards::{Boards, Part, Span};
use crate::input::warning::WarningKind;
use crate::simd::{InstructionSet, vectorized};

/// What is odd or wrong about some pairs of one batch, which are named by their offsets in it.
#[derive(Default)]
pub(crate) struct Audit {
    pub(super) tallies: Vec<Tally>,
    /// The first pair that is refused, and why.
    pub(super) refused: Option<(usize, Refusal)>,
}

/// How many pairs earn one kind of warning.
pub(super) struct Tally {
    pub kind: WarningKind,
    pub first_pair: usize,
    pub count: u64,
}

pub(super) enum Refusal {
    OffBoard(Board),
    Strict(WarningKind),
}

impl Audit {
    /// Ends `span` before its first refused pair. With `strict`, what would be a warning is refused.
    pub(super) fn new(boards: &Boards, span: &mut Span, strict: bool) -> Self {
        let mut audit = Self::default();
        for index in span.parts.clone().filter(|&index| boards.entries[index].needs_audit) {
            if let Err(refused) = audit.examine(boards.part_within(index, &span.pairs), strict) {
                let (offset, _) = refused;
                span.parts.end = index + 1;
                span.pairs.end = offset;
                audit.refused = Some(refused);
                break;
            }
        }
        audit
    }

    /// Tallies the warnings of `part`, or fails at its first refused pair.
    fn examine(&mut self, part: Part, strict: bool) -> Result<(), (usize, Refusal)> {
        let Part { grid, pairs, offset, short_row, .. } = part;
        let empty_end = WarningKind::EmptyEnd { short_row };
        let has_empty_end = |pair: &Pair| !grid.is_piece(pair.from) || !grid.is_piece(pair.to);
        // Nearly always no pair is refused, and one pass over them all is enough.
        match vectorized!(InstructionSet::detect(), |_simd| count_empty_ends(grid, pairs)) {
            Some(0) => return Ok(()),
            Some(count) if !strict => {
                let first = pairs.iter().position(has_empty_end).expect("just counted");
                self.count(empty_end, offset + first, count as u64);
                return Ok(());
            }
            _ => {}
        }
        for (pair, offset) in pairs.iter().zip(offset..) {
            let kind = if grid.require_pair(*pair).is_err() {
                return Err((offset, Refusal::OffBoard(grid.to_board())));
            } else if pair.from == pair.to {
                WarningKind::SameCell
            } else if has_empty_end(pair) {
                empty_end
            } else {
                continue;
            };
            if strict {
                return Err((offset, Refusal::Strict(kind)));
            }
            self.count(kind, offset, 1);
        }
        Ok(())
    }

    fn count(&mut self, kind: WarningKind, first_pair: usize, count: u64) {
        match self.tallies.iter_mut().find(|tally| tally.kind == kind) {
            Some(tally) => tally.count += count,
            None => self.tallies.push(Tally { kind, first_pair, count }),
        }
    }
}

/// How many pairs have an end on an empty cell, if each is two distinct cells of the board.
/// Neither loop has an early exit, so that the first is vectorized and the second has no branch.
#[inline(always)]
pub(super) fn count_empty_ends(grid: Grid, pairs: &[Pair]) -> Option<usize> {
    let is_two_cells = |&Pair { from, to }: &Pair| {
        grid.contains(from) & grid.contains(to) & ((from.x != to.x) | (from.y != to.y))
    };
    if !pairs.iter().fold(true, |all, pair| all & is_two_cells(pair)) {
        return None;
    }
    let mut count = 0;
    for &Pair { from, to } in pairs {
        count += usize::from(!(grid.is_piece(from) & grid.is_piece(to)));
    }
    Some(count)
}
