//! Keeping two commands from filling one folder at once.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::toolkit::system::clean_up::{self, CleanUp};
use crate::toolkit::system::file::{FileId, cannot_write, create_folder};

/// The lock is on a file, since a lock on the folder itself would not reach other NFS clients.
const LOCK_NAME: &str = ".minlink-lock.tmp";

/// The lock lasts until it is dropped or the process ends in any way, so a leftover file locks nothing.
#[must_use]
pub(super) struct FolderLock {
    _release: CleanUp,
}

impl FolderLock {
    /// Creates `folder` if need be, and fails if another process holds it.
    pub fn take(folder: &Path) -> Result<Self> {
        create_folder(folder)?;
        let path = folder.join(LOCK_NAME);
        let mut registry = clean_up::registry();
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| cannot_write(folder))?;
        // Any other error means a file system without locks, where we go on unguarded.
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // Its holder may have removed the file since we opened it, and then our lock guards nothing.
        ensure!(
            !is_held && FileId::of_file(&file) == FileId::of_path(&path),
            "another minlink is writing to {}: wait for it, or choose another --dir",
            folder.display()
        );
        let release = move || {
            _ = fs::remove_file(path);
            drop(file);
        };
        Ok(Self { _release: registry.add(release) })
    }
}
