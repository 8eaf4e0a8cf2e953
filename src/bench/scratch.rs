//! A temporary folder for generated inputs and outputs, which an interrupt removes too.

use std::cell::Cell;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::process::clean_up::{self, CleanUp};

pub(crate) struct Scratch {
    folder: PathBuf,
    files: Cell<u64>,
    _removal: CleanUp,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut registry = clean_up::registry();
        let folder =
            TempDir::with_prefix("minlink-bench-").context("cannot make a temporary folder")?;
        let path = folder.path().into();
        Ok(Self { folder: path, files: Cell::new(0), _removal: registry.add(|| drop(folder)) })
    }

    /// A path that no file has yet.
    pub(super) fn file(&self) -> PathBuf {
        self.files.update(|files| files + 1);
        self.folder.join(self.files.get().to_string())
    }
}
