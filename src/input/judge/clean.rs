//! The fast path: clean lines, read with vector comparisons. CRLF and stripped lines count as clean.
//!
//! It refuses nothing. It stops before any other line, and leaves that to [`super::tolerant`].

use super::lines::{Cursor, Line, ShortLine};
use crate::board::Pair;
use crate::input::boards::{Boards, Entry};
use crate::input::digits::{self, ONES, as_pair};
use crate::simd::Simd;

/// With its line end, a row this wide fits one vector.
pub(super) const MAX_SMALL_WIDTH: u16 = 30;
/// A power of two, and no less than the width, so that one mask tests all four numbers of a pair.
const MAX_SMALL_HEIGHT: u16 = 32;

/// Reads whole small boards of `X` and spaces, for as long as they are clean and their pairs
/// are distinct pieces.
#[inline(always)]
pub(super) fn small_boards(simd: impl Simd, lines: &mut Cursor, boards: &mut Boards) {
    let mut ahead = *lines;
    loop {
        let (read, words, pairs) = (ahead, boards.words.len(), boards.pairs.len());
        if small_board(simd, &mut ahead, boards).is_none() {
            boards.words.truncate(words);
            boards.pairs.truncate(pairs);
            *lines = read;
            return;
        }
    }
}

#[inline(always)]
fn small_board(simd: impl Simd, lines: &mut Cursor, boards: &mut Boards) -> Option<()> {
    let size = numbers::<2>(simd, lines.next()?)?;
    let (width @ 1..=MAX_SMALL_WIDTH, height @ 1..=MAX_SMALL_HEIGHT) =
        (size as u16, (size >> 16) as u16)
    else {
        return None;
    };
    let entry = boards.begin(width, height);
    // With empty rows below, an end that is off the board is simply no piece.
    boards.words.extend_from_slice(&[0; MAX_SMALL_HEIGHT as usize]);
    let rows = boards.words.last_chunk_mut::<{ MAX_SMALL_HEIGHT as usize }>()?;
    let mut in_any_row = 0;
    for (line, row) in lines.take(height.into())?.zip(&mut *rows) {
        *row = narrow_row(simd, line)?;
        in_any_row |= *row;
    }
    if in_any_row >> width != 0 {
        return None;
    }
    while let Some(values) = pair_or_end(simd, lines.next()?)? {
        // All four numbers drop by one at once. A zero borrows, and so sets high bits, as does
        // a number past the limit; one mask finds either.
        let from_zero = values.wrapping_sub(ONES);
        let piece_at = |end: u64| rows[(end >> 16) as usize % rows.len()] >> (end % 64);
        if from_zero & !(u64::from(MAX_SMALL_HEIGHT - 1) * ONES) != 0
            || piece_at(from_zero) & piece_at(from_zero >> 32) & 1 == 0
            || values as u32 == (values >> 32) as u32
        {
            return None;
        }
        boards.pairs.push(as_pair(values));
    }
    boards.words.truncate(entry.cells_at as usize + usize::from(height));
    // Whether a row was short matters only to an audit.
    boards.add(Entry { closes: true, needs_audit: false, ..entry });
    Some(())
}

/// Reads clean rows of up to [`MAX_SMALL_WIDTH`] into `rows`. Returns how many, and whether one was short.
#[inline(always)]
pub(super) fn narrow_rows(
    simd: impl Simd,
    lines: &mut Cursor,
    width: usize,
    rows: &mut [u64],
) -> (usize, bool) {
    let (mut read, mut ahead, mut count, mut in_every_row) = (*lines, *lines, 0, u32::MAX);
    while count < rows.len()
        && let Some(line @ (bytes, _)) = ahead.next()
        && let Some(row) = narrow_row(simd, line)
        && row >> width == 0
    {
        in_every_row &= simd.find(bytes, *b"X ");
        rows[count] = row;
        (read, count) = (ahead, count + 1);
    }
    *lines = read;
    (count, (in_every_row.trailing_ones() as usize) < width)
}

