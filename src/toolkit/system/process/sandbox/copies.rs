//! Finding minlink itself, so that no confined program can have it answer.
//!
//! It may be there as the command, or as the Python module of any interpreter in sight.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::toolkit::system::process::executable::own_executable;

const OUR_NAME: &str = "minlink";
/// Deep enough for `/usr/local/lib/python3.12/site-packages/minlink`, from `/usr`.
const DEPTH: usize = 5;

/// The running binary, each `minlink` on the user's path, and what was installed along with them.
pub(super) fn in_use() -> Vec<PathBuf> {
    let on_path = which::which_all(OUR_NAME).into_iter().flatten();
    let mut copies = Vec::new();
    for command in on_path.chain(std::env::current_exe()).flat_map(|path| path.canonicalize()) {
        // A wheel puts the command in `PREFIX/bin`, and the module below `PREFIX/lib`.
        if let Some(prefix) = command.ancestors().nth(2) {
            copies.extend(installed_below(prefix));
        }
        copies.push(command);
    }
    copies
}

/// Whatever has our name or our bytes, in the places below `folder` where software is installed.
/// To search everything below `/usr` would take seconds.
pub(super) fn installed_below(folder: &Path) -> Vec<PathBuf> {
    let our_length = fs::metadata(own_executable()).map(|file| file.len()).ok();
    let is_copy = |entry: &DirEntry| {
        let has_our_length = entry.metadata().is_ok_and(|file| Some(file.len()) == our_length);
        entry.file_name().to_string_lossy().contains(OUR_NAME)
            || has_our_length && has_our_bytes(entry.path())
    };
    let entries = WalkDir::new(folder).min_depth(1).max_depth(DEPTH).into_iter();
    let entries = entries.filter_entry(|entry| {
        holds_software(&entry.file_name().to_string_lossy()) || is_copy(entry)
    });
    entries.flatten().filter(|entry| is_copy(entry)).map(DirEntry::into_path).collect()
}

fn has_our_bytes(path: &Path) -> bool {
    fs::read(path).is_ok_and(|theirs| fs::read(own_executable()).is_ok_and(|ours| ours == theirs))
}

fn holds_software(folder_name: &str) -> bool {
    ["bin", "sbin", "lib", "lib64", "libexec", "local", "cargo"].contains(&folder_name)
        || folder_name.starts_with("python")
        || folder_name.starts_with("pypy")
        || folder_name.ends_with("-packages")
}
