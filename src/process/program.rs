//! A program to run, and its standard input and output.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::launch;
use super::run::{Limits, Run};

/// An executable and its arguments. No shell reads them.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    words: Vec<OsString>,
}

/// What a run reads on standard input.
#[derive(Clone, Copy)]
pub(crate) enum Input<'a> {
    Bytes(&'a [u8]),
    File(&'a Path),
}

/// Where a run's standard output goes.
#[derive(Clone, Copy)]
pub(crate) enum Output<'a> {
    /// Into [`Run::stdout`].
    Captured,
    /// Into this file, which is created or emptied first.
    File(&'a Path),
}

impl Program {
    /// The executable, looked up in `PATH` unless it has a slash, and then its arguments.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect() }
    }

    /// Runs the program to its end or to a limit, and then kills what is left of its process group.
    /// An error means that it could not be started.
    pub fn run(&self, input: Input, output: Output, limits: &Limits) -> Result<Run> {
        let stdin = match input {
            Input::Bytes(bytes) => nameless_file(bytes).with_context(no_temporary_file)?,
            Input::File(path) => {
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?
            }
        };
        let mut stdout = match output {
            Output::Captured => nameless_file(&[]).with_context(no_temporary_file)?,
            Output::File(path) => {
                File::create(path).with_context(|| format!("cannot write {}", path.display()))?
            }
        };
        let mut run = launch::launch(&self.words, stdin, stdout.try_clone()?, limits)
            .with_context(|| format!("cannot run {self}"))?;
        if let Output::Captured = output {
            let kept = run.usage.output_bytes.min(limits.output.unwrap_or(u64::MAX));
            run.stdout.try_reserve_exact(kept.try_into()?)?;
            stdout.rewind()?;
            stdout.take(kept).read_to_end(&mut run.stdout)?;
        }
        Ok(run)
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

/// A file of `bytes` with no name, so that nothing is left however we end.
fn nameless_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

fn no_temporary_file() -> String {
    format!("cannot write a temporary file in {}", std::env::temp_dir().display())
}
