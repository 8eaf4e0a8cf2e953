//! One file of a submission, and the places in it where a program can start.

use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(super) struct SourceFile {
    /// The path from the submission's outermost folder.
    pub path: PathBuf,
    pub text: String,
}

impl SourceFile {
    pub fn folder(&self) -> &Path {
        self.path.parent().expect("a file's path is not empty")
    }
}

/// Where in a file a program starts.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum EntryPoint {
    /// The one place that the language has for it, such as the function `main`.
    File,
    /// The `main` of this class, by the name that its runtime takes.
    Class(String),
}
