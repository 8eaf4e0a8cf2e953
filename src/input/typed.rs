//! Input from a keyboard, which ends at its closing line without waiting for Ctrl-D.

use std::io::{self, BufRead, Read};

use super::parser::{State, parse};

pub(super) struct Typed {
    line: io::Cursor<Vec<u8>>,
    /// The parser's state after `line`.
    state: State,
}

impl Typed {
    pub fn from_stdin() -> Self {
        Self { line: io::Cursor::default(), state: State::Preamble }
    }
}

impl Read for Typed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty() && self.state != State::Ended {
            let mut line = Vec::new();
            io::stdin().lock().read_until(b'\n', &mut line)?;
            let state = std::mem::replace(&mut self.state, State::Ended);
            // A line without its end was cut short by Ctrl-D.
            if line.ends_with(b"\n") {
                self.state = parse(&line, state, true, false).state;
            }
            self.line = io::Cursor::new(line);
        }
        self.line.read(buffer)
    }
}
