//! Decoding an input, and remembering the byte-order mark that decoding hides.

use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use encoding_rs_io::DecodeReaderBytesBuilder;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ByteOrderMark {
    Utf8,
    Utf16,
}

impl ByteOrderMark {
    pub(super) const MAX_BYTES: usize = 3;

    /// The mark that `bytes` start with.
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Some(Self::Utf8),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(Self::Utf16),
            _ => None,
        }
    }
}

/// An input's mark. That of a stream is known only once the stream has been read from.
pub(crate) type SeenMark = Arc<OnceLock<ByteOrderMark>>;

/// UTF-8 without a byte-order mark. If there was one, `mark` gets it.
pub(super) fn decoded(reader: impl Read, mark: SeenMark) -> impl Read {
    let reader = MarkWatcher { reader, start: Vec::new(), mark };
    let mut decoder = DecodeReaderBytesBuilder::new();
    // Read a few bytes at a time, the decoder can drop the character after a broken one.
    io::BufReader::new(decoder.utf8_passthru(true).strip_bom(true).build(reader))
}

struct MarkWatcher<R> {
    reader: R,
    start: Vec<u8>,
    mark: SeenMark,
}

impl<R: Read> Read for MarkWatcher<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.start.extend(buffer[..count].iter().take(ByteOrderMark::MAX_BYTES - self.start.len()));
        if let Some(mark) = ByteOrderMark::of(&self.start) {
            _ = self.mark.set(mark);
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_utf16_decodes_alike_in_reads_of_any_size() {
        let expected = "\u{fffd}\u{fffd}\u{a20}".as_bytes();
        for step in 1..10 {
            let mut reader = decoded(&b"\xfe\xff\xd8\x79\xd8\xe0\x0a\x20"[..], SeenMark::default());
            let mut text = Vec::new();
            while reader.by_ref().take(step).read_to_end(&mut text).unwrap() > 0 {}
            assert_eq!(text, expected, "{step} at a time");
        }
    }
}
