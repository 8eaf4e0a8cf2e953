//! A stretch of judge text, parsed and numbered.

use std::sync::Arc;

use super::audit::{Audit, Refusal, Tally};
use super::excerpt::Place;
use super::tolerant::{four_numbers, strip_return};
use crate::input::board_source::Batch;
use crate::input::boards::{Boards, Span};
use crate::input::bytes::Text;
use crate::input::error::{Diagnosis, InputError};
use crate::input::warning::Warnings;

pub(crate) struct JudgeBatch {
    pub(super) file: Arc<str>,
    pub(super) strict: bool,
    pub(super) text: Text,
    pub(super) boards: Boards,
    pub lines_before: u64,
    /// What its first line had to be.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub due: Due,
    /// Where it starts, if an excerpt can start there.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub start: Option<Place>,
    pub(super) warnings: Warnings,
    /// Why nothing follows this batch, if the input is refused or cannot be read.
    pub(super) failure: Option<InputError>,
}

/// What the next line must be. Blank lines may stand anywhere but among rows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Due {
    /// Above the first header there may be titles too.
    Header,
    Rows {
        width: u16,
        count: u16,
    },
    Pair,
    /// `0 0` has been read.
    Nothing,
}

impl Batch for JudgeBatch {
    type Audit = Audit;

    fn boards(&self) -> &Boards {
        &self.boards
    }

    fn input_bytes(&self) -> usize {
        self.text.len()
    }

    fn audit(&self, span: &mut Span) -> Audit {
        Audit::new(&self.boards, span, self.strict)
    }

    fn report(&self, audit: Audit, warnings: &mut Warnings) -> Result<(), InputError> {
        for Tally { kind, first_pair, count } in audit.tallies {
            warnings.add(&self.file, kind, count, || self.line_of_pair(first_pair).0);
        }
        let Some((offset, refusal)) = audit.refused else { return Ok(()) };
        let (line, text) = self.line_of_pair(offset);
        let diagnosis = match refusal {
            Refusal::OffBoard(board) => Diagnosis::off_board(text, board.grid()),
            Refusal::Strict(kind) => kind.refuse(Some(text)),
        };
        Err(diagnosis.at(&self.file, line).into())
    }

    fn conclude(&self, warnings: &mut Warnings) -> Result<(), InputError> {
        warnings.extend(&self.warnings);
        self.failure.clone().map_or(Ok(()), Err)
    }
}

impl JudgeBatch {
    /// The number and text of the line that holds pair `offset`. Slow, and needed only for messages.
    fn line_of_pair(&self, offset: usize) -> (u64, &[u8]) {
        let is_pair = |line| four_numbers(line).is_some_and(|values| values != [0; 4]);
        let lines = self.text.split(|&byte| byte == b'\n').map(strip_return);
        let mut pairs = (self.lines_before + 1..).zip(lines).filter(|&(_, line)| is_pair(line));
        // Only a file that changes while it is mapped can lose a line that was parsed.
        pairs.nth(offset).unwrap_or((self.lines_before + 1, b""))
    }
}

/// For those who validate the text, or cut it into shards.
#[cfg(feature = "cli")]
impl JudgeBatch {
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The place after each pair and each `0 0 0 0`, with its offset in the text and its part.
    pub fn places(&self) -> impl Iterator<Item = (usize, Place, crate::input::Part<'_>)> {
        // Each line of four numbers, with the offset of its end and its own number.
        let mut offset = 0;
        let lines = self.text.split_inclusive(|&byte| byte == b'\n').zip(self.lines_before + 1..);
        let line_ends = lines.filter_map(move |(line, number)| {
            offset += line.len();
            four_numbers(line).map(|_| (offset, number))
        });
        // For the same lines, the number of the pair, or `None` for a `0 0 0 0`.
        let parts = (0..self.boards.part_count()).map(|index| self.boards.part(index));
        let pair_numbers = parts.flat_map(|part| {
            let pairs = (part.first_pair..).take(part.pairs.len()).map(Some);
            pairs.chain(part.closes.then_some(None)).map(move |pairs| (pairs, part))
        });
        line_ends.zip(pair_numbers).map(|((offset, lines), (pairs, part))| {
            (offset, Place { lines, boards: part.board, pairs }, part)
        })
    }

    /// The offset in the text after its last `0 0 0 0`.
    pub fn last_board_end(&self) -> Option<usize> {
        self.boards.entries.first().filter(|entry| entry.closes)?;
        let mut offset = self.text.len();
        for line in self.text.split_inclusive(|&byte| byte == b'\n').rev() {
            if four_numbers(line) == Some([0; 4]) {
                return Some(offset);
            }
            offset -= line.len();
        }
        None
    }
}
