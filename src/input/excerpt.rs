//! Starting and stopping in the middle of an input.

use super::batch::{Batch, Part};
use super::tolerant::{self, Numbers};
use crate::board::Board;

/// A point between two lines, where a header or a pair is due. It counts what is above it.
#[derive(Clone, Copy, PartialEq, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Place {
    pub lines: u64,
    pub boards: u64,
    /// The pairs of the last board, if more may follow.
    pub pairs: Option<u64>,
}

impl Place {
    pub const START: Self = Self { lines: 0, boards: 0, pairs: None };
}

/// How a text lies in the input that it was taken from.
pub(crate) struct Excerpt {
    pub start: Place,
    /// The board among whose pairs it starts.
    pub board: Option<Board>,
    pub ends_input: bool,
}

impl Excerpt {
    pub const WHOLE: Self = Self { start: Place::START, board: None, ends_input: true };
}

impl Batch {
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The place after each pair and each `0 0 0 0`, with its offset in the text and its part.
    pub fn places(&self) -> impl Iterator<Item = (usize, Place, Part<'_>)> {
        let lines = self.text.split_inclusive(|&byte| byte == b'\n').zip(self.lines_before + 1..);
        let mut offset = 0;
        let ends = lines.filter_map(move |(line, number)| {
            offset += line.len();
            four_numbers(line).map(|_| (offset, number))
        });
        let counts = (0..self.part_count()).map(|index| self.part(index)).flat_map(|part| {
            let pairs = (part.first_pair..).take(part.pairs.len()).map(Some);
            pairs.chain(part.closes.then_some(None)).map(move |pairs| (pairs, part))
        });
        ends.zip(counts).map(|((offset, lines), (pairs, part))| {
            (offset, Place { lines, boards: part.board, pairs }, part)
        })
    }

    /// The offset in the text after its last `0 0 0 0`.
    pub fn last_board_end(&self) -> Option<usize> {
        self.parsed.entries.first().filter(|entry| entry.closes)?;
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

fn four_numbers(line: &[u8]) -> Option<[u64; 4]> {
    match tolerant::numbers(tolerant::strip_return(line.strip_suffix(b"\n").unwrap_or(line))) {
        Some(Numbers::Four(values)) => Some(values),
        _ => None,
    }
}
