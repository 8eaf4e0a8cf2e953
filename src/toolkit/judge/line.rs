//! One line that a program printed, whatever bytes it holds and however long it is.

use std::fmt::{self, Write};
use std::io::{self, BufRead};

use crate::board::Answer;
use crate::problem::Reply;

/// This much of a line is kept. The longest right one has about 45 bytes.
const KEPT_BYTES: usize = 200;

/// A line with its line end, or nothing at the end of the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    /// Its first bytes as they were printed, for messages.
    start: Vec<u8>,
    /// Whether it goes on after those.
    is_cut: bool,
    /// Its first bytes that are not white space, in lower case. [`Self::kind`] reads these.
    normalized: Vec<u8>,
}

/// What a line says, if spacing and letter case are set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    /// There was no line left to read.
    End,
    Blank,
    /// The header of the board with this number.
    Board(u64),
    /// The answer to the pair with this number.
    Pair(u64, Reply),
    /// It starts as this pair's line does, but no answer can be read from the rest.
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
            return LineKind::End;
        }
        if text.is_empty() {
            return LineKind::Blank;
        }
        if let Some((board, b":")) = text.strip_prefix(b"board#").and_then(split_number) {
            return LineKind::Board(board);
        }
        let Some((pair, rest)) = text.strip_prefix(b"pair").and_then(split_number) else {
            return LineKind::Other;
        };
        match rest.strip_prefix(b":").and_then(parse_answer) {
            Some(answer) if !self.splits_a_number() => {
                LineKind::Pair(pair, Reply::Sentence(answer))
            }
            _ => LineKind::MalformedPair(pair),
        }
    }

    /// Whether white space stands between digits. Setting it aside would read `1 2` as 12.
    fn splits_a_number(&self) -> bool {
        let numbers = |text: &[u8]| {
            text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
        };
        numbers(&self.start) > numbers(&self.normalized)
    }
}

fn parse_answer(text: &[u8]) -> Option<Answer> {
    match split_number(text) {
        Some((segments, b"segments.")) => segments.try_into().ok().map(Answer::Segments),
        _ => (text == b"impossible.").then_some(Answer::Impossible),
    }
}

/// The number that `text` starts with, as `printf` would write it, and the rest.
fn split_number(text: &[u8]) -> Option<(u64, &[u8])> {
    let length = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, rest) = text.split_at(length);
    let has_leading_zero = digits.len() > 1 && digits[0] == b'0';
    if has_leading_zero {
        return None;
    }
    Some((str::from_utf8(digits).ok()?.parse().ok()?, rest))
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
