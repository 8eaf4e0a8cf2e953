//! A short summary of a file's bytes, by which a change is noticed.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use crc32fast::Hasher;

use crate::input::{Archive, Compression};

/// The length and the CRC-32 of some bytes.
///
/// It has to notice edits, not forgeries, and to keep up with answers that are written at
/// gigabytes a second. That is why it is no cryptographic hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Digest {
    pub(super) length: u64,
    pub(super) crc32: u32,
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len() as u64, crc32: crc32fast::hash(bytes) }
    }

    /// `path` must be a regular file, since a pipe or a device may never end.
    ///
    /// A name such as `1.ans.gz` is compressed as it is written, so its digest is that of its text.
    pub(super) fn of_file(path: &Path) -> io::Result<Self> {
        let mut reader = BufReader::with_capacity(64 << 10, File::open(path)?);
        let mut writer = DigestWriter::default();
        if Compression::of_name(path).is_some() {
            let (_, mut text) = Archive::open(&path.display().to_string(), reader);
            io::copy(&mut text, &mut writer)?;
        } else {
            io::copy(&mut reader, &mut writer)?;
        }
        Ok(writer.digest())
    }
}

/// Takes bytes, and keeps only their digest.
#[derive(Default)]
pub(crate) struct DigestWriter {
    length: u64,
    hasher: Hasher,
}

impl DigestWriter {
    pub fn digest(self) -> Digest {
        Digest { length: self.length, crc32: self.hasher.finalize() }
    }
}

impl Write for DigestWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.length += bytes.len() as u64;
        self.hasher.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
