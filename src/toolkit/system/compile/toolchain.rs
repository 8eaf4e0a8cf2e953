//! Where a language's compiler is installed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

pub(super) struct Toolchain {
    /// The compiler or interpreter itself. A version manager's stand-in would need the user's home.
    pub compiler: PathBuf,
    /// The files and folders that a sandbox must show, where they exist. They are never a whole
    /// prefix such as `~/.local`, which holds much else.
    pub parts: Vec<PathBuf>,
    /// What the compiler and its programs need in their environment.
    pub variables: Vec<(&'static str, OsString)>,
}

impl Toolchain {
    /// `parts` are what it needs besides the `compiler`.
    pub fn new(compiler: PathBuf, mut parts: Vec<PathBuf>) -> Self {
        parts.push(compiler.clone());
        Self { compiler, parts, variables: Vec::new() }
    }

    /// The folders of the user's `LD_LIBRARY_PATH` that belong to it. That is how a compiler
    /// from an environment module finds its libraries.
    pub fn library_path(&self) -> Option<OsString> {
        let path = std::env::var_os("LD_LIBRARY_PATH")?;
        let is_ours = |folder: &PathBuf| self.parts.iter().any(|part| folder.starts_with(part));
        let folders = Vec::from_iter(std::env::split_paths(&path).filter(is_ours));
        std::env::join_paths(folders).ok().filter(|path| !path.is_empty())
    }
}

/// What a tool prints about itself.
pub(super) fn ask(tool: &Path, arguments: &[&str]) -> Result<String> {
    let output = output_of(Command::new(tool).args(arguments))?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Fails unless `command` succeeds.
pub(super) fn output_of(command: &mut Command) -> Result<Output> {
    let tool = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {tool}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{tool} fails: {}", complaint.trim_end());
    Ok(output)
}
