//! Numbered lines, for the formats that are read in order.

use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memrchr};

use super::error::{Diagnosis, Fault, InputError};
use super::source::Source;
use super::text::{MAX_LINE, Text};

pub(super) struct LineReader {
    source: Source,
    /// Some whole lines.
    block: Text,
    /// Where the current line is in the block, with its line end.
    line: Range<usize>,
    number: u64,
    bytes: usize,
}

impl LineReader {
    pub fn new(source: Source) -> Self {
        Self { source, block: Text::default(), line: 0..0, number: 0, bytes: 0 }
    }

    /// Moves to the next line that is not blank, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        loop {
            self.number += 1;
            if self.line.end == self.block.len() {
                (self.block, self.line) = (self.next_block()?, 0..0);
                self.bytes += self.block.len();
            }
            let rest = &self.block[self.line.end..];
            let length = memchr(b'\n', rest).map_or(rest.len(), |end| end + 1);
            self.line = self.line.end..self.line.end + length;
            if length == 0 || !self.line().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    /// The current line, without the white space around it or the marks that begin and end a file.
    pub fn line(&self) -> &[u8] {
        let line = &self.block[self.line.clone()];
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        line.strip_suffix(b"\x1a").map_or(line, <[u8]>::trim_ascii)
    }

    /// The current line's number, from 1. At the end of the input it is one past the last.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn file(&self) -> &Arc<str> {
        self.source.name()
    }

    pub fn bytes_read(&self) -> usize {
        self.bytes
    }

    /// The refusal of the current line, with its likely `cause`.
    pub fn refuse(&self, message: String, cause: Option<&'static str>) -> InputError {
        let diagnosis = match self.line() {
            [] => Diagnosis::new(format!("{message}, but the file ends"), None),
            line => Diagnosis::unreadable(message, line, cause),
        };
        Fault { file: self.file().clone(), line: self.number, diagnosis }.into()
    }

    /// The next whole lines. There are none only at the end of the input.
    fn next_block(&mut self) -> Result<Text, InputError> {
        let (file, wanted) = (self.file().clone(), MAX_LINE + "\r\n".len());
        loop {
            let ahead =
                self.source.peek(wanted).map_err(|error| InputError::unreadable(&file, error))?;
            let length = ahead.len();
            match memrchr(b'\n', ahead) {
                Some(end) => return Ok(self.source.take(end + 1)),
                None if length == wanted => {
                    let diagnosis = Diagnosis::line_too_long(ahead);
                    return Err(Fault { file, line: self.number, diagnosis }.into());
                }
                None => {}
            }
            if !self.source.has_paused() {
                return Ok(self.source.take(length));
            }
            self.source.resume();
        }
    }
}

/// The value of a word of digits, which saturates.
pub(super) fn whole_number(word: &[u8]) -> Option<u64> {
    let append = |value: u64, digit: &u8| {
        digit
            .is_ascii_digit()
            .then(|| value.saturating_mul(10).saturating_add((digit - b'0').into()))
    };
    word.iter().try_fold(0, append).filter(|_| !word.is_empty())
}

/// The words of a line, which tabs or spaces part.
pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}
