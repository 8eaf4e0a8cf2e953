//! A scenario as a source of boards. Each change of map starts a board.
//!
//! ```text
//! Source ─► Chunks ─► Scan ─► Stitcher ─► ScenarioBatch
//! ```
//!
//! A line needs nothing from the lines above it, so a chunk may end at any line's end.

use std::path::Path;
use std::sync::Arc;

use memchr::memrchr;

use super::finder::MapFinder;
use super::scan::Scan;
use super::stitch::{KEPT_MAP_BYTES, Stitcher};
use crate::input::board_source::BoardSource;
use crate::input::bytes::{Integrity, Source, Text};
use crate::input::error::{InputError, MAX_LINE};
use crate::input::options::ReadOptions;

/// About as many pairs as a chunk of judge text has.
const CHUNK_BYTES: usize = 384 << 10;

pub(crate) struct Scenario {
    source: Source,
    finder: MapFinder,
    strict: bool,
    chunk_bytes: usize,
    kept_map_bytes: usize,
}

impl Scenario {
    /// The scenario in `source`, whose maps are looked for from `path`.
    pub fn new(source: Source, path: &Path, options: &ReadOptions) -> Self {
        Self {
            source,
            finder: MapFinder::new(path, options.map.as_deref()),
            strict: options.strict,
            chunk_bytes: CHUNK_BYTES,
            kept_map_bytes: KEPT_MAP_BYTES,
        }
    }

    /// Nothing that is read depends on these two sizes, which tests show by changing them.
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn with_sizes(self, chunk_bytes: usize, kept_map_bytes: usize) -> Self {
        Self { chunk_bytes, kept_map_bytes, ..self }
    }
}

impl BoardSource for Scenario {
    type Chunks = Chunks;
    type Stitch = Stitcher;

    fn name(&self) -> Option<Arc<str>> {
        Some(self.source.name().clone())
    }

    fn archive(&self) -> Integrity {
        self.source.integrity().clone()
    }

    fn stages(self, timed: bool) -> (Chunks, Stitcher) {
        let mut stitcher = Stitcher::new(&self.source, self.finder, self.strict);
        stitcher.most_kept_bytes = self.kept_map_bytes;
        (Chunks { source: self.source, size: self.chunk_bytes, timed, has_failed: false }, stitcher)
    }

    fn scan(chunk: Result<Chunk, InputError>) -> Result<Scan, InputError> {
        chunk.map(|Chunk { text, timed }| Scan::new(text, timed))
    }
}

/// Some whole lines.
pub(crate) struct Chunk {
    text: Text,
    timed: bool,
}

pub(crate) struct Chunks {
    source: Source,
    size: usize,
    timed: bool,
    has_failed: bool,
}

impl Chunks {
    /// The length of the next chunk.
    fn find_cut(&mut self) -> Result<usize, InputError> {
        let mut wanted = self.size;
        loop {
            let ahead = self.source.peek(wanted)?;
            let length = ahead.len();
            let whole_lines = memrchr(b'\n', ahead).map_or(0, |end| end + 1);
            // A line that is too long is handed on unfinished, for the scan to refuse.
            let is_last = length < wanted && !self.source.has_paused();
            if is_last || length - whole_lines > MAX_LINE + 1 {
                return Ok(length);
            }
            if whole_lines > 0 || length < wanted {
                return Ok(whole_lines);
            }
            wanted *= 2;
        }
    }
}

/// A stream that pauses gives the whole lines so far, which may be none.
impl Iterator for Chunks {
    type Item = Result<Chunk, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        match self.find_cut() {
            Ok(0) if !self.source.has_paused() => None,
            Ok(length) => Some(Ok(Chunk { text: self.source.take(length), timed: self.timed })),
            Err(error) => {
                self.has_failed = true;
                Some(Err(error))
            }
        }
    }
}
