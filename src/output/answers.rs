//! Answers as the judge prints them.

use crate::board::Answer;

/// A short text in a block of fixed size, since a copy of known length is one instruction.
#[derive(Clone, Copy)]

struct Padded<const N: usize> {
    /// The last is the text's length.
    bytes: [u8; N],
}

impl<const N: usize> Padded<N> {
    const EMPTY: Self = Self { bytes: [0; N] };

    const fn length(&self) -> usize {
        self.bytes[N - 1] as usize
    }

    const fn text(mut self, text: &[u8]) -> Self {
        let start = self.length();
        self.bytes.split_at_mut(start).1.split_at_mut(text.len()).0.copy_from_slice(text);
        self.bytes[N - 1] += text.len() as u8;
        self
    }

    const fn number(self, number: u64) -> Self {
        let with_tens = if number >= 10 { self.number(number / 10) } else { self };
        with_tens.text(&[b'0' + (number % 10) as u8])
    }
}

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
    let (mut texts, mut number) = ([[Padded::EMPTY; 100]; 2], 0);
    while number < 100 {
        texts[0][number as usize] = Padded::EMPTY.number(number).text(b":");
        texts[1][number as usize] =
            Padded::EMPTY.number(number / 10).number(number % 10).text(b":");
        number += 1;
    }
    texts
};

/// Twice the room that a hundred lines can take.
const ROOM: usize = 1 << 14;

/// What the lines of a hundred numbers begin with: a word, and all but their last two digits.
#[derive(Clone, Copy)]
struct Hundred {
    start: Padded<32>,
    first: u64,
}

impl Hundred {
    const fn first(word: &[u8]) -> Self {
        Self { start: Padded::EMPTY.text(word), first: 0 }
    }

    /// The hundred that has `number`, with the word of this first one.
    #[inline(never)]
    fn for_number(&self, number: u64) -> Self {
        let mut digits = itoa::Buffer::new();
        let digits = if number < 100 { "" } else { digits.format(number / 100) };
        Self { start: self.start.text(digits.as_bytes()), first: number / 100 * 100 }
    }

    /// For each number from `number` to the last of this hundred.
    #[inline(always)]
    fn last_digits(&self, number: u64) -> &'static [Padded<4>] {
        &LAST_DIGITS[usize::from(self.first > 0)][(number - self.first) as usize..]
    }

    /// Returns the length.
    #[inline(always)]
    fn write(&self, last_digits: &Padded<4>, room: &mut [u8]) -> usize {
        // The remainders change nothing, and prove the indexes to the compiler.
        let start = self.start.length() % 32;
        room[..32].copy_from_slice(&self.start.bytes);
        room[start..][..4].copy_from_slice(&last_digits.bytes);
        start + last_digits.length() % 4
    }
}

const FIRST_BOARDS: Hundred = Hundred::first(b"Board #");
const FIRST_PAIRS: Hundred = Hundred::first(b"Pair ");

/// Judge text, built up in a buffer that is used again.
pub(crate) struct JudgeText {
    /// Longer than the text, so that lines are written with no checks of capacity between their parts.
    buffer: Vec<u8>,
    length: usize,
    boards: Hundred,
}

impl Default for JudgeText {
    fn default() -> Self {
        Self { buffer: Vec::new(), length: 0, boards: FIRST_BOARDS }
    }
}

impl JudgeText {
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    #[inline(always)]
    pub fn open_board(&mut self, board: u64) {
        if board.wrapping_sub(self.boards.first) >= 100 {
            self.boards = FIRST_BOARDS.for_number(board);
        }
        let room = room_at(&mut self.buffer, self.length);
        let used = self.boards.write(&self.boards.last_digits(board)[0], room);
        room[used] = b'\n';
        self.length += used + 1;
    }

    /// Adds the lines of `answers`, the first of which is for pair `first_pair`.
    #[inline(always)]
    pub fn add_answers(&mut self, first_pair: u64, answers: &[Answer]) {
        if first_pair == 1 && answers.len() < 100 {
            self.add_within(&FIRST_PAIRS, 1, answers);
        } else {
            self.add_by_hundreds(first_pair, answers);
        }
    }

    fn add_by_hundreds(&mut self, mut pair: u64, mut answers: &[Answer]) {
        while !answers.is_empty() {
            let added = self.add_within(&FIRST_PAIRS.for_number(pair), pair, answers);
            (pair, answers) = (pair + added as u64, &answers[added..]);
        }
    }

    /// Adds lines up to the end of `hundred`, and returns how many.
    #[inline(always)]
    fn add_within(&mut self, hundred: &Hundred, first_pair: u64, answers: &[Answer]) -> usize {
        let (room, mut used) = (room_at(&mut self.buffer, self.length), 0);
        let lines = hundred.last_digits(first_pair).iter().zip(answers);
        let count = lines.len();
        for (last_digits, &answer) in lines {
            let line = &mut room[used % (ROOM / 2)..];
            let start = hundred.write(last_digits, line);
            used += start + write_ending(answer, &mut line[start..][..32]);
        }
        self.length += used;
        count
    }

    #[inline(always)]
    pub fn close_board(&mut self) {
        room_at(&mut self.buffer, self.length)[0] = b'\n';
        self.length += 1;
    }
}

#[inline(always)]
fn room_at(buffer: &mut Vec<u8>, start: usize) -> &mut [u8; ROOM] {
    #[cold]
    fn grow(buffer: &mut Vec<u8>) {
        buffer.resize(buffer.len() + (buffer.len() / 4).max(ROOM), 0);
    }
    if buffer.len() < start + ROOM {
        grow(buffer);
    }
    buffer[start..].first_chunk_mut().expect("just grown")
}

#[inline(always)]
fn write_ending(answer: Answer, room: &mut [u8]) -> usize {
    let rank = answer.segments().map_or(0, |segments| segments as usize + 1);
    let Some(ending) = ENDINGS.get(rank) else { return write_long_ending(rank - 1, room) };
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
        let (mut text, mut expected) = (JudgeText::default(), String::new());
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
}
