//! Telling whether an input is still the one that was planned.

use std::fs;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use super::checksummed::open_regular;
use crate::board::Board;
use crate::toolkit::system::file::cannot_read;

/// A file's size and time of modification, which show most changes without a read of the file.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub(super) struct SizeAndTime {
    pub bytes: u64,
    /// In whole seconds, since clients of one network file system may differ in the fraction.
    modified: u64,
}

impl SizeAndTime {
    pub fn of(input: &Path) -> Result<Self> {
        let metadata = fs::metadata(input).with_context(|| cannot_read(input))?;
        let since_epoch = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Ok(Self { bytes: metadata.len(), modified: since_epoch.as_secs() })
    }
}

/// The CRC-32 of `input` down to the end of `range`, given that of the bytes `before` the range.
pub(super) fn checksum_of_range(input: &Path, range: Range<u64>, before: u32) -> Result<u32> {
    let read = || {
        let mut file = open_regular(input)?;
        file.seek(SeekFrom::Start(range.start))?;
        let mut reader = BufReader::with_capacity(1 << 18, file.take(range.end - range.start));
        let mut hasher = Hasher::new_with_initial(before);
        while !reader.fill_buf()?.is_empty() {
            hasher.update(reader.buffer());
            reader.consume(reader.buffer().len());
        }
        std::io::Result::Ok(hasher.finalize())
    };
    read().with_context(|| cannot_read(input))
}

/// The CRC-32 of a board's size and cells. Plans store it, so it must not change between releases.
pub(super) fn checksum_of_board(board: &Board) -> u32 {
    let size = [board.width() as u64, board.height() as u64];
    let mut hasher = Hasher::new();
    for word in size.iter().chain(board.grid().words()) {
        hasher.update(&word.to_le_bytes());
    }
    hasher.finalize()
}
