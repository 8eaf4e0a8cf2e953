//! Answers as the judge prints them.
//!
//! For speed, a line is copied together from three prepared pieces. `Pair 1234: 5 segments.` is
//! `Pair 12`, which a hundred lines share, then `34:` from one table, and the rest from another.

use super::buffer::{Buffer, Padded};
use crate::board::Answer;

/// What follows `Pair N:`, for an impossible pair and then for the answers below 1000.
static ENDINGS: [Padded<16>; 1001] = {
    let mut endings = [Padded::EMPTY.text(b" impossible.\n"); _];
    let mut segments = 0;
    while segments < endings.len() - 1 {
        endings[segments + 1] =
            Padded::EMPTY.text(b" ").number(segments as u64).text(b" segments.\n");
        segments += 1;
    }
    endings
};

/// The last two digits of a number and its colon: for those below 100, and for the rest.
static LAST_DIGITS: [[Padded<4>; 100]; 2] = {
    let mut texts = [[Padded::EMPTY; 100]; 2];
    let mut number = 0;
    while number < 100 {
        texts[0][number as usize] = Padded::EMPTY.number(number).text(b":");
        texts[1][number as usize] =
            Padded::EMPTY.number(number / 10).number(number % 10).text(b":");
        number += 1;
    }
    texts
};

/// Twice the room that a hundred lines can take. Offsets are taken modulo this or its half, which
/// changes none of them, but lets the compiler leave out the bounds checks.
const ROOM: usize = 1 << 14;

/// A hundred consecutive numbers, such as 1200 to 1299, whose lines all begin alike.
#[derive(Clone, Copy)]
struct Hundred {
    /// A word and all but the last two digits, such as `Pair 12`.
    start: Padded<32>,
    /// The lowest of the numbers.
    first: u64,
}

impl Hundred {
    const fn first(word: &[u8]) -> Self {
        Self { start: Padded::EMPTY.text(word), first: 0 }
    }

    /// The hundred that holds `number`. `self` must be the one from 0 to 99, and supplies the word.
    #[inline(never)]
    fn for_number(&self, number: u64) -> Self {
        let mut digits = itoa::Buffer::new();
        let digits = if number < 100 { "" } else { digits.format(number / 100) };
        Self { start: self.start.text(digits.as_bytes()), first: number / 100 * 100 }
    }

    /// The last two digits and the colon, for each number from `number` to the end of this hundred.
    #[inline(always)]
    fn last_digits(&self, number: u64) -> &'static [Padded<4>] {
        &LAST_DIGITS[usize::from(self.first > 0)][(number - self.first) as usize..]
    }

    /// Writes a line as far as its colon, and returns the length of that.
    #[inline(always)]
    fn write(&self, last_digits: &Padded<4>, room: &mut [u8]) -> usize {
        // The remainders change nothing, but let the compiler leave out the bounds checks.
        let start = self.start.length() % 32;
        room[..16].copy_from_slice(&self.start.bytes[..16]);
        if start > 16 {
            room[16..32].copy_from_slice(&self.start.bytes[16..]);
        }
        room[start..][..4].copy_from_slice(&last_digits.bytes);
        start + last_digits.length() % 4
    }
}

const FIRST_BOARDS: Hundred = Hundred::first(b"Board #");
const FIRST_PAIRS: Hundred = Hundred::first(b"Pair ");

/// Judge text, built up in a buffer that is used again.
pub(crate) struct JudgeText {
    buffer: Buffer,
    boards: Hundred,
}

impl Default for JudgeText {
    fn default() -> Self {
        Self { buffer: Buffer::default(), boards: FIRST_BOARDS }
    }
}

impl JudgeText {
    pub fn bytes(&self) -> &[u8] {
        self.buffer.bytes()
    }

    pub fn clear(&mut self) {
        self.buffer.clear();
    }

    /// Adds a whole board. If it has few pairs, that is quicker than its parts one by one.
    #[inline(always)]
    pub fn add_board(&mut self, board: u64, answers: &[Answer]) {
        if answers.len() >= 100 {
            self.open_board(board);
            self.add_answers(1, answers);
            return self.close_board();
        }
        self.buffer.append(
            #[inline(always)]
            |room| {
                let used = write_heading(&mut self.boards, board, room);
                let used = write_answers(&FIRST_PAIRS, 1, answers, room, used);
                room[used % ROOM] = b'\n';
                used + 1
            },
        );
    }

