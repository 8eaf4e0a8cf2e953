//! Numbered lines, for the files that hold one board and are parsed whole: maps, and single cases.

use std::sync::Arc;

use memchr::{memchr, memrchr};

use super::bytes::{Source, Text};
use super::error::{Diagnosis, Fault, InputError, MAX_LINE};
use super::judge::tolerant::{skip_separators, strip_file_marks};
use crate::board::MAX_CELLS;

/// Room for the largest board, however it is spaced.
pub(super) const MOST_FILE_BYTES: usize = 4 * MAX_CELLS as usize;
/// The text that is tried first. It grows by [`GROWTH`] for as long as the parser gets to its end.
const FIRST_BYTES: usize = 4096;
const GROWTH: usize = 16;

pub(super) struct LineReader<'a> {
    pub file: &'a Arc<str>,
    /// The current line, without the white space around it. It is empty at the end of the text.
    pub line: &'a [u8],
    /// The current line's number, from 1. At the end of the text it is one past the last.
    pub number: u64,
    rest: &'a [u8],
}

impl LineReader<'_> {
    /// Moves to the next line that is not blank, and says whether there is one.
    pub fn advance(&mut self) -> bool {
        loop {
            self.number += 1;
            let length = memchr(b'\n', self.rest).map_or(self.rest.len(), |end| end + 1);
            let line = self.rest.split_off(..length).expect("within the text");
            self.line = skip_separators(strip_file_marks(line.trim_ascii()).trim_ascii());
            if length == 0 || !self.line.is_empty() {
                return length > 0;
            }
        }
    }

    pub fn has_ended(&self) -> bool {
        self.line.is_empty()
    }

    /// The refusal of the current line, with its likely `cause`.
    pub fn refuse(&self, message: String, cause: Option<&'static str>) -> Fault {
        let diagnosis = match self.line {
            [] => Diagnosis::new(format!("{message}, but the file ends"), None),
            line => Diagnosis::unreadable(message, line, cause),
        };
        diagnosis.at(self.file, self.number)
    }

    /// A refusal that has the current line's number, but does not show it.
    pub fn refuse_unshown(&self, message: String) -> Fault {
        Diagnosis::new(message, None).at(self.file, self.number)
    }
}

/// What `parse` makes of the lines of `source`, and the text that it was given.
///
/// The parser gets a short start of the text first, and a longer one each time that it reads to the
/// end. So a huge or endless input is refused at its first fault, and a pipe is waited for no longer
/// than the outcome depends on it. The source is left where it is, for another parser to try.
pub(super) fn parse_lines<T>(
    source: &mut Source,
    most_bytes: usize,
    parse: impl Fn(&mut LineReader) -> Result<T, Fault>,
) -> Result<(Result<T, Fault>, Text), InputError> {
    let mut wanted = FIRST_BYTES;
    loop {
        let length = source.peek(wanted)?.len();
        let mut text = source.peeked(length);
        let is_whole = length < wanted && !source.has_paused();
        let whole_lines = memrchr(b'\n', &text).map_or(0, |end| end + 1);
        // An unfinished line waits for its end, unless it is too long to be right.
        if !is_whole && length - whole_lines <= MAX_LINE {
            text = text.split_to(whole_lines);
        }

        let mut lines = LineReader { file: source.name(), line: &[], number: 0, rest: &text };
        let outcome = parse(&mut lines);
        if is_whole || !lines.has_ended() {
            return Ok((outcome, text));
        }
        if length >= most_bytes {
            let fault = lines.refuse_unshown(format!("expected at most {most_bytes} bytes"));
            return Ok((Err(fault), text));
        }
        if length == wanted {
            wanted *= GROWTH;
        }
        source.resume();
    }
}
