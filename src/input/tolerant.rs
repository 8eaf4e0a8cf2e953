//! The slow path: every form of a line that the input rules allow, a byte at a time.

const NO_BREAK_SPACE: [u8; 2] = [0xc2, 0xa0];

/// A line that holds only numbers and separators. Values saturate.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbers {
    Blank,
    Two([u64; 2]),
    Four([u64; 4]),
    Other { count: usize },
}

pub(super) fn strip_return(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// The line from its first byte that is not a separator.
pub(super) fn skip_separators(mut line: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b',', rest @ ..] | [0xc2, 0xa0, rest @ ..] = line {
        line = rest;
    }
    line
}

pub(super) fn numbers(line: &[u8]) -> Option<Numbers> {
    let (mut values, mut count) = ([0; 4], 0);
    let mut rest = skip_separators(line);
    while let Some(first) = rest.first() {
        if !first.is_ascii_digit() {
            return None;
        }
        let mut value = 0u64;
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            value = value.saturating_mul(10).saturating_add((digit - b'0').into());
            rest = after;
        }
        values[count % 4] = value;
        count += 1;
        rest = skip_separators(rest);
    }
    Some(match count {
        0 => Numbers::Blank,
        2 => Numbers::Two([values[0], values[1]]),
        4 => Numbers::Four(values),
        _ => Numbers::Other { count },
    })
}

/// Why a line is not a row. Columns count from 1.
pub(super) enum BadRow {
    NotACell { column: usize, offset: usize },
    TooLong { column: usize },
}

/// Reads a row into `words`, which cover `width`, and returns its length in cells.
pub(super) fn row(line: &[u8], width: usize, words: &mut [u64]) -> Result<usize, BadRow> {
    words.fill(0);
    let (mut offset, mut column) = (0, 0);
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

/// Whether a line holds bytes that no text does.
pub(super) fn is_binary(line: &[u8]) -> bool {
    line.iter().any(|byte| byte.is_ascii_control() && !b"\t\r\x0c\x1b".contains(byte))
}

/// Whether a line above the first header, not blank, may be skipped.
pub(super) fn is_title(line: &[u8]) -> bool {
    !matches!(skip_separators(line), [b'0'..=b'9' | b'+' | b'-', ..] | [0xe2, 0x88, 0x92, ..])
        && !is_shaped_like_row(line)
        && !is_binary(line)
}
