//! Comparing word by word, as Kattis's default validator does.

use std::io::{self, BufRead};

use super::printed::Line;

/// By default, neither letter case nor the kind and amount of white space matters.
#[derive(Clone, Copy, Default)]
pub(crate) struct WordRules {
    pub case_sensitive: bool,
    pub space_sensitive: bool,
}

impl WordRules {
    /// Reads `output` for as long as it agrees with one `right` line, and tells whether it did
    /// to the end of that line. An empty line stands for the end of the text.
    ///
    /// `found` becomes what was read from the first word on, and `lines` counts the line ends passed.
    pub(super) fn read_matching(
        self,
        right: &[u8],
        output: &mut impl BufRead,
        found: &mut Line,
        lines: &mut u64,
    ) -> io::Result<bool> {
        let mut reader = ByteReader { output, found, lines };
        if !self.space_sensitive {
            while reader.take_if(is_space)? {}
        }
        reader.found.clear();
        if right.is_empty() {
            return Ok(reader.peek()?.is_none());
        }
        if self.space_sensitive {
            return self.take_text(right, &mut reader);
        }
        for word in right.split(|&byte| is_space(byte)).filter(|word| !word.is_empty()) {
            while reader.take_if(is_space)? {}
            if !self.take_text(word, &mut reader)? || !reader.peek()?.is_none_or(is_space) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn take_text(self, text: &[u8], reader: &mut ByteReader<impl BufRead>) -> io::Result<bool> {
        for wanted in text {
            let is_wanted = |byte: u8| match self.case_sensitive {
                true => byte == *wanted,
                false => byte.eq_ignore_ascii_case(wanted),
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
