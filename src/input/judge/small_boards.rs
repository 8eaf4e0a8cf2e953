//! The fast path for whole small boards, of which a file may hold millions.
//!
//! It takes a board only if every line of it is [clean] and each pair is two distinct
//! pieces, so such a board needs no audit. It stops before any other board.

use super::clean::{self, MAX_NARROW_WIDTH};
use super::lines::Lines;
use super::window::{ShortLine, Window, low_bits};
use crate::input::boards::{Boards, Entry};
use crate::input::digits::{ONES, as_pair, short_numbers};
use crate::simd::Simd;

const MAX_HEIGHT: usize = 32;
const TRAY_BOARDS: usize = 32;
/// A board with up to so many pairs is sure of room in the [`Tray`].
const SURE_PAIRS: usize = 256;

/// Boards on their way into a batch. Filling arrays of fixed size, and then moving many boards on at
/// once, is much quicker than pushing every row and pair.
pub(super) struct Tray {
    sizes: [Size; TRAY_BOARDS],
    rows: [u64; TRAY_BOARDS * MAX_HEIGHT],
    /// Each as four numbers in a word.
    pairs: [u64; 2 * SURE_PAIRS],
}

#[derive(Clone, Copy)]
struct Size {
    width: u16,
    height: u16,
    pairs: u32,
}

impl Tray {
    pub fn new() -> Self {
        Self { sizes: [Size { width: 0, height: 0, pairs: 0 }; _], rows: [0; _], pairs: [0; _] }
    }

    /// Adds small boards to `boards` for as long as they come.
    #[inline(always)]
    pub fn read_boards(&mut self, simd: impl Simd, lines: &mut Lines, boards: &mut Boards) {
        let mut are_small = true;
        while are_small {
            let mut board_count = 0;
            let mut row_count = 0;
            let mut pair_count = 0;
            let mut rest = lines.rest;
            let mut are_rows_whole = true;
            while board_count < TRAY_BOARDS && pair_count + SURE_PAIRS <= self.pairs.len() {
                let rows = self.rows[row_count..].first_chunk_mut().expect("room for every board");
                let pairs = &mut self.pairs[pair_count..];
                let read = read_board(simd, rest, rows, pairs, &mut are_rows_whole);
                let Some((size, after)) = read else {
                    are_small = false;
                    break;
                };
                rest = after;
                self.sizes[board_count] = size;
                board_count += 1;
                row_count += usize::from(size.height);
                pair_count += size.pairs as usize;
            }
            lines.rest = rest;
            // Each board has a header and a `0 0 0 0` too.
            lines.count += (2 * board_count + row_count + pair_count) as u64;
            add(
                boards,
                &self.sizes[..board_count],
                &self.rows[..row_count],
                &self.pairs[..pair_count],
            );
        }
    }
}

/// Adds the boards of a tray to those of a batch.
#[inline(always)]
fn add(boards: &mut Boards, sizes: &[Size], rows: &[u64], pairs: &[u64]) {
    let mut cells_at = boards.words.len() as u32;
    let mut pairs_end = boards.pairs.len() as u32;
    boards.words.extend_from_slice(rows);
    boards.pairs.extend(pairs.iter().map(|&numbers| as_pair(numbers)));
    boards.add_all(sizes.iter().map(move |&Size { width, height, pairs }| {
        pairs_end += pairs;
        // Whether a row was short matters only to an audit.
        let entry = Entry { closes: true, needs_audit: false, ..Entry::CONTINUED };
        let entry = Entry { width, height, cells_at, pairs_end, ..entry };
        cells_at += u32::from(height);
        entry
    }));
}

/// Reads the board at the start of `text` into `rows` and `pairs`. Returns its size and the text after it.
///
/// `are_rows_whole` is cleared at the first board whose rows are not, to spare the next ones that attempt.
#[inline(always)]
fn read_board<'a>(
    simd: impl Simd,
    text: &'a [u8],
    rows: &mut [u64; MAX_HEIGHT],
    pairs: &mut [u64],
    are_rows_whole: &mut bool,
) -> Option<(Size, &'a [u8])> {
    let mut lines = Lines::new(text);
    let sides = read_header(simd, &mut lines)?;
    let width = sides as u16;
    let height = (sides >> 16) as u16;
    if !(1..=MAX_NARROW_WIDTH).contains(&width) || !(1..=MAX_HEIGHT).contains(&height.into()) {
        return None;
    }
    let own_rows = &mut rows[..height.into()];
    *are_rows_whole = *are_rows_whole && read_whole_rows(simd, &mut lines, width.into(), own_rows);
    if !*are_rows_whole {
        let (rows_read, _) = clean::narrow_rows(simd, &mut lines, width.into(), own_rows);
        if rows_read < own_rows.len() {
            return None;
        }
    }

    let (count, rest) = read_pairs(simd, lines.rest, sides, rows, pairs)?;
    Some((Size { width, height, pairs: count as u32 }, rest))
}

