//! A temporary folder for inputs, answers and built programs, which an interrupt removes too.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::toolkit::system::clean_up::{self, CleanUp};

pub(crate) struct Scratch {
    folder: PathBuf,
    next_name: AtomicU64,
    /// Removes the folder when it is dropped, or on an interrupt.
    _removal: CleanUp,
}

impl Scratch {
    /// The folder is named after `command`.
    pub fn new(command: &str) -> Result<Self> {
        // The registry is locked first, so that no interrupt can leave the new folder behind.
        let mut registry = clean_up::registry();
        let temp_dir = TempDir::with_prefix(format!("minlink-{command}-"))
            .context("cannot make a temporary folder")?;
        let folder = temp_dir.path().into();
        let removal = registry.add(|| drop(temp_dir));
        Ok(Self { folder, next_name: AtomicU64::new(1), _removal: removal })
    }

    /// A path that no file has yet.
    pub fn file(&self) -> PathBuf {
        self.folder.join(self.next_name.fetch_add(1, Ordering::Relaxed).to_string())
    }
}
