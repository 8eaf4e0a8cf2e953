//! Splitting text into lines.
//!
//! Line ends are found a few thousand bytes ahead, so that parsing a line does not
//! wait on the length of the one before. That keeps ragged files as fast as clean ones.

use memchr::memchr;

use crate::simd::{InstructionSet, Simd, vectorized};

const BLOCK_BYTES: usize = 8192;
/// Line ends are stored this many at a time, whether or not there are as many.
const BURST: usize = 8;

/// A block, and as much as a read from its last line may pass its end.
type Padded = [u8; BLOCK_BYTES + 32];

/// Where the line ends of one block are.
pub(super) struct LineEnds {
    instructions: InstructionSet,
    /// Offsets from `base`.
    offsets: [u16; BLOCK_BYTES + BURST],
    base: usize,
    searched: usize,
    /// Whether the block has a carriage return that is no part of a line end.
    has_stray_return: bool,
    /// A copy of the block, if the text ends before its padding would.
    last_block: Padded,
}

impl LineEnds {
    pub fn new(instructions: InstructionSet) -> Self {
        Self {
            instructions,
            offsets: [0; _],
            base: 0,
            searched: 0,
            has_stray_return: false,
            last_block: [0; _],
        }
    }

    /// Moves to the next block that has line ends, and counts them. The end of the text is one too.
    #[inline(never)]
    fn advance(&mut self, text: &[u8]) -> usize {
        while self.searched < text.len() {
            self.base = self.searched;
            self.searched = text.len().min(self.base + BLOCK_BYTES);
            let block = &text[self.base..self.searched];
            let count = vectorized!(self.instructions, |simd| {
                self.has_stray_return = has_stray_return(block);
                find_ends(simd, block, &mut self.offsets)
            });
            if count > 0 {
                let rest = &text[self.base..];
                if rest.len() < size_of::<Padded>() {
                    self.last_block[..rest.len()].copy_from_slice(rest);
                }
                return count;
            }
        }
        (self.base, self.offsets[0]) = (text.len(), 0);
        1
    }
}

#[inline(always)]
fn find_ends(simd: impl Simd, block: &[u8], offsets: &mut [u16; BLOCK_BYTES + BURST]) -> usize {
    let mut count = 0;
    let (halves, _) = block.as_chunks::<32>();
    let (wholes, _) = halves.as_chunks::<2>();
    for (index, [first, second]) in wholes.iter().enumerate() {
        simd.prefetch(first.as_ptr().wrapping_add(BLOCK_BYTES));
        let mut ends = simd.find_in_two(first, second, [b'\n']);
        let (mut at, base) = (count, (index * 64) as u16);
        count += ends.count_ones() as usize;
        if count <= at + 1 {
            offsets[at] = base + ends.trailing_zeros() as u16;
            continue;
        }
        burst::<BURST>(&mut offsets[at..], base, &mut ends);
        at += BURST;
        while at < count {
            burst::<{ BURST / 2 }>(&mut offsets[at..], base, &mut ends);
            at += BURST / 2;
        }
    }
    for (offset, &byte) in block.iter().enumerate().skip(wholes.len() * 64) {
        offsets[count] = offset as u16;
        count += usize::from(byte == b'\n');
    }
    count
}

/// Moves the first `COUNT` of `ends` to `offsets`. The lowest set bit is the next end, and
/// subtracting one borrows through it, so that the AND clears it and no other.
#[inline(always)]
fn burst<const COUNT: usize>(offsets: &mut [u16], base: u16, ends: &mut u64) {
    for offset in &mut offsets[..COUNT] {
        *offset = base + ends.trailing_zeros() as u16;
        *ends &= ends.wrapping_sub(1);
    }
}

#[inline(always)]
fn has_stray_return(block: &[u8]) -> bool {
    let is_stray = |(&byte, &next)| (byte == b'\r') & (next != b'\n');
    // Without an early exit, so that it is vectorized.
    memchr(b'\r', block).is_some()
        && block.iter().zip(&block[1..]).fold(false, |any, two| any | is_stray(two))
}

/// A line without its line end, and the text that runs on from its start.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub onward: &'a [u8],
    pub length: usize,
}

impl<'a> Line<'a> {
    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.onward[..self.length]
    }
}

/// The 32 bytes from the start of a line, and its length with any carriage return.
pub(super) type ShortLine<'a> = (&'a [u8; 32], u32);

/// The lines that are left in one block, in a form that fits a few registers. Any carriage
/// return in them is last on its line, and so can be read as a trailing space.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    block: &'a Padded,
    start: u32,
    ends: &'a [u16],
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn next(&mut self) -> Option<ShortLine<'a>> {
        let end = *self.ends.split_off_first()?;
        Some(self.line_to(end))
    }

    /// The next `count` lines, if there are as many. All must be read.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Option<impl Iterator<Item = ShortLine<'a>>> {
        Some(self.ends.split_off(..count)?.iter().map(|&end| self.line_to(end)))
    }

    #[inline(always)]
    fn line_to(&mut self, end: u16) -> ShortLine<'a> {
        let start = std::mem::replace(&mut self.start, u32::from(end) + 1);
        // The remainder changes nothing, and proves the index to the compiler.
        let bytes = self.block[start as usize % BLOCK_BYTES..].first_chunk().expect("padded");
        (bytes, u32::from(end).wrapping_sub(start))
    }
}

/// The lines of a text.
pub(super) struct Lines<'a, 'b> {
    text: &'a [u8],
    ends: &'b mut LineEnds,
    start: usize,
    next_end: usize,
    end_count: usize,
    in_earlier_blocks: u64,
}

impl<'a, 'b> Lines<'a, 'b> {
    #[inline(always)]
    pub fn new(text: &'a [u8], ends: &'b mut LineEnds) -> Self {
        Self { text, ends, start: 0, next_end: 0, end_count: 0, in_earlier_blocks: 0 }
    }

    /// How many lines have been returned.
    #[inline(always)]
    pub fn returned(&self) -> u64 {
        self.in_earlier_blocks + self.next_end as u64
    }

    /// Lets `read` take lines, if the next one is wholly in this block.
    #[inline(always)]
    pub fn with_cursor(&mut self, read: impl FnOnce(&mut Cursor)) {
        let base = self.ends.base;
        if let Some(start) = self.start.checked_sub(base)
            && !self.ends.has_stray_return
        {
            let ends = &self.ends.offsets[self.next_end..self.end_count];
            let block = self.text[base..].first_chunk().unwrap_or(&self.ends.last_block);
            let mut cursor = Cursor { block, start: start as u32, ends };
            read(&mut cursor);
            (self.start, self.next_end) =
                (base + cursor.start as usize, self.end_count - cursor.ends.len());
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<Line<'a>> {
        if self.start >= self.text.len() {
            return None;
        }
        if self.next_end == self.end_count {
            self.in_earlier_blocks += self.end_count as u64;
            (self.next_end, self.end_count) = (0, self.ends.advance(self.text));
        }
        let end = self.ends.base + usize::from(self.ends.offsets[self.next_end % BLOCK_BYTES]);
        self.next_end += 1;
        let (onward, length) = (&self.text[self.start..], end - self.start);
        self.start = end + 1;
        let has_return = onward.get(length.wrapping_sub(1)) == Some(&b'\r');
        Some(Line { onward, length: length - usize::from(has_return) })
    }
}
