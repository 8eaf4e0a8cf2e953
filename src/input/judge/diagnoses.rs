//! What to say of a refused line: what was expected, and the likely cause.

use super::tolerant::{self, BadRow, Numbers};
use crate::board::{Grid, MAX_CELLS, MAX_SIDE};
use crate::input::error::{Diagnosis, first_character};

impl Diagnosis {
    pub(super) fn bad_header(line: &[u8], is_first: bool) -> Self {
        let cause = match tolerant::numbers(line) {
            Some(Numbers::Other { count: 1 }) if is_first => {
                Some("this format has no count of boards at the top")
            }
            Some(Numbers::Four(_)) if !is_first => {
                Some("the `0 0 0 0` above has already ended that board's pairs")
            }
            None if tolerant::is_shaped_like_row(line) => {
                Some("this looks like a row, so the header above it may be missing")
            }
            _ => None,
        };
        Self::unreadable(expected("a header `WIDTH HEIGHT`, or `0 0`", line), line, cause)
    }

    pub(super) fn bad_size(line: &[u8]) -> Self {
        let limits = format!("sides of 1 to {MAX_SIDE}, and at most {MAX_CELLS} cells");
        Self::new(format!("the board's size is past the limits: expected {limits}"), Some(line))
    }

    pub(super) fn bad_row(line: &[u8], bad: BadRow, row: u16, width: u16, height: u16) -> Self {
        let expected = format!("expected row {row} of the {width}x{height} board");
        let (found, cause) = match bad {
            _ if tolerant::numbers(line).is_some_and(|numbers| numbers != Numbers::Blank) => (
                "numbers".into(),
                "a row is missing, or the header's height is too large; an empty row needs its line too",
            ),
            BadRow::TooLong { column } => (
                format!("a cell in column {column}"),
                "the row is too long or indented, or the header's width and height are swapped",
            ),
            BadRow::NotACell { column, offset } if line[offset] == b'\t' => (
                format!("a tab in column {column}"),
                "an editor may have turned spaces into tabs, and how many cannot be told",
            ),
            BadRow::NotACell { column, offset } => {
                let found = first_character(&line[offset..]);
                (
                    format!("{found:?} in column {column}"),
                    "a piece is `X`, and an empty cell a space",
                )
            }
        };
        Self::unreadable(format!("{expected}, found {found}"), line, Some(cause))
    }

    pub(super) fn bad_pair(line: &[u8]) -> Self {
        let cause = match tolerant::numbers(line) {
            Some(Numbers::Two(_)) => {
                Some("the pair is cut short, or the `0 0 0 0` that ends the pairs is missing")
            }
            None if tolerant::is_shaped_like_row(line) => {
                Some("this looks like a row, so the board has more rows than its header says")
            }
            None if line.contains(&b'-') => Some("coordinates count from 1"),
            _ => None,
        };
        Self::unreadable(expected("a pair `X1 Y1 X2 Y2`, or `0 0 0 0`", line), line, cause)
    }

    pub(super) fn off_board(line: &[u8], grid: Grid) -> Self {
        let width = grid.width() as u64;
        let height = grid.height() as u64;
        let cause = match tolerant::numbers(line) {
            Some(Numbers::Four(values)) if values.contains(&0) => Some("coordinates count from 1"),
            Some(Numbers::Four([x1, y1, x2, y2]))
                if x1.max(x2) <= height && y1.max(y2) <= width =>
            {
                Some("the column comes first, then the row")
            }
            _ => None,
        };
        let expected = format!("expected X from 1 to {width} and Y from 1 to {height}");
        Self::new(format!("the pair is off the board: {expected}"), Some(line)).because(cause)
    }

    pub(super) fn missing_row(row: u16, width: u16, height: u16) -> Self {
        let message = format!("expected row {row} of the {width}x{height} board, found the end");
        Self::new(message, None).because(Some("the input may be cut short"))
    }

    /// For an input that holds at most titles, of which `first_title` is the first.
    pub(super) fn no_header(first_title: Option<&[u8]>) -> Self {
        let expected = "expected a header `WIDTH HEIGHT`";
        match first_title {
            Some(line) => {
                Self::unreadable(format!("{expected}, and the input has none"), line, None)
            }
            None => Self::new(format!("{expected}, but the input is empty"), None),
        }
    }
}

/// Says `what` was expected, and how many numbers `line` has instead.
fn expected(what: &str, line: &[u8]) -> String {
    match tolerant::numbers(line) {
        Some(Numbers::Other { count: 1 }) => format!("expected {what}, found 1 number"),
        Some(Numbers::Other { count }) => format!("expected {what}, found {count} numbers"),
        Some(Numbers::Two(_)) => format!("expected {what}, found 2 numbers"),
        Some(Numbers::Four(_)) => format!("expected {what}, found 4 numbers"),
        Some(Numbers::Blank) | None => format!("expected {what}"),
    }
}
