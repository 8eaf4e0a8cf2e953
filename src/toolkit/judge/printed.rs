//! Reading the lines that a program printed, whatever bytes they hold.

use std::fmt::{self, Write};
use std::io::{self, BufRead};

use super::one_word;
use crate::board::Answer;
use crate::problem::{Reply, Wording};

/// What is kept of a line. The longest right one has about 45 bytes.
const KEPT_BYTES: usize = 200;

/// A line with its line end, or nothing at the end of the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    /// Its first bytes, to show.
    start: Vec<u8>,
    is_cut: bool,
    /// Its first bytes that are not white space, in lower case, to understand.
    normalized: Vec<u8>,
}

/// The replies in a program's output, in order.
pub(crate) fn replies(wording: Wording, mut output: impl BufRead) -> io::Result<Vec<Reply>> {
    if wording.is_one_word() {
        let mut text = Vec::new();
        output.read_to_end(&mut text)?;
        return Ok(Vec::from_iter(one_word::reply(&text)));
    }
    let (mut line, mut answers) = (Line::default(), Vec::new());
    loop {
        line.read(&mut output)?;
        match line.kind() {
            LineKind::End => return Ok(answers),
            LineKind::Pair(_, answer) => answers.push(answer),
            _ => {}
        }
    }
}

/// What a line says, if spacing and letter case are set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    End,
    Blank,
    Board(u64),
    Pair(u64, Reply),
    /// It starts as this pair's line does, and goes on otherwise.
    MalformedPair(u64),
    Other,
}

impl Line {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let mut line = Self::default();
        line.extend(bytes);
        line
    }

    /// Becomes the next line of `text`.
    pub(super) fn read(&mut self, text: &mut impl BufRead) -> io::Result<()> {
        self.clear();
        self.read_rest(text)
    }

    pub(super) fn clear(&mut self) {
        self.start.clear();
        self.normalized.clear();
        self.is_cut = false;
    }

    /// Adds what is left of the current line of `text`.
    pub(super) fn read_rest(&mut self, text: &mut impl BufRead) -> io::Result<()> {
        loop {
            let bytes = text.fill_buf()?;
            let end = memchr::memchr(b'\n', bytes);
            let length = end.map_or(bytes.len(), |end| end + 1);
            self.extend(&bytes[..length]);
            text.consume(length);
            if end.is_some() || length == 0 {
                return Ok(());
            }
        }
    }

    pub(super) fn extend(&mut self, bytes: &[u8]) {
        let room = KEPT_BYTES - self.start.len();
        self.is_cut |= bytes.len() > room;
        self.start.extend_from_slice(&bytes[..bytes.len().min(room)]);
        let visible = bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
        let room = KEPT_BYTES - self.normalized.len();
        self.normalized.extend(visible.map(u8::to_ascii_lowercase).take(room));
    }

    /// All of a right line, and the start of any other.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.start
    }

    pub(super) fn kind(&self) -> LineKind {
        let text = self.normalized.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.normalized);
        if self.start.is_empty() {
            LineKind::End
        } else if text.is_empty() {
            LineKind::Blank
        } else if let Some((board, b":")) = text.strip_prefix(b"board#").and_then(number) {
            LineKind::Board(board)
        } else if let Some((pair, rest)) = text.strip_prefix(b"pair").and_then(number) {
            let answer = rest.strip_prefix(b":").and_then(answer);
            // White space may part words, but not the digits of a number.
            let answer = answer.filter(|_| !self.splits_a_number());
            answer.map_or(LineKind::MalformedPair(pair), |answer| {
                LineKind::Pair(pair, Reply::Sentence(answer))
            })
        } else {
            LineKind::Other
        }
    }

    fn splits_a_number(&self) -> bool {
        let numbers = |text: &[u8]| {
            text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
        };
        numbers(&self.start) > numbers(&self.normalized)
    }
}

fn answer(text: &[u8]) -> Option<Answer> {
    match number(text) {
        Some((segments, b"segments.")) => segments.try_into().ok().map(Answer::Segments),
        _ => (text == b"impossible.").then_some(Answer::Impossible),
    }
}

/// The number that `text` starts with, as `printf` would write it, and the rest.
fn number(text: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    if let [] | [b'0', _, ..] = digits {
        return None;
    }
    let append =
        |number: u64, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    Some((digits.iter().try_fold(0, append)?, rest))
}

/// In quotes, with everything but printable ASCII escaped, so that no difference is invisible.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.start.is_empty() {
            return f.write_str("the end of the output");
        }
        f.write_char('"')?;
        for chunk in self.start.utf8_chunks() {
            write!(f, "{}{}", chunk.valid().escape_default(), chunk.invalid().escape_ascii())?;
        }
        f.write_str(if self.is_cut { "\"..." } else { "\"" })
    }
}
