//! The fast path: a clean line, read with vector comparisons.
//!
//! `None` decides nothing. It sends the line to [`super::tolerant`].

use super::lines::Line;
use crate::simd::{NO_DIGIT, Simd};

/// Fits four numbers of two digits, and a stray space.
const MAX_NUMBERS_LINE: usize = 12;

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

/// A line of `COUNT` numbers, two or four, each below 100.
#[inline(always)]
pub(super) fn numbers<const COUNT: usize>(simd: impl Simd, line: Line) -> Option<[u16; 4]> {
    let bytes = line.onward.first_chunk().filter(|_| line.length <= MAX_NUMBERS_LINE)?;
    let in_line = (1 << line.length) - 1;
    let digits = simd.find_digits(bytes) & in_line;
    let places = PLACES[digits as usize % PLACES.len()];
    let has_count = if COUNT == 2 { places[7] == TWO_NUMBERS } else { places[7] < NO_DIGIT };
    if has_count && digits | simd.find(bytes, [b' ']) & in_line == in_line {
        Some(simd.read_numbers(bytes, places))
    } else {
        None
    }
}

/// The pieces among the first `length` bytes of `text`, at most 32, if all of those are cells.
#[inline(always)]
pub(super) fn cells(simd: impl Simd, text: &[u8], length: usize) -> Option<u64> {
    let bytes = text.first_chunk()?;
    let wanted = (1 << length) - 1;
    let pieces = u64::from(simd.find(bytes, *b"Xx")) & wanted;
    let empty = u64::from(simd.find(bytes, *b" .")) & wanted;
    (pieces | empty == wanted).then_some(pieces)
}

/// Reads a row of any length into `words`, which are zero and cover `width`.
#[inline(always)]
pub(super) fn row(simd: impl Simd, line: Line, width: usize, words: &mut [u64]) -> Option<()> {
    if line.length > width && !matches!(&line.bytes()[width..], b" " | b"  ") {
        return None;
    }
    let (mut text, mut left) = (line.onward, line.length.min(width));
    for word in words {
        *word = cells(simd, text, left.min(32))?;
        if left <= 32 {
            break;
        }
        *word |= cells(simd, &text[32..], (left - 32).min(32))? << 32;
        if left <= 64 {
            break;
        }
        (text, left) = (&text[64..], left - 64);
    }
    Some(())
}
