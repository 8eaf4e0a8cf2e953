//! The submissions in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::toolkit::system::compile::{Language, SourceCode};

/// What one student handed in.
pub(crate) struct Entry {
    /// That of the file or the folder.
    pub name: String,
    pub source: SourceCode,
}

/// Each source file and each folder in `folder`, in natural order, and then the other files.
/// The folders that hold any of `ours`, such as the results, are no submissions.
pub(crate) fn entries(folder: &Path, ours: &[&Path]) -> Result<(Vec<Entry>, Vec<PathBuf>)> {
    let paths = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    alphanumeric_sort::sort_path_slice(&mut paths);
    let ours = Vec::from_iter(ours.iter().flat_map(|path| path.canonicalize()));
    let (mut entries, mut others) = (Vec::new(), Vec::new());
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_ours =
            path.canonicalize().is_ok_and(|path| ours.iter().any(|it| it.starts_with(&path)));
        if name.starts_with('.') || name == "__MACOSX" || is_ours {
            continue;
        }
        if path.is_dir() || path.is_file() && Language::of(&path).is_some() {
            entries.push(Entry { name, source: SourceCode::read(&path)? });
        } else {
            others.push(path);
        }
    }
    ensure!(
        entries.iter().any(|entry| entry.source.language().is_some()),
        "{} holds no submission in C, C++, Go, Java, Python or Rust",
        folder.display()
    );
    Ok((entries, others))
}
