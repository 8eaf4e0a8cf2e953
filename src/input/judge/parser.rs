//! The input's grammar, as a state machine that can start and stop at any line.
//!
//! It knows nothing of what came before its text except a [`State`], so it counts
//! lines from its own start. Unless it sees a whole board with nothing odd about its
//! pairs, it leaves them to be checked by an [audit](super::audit).

use std::time::Instant;

use super::audit::count_empty_ends;
use super::clean;
use super::lines::Lines;
use super::small_boards::Tray;
use super::tolerant::{self, Numbers};
use super::window::Window;
use crate::board::{Grid, Pair, checked_size};
use crate::input::boards::{Boards, Entry};
use crate::input::error::{Diagnosis, MAX_LINE};
use crate::simd::{InstructionSet, Simd, vectorized};

/// A stripped board is far smaller as text than as bits. So a scan stops before
/// its boards outgrow its text by more than this many words.
const SPARE_WORDS: usize = 1 << 17;

/// Room is reserved for no more text than this, since a longer one is mostly a few large boards.
const RESERVED_TEXT: usize = 256 << 10;

/// What the next line must be.
#[derive(Clone, PartialEq)]
pub(super) enum State {
    /// A title, or the first header.
    Preamble,
    Header,
    Rows(Box<Unfinished>),
    Pairs,
    /// Nothing: `0 0` has been read.
    Ended,
}

/// A board that the text ended in.
#[derive(Clone, PartialEq)]
pub(super) struct Unfinished {
    pub entry: Entry,
    pub rows_read: u16,
    words: Vec<u64>,
}

/// Why a scan stopped before the end of its text.
pub(super) enum Stop {
    /// At the last line counted.
    Fault(Diagnosis),
    /// At the last line counted.
    TextAfterEnd(Vec<u8>),
    /// Before a header, with this many bytes unread.
    Full { unread: usize },
}

/// All that one pass over a text found.
pub(super) struct Outcome {
    pub boards: Boards,
    pub lines: u64,
    pub titles: Option<Titles>,
    pub stop: Option<Stop>,
    pub state: State,
}

/// The lines that were skipped above the first header.
pub(super) struct Titles {
    pub count: u64,
    pub first_line: u64,
    pub first: Vec<u8>,
}

/// Parses `text` from `state`. With `must_advance`, its first board is taken whatever its size.
pub(super) fn parse(text: &[u8], state: State, must_advance: bool, timed: bool) -> Outcome {
    vectorized!(InstructionSet::detect(), |simd| {
        let mut parser = Parser {
            simd,
            lines: Lines::new(text),
            tray: None,
            boards: Boards::for_text(text.len().min(RESERVED_TEXT)),
            titles: None,
            word_limit: text.len() + SPARE_WORDS,
            must_advance,
            clock: timed.then(Instant::now),
        };
        let (state, stop) = match parser.run(state) {
            Ok(state) => (state, None),
            Err(stop) => (State::Header, Some(stop)),
        };
        let lines = parser.lines.count;
        Outcome { boards: parser.boards, lines, titles: parser.titles, stop, state }
    })
}

/// Whether `text` begins with a board of judge text and a pair on it.
pub(in crate::input) fn starts_with_a_pair(text: &[u8]) -> bool {
    let boards = parse(text, State::Preamble, true, false).boards;
    let first = (boards.part_count() > 0).then(|| boards.part(0));
    first.is_some_and(|part| {
        part.pairs.first().is_some_and(|&pair| part.grid.require_pair(pair).is_ok())
    })
}

struct Parser<'a, S> {
    simd: S,
    lines: Lines<'a>,
    /// Made when it is first needed, since a short text does not pay for it.
    tray: Option<Box<Tray>>,
    boards: Boards,
    titles: Option<Titles>,
    /// The most words that the boards may take; see [`SPARE_WORDS`].
    word_limit: usize,
    must_advance: bool,
    /// When the last board ended, if boards are timed.
    clock: Option<Instant>,
}

