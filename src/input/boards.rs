//! Consecutive boards and their pairs, stored flat so that a board costs no allocation.

use std::ops::Range;
use std::sync::Arc;

use super::map::Map;
use crate::board::{Board, Grid, Pair};

/// The boards of one batch. The first may have begun in an earlier batch, and the last may go on
/// in a later one, so what a batch has of a board is called a [`Part`].
#[derive(Default)]
pub(crate) struct Boards {
    /// The cells of all the boards, unless those are on maps.
    pub(super) words: Vec<u64>,
    /// The maps of a scenario's boards. A map is shared, however many boards are on it.
    pub(super) maps: Vec<Arc<Map>>,
    pub(super) pairs: Vec<Pair>,
    /// One for each part.
    pub(super) entries: Vec<Entry>,
    totals: Totals,
    numbering: Numbering,
}

/// What the engine must know of a batch without a look at each board. The methods of [`Boards`]
/// that have the same names say what each is.
#[derive(Clone, Copy, Default)]
struct Totals {
    effort: u64,
    most_cells: usize,
    most_pairs: usize,
}

impl Totals {
    #[inline(always)]
    fn add(&mut self, cells: usize, pairs: usize) {
        self.effort += effort(cells, pairs);
        self.most_cells = self.most_cells.max(cells);
        self.most_pairs = self.most_pairs.max(pairs);
    }
}

/// One board, or as many of its pairs as the batch holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    /// Zero for a board that began in an earlier batch.
    pub width: u16,
    pub height: u16,
    /// Where its cells are: the index of its map if the batch has maps, and else of its first word.
    pub cells_at: u32,
    /// Where its pairs end among those of the batch.
    pub pairs_end: u32,
    /// Whether the board ends in this batch.
    pub closes: bool,
    /// Whether a row was shorter than the board is wide.
    pub short_row: bool,
    /// Whether its pairs are still to be held against the board.
    pub needs_audit: bool,
    pub parse_ns: u64,
}

impl Entry {
    /// The entry of a board that began in an earlier batch.
    pub const CONTINUED: Self = Self {
        width: 0,
        height: 0,
        cells_at: 0,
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
        let words = &words[self.cells_at as usize..][..Grid::words_for(self.width, self.height)];
        Grid::new(self.width, self.height, words)
    }
}

/// What came before a batch.
#[derive(Clone, Default)]
pub(super) struct Numbering {
    /// How many boards have begun.
    pub boards: u64,
    /// The last of those boards, if its pairs go on.
    pub open: Option<OpenBoard>,
}

#[derive(Clone)]
pub(super) struct OpenBoard {
    /// Its cells, unless it is on a map.
    pub board: Option<Arc<Board>>,
    pub short_row: bool,
    pub pairs_before: u64,
}

/// A board and some consecutive pairs: all of them, unless it spans batches or has been sliced.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    /// The board's number, from 1.
    pub board: u64,
    /// The board's cells. On a map they are those of the land; see [`Self::grid_for`].
    pub grid: Grid<'a>,
    /// The map that the board is on, if it is a scenario's.
    pub map: Option<&'a Arc<Map>>,
    /// The number of `pairs[0]` on its board, from 1.
    pub first_pair: u64,
    pub pairs: &'a [Pair],
    /// Whether this is the board's first part.
    pub opens: bool,
    /// Whether this is the board's last part.
    pub closes: bool,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub parse_ns: u64,
    /// Where `pairs` start among those of the batch.
    pub offset: usize,
    pub(super) short_row: bool,
}

