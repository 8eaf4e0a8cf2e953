//! A temporary folder for inputs and their answers, which an interrupt removes too.

use std::cell::Cell;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::clean_up::{self, CleanUp};

pub(crate) struct Scratch {
    folder: PathBuf,
    files: Cell<u64>,
    _removal: CleanUp,
}

impl Scratch {
    /// The folder is named after `command`.
    pub fn new(command: &str) -> Result<Self> {
        let mut registry = clean_up::registry();
        let folder = TempDir::with_prefix(format!("minlink-{command}-"))
            .context("cannot make a temporary folder")?;
        let path = folder.path().into();
        Ok(Self { folder: path, files: Cell::new(0), _removal: registry.add(|| drop(folder)) })
    }

    /// A path that no file has yet.
    pub fn file(&self) -> PathBuf {
        self.files.update(|files| files + 1);
        self.folder.join(self.files.get().to_string())
    }
}
