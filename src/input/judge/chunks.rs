//! Cutting the input at line ends where the parser's state can be guessed.
//!
//! Only a pair has four numbers, so after such a line come more pairs, or after
//! `0 0 0 0` a header.

use memchr::{memchr, memchr_iter, memchr2, memmem, memrchr};

use super::parser::State;
use super::tolerant::four_numbers;
use crate::input::bytes::{Source, Text};
use crate::input::error::{InputError, MAX_LINE};

/// Small enough that a chunk, its pairs and its answers stay in a core's cache.
pub(crate) const CHUNK_BYTES: usize = 128 << 10;
/// How many times its size a chunk may grow, in order to hold the whole of its last board.
const GROWTH_FOR_BOARD: usize = 12;
/// How many times its size a chunk may grow, in search of a pair to end on.
const MAX_GROWTH: usize = 40;

pub(crate) struct Chunk {
    pub(super) text: Text,
    /// The parser's state at its start, as far as the line above it tells.
    pub(super) guess: Option<State>,
    pub(super) timed: bool,
}

pub(crate) struct Chunks {
    source: Source,
    size: usize,
    timed: bool,
    /// The guess for the next chunk.
    guess: Option<State>,
    has_failed: bool,
    /// The cuts since a board's end was last found nearby.
    cuts_since_end: u64,
}

impl Chunks {
    /// Chunks of a little over `size` bytes.
    pub(in crate::input) fn new(source: Source, size: usize, timed: bool) -> Self {
        Self {
            source,
            size,
            timed,
            guess: Some(State::Preamble),
            has_failed: false,
            cuts_since_end: 0,
        }
    }

    /// The length of the next chunk, and the guess for the one after it.
    fn find_cut(&mut self) -> Result<(usize, Option<State>), InputError> {
        // Where the search for a line of four numbers has got to. It starts past the chunk's size.
        let mut line_start = self.last_line_of_board()?;
        let mut wanted = line_start.unwrap_or(self.size) + self.size / 8 + 1;
        loop {
            let ahead = self.source.peek(wanted)?;
            let from = self.size.min(ahead.len());
            line_start = line_start.or_else(|| Some(from + memchr(b'\n', &ahead[from..])? + 1));
            if let Some(start) = &mut line_start {
                let within = ahead.len().min(self.size * MAX_GROWTH);
                *start += lines_to_skip(ahead.get(*start..within).unwrap_or_default());
                let searched = *start;
                for end in memchr_iter(b'\n', &ahead[searched..]).map(|end| searched + end) {
                    let guess = state_after(&ahead[*start..end]);
                    *start = end + 1;
                    if guess.is_some() || *start > self.size * MAX_GROWTH {
                        return Ok((*start, guess));
                    }
                }
            }
            let length = ahead.len();
            let whole_lines = memrchr(b'\n', ahead).map_or(0, |end| end + 1);
            // A line that is too long is handed on unfinished, for the parser to refuse.
            if length - whole_lines > MAX_LINE + 1 {
                return Ok((length, None));
            }
            if length < wanted {
                return Ok((if self.source.has_paused() { whole_lines } else { length }, None));
            }
            wanted *= 2;
        }
    }

    /// Where a `0 0 0 0` starts, not too far past the chunk's size.
    ///
    /// That is the best place to cut, since a board that is not cut stays in one core's cache. But
    /// looking is serial work. So we look far only if the last cut was at such a place, and else
    /// nearby, at one cut in eight.
    fn last_line_of_board(&mut self) -> Result<Option<usize>, InputError> {
        let near = self.size + self.size / 8 + 1;
        let reaches: &[usize] = match self.cuts_since_end {
            0 => &[near, GROWTH_FOR_BOARD * self.size],
            cuts if cuts % 8 == 1 => &[near],
            _ => &[],
        };
        self.cuts_since_end += 1;
        for &reach in reaches {
            let ahead = self.source.peek(reach)?.get(self.size..).unwrap_or_default();
            if let Some(line_end) = memmem::find(ahead, b"\n0 0 0 0") {
                self.cuts_since_end = 0;
                return Ok(Some(self.size + line_end + 1));
            }
        }
        Ok(None)
    }
}

/// The length of the whole lines before the first `0` or `1`. One of those comes soon among pairs
/// and never in a row, so the rows of a tall board are passed all at once.
fn lines_to_skip(text: &[u8]) -> usize {
    let digit = memchr2(b'0', b'1', text).unwrap_or(text.len());
    memrchr(b'\n', &text[..digit]).map_or(0, |end| end + 1)
}

/// The state that the parser must be in after `line`, if that alone tells.
fn state_after(line: &[u8]) -> Option<State> {
    four_numbers(line).map(|values| if values == [0; 4] { State::Header } else { State::Pairs })
}

/// A stream that pauses gives the whole lines so far, which may be none.
impl Iterator for Chunks {
    type Item = Result<Chunk, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        match self.find_cut() {
            Ok((0, _)) if !self.source.has_paused() => None,
            Ok((length, next_guess)) => {
                let guess = std::mem::replace(&mut self.guess, next_guess);
                Some(Ok(Chunk { text: self.source.take(length), guess, timed: self.timed }))
            }
            Err(error) => {
                self.has_failed = true;
                Some(Err(error))
            }
        }
    }
}
