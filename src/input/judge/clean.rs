//! The fast path: clean lines, read with vector comparisons. CRLF and stripped lines count as clean.
//!
//! It refuses nothing. It stops before any other line, and leaves that to [`super::tolerant`]. It
//! also stops before the last few lines of a text, since it reads past the line that it is on.

use std::hint::select_unpredictable;

use super::lines::Lines;
use super::window::{Window, two_vectors};
use crate::board::Pair;
use crate::input::digits::{as_pair, long_numbers, short_numbers};
use crate::simd::Simd;

/// With their line ends, two rows this wide fit a [`Window`].
pub(super) const MAX_NARROW_WIDTH: u16 = 30;
/// How many pairs are taken from each [`Window`]. As many nearly always fit, unless the numbers are
/// long, so the loop over them is predictable.
const LINES_AT_ONCE: usize = 5;

/// Reads clean rows into `rows`, which are zero. Returns how many, and whether one was short.
#[inline(always)]
pub(super) fn rows(
    simd: impl Simd,
    lines: &mut Lines,
    width: usize,
    rows: &mut [u64],
) -> (usize, bool) {
    let (mut count, mut has_short) = match width <= MAX_NARROW_WIDTH.into() {
        true => narrow_rows(simd, lines, width, rows),
        false => (0, false),
    };
    for words in rows[count..].chunks_exact_mut(width.div_ceil(64)) {
        let Some(length) = row(simd, lines, width, words) else { break };
        count += 1;
        has_short |= length < width;
    }
    (count, has_short)
}

/// [`rows`], for a width of up to [`MAX_NARROW_WIDTH`] and no other cells than `X` and spaces.
#[inline(always)]
pub(super) fn narrow_rows(
    simd: impl Simd,
    lines: &mut Lines,
    width: usize,
    rows: &mut [u64],
) -> (usize, bool) {
    let mut count = 0;
    let mut has_short = false;
    let mut goes_on = !rows.is_empty();
    while goes_on && let Some(mut window) = Window::of_rows(simd, lines.rest) {
        while let Some(line) = window.peek() {
            if line.marks >> width != 0 {
                goes_on = false;
                break;
            }
            window.pass_line();
            rows[count] = line.marks;
            has_short |= line.length < width;
            count += 1;
            if count == rows.len() {
                goes_on = false;
                break;
            }
        }
        lines.rest = &lines.rest[window.passed_bytes()..];
    }
    lines.count += count as u64;
    (count, has_short)
}

/// Reads a clean row of any length into `words`, which are zero and cover `width`. Returns how many
/// cells it has.
#[inline(always)]
fn row(simd: impl Simd, lines: &mut Lines, width: usize, words: &mut [u64]) -> Option<usize> {
    let mut length = 0;
    for (word, start) in words.iter_mut().zip((0..).step_by(64)) {
        let (first, second) = two_vectors(simd, lines.rest.get(start..)?)?;
        let pieces = simd.find_in_two(first, second, *b"Xx");
        let cells = pieces | simd.find_in_two(first, second, *b" .");
        // Once a row has ended, what follows it belongs to other lines.
        let room = select_unpredictable(length == start, width - start, 0);
        let count = room.min(cells.trailing_ones() as usize);
        *word = pieces & !u64::MAX.unbounded_shl(count as u32);
        length += count;
        // A short row of a narrow board goes through every word too, so that the loop is predictable.
        if width > 128 && count < 64 {
            break;
        }
    }
    if lines.pass_line(length).is_none() {
        let spaces = lines.rest[length..].iter().take(64).take_while(|&&byte| byte == b' ').count();
        lines.pass_line(length + spaces)?;
    }
    Some(length)
}

/// Reads clean pairs, up to but not including the line that ends them.
#[inline(always)]
pub(super) fn pairs(simd: impl Simd, lines: &mut Lines, pairs: &mut Vec<Pair>) {
    // Where one line has a long number most will, so the rest stay in the second loop.
    pairs_of::<false>(simd, lines, pairs);
    pairs_of::<true>(simd, lines, pairs);
}

/// [`pairs`], for numbers below 100, or with `LONG` below 10,000.
#[inline(always)]
fn pairs_of<const LONG: bool>(simd: impl Simd, lines: &mut Lines, pairs: &mut Vec<Pair>) {
    let mut is_clean = true;
    while is_clean {
        // Storing here is quicker than pushing each pair.
        let mut found = [0; 16 * LINES_AT_ONCE];
        let mut count = 0;
        while is_clean && count + LINES_AT_ONCE <= found.len() {
            let Some(mut window) = Window::of_numbers(simd, lines.rest) else {
                is_clean = false;
                break;
            };
            for _ in 0..LINES_AT_ONCE {
                let Some(line) = window.peek() else { break };
                let numbers = match LONG {
                    true => long_numbers(simd, line.bytes, line.marks),
                    false => short_numbers::<4>(simd, line.bytes, line.marks),
                };
                // Four zeros end the pairs.
                let Some(numbers @ 1..) = numbers else {
                    is_clean = false;
                    break;
                };
                found[count] = numbers;
                count += 1;
                window.pass_line();
            }
            lines.rest = &lines.rest[window.passed_bytes()..];
        }
        lines.count += count as u64;
        pairs.extend(found[..count].iter().map(|&numbers| as_pair(numbers)));
    }
}
