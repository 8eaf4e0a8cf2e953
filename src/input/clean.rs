//! The fast path: clean lines, read with vector comparisons. CRLF and stripped lines count as clean.
//!
//! It refuses nothing. It stops before any other line, and leaves that to [`super::tolerant`].

use super::batch::Parsed;
use super::lines::{Cursor, Line};
use crate::board::Pair;
use crate::simd::{NO_DIGIT, Simd};

/// Fits four numbers of two digits, and a stray space.
const MAX_NUMBERS_LINE: usize = 12;
/// With its line end, a row this wide fits one vector.
const MAX_SMALL_WIDTH: u16 = 30;

/// For each pattern of digits in a line, where its numbers' digits are.
static PLACES: [[u8; 8]; 1 << MAX_NUMBERS_LINE] = {
    let mut table = [[0; 8]; _];
    let mut digits = 0;
    while digits < table.len() {
        table[digits] = places(digits as u32);
        digits += 1;
    }
    table
};
/// In the last place of a pattern that has two numbers, and of one that has neither two nor four.
const TWO_NUMBERS: u8 = NO_DIGIT + 1;
const UNCLEAN: u8 = NO_DIGIT + 2;

const fn places(mut digits: u32) -> [u8; 8] {
    let (mut places, mut count) = ([NO_DIGIT; 8], 0);
    while digits != 0 {
        let first = digits.trailing_zeros();
        let length = (digits >> first).trailing_ones();
        if length > 2 || count == 4 {
            return [UNCLEAN; 8];
        }
        if length == 2 {
            places[2 * count] = first as u8;
        }
        places[2 * count + 1] = (first + length - 1) as u8;
        digits &= u32::MAX << (first + length);
        count += 1;
    }
    match count {
        2 => places[7] = TWO_NUMBERS,
        4 => {}
        _ => places[7] = UNCLEAN,
    }
    places
}

/// Reads whole narrow boards, for as long as they are clean and their pairs are distinct pieces.
#[inline(always)]
pub(super) fn small_boards(simd: impl Simd, lines: &mut Cursor, parsed: &mut Parsed) {
    loop {
        let (mut ahead, words, pairs) = (*lines, parsed.words.len(), parsed.pairs.len());
        if small_board(simd, &mut ahead, parsed).is_none() {
            parsed.words.truncate(words);
            parsed.pairs.truncate(pairs);
            return;
        }
        *lines = ahead;
    }
}

#[inline(always)]
fn small_board(simd: impl Simd, lines: &mut Cursor, parsed: &mut Parsed) -> Option<()> {
    let (bytes, in_line) = short_line(simd, lines)?;
    let size = numbers::<2>(simd, bytes, in_line)?;
    let (width @ 1..=MAX_SMALL_WIDTH, height @ 1..) = (size as u16, (size >> 16) as u16) else {
        return None;
    };
    let mut entry = parsed.begin(width, height);
    let (mut in_all, mut in_any, mut strays) = (u32::MAX, 0, 0);
    for _ in 0..height {
        let (bytes, in_line) = short_line(simd, lines)?;
        let pieces = simd.find(bytes, *b"Xx") & in_line;
        strays |= in_line & !(pieces | simd.find(bytes, *b" ."));
        (in_all, in_any) = (in_all & in_line, in_any | in_line);
        parsed.words.push(pieces.into());
    }
    if strays | in_any >> width != 0 {
        return None;
    }
    let rows = &parsed.words[entry.first_word as usize..];
    let piece_at = |x: u16, y: u16| {
        let row = rows.get(usize::from(y).wrapping_sub(1))?;
        Some(row >> x.wrapping_sub(1).min(63))
    };
    while let Some(pair) = pair_or_end(simd, lines)? {
        let Pair { from, to } = pair;
        if piece_at(from.x, from.y)? & piece_at(to.x, to.y)? & 1 == 0 || from == to {
            return None;
        }
        parsed.pairs.push(pair);
    }
    (entry.short_row, entry.closes, entry.needs_audit) = (in_all >> (width - 1) == 0, true, false);
    parsed.add(entry);
    Some(())
}

/// Reads clean pairs, up to but not including the line that ends them.
#[inline(always)]
pub(super) fn pairs(simd: impl Simd, lines: &mut Cursor, pairs: &mut Vec<Pair>) {
    let (mut read, mut ahead) = (*lines, *lines);
    while let Some(Some(pair)) = pair_or_end(simd, &mut ahead) {
        pairs.push(pair);
        read = ahead;
    }
    *lines = read;
}

/// A clean pair, or `Some(None)` for `0 0 0 0`.
#[inline(always)]
fn pair_or_end(simd: impl Simd, lines: &mut Cursor) -> Option<Option<Pair>> {
    let (bytes, in_line) = short_line(simd, lines)?;
    // Tested on the text, because this branch is often mispredicted and must be settled early.
    if bytes[0] == b'0' {
        return (in_line == 0x7f && bytes.starts_with(b"0 0 0 0")).then_some(None);
    }
    let values = numbers::<4>(simd, bytes, in_line).filter(|&values| values != 0)?;
    let value = |index: u32| (values >> (16 * index)) as u16;
    Some(Some(Pair::new((value(0), value(1)), (value(2), value(3)))))
}

/// The next line's first bytes, with a bit for each that is in it, the line end apart.
#[inline(always)]
fn short_line<'a>(simd: impl Simd, lines: &mut Cursor<'a>) -> Option<(&'a [u8; 32], u32)> {
    let (bytes, length) = lines.next_short()?;
    let past_end = 1 << length;
    Some((bytes, (past_end - 1) ^ (simd.find(bytes, [b'\r']) & past_end >> 1)))
}

/// A line of `COUNT` numbers, two or four, each below 100.
#[inline(always)]
fn numbers<const COUNT: usize>(simd: impl Simd, bytes: &[u8; 32], in_line: u32) -> Option<u64> {
    let digits = simd.find_digits(bytes) & in_line;
    let places = PLACES[digits as usize % PLACES.len()];
    let has_count = if COUNT == 2 { places[7] == TWO_NUMBERS } else { places[7] < NO_DIGIT };
    let strays = in_line & !(digits | simd.find(bytes, [b' '])) | in_line >> MAX_NUMBERS_LINE;
    if has_count && strays == 0 { Some(simd.read_numbers(bytes, places)) } else { None }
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
