//! Parsed boards and pairs, stored flat so that a board costs no allocation.

use std::ops::Range;
use std::sync::Arc;

use super::fault::Fault;
use super::source::Text;
use super::tolerant::{self, Numbers};
use super::warning::Warnings;
use crate::board::{Board, Grid, Pair};

/// What one stretch of text holds.
#[derive(Default)]
pub(super) struct Parsed {
    pub words: Vec<u64>,
    pub pairs: Vec<Pair>,
    pub entries: Vec<Entry>,
    /// The sum of [`Part::effort`] over the boards that begin here.
    pub effort: u64,
    pub most_cells: usize,
}

/// One board, or as much of its pairs as the text holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    /// Zero for a board that began in an earlier text.
    pub width: u16,
    pub height: u16,
    pub first_word: u32,
    pub pairs_end: u32,
    pub closes: bool,
    pub short_row: bool,
    pub needs_audit: bool,
    pub parse_ns: u64,
}

impl Entry {
    pub const CONTINUED: Self = Self {
        width: 0,
        height: 0,
        first_word: 0,
        pairs_end: 0,
        closes: false,
        short_row: false,
        needs_audit: true,
        parse_ns: 0,
    };

    #[inline]
    pub fn opens(&self) -> bool {
        self.width > 0
    }

    #[inline]
    pub fn grid<'a>(&self, words: &'a [u64]) -> Grid<'a> {
        let words = &words[self.first_word as usize..][..Grid::words_for(self.width, self.height)];
        Grid::new(self.width, self.height, words)
    }
}

impl Parsed {
    pub fn for_text(bytes: usize) -> Self {
        let bytes = bytes.min(2 * super::CHUNK_BYTES);
        Self {
            words: Vec::with_capacity(bytes / 8),
            pairs: Vec::with_capacity(bytes / 8),
            entries: Vec::with_capacity(bytes / 64),
            ..Self::default()
        }
    }

    #[inline]
    pub fn begin(&self, width: u16, height: u16) -> Entry {
        let first_word = self.words.len() as u32;
        Entry { width, height, first_word, ..Entry::CONTINUED }
    }

    /// Whether an entry about to be added is a whole board, and its pairs distinct pieces.
    #[inline(always)]
    pub fn is_sound(&self, entry: &Entry) -> bool {
        let pairs = &self.pairs[self.pairs_in_entries() as usize..];
        entry.opens() && entry.closes && entry.grid(&self.words).has_pieces_at(pairs)
    }

    #[inline(always)]
    fn pairs_in_entries(&self) -> u32 {
        self.entries.last().map_or(0, |last| last.pairs_end)
    }

    /// Adds an entry whose pairs are the last ones.
    #[inline(always)]
    pub fn add(&mut self, mut entry: Entry) {
        entry.pairs_end = self.pairs.len() as u32;
        let pairs = entry.pairs_end - self.pairs_in_entries();
        let cells = usize::from(entry.width) * usize::from(entry.height);
        self.effort += effort(cells, pairs as usize);
        self.most_cells = self.most_cells.max(cells);
        self.entries.push(entry);
    }

    /// Takes out the words of the last board, which then start at zero.
    pub fn take_words_of(&mut self, entry: &mut Entry) -> Vec<u64> {
        match std::mem::take(&mut entry.first_word) {
            0 => std::mem::take(&mut self.words),
            first => self.words.split_off(first as usize),
        }
    }
}

#[inline]
fn effort(cells: usize, pairs: usize) -> u64 {
    cells as u64 * (pairs as u64 + 1)
}

/// A board whose pairs run on from one batch into the next.
#[derive(Clone)]
pub(super) struct Carried {
    pub board: Arc<Board>,
    pub short_row: bool,
    pub pairs_before: u64,
}

/// A stretch of the input, parsed and numbered.
pub(crate) struct Batch {
    pub(super) file: Arc<str>,
    pub(super) text: Text,
    pub(super) parsed: Parsed,
    pub(super) lines_before: u64,
    pub(super) first_board: u64,
    pub(super) carried: Option<Carried>,
    pub(super) warnings: Warnings,
    /// Why nothing follows this batch, if the input is refused or cannot be read.
    pub(super) failure: Option<Failure>,
}

pub(super) enum Failure {
    Refused(Fault),
    Unreadable(std::io::Error),
}

/// A board and a run of its pairs: all of them, unless it spans batches or has been sliced.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    /// The board's number, from 1.
    pub board: u64,
    pub grid: Grid<'a>,
    /// The number of `pairs[0]` on its board, from 1.
    pub first_pair: u64,
    pub pairs: &'a [Pair],
    /// Whether this is the board's first part.
    pub opens: bool,
    /// Whether this is the board's last part.
    pub closes: bool,
    pub parse_ns: u64,
    /// Where `pairs` start among those of the batch.
    pub(super) offset: usize,
    pub(super) short_row: bool,
    pub(super) needs_audit: bool,
}

