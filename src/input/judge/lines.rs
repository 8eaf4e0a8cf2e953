//! The lines of a text that are still to be parsed.

use memchr::memchr;

use super::tolerant::strip_return;

/// The fast path moves this on by itself, past the lines that it has read.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    /// The text from the start of the next line.
    pub rest: &'a [u8],
    /// How many lines have been passed.
    pub count: u64,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, count: 0 }
    }

    /// The next line, without its line end.
    pub fn next(&mut self) -> Option<&'a [u8]> {
        if self.rest.is_empty() {
            return None;
        }
        let length = memchr(b'\n', self.rest).unwrap_or(self.rest.len());
        let line = &self.rest[..length];
        self.rest = self.rest.get(length + 1..).unwrap_or_default();
        self.count += 1;
        Some(strip_return(line))
    }

    /// Lets `read` move on a copy, which the compiler can keep in registers through a hot loop.
    #[inline(always)]
    pub fn with_copy<R>(&mut self, read: impl FnOnce(&mut Self) -> R) -> R {
        let mut copy = *self;
        let result = read(&mut copy);
        *self = copy;
        result
    }

    /// Moves past a line of `length` bytes, if a line end follows those.
    #[inline(always)]
    pub fn pass_line(&mut self, length: usize) -> Option<()> {
        self.rest = match self.rest.get(length..)? {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => rest,
            _ => return None,
        };
        self.count += 1;
        Some(())
    }
}