impl<S: Simd> Parser<'_, S> {
    /// Parses from `state` to the end of the text, and returns the state there.
    #[inline(always)]
    fn run(&mut self, state: State) -> Result<State, Stop> {
        let mut is_first = state == State::Preamble;
        // The entry of a board that the text starts in, and how many of its rows have been read.
        let mut resumed = match state {
            State::Preamble | State::Header => None,
            State::Rows(unfinished) => {
                self.boards.words = unfinished.words;
                Some((unfinished.entry, unfinished.rows_read))
            }
            State::Pairs => Some((Entry::CONTINUED, 0)),
            State::Ended => return self.nothing(),
        };
        loop {
            let (mut entry, rows_read) = match resumed.take() {
                Some(resumed) => resumed,
                None => match self.header(is_first)? {
                    Some((0, 0)) => return self.nothing(),
                    Some((width, height)) => (self.boards.begin(width, height), 0),
                    None => return Ok(if is_first { State::Preamble } else { State::Header }),
                },
            };
            is_first = false;
            let rows_read = if entry.opens() { self.rows(&mut entry, rows_read)? } else { 0 };
            if rows_read < entry.height {
                entry.parse_ns += self.lap();
                let words = self.boards.take_words_of(&mut entry);
                return Ok(State::Rows(Box::new(Unfinished { entry, rows_read, words })));
            }
            let read = self.pairs(&mut entry);
            entry.needs_audit = !(entry.opens() && entry.closes)
                || count_empty_ends(entry.grid(&self.boards.words), self.boards.last_pairs())
                    != Some(0);
            entry.parse_ns += self.lap();
            self.boards.add(entry);
            read?;
            if !entry.closes {
                return Ok(State::Pairs);
            }
        }
    }

    /// The next board's size, `(0, 0)` for the closing line, or `None` at the end of the text.
    #[inline(always)]
    fn header(&mut self, is_first: bool) -> Result<Option<(u16, u16)>, Stop> {
        loop {
            if !is_first && self.lines.rest.len() >= Window::REACH {
                let before = self.boards.entries.len();
                let tray = self.tray.get_or_insert_with(|| Tray::new().into());
                small_boards(self.simd, tray, &mut self.lines, &mut self.boards);
                self.share_lap(before);
            }
            let before_header = self.lines;
            let Some(line) = self.lines.next() else { return Ok(None) };
            let [width, height] = match tolerant::numbers(within_limit(line)?) {
                Some(Numbers::Two(size)) => size,
                Some(Numbers::Blank) => continue,
                None if is_first && tolerant::is_title(line) => {
                    let first =
                        Titles { count: 0, first_line: self.lines.count, first: line.into() };
                    self.titles.get_or_insert(first).count += 1;
                    continue;
                }
                _ => return Err(Stop::Fault(Diagnosis::bad_header(line, is_first))),
            };
            if (width, height) == (0, 0) {
                return Ok(Some((0, 0)));
            }
            let Ok((width, height)) = checked_size(width, height) else {
                return Err(Stop::Fault(Diagnosis::bad_size(line)));
            };
            let held = self.boards.words.len();
            if held + Grid::words_for(width, height) > self.word_limit
                && (held > 0 || !self.must_advance)
            {
                self.lines = before_header;
                return Err(Stop::Full { unread: self.lines.rest.len() });
            }
            return Ok(Some((width, height)));
        }
    }

    /// Reads on from `rows_read` rows, and returns how many there are then.
    #[inline(always)]
    fn rows(&mut self, entry: &mut Entry, rows_read: u16) -> Result<u16, Stop> {
        let width = usize::from(entry.width);
        let row_words = width.div_ceil(64);
        let first_word = entry.cells_at as usize;
        self.boards.words.resize(first_word + row_words * usize::from(entry.height), 0);
        let rows = &mut self.boards.words[first_word..];
        let mut row = rows_read;
        while row < entry.height {
            let unread = &mut rows[row_words * usize::from(row)..];
            let (count, has_short) = clean_rows(self.simd, &mut self.lines, width, unread);
            row += count as u16;
            entry.short_row |= has_short;
            if row == entry.height {
                break;
            }
            let Some(line) = self.lines.next() else { break };
            let words = &mut rows[row_words * usize::from(row)..][..row_words];
            let length = tolerant_row(line, (entry.width, entry.height), row, words)?;
            entry.short_row |= length < width;
            row += 1;
        }
        Ok(row)
    }

    /// Reads pairs up to the end of the text, or past `0 0 0 0`, which closes `entry`.
    #[inline(always)]
    fn pairs(&mut self, entry: &mut Entry) -> Result<(), Stop> {
        let pairs = &mut self.boards.pairs;
        loop {
            clean_pairs(self.simd, &mut self.lines, pairs);
            let Some(line) = self.lines.next() else { return Ok(()) };
            match tolerant::numbers(within_limit(line)?) {
                Some(Numbers::Four([0, 0, 0, 0])) => {
                    entry.closes = true;
                    return Ok(());
                }
                Some(Numbers::Four(values)) => {
                    // Zero is as far off the board as any number that does not fit.
                    let [x1, y1, x2, y2] = values.map(|value| value.try_into().unwrap_or(0));
                    pairs.push(Pair::new((x1, y1), (x2, y2)));
                }
                Some(Numbers::Blank) => {}
                _ => return Err(Stop::Fault(Diagnosis::bad_pair(line))),
            }
        }
    }

    /// Reads what follows the closing `0 0`, which may only be blank.
    #[inline(always)]
    fn nothing(&mut self) -> Result<State, Stop> {
        while let Some(line) = self.lines.next() {
            if tolerant::numbers(line) != Some(Numbers::Blank) {
                return Err(Stop::TextAfterEnd(line.to_vec()));
            }
        }
        Ok(State::Ended)
    }

    /// The nanoseconds since the last lap, if the boards are timed.
    #[inline(always)]
    fn lap(&mut self) -> u64 {
        let Some(start) = &mut self.clock else { return 0 };
        let now = Instant::now();
        (now - std::mem::replace(start, now)).as_nanos() as u64
    }

    /// Shares a lap among the boards from index `first` on, which were read together.
    #[inline(always)]
    fn share_lap(&mut self, first: usize) {
        let count = (self.boards.entries.len() - first) as u64;
        if count > 0 && self.clock.is_some() {
            let share = self.lap().div_ceil(count);
            self.boards.entries[first..].iter_mut().for_each(|entry| entry.parse_ns = share);
        }
    }
}

