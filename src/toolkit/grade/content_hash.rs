//! Making a *digest*: a short text that stands for some bytes, and changes whenever they do.

use std::io;

use anyhow::Result;
use digest_io::IoWrapper;
use sha2::{Digest, Sha256};

use crate::toolkit::system::process::Content;

/// Of the hash, 128 bits are kept, which is still too many for a student to match.
const KEPT_BYTES: usize = 16;

/// The hash of a sequence of byte strings. Where one ends and the next begins matters.
#[derive(Default)]
pub(super) struct ContentHash(Sha256);

impl ContentHash {
    pub fn add(&mut self, bytes: &[u8]) {
        self.0.update((bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
    }

    /// The same as [`Self::add`], for bytes that may be on disk.
    pub fn add_content(&mut self, content: Content) -> Result<()> {
        self.0.update(content.size()?.to_le_bytes());
        let mut hasher = IoWrapper(std::mem::take(&mut self.0));
        io::copy(&mut content.reader()?, &mut hasher)?;
        self.0 = hasher.0;
        Ok(())
    }

    pub fn finish(self) -> String {
        self.0.finalize()[..KEPT_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
