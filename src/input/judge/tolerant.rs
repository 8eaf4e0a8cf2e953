//! The slow path: every form of a line that the input rules allow, a byte at a time.

use crate::input::error::is_binary;

const NO_BREAK_SPACE: [u8; 2] = [0xc2, 0xa0];

/// A line that holds only numbers and separators. Values saturate.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    Blank,
    Two([u64; 2]),
    Four([u64; 4]),
    Other { count: usize },
}

pub(crate) fn strip_return(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// The line without the marks that stand where a file begins or ends, as when two are joined:
/// a byte-order mark, and DOS's end-of-file mark.
pub(crate) fn strip_file_marks(mut line: &[u8]) -> &[u8] {
    while let [0xef, 0xbb, 0xbf, rest @ ..] | [0x1a, rest @ ..] | [rest @ .., 0x1a] = line {
        line = rest;
    }
    line
}

/// The text from its first character that is not a space of some width, a tab or a comma.
pub(crate) fn skip_separators(mut text: &[u8]) -> &[u8] {
    // After the ASCII come a no-break space, a full-width space and a full-width comma, in UTF-8.
    while let [b' ' | b'\t' | b',', rest @ ..]
    | [0xc2, 0xa0, rest @ ..]
    | [0xe3, 0x80, 0x80, rest @ ..]
    | [0xef, 0xbc, 0x8c, rest @ ..] = text
    {
        text = rest;
    }
    text
}

/// The plain or full-width digit that `text` starts with, and what follows it.
pub(crate) fn split_digit(text: &[u8]) -> Option<(u8, &[u8])> {
    match text {
        [digit @ b'0'..=b'9', rest @ ..] | [0xef, 0xbc, digit @ 0x90..=0x99, rest @ ..] => {
            // In both kinds, the low four bits of the last byte are the value.
            Some((digit % 16, rest))
        }
        _ => None,
    }
}

/// The number that `text` starts with, which saturates, and what follows it.
pub(in crate::input) fn split_number(text: &[u8]) -> Option<(u64, &[u8])> {
    let (first, mut rest) = split_digit(text)?;
    let mut number = u64::from(first);
    while let Some((digit, after)) = split_digit(rest) {
        number = number.saturating_mul(10).saturating_add(digit.into());
        rest = after;
    }
    Some((number, rest))
}

/// The numbers of a line, unless it holds anything else.
pub(crate) fn numbers(line: &[u8]) -> Option<Numbers> {
    let mut values = [0; 4];
    let mut count = 0;
    let mut rest = skip_separators(strip_file_marks(line));
    while !rest.is_empty() {
        let (value, after) = split_number(rest)?;
        values[count % 4] = value;
        count += 1;
        rest = skip_separators(after);
    }
    Some(match count {
        0 => Numbers::Blank,
        2 => Numbers::Two([values[0], values[1]]),
        4 => Numbers::Four(values),
        _ => Numbers::Other { count },
    })
}

/// The numbers of a pair or of `0 0 0 0`. The line may have its line end.
pub(super) fn four_numbers(line: &[u8]) -> Option<[u64; 4]> {
    match numbers(strip_return(line.strip_suffix(b"\n").unwrap_or(line))) {
        Some(Numbers::Four(values)) => Some(values),
        _ => None,
    }
}

/// Why a line is not a row. Columns count from 1.
pub(crate) enum BadRow {
    NotACell { column: usize, offset: usize },
    TooLong { column: usize },
}

/// Reads a row into `words`, which cover `width`, and returns its length in cells.
pub(crate) fn row(line: &[u8], width: usize, words: &mut [u64]) -> Result<usize, BadRow> {
    words.fill(0);
    let mut offset = 0;
    let mut column = 0;
    while let Some(&byte) = line.get(offset) {
        match byte {
            b' ' => {}
            b'X' | b'x' | b'.' if column >= width => {
                return Err(BadRow::TooLong { column: column + 1 });
            }
            b'X' | b'x' => words[column / 64] |= 1 << (column % 64),
            b'.' => {}
            _ if line[offset..].starts_with(&NO_BREAK_SPACE) => offset += 1,
            _ => return Err(BadRow::NotACell { column: column + 1, offset }),
        }
        offset += 1;
        column += 1;
    }
    Ok(column)
}

/// Whether a line that is not blank could be a row of some board.
pub(super) fn is_shaped_like_row(line: &[u8]) -> bool {
    line.iter().all(|byte| b"Xx. \t".contains(byte) || NO_BREAK_SPACE.contains(byte))
}

/// Whether a line above the first header, not blank, may be skipped.
pub(crate) fn is_title(line: &[u8]) -> bool {
    let start = skip_separators(strip_file_marks(line));
    let has_sign = ["+", "-", "\u{2212}"].iter().any(|sign| start.starts_with(sign.as_bytes()));
    split_digit(start).is_none() && !has_sign && !is_shaped_like_row(line) && !is_binary(line)
}
