//! Consecutive boards and their pairs, stored flat so that a board costs no allocation.

use std::ops::Range;
use std::sync::Arc;

use crate::board::{Board, Grid, Pair};

#[derive(Default)]
pub(crate) struct Boards {
    pub(super) words: Vec<u64>,
    pub(super) pairs: Vec<Pair>,
    pub(super) entries: Vec<Entry>,
    /// The sum of [`Part::effort`] over the boards that begin here.
    effort: u64,
    most_cells: usize,
    most_pairs: usize,
    numbering: Numbering,
}

/// One board, or as many of its pairs as the batch holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    /// Zero for a board that began in an earlier batch.
    pub width: u16,
    pub height: u16,
    pub first_word: u32,
    pub pairs_end: u32,
    pub closes: bool,
    /// Whether a row was shorter than the board is wide.
    pub short_row: bool,
    /// Whether its pairs are still to be held against the board.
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

/// What came before a batch.
#[derive(Clone, Default)]
pub(super) struct Numbering {
    pub boards: u64,
    /// The last of those boards, if its pairs go on.
    pub open: Option<OpenBoard>,
}

#[derive(Clone)]
pub(super) struct OpenBoard {
    pub board: Arc<Board>,
    pub short_row: bool,
    pub pairs_before: u64,
}

/// A board and some consecutive pairs: all of them, unless it spans batches or has been sliced.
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
    pub offset: usize,
    pub(super) short_row: bool,
}

impl Part<'_> {
    /// A rough measure of the work in it: the cells that searching for each pair could visit.
    pub fn effort(&self) -> u64 {
        effort(self.grid.cells(), self.pairs.len())
    }
}

#[inline]
fn effort(cells: usize, pairs: usize) -> u64 {
    cells as u64 * (pairs as u64 + 1)
}

/// Some consecutive parts of a batch, and their pairs. It may start or end among a part's pairs.
#[derive(Clone)]
pub(crate) struct Span {
    pub parts: Range<usize>,
    pub pairs: Range<usize>,
}

/// Filling.
impl Boards {
    /// With room for what so many bytes of text usually hold.
    pub(super) fn for_text(bytes: usize) -> Self {
        Self {
            words: Vec::with_capacity(bytes / 8),
            pairs: Vec::with_capacity(bytes / 8),
            entries: Vec::with_capacity(bytes / 64),
            ..Self::default()
        }
    }

    /// The entry for a board whose words are added next.
    #[inline]
    pub(super) fn begin(&self, width: u16, height: u16) -> Entry {
        let first_word = self.words.len() as u32;
        Entry { width, height, first_word, ..Entry::CONTINUED }
    }

    /// The pairs that no entry has yet.
    #[inline(always)]
    pub(super) fn last_pairs(&self) -> &[Pair] {
        &self.pairs[self.pairs_before(self.entries.len())..]
    }

    /// Adds an entry, which takes the [last pairs](Self::last_pairs).
    #[inline(always)]
    pub(super) fn add(&mut self, mut entry: Entry) {
        entry.pairs_end = self.pairs.len() as u32;
        let cells = usize::from(entry.width) * usize::from(entry.height);
        let pairs = self.pairs.len() - self.pairs_before(self.entries.len());
        self.effort += effort(cells, pairs);
        self.most_pairs = self.most_pairs.max(pairs);
        self.most_cells = self.most_cells.max(cells);
        self.entries.push(entry);
    }

    /// Takes out the words of the last board, which then start at zero.
    pub(super) fn take_words_of(&mut self, entry: &mut Entry) -> Vec<u64> {
        match std::mem::take(&mut entry.first_word) {
            0 => std::mem::take(&mut self.words),
            first => self.words.split_off(first as usize),
        }
    }

    /// Numbers the boards and pairs on from `numbering`, and moves that past them.
    pub(super) fn number(&mut self, numbering: &mut Numbering) {
        self.numbering = numbering.clone();
        let Some(last) = self.part_count().checked_sub(1) else { return };
        let part = self.part(last);
        let earlier = numbering.open.take().filter(|_| !part.opens);
        numbering.boards = part.board;
        numbering.open = (!part.closes).then(|| OpenBoard {
            board: earlier.map_or_else(|| Arc::new(part.grid.to_board()), |earlier| earlier.board),
            short_row: part.short_row,
            pairs_before: part.first_pair - 1 + part.pairs.len() as u64,
        });
    }
}

/// Reading.
impl Boards {
    pub fn part_count(&self) -> usize {
        self.entries.len()
    }

    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// `parts` with all their pairs.
    pub fn span(&self, parts: Range<usize>) -> Span {
        Span { pairs: self.pairs_before(parts.start)..self.pairs_before(parts.end), parts }
    }

    #[inline(always)]
    pub fn part(&self, index: usize) -> Part<'_> {
        self.part_within(index, &(0..usize::MAX))
    }

    /// What a part has of the batch's `pairs`.
    #[inline(always)]
    pub fn part_within(&self, index: usize, pairs: &Range<usize>) -> Part<'_> {
        let entry = &self.entries[index];
        let own = self.pairs_before(index)..entry.pairs_end as usize;
        let (start, end) = (own.start.max(pairs.start), own.end.min(pairs.end));
        let (grid, short_row, pairs_before) = match &self.numbering.open {
            Some(open) if index == 0 => (open.board.grid(), open.short_row, open.pairs_before),
            _ => (entry.grid(&self.words), entry.short_row, 0),
        };
        Part {
            board: self.board_number(index),
            grid,
            first_pair: pairs_before + (start - own.start) as u64 + 1,
            pairs: &self.pairs[start..end],
            opens: entry.opens() && start == own.start,
            closes: entry.closes && end == own.end,
            parse_ns: if start == own.start { entry.parse_ns } else { 0 },
            offset: start,
            short_row,
        }
    }

    #[inline(always)]
    pub fn board_number(&self, part: usize) -> u64 {
        self.numbering.boards + u64::from(self.numbering.open.is_none()) + part as u64
    }

    /// The first parts of `span` that are whole boards, and how many pairs each has.
    /// For small boards this is much quicker than [`Self::part`].
    #[inline(always)]
    pub fn whole_boards(&self, span: &Span) -> impl Iterator<Item = (Grid<'_>, usize)> + use<'_> {
        let (mut start, end) = (self.pairs_before(span.parts.start), span.pairs.end);
        let parts = if start == span.pairs.start { span.parts.clone() } else { 0..0 };
        let is_whole =
            move |entry: &&Entry| entry.opens() & entry.closes & (entry.pairs_end as usize <= end);
        self.entries[parts].iter().take_while(is_whole).map(move |entry| {
            let end = entry.pairs_end as usize;
            (entry.grid(&self.words), end - std::mem::replace(&mut start, end))
        })
    }

    #[inline(always)]
    pub fn pairs_before(&self, part: usize) -> usize {
        part.checked_sub(1).map_or(0, |before| self.entries[before].pairs_end as usize)
    }

    /// The sum of [`Part::effort`] over the parts that open a board.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The cells of the largest board that opens here.
    pub fn most_cells(&self) -> usize {
        self.most_cells
    }

    /// The pairs of the part that has the most.
    pub fn most_pairs(&self) -> usize {
        self.most_pairs
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.pairs) + size_of_val(&*self.entries)
    }
}
