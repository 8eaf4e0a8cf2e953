//! Answers as the judge prints them.

use crate::board::Answer;

/// A short text in a block of fixed size, since a copy of known length is one instruction.
#[derive(Clone, Copy)]
#[repr(align(16))]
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

/// What follows `Pair N: `, for an impossible pair and then for the answers below 1000.
static ENDINGS: [Padded<16>; 1001] = {
    let mut endings = [Padded::EMPTY.text(b"impossible.\n"); _];
    let mut segments = 0;
    while segments < endings.len() - 1 {
        endings[segments + 1] = Padded::EMPTY.number(segments as u64).text(b" segments.\n");
        segments += 1;
    }
    endings
};

/// Twice the room that ten lines can take.
const ROOM: usize = 1024;

/// The text for a number, but with a zero for its last digit.
#[derive(Clone, Copy)]
struct Template {
    round: Padded<32>,
    /// Where that digit belongs.
    place: usize,
    digit: u8,
}

impl Template {
    const fn of(round: Padded<32>, after: &[u8], last_digit: u8) -> Self {
        Self { round, place: round.length() - after.len() - 1, digit: b'0' + last_digit }
    }
}

/// A number between two words, that counts up without dividing.
#[derive(Clone, Copy)]
struct Counter {
    before: &'static [u8],
    after: &'static [u8],
    /// The text for `tens * 10`.
    round: Padded<32>,
    tens: u64,
}

impl Counter {
    const fn new(before: &'static [u8], after: &'static [u8]) -> Self {
        Self { before, after, round: Padded::EMPTY.text(before).number(0).text(after), tens: 0 }
    }

    #[inline(always)]
    fn template(&mut self, number: u64) -> Template {
        if number.wrapping_sub(self.tens * 10) >= 10 {
            self.move_to(number / 10);
        }
        Template::of(self.round, self.after, (number - self.tens * 10) as u8)
    }

    #[inline(never)]
    fn move_to(&mut self, tens: u64) {
        if tens == self.tens + 1 && !tens.is_multiple_of(10) && tens > 1 {
            self.round.bytes[self.round.length() - self.after.len() - 2] += 1;
        } else {
            let mut digits = itoa::Buffer::new();
            let digits = digits.format(tens * 10).as_bytes();
            self.round = Padded::EMPTY.text(self.before).text(digits).text(self.after);
        }
        self.tens = tens;
    }
}

/// Judge text, built up in a buffer that is used again.
pub(crate) struct JudgeText {
    /// Longer than the text, so that lines are written with no checks of capacity between their parts.
    buffer: Vec<u8>,
    length: usize,
    boards: Counter,
    pairs: Counter,
}

impl Default for JudgeText {
    fn default() -> Self {
        Self {
            buffer: Vec::new(),
            length: 0,
            boards: Counter::new(b"Board #", b":\n"),
            pairs: Counter::new(b"Pair ", b": "),
        }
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
        let Template { round, place, digit } = self.boards.template(board);
        let room = room_at(&mut self.buffer, self.length);
        room[..32].copy_from_slice(&round.bytes);
        room[place] = digit;
        self.length += round.length();
    }

    /// Adds a whole board. Its first nine pairs need no counter, which tells when boards are tiny.
    #[inline(always)]
    pub fn add_board(&mut self, board: u64, answers: &[Answer]) {
        const ONE_DIGIT: Template = Template::of(Padded::EMPTY.text(b"Pair 0: "), b": ", 1);
        let (nine, rest) = answers.split_at(answers.len().min(9));
        self.open_board(board);
        self.add_lines(ONE_DIGIT, nine);
        if !rest.is_empty() {
            self.add_answers(10, rest);
        }
        self.close_board();
    }

    /// Adds the lines of `answers`, the first of which is for pair `first_pair`.
    pub fn add_answers(&mut self, mut first_pair: u64, mut answers: &[Answer]) {
        while !answers.is_empty() {
            let template = self.pairs.template(first_pair);
            let ten = &answers[..answers.len().min((b'9' + 1 - template.digit).into())];
            self.add_lines(template, ten);
            (first_pair, answers) = (first_pair + ten.len() as u64, &answers[ten.len()..]);
        }
    }

    /// Adds up to ten lines, which differ only in one digit and their endings.
    #[inline(always)]
    fn add_lines(&mut self, Template { round, place, digit }: Template, answers: &[Answer]) {
        let (room, mut used) = (room_at(&mut self.buffer, self.length), 0);
        for (digit, &answer) in (digit..).zip(answers) {
            // The remainders change nothing, and prove the indexes to the compiler.
            let (line, start) = (&mut room[used % (ROOM / 2)..], round.length() % 32);
            line[..32].copy_from_slice(&round.bytes);
            line[place % 32] = digit;
            used += start + write_ending(answer, &mut line[start..][..32]);
        }
        self.length += used;
    }

    #[inline]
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
    let ending = Padded::<32>::EMPTY.text(digits.format(segments).as_bytes()).text(b" segments.\n");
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
            if first == 1 {
                text.add_board(first, &answers);
            } else {
                text.open_board(first);
                text.add_answers(first, &answers);
                text.close_board();
            }
            expected += &format!("Board #{first}:\n");
            expected
                .extend((first..).zip(&answers).map(|(n, answer)| format!("Pair {n}: {answer}\n")));
            expected += "\n";
        }
        assert_eq!(str::from_utf8(text.bytes()).unwrap(), expected);
    }
}
