//! A borrowed board, so that a million small ones can share one allocation.

use super::error::Error;
use super::pair::{Pair, Position};

/// A board's pieces as packed bits. Each row starts a new word; bit 0 is
/// column 1, and the bits past the last column are zero.
///
/// Shard plans store a checksum of [`Self::words`], so a new layout must still give these words.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    width: usize,
    height: usize,
    words: &'a [u64],
}

impl<'a> Grid<'a> {
    #[inline]
    pub fn new(width: u16, height: u16, words: &'a [u64]) -> Self {
        debug_assert_eq!(words.len(), Self::words_for(width, height));
        Self { width: width.into(), height: height.into(), words }
    }

    #[inline]
    pub fn words_for(width: u16, height: u16) -> usize {
        usize::from(width).div_ceil(64) * usize::from(height)
    }

    #[inline]
    pub fn width(self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(self) -> usize {
        self.height
    }

    #[inline]
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    #[inline]
    pub fn words(self) -> &'a [u64] {
        self.words
    }

    /// The words of row `y`, counted from 1.
    #[inline]
    pub fn row(self, y: usize) -> &'a [u64] {
        let stride = self.width().div_ceil(64);
        &self.words[(y - 1) * stride..][..stride]
    }

    #[inline]
    pub fn contains(self, Position { x, y }: Position) -> bool {
        // In 16 bits, of which a vector holds the most.
        (x.wrapping_sub(1) < self.width as u16) & (y.wrapping_sub(1) < self.height as u16)
    }

    #[inline]
    pub fn require(self, position: Position) -> Result<(), Error> {
        let (width, height) = (self.width(), self.height());
        self.contains(position).then_some(()).ok_or(Error::OffBoard { position, width, height })
    }

    #[inline]
    pub fn require_pair(self, pair: Pair) -> Result<(), Error> {
        self.require(pair.from)?;
        self.require(pair.to)
    }

    /// `position` must be on the board.
    #[inline]
    pub fn is_piece(self, position: Position) -> bool {
        let (word, bit) = self.locate(position);
        self.words[word] >> bit & 1 == 1
    }

    #[inline(always)]
    pub fn piece_count(self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Every cell, row by row.
    #[cfg(feature = "cli")]
    pub fn positions(self) -> impl Iterator<Item = Position> + Clone + use<> {
        let (width, height) = (self.width as u16, self.height as u16);
        (1..=height).flat_map(move |y| (1..=width).map(move |x| Position::new(x, y)))
    }

    /// Every piece, row by row.
    pub fn pieces(self) -> impl Iterator<Item = Position> + 'a {
        (1..=self.height as u16).flat_map(move |y| {
            self.row(y.into()).iter().enumerate().flat_map(move |(index, &word)| {
                let mut rest = word;
                std::iter::from_fn(move || {
                    let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
                    rest &= rest - 1;
                    Some(Position::new((index * 64 + bit + 1) as u16, y))
                })
            })
        })
    }

    #[inline]
    pub(super) fn locate(self, Position { x, y }: Position) -> (usize, usize) {
        let (column, row) = (usize::from(x) - 1, usize::from(y) - 1);
        (row * self.width().div_ceil(64) + column / 64, column % 64)
    }
}
