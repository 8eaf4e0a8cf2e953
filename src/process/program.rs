//! A program to run.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;

use anyhow::{Context, Result};

use super::executable::start_hint;
use super::launch::launch;
use super::run::{LaunchError, Limits, Run};

/// An executable and its arguments. No shell reads them.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    words: Vec<OsString>,
}

impl Program {
    /// The executable, looked up in `PATH` unless it has a slash, and then its arguments.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect() }
    }

    pub fn words(&self) -> &[OsString] {
        &self.words
    }

    /// Runs the program to its end or to a limit, and then kills what is left of its process group.
    /// An error holds a [`LaunchError`], which says whose fault it is.
    pub fn run(&self, stdin: File, stdout: File, limits: &Limits) -> Result<Run> {
        let with_hint = |error| match error {
            LaunchError::BadProgram(reason) => {
                LaunchError::BadProgram(match start_hint(&self.words[0]) {
                    Some(hint) => format!("{reason}; {hint}"),
                    None => reason,
                })
            }
            internal => internal,
        };
        let run = launch(&self.words, stdin, stdout, limits).map_err(with_hint);
        run.with_context(|| format!("cannot run {self}"))
    }
}

/// The command, quoted for a POSIX shell.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = Vec::from_iter(self.words.iter().map(|word| word.to_string_lossy()));
        let quoted = shlex::Quoter::new().allow_nul(true).join(words.iter().map(|word| &**word));
        f.write_str(&quoted.expect("only a NUL cannot be quoted"))
    }
}
