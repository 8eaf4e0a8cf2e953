//! The files below a folder, as every command reads them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::file::cannot_read;

/// Everything below `folder` that is neither a folder nor hidden, in natural order: 2 before 10.
///
/// Links are followed. A broken one is listed, so that a caller who wants it gets an error.
pub(crate) fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(|a, b| alphanumeric_sort::compare_os_str(a.file_name(), b.file_name()))
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()));
    let mut files = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => files.extend(broken_link(error, folder)?),
        }
    }
    Ok(files)
}

/// The path of the broken link that caused `error`, or `None` if the error may be passed over.
fn broken_link(error: walkdir::Error, folder: &Path) -> Result<Option<PathBuf>> {
    let path = error.path().unwrap_or(folder).to_owned();
    if error.depth() > 0 && path.file_name().is_some_and(is_hidden) {
        return Ok(None);
    }
    match error.into_io_error() {
        // A link leads back to a folder that is being walked already.
        None => Ok(None),
        Some(_) if path.is_symlink() && !path.exists() => Ok(Some(path)),
        Some(cause) => Err(cause).with_context(|| cannot_read(&path)),
    }
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