impl<'a> Part<'a> {
    /// The cells among which `pair` is answered. They differ from `grid` only for a pair on water.
    pub fn grid_for(&self, pair: Pair) -> Grid<'a> {
        self.map.map_or(self.grid, |map| map.grid(map.terrain_of(pair)))
    }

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
        Entry { width, height, cells_at: self.words.len() as u32, ..Entry::CONTINUED }
    }

    /// The pairs that no entry has yet.
    #[inline(always)]
    pub(super) fn last_pairs(&self) -> &[Pair] {
        &self.pairs[self.pairs_before(self.entries.len())..]
    }

    /// Adds an entry, which takes the [last pairs](Self::last_pairs).
    #[inline(always)]
    pub(super) fn add(&mut self, entry: Entry) {
        self.add_all([Entry { pairs_end: self.pairs.len() as u32, ..entry }].into_iter());
    }

    /// Adds entries that say where their own pairs end.
    #[inline(always)]
    pub(super) fn add_all(&mut self, entries: impl Iterator<Item = Entry>) {
        let mut totals = self.totals;
        let mut pairs_start = self.pairs_before(self.entries.len());
        for entry in entries {
            let cells = usize::from(entry.width) * usize::from(entry.height);
            totals.add(cells, entry.pairs_end as usize - pairs_start);
            pairs_start = entry.pairs_end as usize;
            self.entries.push(entry);
        }
        self.totals = totals;
    }

    /// Takes out the words of the last board, which then start at zero.
    pub(super) fn take_words_of(&mut self, entry: &mut Entry) -> Vec<u64> {
        match std::mem::take(&mut entry.cells_at) {
            0 => std::mem::take(&mut self.words),
            first => self.words.split_off(first as usize),
        }
    }

    /// Numbers the boards and pairs on from `numbering`, and moves that past them.
    pub(super) fn number(&mut self, numbering: &mut Numbering) {
        self.numbering = numbering.clone();
        let Some(last) = self.part_count().checked_sub(1) else { return };
        let part = self.part(last);
        let earlier = numbering.open.take();
        numbering.boards = part.board;
        if part.closes {
            return;
        }
        let board = match earlier {
            _ if part.map.is_some() => None,
            Some(earlier) if !part.opens => earlier.board,
            _ => Some(Arc::new(part.grid.to_board())),
        };
        let pairs_before = part.first_pair - 1 + part.pairs.len() as u64;
        numbering.open = Some(OpenBoard { board, short_row: part.short_row, pairs_before });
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

    /// How many maps the batch has. If it has any, each part has [one](Part::map).
    pub fn map_count(&self) -> usize {
        self.maps.len()
    }

    /// Which of the batch's maps a part is on.
    #[inline]
    pub fn map_index(&self, part: usize) -> usize {
        self.entries[part].cells_at as usize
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
        let start = own.start.max(pairs.start);
        let end = own.end.min(pairs.end);
        let continued = self.numbering.open.as_ref().filter(|_| index == 0);
        let grid = match continued {
            Some(OpenBoard { board: Some(board), .. }) => board.grid(),
            _ => self.grid_of(entry),
        };
        let pairs_before = continued.map_or(0, |open| open.pairs_before);
        Part {
            board: self.board_number(index),
            grid,
            map: self.maps.get(entry.cells_at as usize),
            first_pair: pairs_before + (start - own.start) as u64 + 1,
            pairs: &self.pairs[start..end],
            opens: entry.opens() && start == own.start,
            closes: entry.closes && end == own.end,
            parse_ns: if start == own.start { entry.parse_ns } else { 0 },
            offset: start,
            short_row: continued.map_or(entry.short_row, |open| open.short_row),
        }
    }

    #[inline(always)]
    fn grid_of(&self, entry: &Entry) -> Grid<'_> {
        match self.maps.get(entry.cells_at as usize) {
            Some(map) => map.land.grid(),
            None => entry.grid(&self.words),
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
        let mut start = self.pairs_before(span.parts.start);
        let end = span.pairs.end;
        let parts = if start == span.pairs.start { span.parts.clone() } else { 0..0 };
        let is_whole =
            move |entry: &&Entry| entry.opens() & entry.closes & (entry.pairs_end as usize <= end);
        self.entries[parts].iter().take_while(is_whole).map(move |entry| {
            let pair_count = entry.pairs_end as usize - start;
            start += pair_count;
            (self.grid_of(entry), pair_count)
        })
    }

    /// How many of the batch's pairs come before those of a part.
    #[inline(always)]
    pub fn pairs_before(&self, part: usize) -> usize {
        part.checked_sub(1).map_or(0, |before| self.entries[before].pairs_end as usize)
    }

    /// The sum of [`Part::effort`] over the parts that open a board.
    pub fn effort(&self) -> u64 {
        self.totals.effort
    }

    /// The cells of the largest board that opens here.
    pub fn most_cells(&self) -> usize {
        self.totals.most_cells
    }

    /// The pairs of the part that has the most.
    pub fn most_pairs(&self) -> usize {
        self.totals.most_pairs
    }

    /// The memory that they take, apart from their maps.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.pairs) + size_of_val(&*self.entries)
    }
}
