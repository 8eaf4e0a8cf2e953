//! Comparing word by word, as Kattis's default validator does.

use std::io::{self, BufRead};

use super::line::Line;

/// By default, neither letter case nor the kind and amount of white space matters.
#[derive(Clone, Copy, Default)]
pub(crate) struct WordRules {
    pub case_sensitive: bool,
    pub space_sensitive: bool,
}

impl WordRules {
    /// Reads `output` for as long as it agrees with one `right` line, and returns whether it agreed
    /// with the whole line. An empty `right` stands for the end of the text.
    ///
    /// For a message, `found` is set to what was read from the first word on, and the line ends that
    /// were passed are added to `lines`.
    pub(super) fn read_matching(
        self,
        right: &[u8],
        output: &mut impl BufRead,
        found: &mut Line,
        lines: &mut u64,
    ) -> io::Result<bool> {
        let mut reader = ByteReader { output, found, lines };
        if !self.space_sensitive {
            reader.skip_spaces()?;
        }
        reader.found.clear();
        if right.is_empty() {
            return Ok(reader.peek()?.is_none());
        }
        if self.space_sensitive {
            return self.take_text(right, &mut reader);
        }
        for word in right.split(|&byte| is_space(byte)).filter(|word| !word.is_empty()) {
            reader.skip_spaces()?;
            let is_whole_word =
                self.take_text(word, &mut reader)? && reader.peek()?.is_none_or(is_space);
            if !is_whole_word {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Reads on for as long as the output has `text`, and returns whether it has all of it.
    fn take_text(self, text: &[u8], reader: &mut ByteReader<impl BufRead>) -> io::Result<bool> {
        for wanted in text {
            let is_wanted = |byte: u8| {
                if self.case_sensitive {
                    byte == *wanted
                } else {
                    byte.eq_ignore_ascii_case(wanted)
                }
            };
            if !reader.take_if(is_wanted)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Reads an output a byte at a time, and keeps what a message needs.
struct ByteReader<'a, R> {
    output: &'a mut R,
    found: &'a mut Line,
    lines: &'a mut u64,
}

impl<R: BufRead> ByteReader<'_, R> {
    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.output.fill_buf()?.first().copied())
    }

    fn skip_spaces(&mut self) -> io::Result<()> {
        while self.take_if(is_space)? {}
        Ok(())
    }

    /// Reads the next byte if it is wanted, and returns whether it was.
    fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> io::Result<bool> {
        let Some(byte) = self.peek()?.filter(|&byte| is_wanted(byte)) else { return Ok(false) };
        self.output.consume(1);
        self.found.extend(&[byte]);
        *self.lines += u64::from(byte == b'\n');
        Ok(true)
    }
}

/// As C's `isspace`, which unlike Rust's counts the vertical tab.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
