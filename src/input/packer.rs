//! Filling batches one board after another, for the formats that have no parser for that.

use std::sync::Arc;

use super::boards::{Boards, Entry, Numbering};
use super::map::Map;
use crate::board::{Grid, Pair};

/// Small enough that a batch and its answers stay in a core's cache.
const BATCH_BYTES: usize = 128 << 10;

/// Packs boards and pairs into batches, and numbers them. Either all its boards are on maps, or none is.
#[derive(Default)]
pub(super) struct Packer {
    boards: Boards,
    numbering: Numbering,
    /// The entry of the board that pairs are being added to.
    open: Option<Entry>,
}

/// A map's place among those of the batch that is being packed.
#[derive(Clone, Copy)]
pub(super) struct MapIndex(u32);

impl Packer {
    /// Starts a board, and ends the one before.
    pub fn open(&mut self, grid: Grid) {
        self.close();
        self.open = Some(self.boards.begin(grid.width() as u16, grid.height() as u16));
        self.boards.words.extend_from_slice(grid.words());
    }

    /// Lets boards be on `map` until the next batch is taken.
    pub fn add_map(&mut self, map: Arc<Map>) -> MapIndex {
        self.boards.maps.push(map);
        MapIndex(self.boards.maps.len() as u32 - 1)
    }

    /// Starts a board on a map, unless the open board is on that map and so goes on.
    #[inline]
    pub fn move_to_map(&mut self, MapIndex(index): MapIndex) {
        let map = &self.boards.maps[index as usize];
        if self.open_map().is_some_and(|open| Arc::ptr_eq(open, map)) {
            return;
        }
        let entry = self.boards.begin(map.land.width() as u16, map.land.height() as u16);
        self.close();
        self.open = Some(Entry { cells_at: index, ..entry });
    }

    /// The map of the open board, if it has one.
    #[inline]
    pub fn open_map(&self) -> Option<&Arc<Map>> {
        self.boards.maps.get(self.open?.cells_at as usize)
    }

    /// Adds pairs whose ends are on the open board.
    #[inline]
    pub fn push(&mut self, pairs: &[Pair]) {
        self.boards.pairs.extend_from_slice(pairs);
    }

    /// Adds to the time that the open board took to read.
    #[inline]
    pub fn add_parse_time(&mut self, nanoseconds: u64) {
        if let Some(entry) = &mut self.open {
            entry.parse_ns += nanoseconds;
        }
    }

    /// Ends the open board, if there is one.
    #[inline]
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
    pub fn take(&mut self) -> Boards {
        let mut next = Boards::default();
        next.maps.extend(self.open_map().cloned());
        if let Some(entry) = &mut self.open {
            self.boards.add(*entry);
            *entry = Entry::CONTINUED;
        }
        let mut boards = std::mem::replace(&mut self.boards, next);
        boards.number(&mut self.numbering);
        boards
    }
}
