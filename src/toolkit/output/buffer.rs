//! Building text quickly, from short pieces that are copied in blocks of fixed size.
//!
//! A copy of known length is one instruction. So each piece is stored with padding, the whole
//! block is copied, and the next piece overwrites the padding.

/// A short text in a block of fixed size.
#[derive(Clone, Copy)]
pub(super) struct Padded<const N: usize> {
    /// The text, then padding, and in the last byte the text's length.
    pub bytes: [u8; N],
}

impl<const N: usize> Padded<N> {
    pub const EMPTY: Self = Self { bytes: [0; N] };

    #[inline(always)]
    pub const fn length(&self) -> usize {
        self.bytes[N - 1] as usize
    }

    #[inline]
    pub const fn text(mut self, text: &[u8]) -> Self {
        let start = self.length();
        // A `const fn` cannot index by a range, so the bytes are split instead.
        let (_, padding) = self.bytes.split_at_mut(start);
        let (room, _) = padding.split_at_mut(text.len());
        room.copy_from_slice(text);
        self.bytes[N - 1] += text.len() as u8;
        self
    }

    pub const fn number(self, number: u64) -> Self {
        let with_tens = if number >= 10 { self.number(number / 10) } else { self };
        with_tens.text(&[b'0' + (number % 10) as u8])
    }
}

/// The digits of each number below 10,000.
static NUMBERS: [Padded<8>; 10_000] = {
    let mut texts = [Padded::<8>::EMPTY; 10_000];
    let mut number = 0;
    while number < 10_000 {
        // Each is an earlier one with a further digit.
        let mut bytes = if number < 10 { [0; 8] } else { texts[number / 10].bytes };
        bytes[bytes[7] as usize] = b'0' + (number % 10) as u8;
        bytes[7] += 1;
        texts[number].bytes = bytes;
        number += 1;
    }
    texts
};

/// A reusable buffer of text. It keeps spare bytes after the text, so that a line can be written
/// with no check of capacity between its pieces.
#[derive(Default)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Lets `write` use `ROOM` bytes after the text, and keeps as many as it returns.
    #[inline(always)]
    pub fn append<const ROOM: usize>(&mut self, write: impl FnOnce(&mut [u8; ROOM]) -> usize) {
        if self.bytes.len() < self.length + ROOM {
            self.grow(ROOM);
        }
        self.length += write(self.bytes[self.length..].first_chunk_mut().expect("just grown"));
    }

    /// Adds the pieces that `write` gives, which make fewer than 256 bytes.
    #[inline(always)]
    pub fn add(&mut self, write: impl FnOnce(&mut Pieces)) {
        self.append(
            #[inline(always)]
            |room| {
                let mut pieces = Pieces { room, length: 0 };
                write(&mut pieces);
                pieces.length.into()
            },
        );
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        self.bytes.resize(self.bytes.len() + (self.bytes.len() / 4).max(room), 0);
    }
}

/// A stretch of text being put together. Its length is a `u8`, so the compiler can see that every
/// index is within `room`, and leaves out the bounds checks.
pub(super) struct Pieces<'a> {
    room: &'a mut [u8; 512],
    length: u8,
}

impl Pieces<'_> {
    /// Appends `text`, which is quick if the compiler knows its length.
    #[inline(always)]
    pub fn text(&mut self, text: &[u8]) -> &mut Self {
        self.room[self.length.into()..][..text.len()].copy_from_slice(text);
        self.length += text.len() as u8;
        self
    }

    #[inline(always)]
    pub fn padded<const N: usize>(&mut self, text: &Padded<N>) -> &mut Self {
        self.room[self.length.into()..][..N].copy_from_slice(&text.bytes);
        self.length += text.length() as u8;
        self
    }

    #[inline(always)]
    pub fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        let number = number.into();
        if let Some(text) = NUMBERS.get(number as usize) {
            self.padded(text)
        } else if let Some(high) = NUMBERS.get((number / 10_000) as usize) {
            // Shifting the low part up to four digits lets in zero bytes, which the OR turns into `0`.
            let low = &NUMBERS[(number % 10_000) as usize];
            let digits = (u64::from_le_bytes(low.bytes) as u32) << (8 * (4 - low.length()));
            self.padded(high).text(&(digits | u32::from_le_bytes(*b"0000")).to_le_bytes())
        } else {
            self.length += write_long_number(&mut self.room[self.length.into()..], number);
            self
        }
    }

    /// A number, or `none`, with no branch on which. `none` is constant and at most seven bytes.
    #[inline(always)]
    pub fn number_or(&mut self, number: Option<u32>, none: &[u8]) -> &mut Self {
        let Some(text) = NUMBERS.get(number.unwrap_or(0) as usize) else {
            return self.number(number.unwrap_or(0));
        };
        let [text, none] =
            [*text, Padded::EMPTY.text(none)].map(|text| u64::from_le_bytes(text.bytes));
        let chosen = std::hint::select_unpredictable(number.is_some(), text, none);
        self.padded(&Padded { bytes: chosen.to_le_bytes() })
    }
}

#[cold]
fn write_long_number(room: &mut [u8], number: u64) -> u8 {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number).as_bytes();
    room[..digits.len()].copy_from_slice(digits);
    digits.len() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_read_as_format_would_write_them() {
        let around_powers = (0..20).flat_map(|power| [0, 1, 8].map(|n| 10u64.pow(power) + n - 1));
        let mut buffer = Buffer::default();
        let mut expected = String::new();
        for number in (0..21_000).chain(around_powers).chain([u64::MAX]) {
            buffer.add(|line| _ = line.number(number).text(b","));
            expected += &format!("{number},");
        }
        assert_eq!(str::from_utf8(buffer.bytes()).unwrap(), expected);
    }
}
