//! A temporary folder for generated inputs and outputs, which an interrupt removes too.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

static FOLDERS: Mutex<Vec<TempDir>> = Mutex::new(Vec::new());

pub(crate) struct Scratch {
    folder: PathBuf,
    files: Cell<u64>,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut folders = folders();
        let folder =
            TempDir::with_prefix("minlink-bench-").context("cannot make a temporary folder")?;
        let scratch = Self { folder: folder.path().into(), files: Cell::new(0) };
        folders.push(folder);
        Ok(scratch)
    }

    /// A path that no file has yet.
    pub(super) fn file(&self) -> PathBuf {
        self.files.update(|files| files + 1);
        self.folder.join(self.files.get().to_string())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        folders().retain(|folder| folder.path() != self.folder);
    }
}

/// Removes every scratch folder, for a process that is about to end. Their owners never return.
pub(crate) fn discard_scratch() {
    let mut folders = folders();
    folders.clear();
    std::mem::forget(folders);
}

fn folders() -> MutexGuard<'static, Vec<TempDir>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}
