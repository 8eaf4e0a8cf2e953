//! Files whose last line is a checksum of the rest.
//!
//! The checksum starts from a key that says what the file should be. So a file that
//! is whole, but of another part or another plan, fails like a damaged one.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use crc32fast::Hasher;

const LAST_LINE_START: &str = r#"{"crc32":""#;

/// Passes bytes on, and keeps their checksum.
pub(super) struct ChecksumWriter<W> {
    inner: W,
    hasher: Hasher,
}

impl<W: Write> ChecksumWriter<W> {
    pub fn new(inner: W, key: &str) -> Self {
        let mut hasher = Hasher::new();
        hasher.update(key.as_bytes());
        Self { inner, hasher }
    }

    /// Appends the checksum's line.
    pub fn finish(mut self) -> io::Result<W> {
        self.inner.write_all(&last_line(self.hasher))?;
        Ok(self.inner)
    }
}

impl<W: Write> Write for ChecksumWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// Opens a file, but not a named pipe, which would wait for a writer, or a device, which may never end.
pub(super) fn open_regular(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

/// Copies all but the last line of the file to `out`, and tells whether the file is there and intact.
pub(super) fn copy_and_verify_file(path: &Path, key: &str, out: impl Write) -> io::Result<bool> {
    let file = match open_regular(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        opened => opened?,
    };
    let length = file.metadata()?.len();
    copy_and_verify(BufReader::with_capacity(1 << 18, file), length, key, out)
}

/// [`copy_and_verify_file`] for `length` bytes from anywhere.
pub(super) fn copy_and_verify(
    mut stored: impl Read,
    length: u64,
    key: &str,
    out: impl Write,
) -> io::Result<bool> {
    let body = length.saturating_sub(last_line(Hasher::new()).len() as u64);
    let mut writer = ChecksumWriter::new(out, key);
    io::copy(&mut stored.by_ref().take(body), &mut writer)?;
    let mut found = Vec::new();
    stored.take(length - body).read_to_end(&mut found)?;
    Ok(found == last_line(writer.hasher))
}

/// Whether the file ends as ours do, whichever plan it was made for.
pub(super) fn ends_in_checksum(path: &Path) -> bool {
    let mut end = last_line(Hasher::new());
    let read = open_regular(path).and_then(|file| {
        let start = file.metadata()?.len().saturating_sub(end.len() as u64);
        file.read_exact_at(&mut end, start)
    });
    read.is_ok() && end.starts_with(LAST_LINE_START.as_bytes())
}

fn last_line(hasher: Hasher) -> Vec<u8> {
    format!("{LAST_LINE_START}{:08x}\"}}\n", hasher.finalize()).into_bytes()
}
