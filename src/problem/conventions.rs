//! What the users of a problem or a format take for granted, and so what answers and drawings follow.

use super::wording::Wording;
use crate::board::Rules;

/// How an input's paths may go, and how its cells and answers are named.
#[derive(Clone, Copy)]
pub(crate) struct Conventions {
    pub rules: Rules,
    /// Whether the first column and row are called 0, and not 1.
    pub from_zero: bool,
    /// Whether a cell is named by its row and then its column.
    pub row_first: bool,
    /// Whether a pair's ends are usually empty cells, and not pieces.
    pub has_empty_ends: bool,
    pub symbols: Symbols,
    pub wording: Wording,
}

/// The characters of drawings. In a file of one case they are those of its rows, and so are ASCII.
#[derive(Clone, Copy)]
pub(crate) struct Symbols {
    pub empty: char,
    pub piece: char,
    /// The start and the goal.
    pub ends: [char; 2],
}

impl Conventions {
    /// Those of judge text.
    pub const JUDGE: Self = Self {
        rules: Rules::JUDGE,
        from_zero: false,
        row_first: false,
        has_empty_ends: false,
        symbols: Symbols { empty: '·', piece: '■', ends: ['A', 'B'] },
        wording: Wording::Sentences,
    };

    /// A maze: paths stay on the board and join empty cells, which are named row first, from 1.
    pub const fn of_maze(symbols: Symbols, wording: Wording) -> Self {
        Self {
            rules: Rules::INSIDE,
            from_zero: false,
            row_first: true,
            has_empty_ends: true,
            symbols,
            wording,
        }
    }

    /// What users call the column or row that a [`Point`](crate::board::Point) calls `coordinate`.
    pub fn number(self, coordinate: u32) -> i64 {
        i64::from(coordinate) - i64::from(self.from_zero)
    }
}