/// Reads the pairs of a board with these `sides` and `rows`, and the `0 0 0 0` after them. Returns
/// how many there are, and the text that follows.
#[inline(always)]
fn read_pairs<'a>(
    simd: impl Simd,
    mut text: &'a [u8],
    sides: u64,
    rows: &[u64; MAX_HEIGHT],
    pairs: &mut [u64],
) -> Option<(usize, &'a [u8])> {
    // The numbers of a pair whose ends are both in the last column and row.
    let last_cells = sides | sides << 32;
    let mut places = pairs.iter_mut();
    let room = places.len();
    // Each number's top bit is set here if that number was ever off the board.
    let mut off_board = 0;
    // The lowest bit stays set here as long as every end is a piece.
    let mut on_pieces = 1;
    loop {
        let mut window = Window::of_numbers(simd, text)?;
        while let Some(ShortLine { bytes, marks, .. }) = window.peek() {
            window.pass_line();
            // Tested on the text, because this branch is often mispredicted and must be settled early.
            if bytes[0] == b'0' {
                let is_end = bytes.starts_with(b"0 0 0 0") && marks == 0b101_0101;
                let are_pieces = off_board & ONES << 15 == 0 && on_pieces == 1;
                let rest = text.get(window.passed_bytes()..)?;
                return (is_end && are_pieces).then_some((room - places.len(), rest));
            }
            let numbers = short_numbers::<4>(simd, bytes, marks)?;
            let is_one_cell = numbers == numbers.rotate_left(32);
            if is_one_cell {
                return None;
            }
            *places.next()? = numbers;
            // All four numbers are compared at once. One that is out of range borrows.
            let from_zero = numbers.wrapping_sub(ONES);
            off_board |= from_zero | last_cells.wrapping_sub(numbers);
            // The remainders matter only to an end that is off the board, which fails anyway.
            let cell_at = |end: u64| rows[(end >> 16) as usize % MAX_HEIGHT] >> (end % 64);
            on_pieces &= cell_at(from_zero) & cell_at(from_zero >> 32);
        }
        text = text.get(window.passed_bytes()..)?;
    }
}

/// Reads rows that all have exactly `width` cells and the same line end, or else leaves `lines` as
/// they are. The lines are not counted. Where such a row starts is known beforehand, so no row waits for the one above it.
#[inline(always)]
fn read_whole_rows(simd: impl Simd, lines: &mut Lines, width: usize, rows: &mut [u64]) -> bool {
    const MOST_BYTES: usize = MAX_HEIGHT * 32;
    let Some(text) = lines.rest.first_chunk::<{ MOST_BYTES + 32 }>() else { return false };
    // The remainders here change nothing, and prove the indexes to the compiler.
    let width = width % 32;
    let has_return = text[width] == b'\r';
    let last = (width + usize::from(has_return)) % 32;
    let whole_row = low_bits(width) as u32;
    let mut start = 0;
    let mut cells_in_all = u32::MAX;
    for row in rows {
        let bytes: &[u8; 32] = text[start % MOST_BYTES..].first_chunk().expect("within the text");
        if bytes[last] != b'\n' || has_return && bytes[width] != b'\r' {
            return false;
        }
        cells_in_all &= simd.find(bytes, *b"X ");
        *row = (simd.find(bytes, *b"X") & whole_row).into();
        start += last + 1;
    }
    let are_whole = cells_in_all & whole_row == whole_row;
    if are_whole {
        lines.rest = &lines.rest[start..];
    }
    are_whole
}

/// The two numbers of a clean header, each below 100.
#[inline(always)]
fn read_header(simd: impl Simd, lines: &mut Lines) -> Option<u64> {
    let bytes = lines.rest.first_chunk()?;
    let digits = simd.find_digits(bytes);
    let length = (digits | simd.find(bytes, *b" ")).trailing_ones() as usize;
    lines.pass_line(length)?;
    short_numbers::<2>(simd, bytes, u64::from(digits) & low_bits(length))
}
