//! The files below a folder, as every command reads them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// Everything below `folder` that is neither a folder nor hidden, in natural order: 2 before 10.
///
/// Links are followed. A broken one is listed, so that it is missed aloud if it is wanted.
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
            // The link leads to a folder that is being walked already.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                if error.depth() > 0 && path.file_name().is_some_and(is_hidden) {
                    continue;
                }
                if !path.is_symlink() || path.exists() {
                    let cause = error.into_io_error().expect("it is not a loop");
                    return Err(cause).with_context(|| format!("cannot read {}", path.display()));
                }
                files.push(path);
            }
        }
    }
    Ok(files)
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
