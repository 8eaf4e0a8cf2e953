//! Splitting 64 bytes of text into lines, all at once.
//!
//! Finding where a line ends takes a processor longer than reading it, and the next line cannot be
//! begun before. So a few vector comparisons find the ends and the contents of several short lines
//! together, as bits, and each line is then cut out of those.

use crate::simd::Simd;

/// How far ahead of the parser the text is fetched into the cache.
const PREFETCH_BYTES: usize = 2048;

/// The clean lines of one kind that end within the first 64 bytes of a text. Such a line holds only
/// spaces and *marks*, which are either digits or pieces, and ends in LF or CRLF.
pub(super) struct Window<'a> {
    bytes: &'a [u8; Window::REACH],
    /// A bit for each mark.
    marks: u64,
    /// A bit for each mark or space.
    content: u64,
    /// A bit for the line feed of each line that is left.
    ends: u64,
    /// Where the next line starts.
    start: u32,
}

/// One line of a [`Window`].
pub(super) struct ShortLine<'a> {
    /// The text from its start.
    pub bytes: &'a [u8; 32],
    /// A bit for each of its marks.
    pub marks: u64,
    /// Without its line end.
    pub length: usize,
}

impl<'a> Window<'a> {
    /// The text that a window needs: 64 bytes, and a vector more, to be read from the start of any line.
    pub const REACH: usize = 96;

    /// The lines of digits that `text` starts with, if it starts with any.
    #[inline(always)]
    pub fn of_numbers(simd: impl Simd, text: &'a [u8]) -> Option<Self> {
        let (first, second) = two_vectors(simd, text)?;
        let digits = u64::from(simd.find_digits(first)) | u64::from(simd.find_digits(second)) << 32;
        Self::new(simd, text.first_chunk()?, digits)
    }

    /// The lines of pieces that `text` starts with, if it starts with any.
    #[inline(always)]
    pub fn of_rows(simd: impl Simd, text: &'a [u8]) -> Option<Self> {
        let (first, second) = two_vectors(simd, text)?;
        Self::new(simd, text.first_chunk()?, simd.find_in_two(first, second, *b"X"))
    }

    #[inline(always)]
    fn new(simd: impl Simd, bytes: &'a [u8; Window::REACH], marks: u64) -> Option<Self> {
        let (first, rest) = bytes.split_first_chunk()?;
        let second = rest.first_chunk()?;
        let content = marks | simd.find_in_two(first, second, *b" ");
        let feeds = simd.find_in_two(first, second, *b"\n");
        let returns = simd.find_in_two(first, second, *b"\r") & feeds >> 1;
        let clean = content | feeds | returns;
        // Adding one carries through the lowest run of ones, and so clears just that run. Every feed is
        // clean, so the AND keeps the feeds within it.
        let ends = feeds & !clean.wrapping_add(1);
        (ends != 0).then_some(Self { bytes, marks, content, ends, start: 0 })
    }

    /// The next line, which is not passed yet.
    #[inline(always)]
    pub fn peek(&self) -> Option<ShortLine<'a>> {
        if self.ends == 0 {
            return None;
        }
        // The remainder changes nothing, and proves the index to the compiler.
        let start = self.start % 64;
        let before_end = low_bits(self.ends.trailing_zeros() as usize);
        Some(ShortLine {
            bytes: self.bytes[start as usize..].first_chunk()?,
            marks: (self.marks & before_end) >> start,
            length: (self.content >> start).trailing_ones() as usize,
        })
    }

    /// Moves past the line that was peeked at.
    #[inline(always)]
    pub fn pass_line(&mut self) {
        self.start = self.ends.trailing_zeros() + 1;
        // Subtracting one borrows through the lowest bit, so that the AND clears it and no other.
        self.ends &= self.ends.wrapping_sub(1);
    }

    /// The length of the lines that have been passed.
    #[inline(always)]
    pub fn passed_bytes(&self) -> usize {
        self.start as usize
    }
}

/// The first 64 bytes of `text`. This also asks for the text further on to be fetched.
#[inline(always)]
pub(in crate::input) fn two_vectors(
    simd: impl Simd,
    text: &[u8],
) -> Option<(&[u8; 32], &[u8; 32])> {
    simd.prefetch(text.as_ptr().wrapping_add(PREFETCH_BYTES));
    let (first, rest) = text.first_chunk::<64>()?.split_first_chunk()?;
    Some((first, rest.first_chunk()?))
}

/// A word whose lowest `count` bits are set. `count` is below 64.
#[inline(always)]
pub(super) fn low_bits(count: usize) -> u64 {
    (1 << (count % 64)) - 1
}