    pub fn open_board(&mut self, board: u64) {
        self.buffer.append(|room| write_heading(&mut self.boards, board, room));
    }

    /// Adds the lines of `answers`, the first of which is for pair `first_pair`.
    pub fn add_answers(&mut self, mut first_pair: u64, mut answers: &[Answer]) {
        while !answers.is_empty() {
            let hundred = FIRST_PAIRS.for_number(first_pair);
            let count = answers.len().min(100 - (first_pair % 100) as usize);
            self.buffer.append(|room| write_answers(&hundred, first_pair, answers, room, 0));
            first_pair += count as u64;
            answers = &answers[count..];
        }
    }

    pub fn close_board(&mut self) {
        self.buffer.add(|line| _ = line.text(b"\n"));
    }
}

/// Moves `boards` on to the hundred of `board`, and returns the line's length.
#[inline(always)]
fn write_heading(boards: &mut Hundred, board: u64, room: &mut [u8; ROOM]) -> usize {
    if board.wrapping_sub(boards.first) >= 100 {
        *boards = FIRST_BOARDS.for_number(board);
    }
    let used = boards.write(&boards.last_digits(board)[0], room);
    room[used] = b'\n';
    used + 1
}

/// Writes lines after the `used` bytes of `room`, up to the end of `hundred`. Returns how many are used then.
#[inline(always)]
fn write_answers(
    hundred: &Hundred,
    first_pair: u64,
    answers: &[Answer],
    room: &mut [u8; ROOM],
    mut used: usize,
) -> usize {
    for (last_digits, &answer) in hundred.last_digits(first_pair).iter().zip(answers) {
        let line = &mut room[used % (ROOM / 2)..];
        let start = hundred.write(last_digits, line);
        used += start + write_ending(answer, &mut line[start..][..32]);
    }
    used
}

#[inline(always)]
fn write_ending(answer: Answer, room: &mut [u8]) -> usize {
    let index = answer.segments().map_or(0, |segments| segments as usize + 1);
    let Some(ending) = ENDINGS.get(index) else { return write_long_ending(index - 1, room) };
    room[..16].copy_from_slice(&ending.bytes);
    ending.length()
}

#[cold]
fn write_long_ending(segments: usize, room: &mut [u8]) -> usize {
    let mut digits = itoa::Buffer::new();
    let ending = Padded::<32>::EMPTY
        .text(b" ")
        .text(digits.format(segments).as_bytes())
        .text(b" segments.\n");
    room.copy_from_slice(&ending.bytes);
    ending.length()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_width_of_number_reads_as_format_would_write_it() {
        let segments = (0..1200).chain([65_536, u32::MAX]).map(Answer::Segments);
        let answers = Vec::from_iter(segments.chain([Answer::Impossible]));
        let mut text = JudgeText::default();
        let mut expected = String::new();
        for first in [1, 7, 99_500, 10, 9_999_999_990, 1 << 60, 1] {
            text.open_board(first);
            text.add_answers(first, &answers);
            text.close_board();
            expected += &format!("Board #{first}:\n");
            expected
                .extend((first..).zip(&answers).map(|(n, answer)| format!("Pair {n}: {answer}\n")));
            expected += "\n";
        }
        assert_eq!(str::from_utf8(text.bytes()).unwrap(), expected);
    }

    #[test]
    fn a_whole_board_reads_as_its_parts_do() {
        let answers = Vec::from_iter((0..120).map(|n| Answer::Segments(u32::MAX >> (n % 32))));
        let mut whole = JudgeText::default();
        let mut parts = JudgeText::default();
        for count in 0..answers.len() {
            whole.add_board(count as u64 + 1, &answers[..count]);
            parts.open_board(count as u64 + 1);
            parts.add_answers(1, &answers[..count]);
            parts.close_board();
        }
        assert_eq!(str::from_utf8(whole.bytes()), str::from_utf8(parts.bytes()));
    }
}
