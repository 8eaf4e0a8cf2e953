//! The answers from some starts to every cell, by a breadth-first search on words of 64 cells.
//!
//! A level sweeps the runs that cross the last level's: along a row a word at a time, and up and
//! down with up to 64 columns at once. Each run is swept once and each answer is written once, so
//! it costs O(cells) on any board, and needs half a byte a cell besides the answers and the frontier.

use crate::board::{Answer, Error, Position, Ringed};

const IMPOSSIBLE: u32 = u32::MAX;

/// The answers from a start, or from the nearest of several, to every cell of a board. They come from
/// [`Solver::distances`](crate::Solver::distances), which has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    width: usize,
    /// Row by row.
    segments: Vec<u32>,
}

impl Distances {
    /// `starts` must be on the board.
    pub(crate) fn of(board: Ringed, starts: &[Position]) -> Self {
        Self { width: board.grid.width(), segments: Sweep::new(board).run(starts) }
    }

    pub(super) fn checked(board: Ringed, starts: &[Position]) -> Result<Self, Error> {
        starts.iter().try_for_each(|&start| board.grid.require(start))?;
        Ok(Self::of(board, starts))
    }

    /// The answer from the start to `position`, unless that is off the board.
    pub fn get(&self, position: impl Into<Position>) -> Option<Answer> {
        let Position { x, y } = position.into();
        let column = usize::from(x).checked_sub(1).filter(|&column| column < self.width)?;
        let row = usize::from(y).checked_sub(1)?;
        self.segments.get(row * self.width + column).copied().map(answer)
    }

    /// Every cell's answer, row by row from the top left.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Answer> + '_ {
        self.segments.iter().copied().map(answer)
    }

    /// [`Self::iter`] as numbers, with -1 for impossible, in the same memory.
    #[cfg(feature = "python")]
    pub(crate) fn into_signed(self) -> Vec<i32> {
        self.segments.into_iter().map(u32::cast_signed).collect()
    }
}

fn answer(segments: u32) -> Answer {
    Answer::unless_impossible(segments != IMPOSSIBLE, segments)
}

const ACROSS: usize = 0;
const UPRIGHT: usize = 1;

/// Sixty-four cells of one row of the ringed board.
#[derive(Clone, Copy, Default)]
struct Word {
    /// Per axis, the free cells whose run has not been swept.
    unswept: [u64; 2],
    /// The cells of the board, free or not, that have no answer yet.
    unanswered: u64,
    /// Where the answer of bit 0 would go. It wraps below zero for the ring.
    first_cell: usize,
}

struct Sweep {
    /// Row by row, with an empty row above and below. A row's last bit is never free, so every
    /// sweep stops before it leaves its row or the words.
    words: Vec<Word>,
    stride: usize,
    segments: Vec<u32>,
    level: u32,
    /// Per axis, the cells that the next level sweeps from, by word.
    next: [Vec<(usize, u64)>; 2],
}

impl Sweep {
    fn new(board: Ringed) -> Self {
        let (width, height) = (board.grid.width(), board.grid.height());
        let stride = (board.columns() + 1).div_ceil(64);
        let mut words = vec![Word::default(); stride * (board.rows() + 2)];
        for (y, row) in words[stride..].chunks_mut(stride).take(board.rows()).enumerate() {
            for (index, word) in row.iter_mut().enumerate() {
                let columns = (width + 1).saturating_sub(64 * index).min(64) as u32;
                let on_board = u64::MAX.unbounded_shr(64 - columns) & !u64::from(index == 0);
                *word = Word {
                    unswept: [board.free(y, index); 2],
                    unanswered: if (1..=height).contains(&y) { on_board } else { 0 },
                    first_cell: (y * width + 64 * index).wrapping_sub(width + 1),
                };
            }
        }
        let segments = vec![IMPOSSIBLE; board.grid.cells()];
        Self { words, stride, segments, level: 0, next: Default::default() }
    }