impl Part<'_> {
    /// A rough measure of the work in it: the cells that searching for each pair could visit.
    pub fn effort(&self) -> u64 {
        effort(self.grid.cells(), self.pairs.len())
    }

    #[inline(always)]
    pub fn slice(self, range: Range<usize>) -> Self {
        Self {
            first_pair: self.first_pair + range.start as u64,
            opens: self.opens && range.start == 0,
            closes: self.closes && range.end == self.pairs.len(),
            parse_ns: if range.start == 0 { self.parse_ns } else { 0 },
            offset: self.offset + range.start,
            pairs: &self.pairs[range],
            ..self
        }
    }
}

impl Batch {
    pub fn part_count(&self) -> usize {
        self.parsed.entries.len()
    }

    pub fn pairs(&self, parts: Range<usize>) -> &[Pair] {
        &self.parsed.pairs[self.pairs_before(parts.start)..self.pairs_before(parts.end)]
    }

    /// The boards of `parts` and how many pairs each has, for as long as they are whole and
    /// their pairs are known to be distinct pieces. Much quicker than [`Self::part`].
    #[inline(always)]
    pub fn sound_boards(&self, parts: Range<usize>) -> impl Iterator<Item = (Grid<'_>, usize)> {
        let sound =
            self.parsed.entries[parts.clone()].iter().take_while(|entry| !entry.needs_audit);
        sound.map(|entry| entry.grid(&self.parsed.words)).zip(self.pair_counts(parts))
    }

    #[inline(always)]
    pub fn pair_counts(&self, parts: Range<usize>) -> impl Iterator<Item = usize> {
        let mut start = self.pairs_before(parts.start);
        self.parsed.entries[parts].iter().map(move |entry| {
            let end = entry.pairs_end as usize;
            end - std::mem::replace(&mut start, end)
        })
    }

    #[inline(always)]
    fn pairs_before(&self, part: usize) -> usize {
        part.checked_sub(1).map_or(0, |before| self.parsed.entries[before].pairs_end as usize)
    }

    /// The pairs are as the input gives them: only an [`Audit`](super::Audit) shows that they are on the board.
    #[inline(always)]
    pub fn part(&self, index: usize) -> Part<'_> {
        let Parsed { words, pairs, entries, .. } = &self.parsed;
        let entry = &entries[index];
        let offset = self.pairs_before(index);
        let (grid, short_row, pairs_before) = match &self.carried {
            Some(carried) if index == 0 => {
                (carried.board.grid(), carried.short_row, carried.pairs_before)
            }
            _ => (entry.grid(words), entry.short_row, 0),
        };
        Part {
            board: self.first_board + index as u64,
            grid,
            first_pair: pairs_before + 1,
            pairs: &pairs[offset..entry.pairs_end as usize],
            opens: entry.opens(),
            closes: entry.closes,
            parse_ns: entry.parse_ns,
            offset,
            short_row,
            needs_audit: entry.needs_audit,
        }
    }

    /// The sum of [`Part::effort`] over the parts that open a board.
    pub fn effort(&self) -> u64 {
        self.parsed.effort
    }

    /// The cells of the largest board that opens here.
    pub fn most_cells(&self) -> usize {
        self.parsed.most_cells
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// The memory that it keeps alive.
    pub fn weight(&self) -> usize {
        self.text.len() + size_of_val(&*self.parsed.words) + size_of_val(&*self.parsed.pairs)
    }

    /// To be called after its last part: adds its warnings, and fails if the input does here.
    pub fn conclude(&self, warnings: &mut Warnings) -> anyhow::Result<()> {
        warnings.extend(&self.warnings);
        match &self.failure {
            None => Ok(()),
            Some(Failure::Refused(fault)) => Err(fault.clone().into()),
            Some(Failure::Unreadable(error)) => anyhow::bail!("cannot read {}: {error}", self.file),
        }
    }

    /// The number and text of the line that holds pair `offset`. Slow, and needed only for messages.
    pub(super) fn line_of_pair(&self, offset: usize) -> (u64, &[u8]) {
        let is_pair = |line| matches!(tolerant::numbers(line), Some(Numbers::Four(values)) if values != [0; 4]);
        let lines = self.text.split(|&byte| byte == b'\n').map(tolerant::strip_return);
        let mut pairs = (self.lines_before + 1..).zip(lines).filter(|&(_, line)| is_pair(line));
        // Only a file that changes while it is mapped can lose a line that was parsed.
        pairs.nth(offset).unwrap_or((self.lines_before + 1, b""))
    }
}
