//! Reading numbers from text, several at once where their digits have been found by a vector comparison.
//!
//! The *pattern* of a line has a bit for each of its bytes that is a digit. A table turns a pattern
//! into the *places* of those digits, which [`Simd::read_numbers`] then gathers. Four numbers come
//! back in one word, 16 bits each, from the lowest.

use crate::board::Pair;
use crate::simd::{NO_DIGIT, Simd};

/// One in each of the four numbers of a word.
pub(super) const ONES: u64 = 0x0001_0001_0001_0001;

/// Fits four numbers of two digits, and a stray space.
const MAX_SHORT_LINE: usize = 12;
/// Fits two numbers of four digits, and the space after them.
const MAX_HALF_LINE: usize = 10;

/// The places for each pattern of a line of short numbers.
static SHORT_PLACES: [u64; 1 << MAX_SHORT_LINE] = places_table(2);
/// The same for half of a line of long numbers.
static LONG_PLACES: [u64; 1 << MAX_HALF_LINE] = places_table(4);
/// The last place says if a pattern's numbers fill only half of the places, or neither half nor all.
const HALF_FULL: u8 = NO_DIGIT + 1;
const UNUSABLE: u8 = NO_DIGIT + 2;

const fn places_table<const PATTERNS: usize>(width: usize) -> [u64; PATTERNS] {
    let mut table = [0; PATTERNS];
    let mut pattern = 0;
    while pattern < PATTERNS {
        table[pattern] = u64::from_le_bytes(places(pattern as u32, width));
        pattern += 1;
    }
    table
}

/// Each number has `width` places, and is set against the last of them.
const fn places(mut pattern: u32, width: usize) -> [u8; 8] {
    let mut places = [NO_DIGIT; 8];
    let mut filled = 0;
    while pattern != 0 {
        let first = pattern.trailing_zeros() as usize;
        let length = (pattern >> first).trailing_ones() as usize;
        if length > width || filled == 8 {
            return [UNUSABLE; 8];
        }
        filled += width;
        let mut digit = 0;
        while digit < length {
            places[filled - length + digit] = (first + digit) as u8;
            digit += 1;
        }
        pattern &= u32::MAX << (first + length);
    }
    match filled {
        4 => places[7] = HALF_FULL,
        8 => {}
        _ => places[7] = UNUSABLE,
    }
    places
}

/// The numbers at `pattern`, if there are `COUNT` of them, two or four, and each is below 100.
#[inline(always)]
pub(super) fn short_numbers<const COUNT: usize>(
    simd: impl Simd,
    bytes: &[u8; 32],
    pattern: u64,
) -> Option<u64> {
    let places = *SHORT_PLACES.get(usize::try_from(pattern).ok()?)?;
    let last_place = (places >> 56) as u8;
    let has_count = if COUNT == 2 { last_place == HALF_FULL } else { last_place < NO_DIGIT };
    if !has_count {
        return None;
    }
    Some(simd.read_numbers(bytes.first_chunk()?, places.to_le_bytes()))
}

/// The numbers at `pattern`, if there are four of them, and each is below 10,000.
#[inline(always)]
pub(super) fn long_numbers(simd: impl Simd, bytes: &[u8; 32], pattern: u64) -> Option<u64> {
    // A number starts at a digit with none before it. Each AND clears the lowest start, which leaves the third.
    let starts = pattern & !(pattern << 1);
    let later = starts & starts.wrapping_sub(1);
    let middle = (later & later.wrapping_sub(1)).trailing_zeros().min(16);
    let first_two = two_long_numbers(simd, bytes.first_chunk()?, pattern & ((1 << middle) - 1))?;
    let last_two =
        two_long_numbers(simd, bytes[middle as usize..].first_chunk()?, pattern >> middle)?;
    Some(u64::from(first_two) | u64::from(last_two) << 32)
}

#[inline(always)]
fn two_long_numbers(simd: impl Simd, bytes: &[u8; 16], pattern: u64) -> Option<u32> {
    let places = LONG_PLACES.get(usize::try_from(pattern).ok()?)?.to_le_bytes();
    if places[7] >= NO_DIGIT {
        return None;
    }
    // Each number comes as its hundreds and its rest, which shifts down onto them.
    let parts = simd.read_numbers(bytes, places);
    let numbers = (parts * 100 + (parts >> 16)) & 0x0000_ffff_0000_ffff;
    Some((numbers | numbers >> 16) as u32)
}

/// The pair whose x1, y1, x2 and y2 are the four numbers of a word.
#[inline(always)]
pub(super) fn as_pair(numbers: u64) -> Pair {
    let number = |index: u32| (numbers >> (16 * index)) as u16;
    Pair::new((number(0), number(1)), (number(2), number(3)))
}

/// The value of a word of digits, which saturates.
pub(super) fn whole_number(word: &[u8]) -> Option<u64> {
    let is_number = !word.is_empty() && word.iter().all(u8::is_ascii_digit);
    let append =
        |value: u64, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    is_number.then(|| word.iter().fold(0, append))
}