    fn run(mut self, starts: &[Position]) -> Vec<u32> {
        let mut seeds = Vec::with_capacity(starts.len());
        for &Position { x, y } in starts {
            let index = (usize::from(y) + 1) * self.stride + usize::from(x) / 64;
            let cell = 1 << (x % 64);
            self.answer(index, cell);
            // As a free cell, a start joins only runs that are one segment from it anyway.
            self.words[index].unswept.iter_mut().for_each(|unswept| *unswept |= cell);
            seeds.push((index, cell));
        }
        let mut frontier = [seeds.clone(), seeds];
        while frontier.iter().any(|seeds| !seeds.is_empty()) {
            self.level += 1;
            frontier[ACROSS].drain(..).for_each(|(index, seeds)| self.sweep_across(index, seeds));
            frontier[UPRIGHT].drain(..).for_each(|(index, seeds)| self.sweep_upright(index, seeds));
            std::mem::swap(&mut frontier, &mut self.next);
        }
        self.segments
    }

    #[inline(always)]
    fn sweep_across(&mut self, index: usize, seeds: u64) {
        let seeds = seeds & self.words[index].unswept[ACROSS];
        if seeds == 0 {
            return;
        }
        let swept = self.sweep_word(index, seeds);
        // A run that reaches an end of its word goes on at the other end of the next.
        for (step, exit, entry) in [(1, 1 << 63, 1), (usize::MAX, 1, 1 << 63)] {
            let (mut index, mut swept) = (index, swept);
            while swept & exit != 0 {
                index = index.wrapping_add(step);
                swept = self.sweep_word(index, entry);
            }
        }
    }

    /// Sweeps what one word has of the runs through `seeds`, and returns those cells.
    #[inline(always)]
    fn sweep_word(&mut self, index: usize, seeds: u64) -> u64 {
        let unswept = self.words[index].unswept[ACROSS];
        // The carry from a seed goes up through its run, and flips each bit that it passes.
        let upwards = |free: u64, seeds: u64| (free.wrapping_add(seeds) ^ free | seeds) & free;
        let free_seeds = seeds & unswept;
        let swept = upwards(unswept, free_seeds)
            | upwards(unswept.reverse_bits(), free_seeds.reverse_bits()).reverse_bits();
        // The pieces at a run's ends are reached too.
        self.answer(index, seeds | swept | swept << 1 | swept >> 1);
        self.mark::<ACROSS>(index, swept);
        swept
    }

    #[inline(always)]
    fn sweep_upright(&mut self, index: usize, seeds: u64) {
        let seeds = seeds & self.words[index].unswept[UPRIGHT];
        // A seed has its answer already, and its row has been swept.
        self.words[index].unswept[UPRIGHT] &= !seeds;
        for step in [self.stride, self.stride.wrapping_neg()] {
            let (mut index, mut columns) = (index, seeds);
            while columns != 0 {
                index = index.wrapping_add(step);
                self.answer(index, columns);
                columns &= self.words[index].unswept[UPRIGHT];
                self.mark::<UPRIGHT>(index, columns);
            }
        }
    }

    /// Notes that `cells` have been swept along `AXIS`, and has the next level cross them.
    #[inline(always)]
    fn mark<const AXIS: usize>(&mut self, index: usize, cells: u64) {
        let unswept = &mut self.words[index].unswept;
        unswept[AXIS] &= !cells;
        let crossing = cells & unswept[1 - AXIS];
        if crossing != 0 {
            self.next[1 - AXIS].push((index, crossing));
        }
    }

    /// Gives this level to those of `cells` that have no answer yet.
    #[inline(always)]
    fn answer(&mut self, index: usize, cells: u64) {
        let word = &mut self.words[index];
        let mut new = cells & word.unanswered;
        word.unanswered &= !new;
        while new != 0 {
            self.segments[word.first_cell.wrapping_add(new.trailing_zeros() as usize)] = self.level;
            new &= new - 1;
        }
    }
}
