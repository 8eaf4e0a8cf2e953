//! Turning an input's bytes into UTF-8.

use std::io::{BufReader, Read};
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The kind of mark that an input starts with. Only `validate` cares, since a judge reads none.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ByteOrderMark {
    Utf8,
    Utf16,
}

impl ByteOrderMark {
    /// The mark at the start of `bytes`, and its length.
    pub(super) fn of(bytes: &[u8]) -> Option<(Self, usize)> {
        let (encoding, length) = Encoding::for_bom(bytes)?;
        Some((if encoding == UTF_8 { Self::Utf8 } else { Self::Utf16 }, length))
    }
}

/// An input's mark. That of a stream is known only once the stream has been read from.
pub(crate) type SeenMark = Arc<OnceLock<ByteOrderMark>>;

/// The text of `reader`, as UTF-8 without a byte-order mark.
pub(super) fn decoded(reader: impl Read) -> impl Read {
    // The buffer is needed: read a few bytes at a time, the decoder can drop the character after
    // a broken one.
    BufReader::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_utf16_decodes_alike_in_reads_of_any_size() {
        let expected = "\u{fffd}\u{fffd}\u{a20}".as_bytes();
        for step in 1..10 {
            let mut reader = decoded(&b"\xfe\xff\xd8\x79\xd8\xe0\x0a\x20"[..]);
            let mut text = Vec::new();
            while reader.by_ref().take(step).read_to_end(&mut text).unwrap() > 0 {}
            assert_eq!(text, expected, "{step} at a time");
        }
    }
}
