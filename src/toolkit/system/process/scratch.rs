//! A temporary folder for inputs, answers and built programs, which an interrupt removes too.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::clean_up::{self, CleanUp};

pub(crate) struct Scratch {
    folder: PathBuf,
    files: AtomicU64,
    _removal: CleanUp,
}

impl Scratch {
    /// The folder is named after `command`.
    pub fn new(command: &str) -> Result<Self> {
        let mut registry = clean_up::registry();
        let folder = TempDir::with_prefix(format!("minlink-{command}-"))
            .context("cannot make a temporary folder")?;
        let path = folder.path().into();
        Ok(Self { folder: path, files: AtomicU64::new(1), _removal: registry.add(|| drop(folder)) })
    }

    /// A path that no file has yet.
    pub fn file(&self) -> PathBuf {
        self.folder.join(self.files.fetch_add(1, Ordering::Relaxed).to_string())
    }
}
