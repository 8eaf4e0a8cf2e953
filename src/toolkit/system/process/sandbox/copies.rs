//! Finding minlink itself, so that no confined program can have it answer.
//!
//! It may be there as the command, or as the Python module of any interpreter in sight.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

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

/// Whatever bears our name in the places below `folder` where software is installed.
/// To search everything below `/usr` would take seconds.
pub(super) fn installed_below(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(DEPTH).into_iter();
    let entries = entries.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        name.contains(OUR_NAME) || holds_software(&name)
    });
    let copies = entries.flatten().filter(|it| it.file_name().to_string_lossy().contains(OUR_NAME));
    copies.map(walkdir::DirEntry::into_path).collect()
}

fn holds_software(folder_name: &str) -> bool {
    ["bin", "sbin", "lib", "lib64", "libexec", "local", "cargo"].contains(&folder_name)
        || folder_name.starts_with("python")
        || folder_name.starts_with("pypy")
        || folder_name.ends_with("-packages")
}
