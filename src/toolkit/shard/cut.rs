//! A point at which the input can be split.
//!
//! It lies between two boards, or among one board's pairs. That board is then called *open*.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::input::judge::Place;
use crate::input::{Reader, Source};

#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub(super) struct Cut {
    /// Its byte in the file, which starts a line.
    pub offset: u64,
    /// How many lines, boards and pairs lie above it.
    #[serde(flatten)]
    pub place: Place,
    /// The offset after the last `0 0 0 0`, where the text of an open board starts.
    pub board_offset: u64,
    /// The CRC-32 of the input from the first cut to this one.
    pub checksum: u32,
    /// The CRC-32 of the open board's cells. Only the cuts of a plan have it.
    pub board_checksum: Option<u32>,
}

impl Cut {
    pub fn first(offset: u64) -> Self {
        Self {
            offset,
            place: Place::START,
            board_offset: offset,
            checksum: 0,
            board_checksum: None,
        }
    }

    /// The board among whose pairs it falls, if any.
    pub fn open_board(&self, input: &Path) -> Result<Option<Board>> {
        if self.place.pairs.is_none() {
            return Ok(None);
        }
        let mut reader =
            Reader::new(Source::open_range(input, self.board_offset..self.offset)?, false);
        let part = reader.next_part()?.context("a board is no longer where it was")?;
        Ok(Some(part.grid.to_board()))
    }
}