#[inline(always)]
fn narrow_row(simd: impl Simd, (bytes, length): ShortLine) -> Option<u64> {
    let in_line = leading(simd.find(bytes, *b"X \r"), length)?;
    Some((simd.find(bytes, *b"X") & in_line).into())
}

/// Reads clean pairs, up to but not including the line that ends them.
#[inline(always)]
pub(super) fn pairs(simd: impl Simd, lines: &mut Cursor, pairs: &mut Vec<Pair>) {
    let (mut read, mut ahead) = (*lines, *lines);
    while let Some(line) = ahead.next()
        && let Some(values @ 1..) = numbers::<4>(simd, line)
    {
        pairs.push(as_pair(values));
        read = ahead;
    }
    // Where one line has a long number most will, so the rest stay in this loop.
    ahead = read;
    while let Some(line) = ahead.next()
        && let Some(values @ 1..) = long_numbers(simd, line)
    {
        pairs.push(as_pair(values));
        read = ahead;
    }
    *lines = read;
}

/// The numbers of a clean pair, or `Some(None)` for `0 0 0 0`.
#[inline(always)]
fn pair_or_end(simd: impl Simd, line @ (bytes, _): ShortLine) -> Option<Option<u64>> {
    // Tested on the text, because this branch is often mispredicted and must be settled early.
    if bytes[0] == b'0' {
        let is_end = bytes.starts_with(b"0 0 0 0\n") || bytes.starts_with(b"0 0 0 0\r");
        return is_end.then_some(None);
    }
    numbers::<4>(simd, line).map(Some)
}

/// A line of `COUNT` numbers, two or four, each below 100.
#[inline(always)]
fn numbers<const COUNT: usize>(simd: impl Simd, line @ (bytes, _): ShortLine) -> Option<u64> {
    digits::short_numbers::<COUNT>(simd, bytes, digit_pattern(simd, line)?)
}

/// A line of four numbers, each below 10,000.
#[inline(always)]
fn long_numbers(simd: impl Simd, line @ (bytes, _): ShortLine) -> Option<u64> {
    digits::long_numbers(simd, bytes, digit_pattern(simd, line)?)
}

/// A bit for each digit of a line that holds only digits and spaces.
#[inline(always)]
fn digit_pattern(simd: impl Simd, (bytes, length): ShortLine) -> Option<u32> {
    let digits = simd.find_digits(bytes);
    Some(digits & leading(digits | simd.find(bytes, *b" \r"), length)?)
}

/// A bit for each of the `length` bytes of a line, if all of them are `allowed`. A line feed never is.
#[inline(always)]
fn leading(allowed: u32, length: u32) -> Option<u32> {
    (allowed.trailing_ones() == length).then_some(((1u64 << (length % 64)) - 1) as u32)
}

/// Reads a row of any length into `words`, which are zero and cover `width`.
#[inline(always)]
pub(super) fn row(simd: impl Simd, line: Line, width: usize, words: &mut [u64]) -> Option<()> {
    if line.length > width && !matches!(&line.bytes()[width..], b" " | b"  ") {
        return None;
    }
    let (mut text, mut left) = (line.onward, line.length.min(width));
    for word in words {
        let (first, rest) = text.split_first_chunk()?;
        let (second, rest) = rest.split_first_chunk()?;
        let wanted = if left < 64 { (1 << left) - 1 } else { u64::MAX };
        *word = simd.find_in_two(first, second, *b"Xx") & wanted;
        if wanted & !(*word | simd.find_in_two(first, second, *b" .")) != 0 {
            return None;
        }
        // Short rows go through every word too, so that the loop's length is predictable.
        (text, left) = (rest, left.saturating_sub(64));
        if left == 0 && width > 128 {
            break;
        }
    }
    Some(())
}
