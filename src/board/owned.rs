//! A board that owns its cells.

use super::error::Error;
use super::grid::Grid;
use super::limits::{MAX_CELLS, MAX_SIDE};
use super::pair::Position;

/// A rectangle of cells, each empty or holding a piece.
///
/// Sides run from 1 to 65,535, with at most 2<sup>26</sup> cells in all.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    width: u16,
    height: u16,
    words: Vec<u64>,
}

impl Board {
    /// An empty board.
    ///
    /// # Errors
    /// If the size is past the limits.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let (width, height) = checked_size(width as u64, height as u64)?;
        let words = vec![0; Grid::words_for(width, height)];
        Ok(Self { width, height, words })
    }

    /// A board from its rows, top first, as wide as the longest of them.
    /// `X` or `x` is a piece; a space or `.` is an empty cell.
    ///
    /// # Errors
    /// On any other character, or if the size is past the limits.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let widths = rows.iter().map(|row| row.as_ref().chars().count());
        let mut board = Self::new(widths.max().unwrap_or(0), rows.len())?;
        for (row, y) in rows.iter().zip(1..=u16::MAX) {
            for (found, x) in row.as_ref().chars().zip(1..=u16::MAX) {
                let position = Position::new(x, y);
                match found {
                    'X' | 'x' => board.put(position, true),
                    ' ' | '.' => {}
                    _ => return Err(Error::UnknownCell { position, found }),
                }
            }
        }
        Ok(board)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Whether a piece stands at `position`. None stands off the board.
    pub fn is_piece(&self, position: Position) -> bool {
        self.grid().contains(position) && self.grid().is_piece(position)
    }

    /// Places a piece, or with `false` removes it.
    ///
    /// # Errors
    /// If `position` is off the board.
    pub fn set_piece(&mut self, position: Position, piece: bool) -> Result<(), Error> {
        self.grid().require(position)?;
        self.put(position, piece);
        Ok(())
    }

    /// [`Self::set_piece`] for a position known to be on the board.
    pub(crate) fn put(&mut self, position: Position, piece: bool) {
        let (word, bit) = self.grid().locate(position);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(piece) << bit;
    }

    /// Redraws every cell, taking each row 64 cells at a time from `cells`.
    pub(crate) fn fill_with(&mut self, mut cells: impl FnMut() -> u64) {
        let stride = self.width().div_ceil(64);
        let last_word = u64::MAX >> (stride * 64 - self.width());
        for row in self.words.chunks_exact_mut(stride) {
            row.fill_with(&mut cells);
            row[stride - 1] &= last_word;
        }
    }

    pub(crate) fn grid(&self) -> Grid<'_> {
        Grid::new(self.width, self.height, &self.words)
    }
}

impl Grid<'_> {
    pub fn to_board(self) -> Board {
        Board {
            width: self.width() as u16,
            height: self.height() as u16,
            words: self.words().to_vec(),
        }
    }
}

impl std::fmt::Debug for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let cell = |x, y| if self.is_piece(Position::new(x, y)) { 'X' } else { '.' };
        let row = |y| (1..=self.width).map(|x| cell(x, y)).collect::<String>();
        f.debug_list().entries((1..=self.height).map(row)).finish()
    }
}

/// The sides, if they are within the limits.
pub(crate) fn checked_size(width: u64, height: u64) -> Result<(u16, u16), Error> {
    let side = 1..=MAX_SIDE;
    if side.contains(&width) && side.contains(&height) && width * height <= MAX_CELLS {
        Ok((width as u16, height as u16))
    } else {
        Err(Error::Size { width, height })
    }
}