// The hottest loops are functions of their own, so that each has all the registers.

#[inline(never)]
fn small_boards(simd: impl Simd, tray: &mut Tray, lines: &mut Lines, boards: &mut Boards) {
    simd.enter(
        #[inline(always)]
        || tray.read_boards(simd, lines, boards),
    );
}

#[inline(never)]
fn clean_rows(simd: impl Simd, lines: &mut Lines, width: usize, rows: &mut [u64]) -> (usize, bool) {
    simd.enter(
        #[inline(always)]
        || {
            lines.with_copy(
                #[inline(always)]
                |lines| clean::rows(simd, lines, width, rows),
            )
        },
    )
}

#[inline(never)]
fn clean_pairs(simd: impl Simd, lines: &mut Lines, pairs: &mut Vec<Pair>) {
    simd.enter(
        #[inline(always)]
        || {
            lines.with_copy(
                #[inline(always)]
                |lines| clean::pairs(simd, lines, pairs),
            )
        },
    );
}

fn within_limit(line: &[u8]) -> Result<&[u8], Stop> {
    if line.len() > MAX_LINE {
        return Err(Stop::Fault(Diagnosis::line_too_long(line)));
    }
    Ok(line)
}

#[inline(never)]
fn tolerant_row(
    line: &[u8],
    (width, height): (u16, u16),
    row: u16,
    words: &mut [u64],
) -> Result<usize, Stop> {
    tolerant::row(within_limit(line)?, width.into(), words)
        .map_err(|bad| Stop::Fault(Diagnosis::bad_row(line, bad, row + 1, width, height)))
}
