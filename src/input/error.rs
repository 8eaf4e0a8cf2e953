//! Why an input was not answered to its end.

use std::fmt::{self, Write};
use std::io;
use std::sync::Arc;

use crate::board;

/// The longest line of any format, without its line end.
pub(super) const MAX_LINE: usize = 1 << 20;
/// The characters of a line that a message shows.
const SHOWN: usize = 100;

/// Why an [`Input`](crate::Input) was not read or answered to its end.
///
/// ```
/// use minlink::{Input, InputError};
///
/// let input = Input::from_reader("example", "2 1\nXX\n1 1 3 1\n".as_bytes())?;
/// let Some(Err(InputError::Refused(fault))) = input.read_boards().next() else { panic!() };
/// assert_eq!((fault.file(), fault.line()), ("example", 3));
/// assert!(fault.to_string().starts_with("example:3: the pair is off the board"));
/// # Ok::<(), InputError>(())
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A line is not what its format allows there.
    #[error(transparent)]
    Refused(#[from] Fault),
    /// The bytes could not be read, are a cut or damaged archive, or changed while they were read.
    #[error("cannot read {file}: {error}")]
    #[non_exhaustive]
    Unreadable {
        /// The input's name.
        file: Arc<str>,
        /// The reason.
        error: Arc<io::Error>,
    },
    /// A pair in memory is off its board, or a solver chosen by name cannot take the board.
    #[error("{}board {board}: {error}", file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Board {
        /// The input's name, unless it is in memory.
        file: Option<Arc<str>>,
        /// The board's number, from 1.
        board: u64,
        /// The reason.
        error: board::Error,
    },
}

impl InputError {
    pub(crate) fn unreadable(file: &str, error: io::Error) -> Self {
        Self::Unreadable { file: file.into(), error: Arc::new(error) }
    }
}

/// The first line of a file that cannot be read. It displays with what was expected there, and
/// the likely cause. [`InputError`] has an example.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Fault {
    pub(crate) file: Arc<str>,
    pub(crate) line: u64,
    pub(crate) diagnosis: Diagnosis,
}

impl Fault {
    /// The name of the input, or of its map if the fault is there.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line's number, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// What is wrong with a line, wherever it is: what was expected, and the likely cause.
#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    pub message: String,
    /// The start of the line, as it is printed under the message.
    shown: Option<String>,
    cause: Option<&'static str>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, diagnosis: Diagnosis { message, shown, cause } } = self;
        write!(f, "{file}:{line}: {message}")?;
        if let Some(shown) = shown {
            write!(f, "\n{line:>6} | {shown}")?;
        }
        if let Some(cause) = cause {
            write!(f, "\n  hint: {cause}")?;
        }
        Ok(())
    }
}

impl Diagnosis {
    pub(super) fn new(message: impl Into<String>, line: Option<&[u8]>) -> Self {
        Self { message: message.into(), shown: line.map(show), cause: None }
    }

    pub(super) fn because(self, cause: Option<&'static str>) -> Self {
        Self { cause, ..self }
    }

    /// The fault that this is on a `line` of `file`.
    pub(super) fn at(self, file: &Arc<str>, line: u64) -> Fault {
        Fault { file: file.clone(), line, diagnosis: self }
    }

    pub(super) fn line_too_long(line: &[u8]) -> Self {
        let message = format!("expected a line of at most {MAX_LINE} bytes");
        Self::unreadable(message, &line[..MAX_LINE], None)
    }

    /// For a line that could not be parsed, where a fault of encoding explains more than `cause`.
    pub(super) fn unreadable(message: String, line: &[u8], cause: Option<&'static str>) -> Self {
        Self::new(message, Some(line)).because(encoding_cause(line).or(cause))
    }
}

/// Whether a line holds bytes that no text does.
pub(super) fn is_binary(line: &[u8]) -> bool {
    line.iter().any(|byte| byte.is_ascii_control() && !b"\t\r\x0c\x1a\x1b".contains(byte))
}

/// What is wrong with how a line was saved, if anything is.
fn encoding_cause(line: &[u8]) -> Option<&'static str> {
    let text = String::from_utf8_lossy(line);
    let is_full_width = |character| matches!(character, '\u{3000}' | '\u{ff01}'..='\u{ff5e}');
    Some(if is_binary(line) {
        "this is binary data, or UTF-16 without a byte-order mark"
    } else if str::from_utf8(line).is_err_and(|error| error.error_len().is_some()) {
        "this is not UTF-8 text; if it is text, save it as UTF-8"
    } else if text.contains('\r') {
        "a carriage return alone does not end a line; save the file with LF or CRLF"
    } else if text.contains('\u{feff}') {
        "the line has a byte-order mark, as where two files were joined"
    } else if text.contains('\x1a') {
        "the line has a DOS end-of-file mark (Ctrl-Z), so a file ended here"
    } else if text.contains(is_full_width) {
        "the line has full-width characters; type it again in plain ASCII"
    } else {
        return None;
    })
}

/// The character that `text` starts with, for a message.
pub(super) fn first_character(text: &[u8]) -> char {
    let start = &text[..text.len().min(4)];
    String::from_utf8_lossy(start).chars().next().unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The start of a line, safe for a terminal.
fn show(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(&line[..line.len().min(4 * SHOWN + 1)]);
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == SHOWN => return shown + "…",
            '\\' | '\'' | '"' => shown.push(character),
            _ => _ = write!(shown, "{}", character.escape_debug()),
        }
    }
    shown
}
