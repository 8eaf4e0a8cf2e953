//! Boards and pairs as judge input, in the exact format.

use crate::board::{Grid, Pair};

/// The line after a board's last pair.
pub(crate) const END_OF_PAIRS: &[u8] = b"0 0 0 0\n";
/// The line after the last board.
pub(crate) const END_OF_INPUT: &[u8] = b"0 0\n";

/// The text of eight cells, for each byte of a board's bits.
static CELLS: [[u8; 8]; 256] = {
    let mut table = [[b' '; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        if (index / 8) >> (index % 8) & 1 == 1 {
            table[index / 8][index % 8] = b'X';
        }
        index += 1;
    }
    table
};

/// For each number below 100: its digits and a space, and in the last byte how many those are.
static SHORT_NUMBERS: [[u8; 4]; 100] = {
    let mut table = [[0; 4]; 100];
    let mut number = 0;
    while number < 100 {
        let tens = b'0' + number / 10;
        let ones = b'0' + number % 10;
        table[number as usize] =
            if number < 10 { [ones, b' ', 0, 2] } else { [tens, ones, b' ', 3] };
        number += 1;
    }
    table
};

/// Appends a whole board: its header, rows and pairs, and [`END_OF_PAIRS`].
pub(crate) fn push_board(text: &mut Vec<u8>, grid: Grid, pairs: &[Pair]) {
    push_grid(text, grid);
    push_pairs(text, pairs);
    text.extend_from_slice(END_OF_PAIRS);
}

/// Appends a board's header and rows.
pub(crate) fn push_grid(text: &mut Vec<u8>, grid: Grid) {
    push_numbers(text, [grid.width() as u16, grid.height() as u16]);
    let start = text.len();
    let width = grid.width();
    let end = start + (width + 1) * grid.height();
    // Sixteen cells are written at once. What passes a row's end is overwritten by the next row.
    text.resize(end + 16, 0);
    let mut rest = &mut text[start..];
    for words in grid.words().chunks_exact(width.div_ceil(64)) {
        let sixteen_from = |x: usize| {
            ((words[x / 64] >> (x % 64)) as u16).to_le_bytes().map(|byte| CELLS[usize::from(byte)])
        };
        rest[..16].copy_from_slice(sixteen_from(0).as_flattened());
        // The first sixteen are written apart from the rest, so that a small board pays for no loop.
        for x in (16..width).step_by(16) {
            rest[x..][..16].copy_from_slice(sixteen_from(x).as_flattened());
        }
        rest[width] = b'\n';
        rest = &mut rest[width + 1..];
    }
    text.truncate(end);
}

/// Appends a line for each pair.
#[inline]
pub(crate) fn push_pairs(text: &mut Vec<u8>, pairs: &[Pair]) {
    for &pair in pairs {
        push_pair(text, pair);
    }
}

/// Appends a pair's line.
#[inline(always)]
pub(crate) fn push_pair(text: &mut Vec<u8>, Pair { from, to }: Pair) {
    push_numbers(text, [from.x, from.y, to.x, to.y]);
}

/// Appends a line of up to four numbers.
#[inline(always)]
fn push_numbers<const N: usize>(text: &mut Vec<u8>, numbers: [u16; N]) {
    if numbers.iter().any(|&number| number >= 100) {
        return push_long_numbers(text, &numbers);
    }
    // With room for any line, each number is one store, and its digit count needs no branch.
    let start = text.len();
    text.extend_from_slice(&[0; 16]);
    let line = text.last_chunk_mut::<16>().expect("just added");
    let mut length = 0;
    for number in numbers {
        let bytes = SHORT_NUMBERS[usize::from(number)];
        line[length..][..4].copy_from_slice(&bytes);
        // The remainder changes nothing, but lets the compiler leave out the next bounds check.
        length += usize::from(bytes[3] % 4);
    }
    line[length - 1] = b'\n';
    text.truncate(start + length);
}

#[inline(never)]
fn push_long_numbers(text: &mut Vec<u8>, numbers: &[u16]) {
    for (index, &number) in numbers.iter().enumerate() {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        text.push(if index + 1 == numbers.len() { b'\n' } else { b' ' });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn rows_are_full_width_and_numbers_have_any_length() {
        let wide = format!("X{}X X", " ".repeat(62));
        let board = Board::from_rows(&[wide.as_str(), " X"]).unwrap();
        let mut text = Vec::new();
        push_board(
            &mut text,
            board.grid(),
            &[Pair::new((9, 10), (99, 100)), Pair::new((1, 65535), (1, 1))],
        );
        let expected = format!("66 2\n{wide}\n{:66}\n9 10 99 100\n1 65535 1 1\n0 0 0 0\n", " X");
        assert_eq!(String::from_utf8(text).unwrap(), expected);
    }
}
