//! Arguments that name files, or folders of them.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// `paths`, with each folder replaced by its `*.in` files in order of name, hidden ones aside.
pub(super) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let mut found: Vec<_> = fs::read_dir(path)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .with_context(|| format!("cannot read {}", path.display()))?;
        found.retain(|file| {
            let is_hidden =
                file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            !is_hidden
                && file.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"))
                && !file.is_dir()
        });
        ensure!(!found.is_empty(), "{} holds no *.in files", path.display());
        found.sort();
        files.append(&mut found);
    }
    Ok(files)
}

/// What messages call a file, or standard input for `-`, and its bytes as they are.
pub(super) fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    if path == "-" {
        return Ok(("<stdin>".into(), Box::new(io::stdin())));
    }
    let file = fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok((path.display().to_string(), Box::new(file)))
}

/// Whether `path` is a terminal's keyboard, whose echo a progress bar would tear.
pub(super) fn is_typed(path: &Path) -> bool {
    path == "-" && io::stdin().is_terminal()
}
