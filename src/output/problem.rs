//! Boards and pairs as judge input, in the exact format.

use crate::board::{Grid, Pair};

/// The line after a board's last pair.
pub(crate) const END_OF_PAIRS: &[u8] = b"0 0 0 0\n";
/// The line after the last board.
pub(crate) const END_OF_INPUT: &[u8] = b"0 0\n";

/// The text of every eight cells.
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

/// Appends a whole board: its header, rows and pairs, and [`END_OF_PAIRS`].
pub(crate) fn push_board(text: &mut Vec<u8>, grid: Grid, pairs: &[Pair]) {
    push_grid(text, grid);
    pairs.iter().for_each(|&pair| push_pair(text, pair));
    text.extend_from_slice(END_OF_PAIRS);
}

/// Appends a board's header and rows.
pub(crate) fn push_grid(text: &mut Vec<u8>, grid: Grid) {
    push_numbers(text, [grid.width() as u16, grid.height() as u16]);
    for y in 1..=grid.height() {
        let end = text.len() + grid.width();
        for word in grid.row(y) {
            text.extend_from_slice(
                word.to_le_bytes().map(|byte| CELLS[byte as usize]).as_flattened(),
            );
        }
        text.truncate(end);
        text.push(b'\n');
    }
}

/// Appends a pair's line.
pub(crate) fn push_pair(text: &mut Vec<u8>, Pair { from, to }: Pair) {
    push_numbers(text, [from.x, from.y, to.x, to.y]);
}

fn push_numbers<const N: usize>(text: &mut Vec<u8>, numbers: [u16; N]) {
    for (index, number) in numbers.into_iter().enumerate() {
        let after = if index + 1 == N { b'\n' } else { b' ' };
        if number < 100 {
            // Without a branch on the digit count, which random pairs would mispredict.
            let (tens, ones) = (b'0' + (number / 10) as u8, b'0' + (number % 10) as u8);
            let unused = usize::from(number < 10);
            let bytes = u32::from_le_bytes([tens, ones, after, 0]) >> (8 * unused);
            text.extend_from_slice(&bytes.to_le_bytes());
            text.truncate(text.len() - 1 - unused);
        } else {
            text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            text.push(after);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn rows_are_full_width_and_numbers_have_any_length() {
        let wide = format!("X{}X X", " ".repeat(62));
        let board = Board::from_rows(&[&wide, " X"]).unwrap();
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
