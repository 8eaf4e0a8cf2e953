//! Files whose last line is a checksum of the rest.
//!
//! The checksum starts from a key that says what the file should be. So a file that
//! is whole, but of another part or another plan, fails like a damaged one.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use crc32fast::Hasher;

/// Passes bytes on, and sums them.
pub(super) struct Sealing<W> {
    inner: W,
    hasher: Hasher,
}

impl<W: Write> Sealing<W> {
    pub fn new(inner: W, key: &str) -> Self {
        let mut hasher = Hasher::new();
        hasher.update(key.as_bytes());
        Self { inner, hasher }
    }

    pub fn seal(mut self) -> io::Result<W> {
        self.inner.write_all(&last_line(self.hasher))?;
        Ok(self.inner)
    }
}

impl<W: Write> Write for Sealing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// Copies all but the last line of the file to `out`, and tells whether the file is there and intact.
pub(super) fn unseal_file(path: &Path, key: &str, out: impl Write) -> io::Result<bool> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        opened => opened?,
    };
    let length = file.metadata()?.len();
    unseal(BufReader::with_capacity(1 << 18, file), length, key, out)
}

/// [`unseal_file`] for `length` bytes from anywhere.
pub(super) fn unseal(
    mut sealed: impl Read,
    length: u64,
    key: &str,
    out: impl Write,
) -> io::Result<bool> {
    let body = length.saturating_sub(last_line(Hasher::new()).len() as u64);
    let (mut sealing, mut found) = (Sealing::new(out, key), Vec::new());
    io::copy(&mut sealed.by_ref().take(body), &mut sealing)?;
    sealed.take(length - body).read_to_end(&mut found)?;
    Ok(found == last_line(sealing.hasher))
}

fn last_line(hasher: Hasher) -> Vec<u8> {
    format!("{{\"crc32\":\"{:08x}\"}}\n", hasher.finalize()).into_bytes()
}
