//! A stretch of a scenario, with its pairs on their maps.

use std::sync::Arc;

use super::line::{self, Line};
use crate::board::Grid;
use crate::input::board_source::Batch;
use crate::input::boards::{Boards, Span};
use crate::input::bytes::Text;
use crate::input::error::InputError;
use crate::input::warning::{WarningKind, Warnings};

pub(crate) struct ScenarioBatch {
    pub(super) file: Arc<str>,
    pub(super) strict: bool,
    pub(super) boards: Boards,
    pub(super) origin: Origin,
    pub(super) input_bytes: usize,
    pub(super) warnings: Warnings,
    /// Why nothing follows this batch, if the input is refused or cannot be read.
    pub(super) failure: Option<InputError>,
}

/// Where some pairs stand in their scenario, for messages.
#[derive(Clone, Default)]
pub(super) struct Origin {
    /// The chunk that they are from.
    pub text: Text,
    pub lines_before: u64,
    /// How many of the chunk's pairs come before them.
    pub pairs_before: usize,
}

impl Origin {
    /// The number of the line that holds pair `offset`. It is slow, as it reads the lines again.
    pub fn line_of_pair(&self, offset: usize) -> u64 {
        let lines = self.text.split(|&byte| byte == b'\n').zip(self.lines_before + 1..);
        let mut pairs = lines.filter(|(line, _)| matches!(line::read(line), Ok(Line::Pair(_))));
        // Only a file that changes while it is mapped can lose a line that was parsed.
        pairs.nth(self.pairs_before + offset).map_or(self.lines_before + 1, |(_, number)| number)
    }
}

/// The pairs of a span that have an end on a piece.
pub(crate) struct EndsOnPieces {
    /// The offset of the first among the pairs of the batch.
    first: usize,
    count: u64,
}

impl Batch for ScenarioBatch {
    type Audit = Option<EndsOnPieces>;

    fn boards(&self) -> &Boards {
        &self.boards
    }

    fn input_bytes(&self) -> usize {
        self.input_bytes
    }

    fn audit(&self, span: &mut Span) -> Option<EndsOnPieces> {
        let mut found = None;
        for index in span.parts.clone() {
            let part = self.boards.part_within(index, &span.pairs);
            for (&pair, offset) in part.pairs.iter().zip(part.offset..) {
                // The land is tried first, since finding a pair's terrain costs as much again.
                let is_free = |grid: Grid| !grid.is_piece(pair.from) && !grid.is_piece(pair.to);
                if is_free(part.grid) || is_free(part.grid_for(pair)) {
                    continue;
                }
                found.get_or_insert(EndsOnPieces { first: offset, count: 0 }).count += 1;
                if self.strict {
                    span.parts.end = index + 1;
                    span.pairs.end = offset;
                    return found;
                }
            }
        }
        found
    }

    fn report(&self, audit: Self::Audit, warnings: &mut Warnings) -> Result<(), InputError> {
        let Some(EndsOnPieces { first, count }) = audit else { return Ok(()) };
        let line = || self.origin.line_of_pair(first);
        if self.strict {
            return Err(WarningKind::EndOnPiece.refuse(None).at(&self.file, line()).into());
        }
        warnings.add(&self.file, WarningKind::EndOnPiece, count, line);
        Ok(())
    }

    fn conclude(&self, warnings: &mut Warnings) -> Result<(), InputError> {
        warnings.extend(&self.warnings);
        self.failure.clone().map_or(Ok(()), Err)
    }
}
