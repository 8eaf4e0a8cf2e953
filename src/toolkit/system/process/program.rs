//! A program to run.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::executable::{own_executable, start_hint};
use super::launch::launch;
use super::meters::Meters;
use super::run::{LaunchError, Limits, Run};
use super::sandbox::Sandbox;

/// An executable and its arguments. No shell reads them.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    words: Vec<OsString>,
    folder: Option<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
    sandbox: Option<Sandbox>,
    meters: Meters,
}

impl Program {
    /// The executable, looked up in `PATH` unless it has a slash, and then its arguments.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let words = words.into_iter().map(Into::into).collect();
        Self {
            words,
            folder: None,
            variables: Vec::new(),
            sandbox: None,
            meters: Meters::default(),
        }
    }

    /// Sets the folder that it starts in.
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    pub fn in_sandbox(self, sandbox: Option<Sandbox>) -> Self {
        Self { sandbox, ..self }
    }

    /// Adds to its environment.
    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    pub fn with_meters(self, meters: Meters) -> Self {
        Self { meters, ..self }
    }

    /// Puts the words of a `tool` that starts it, such as valgrind, before its own.
    pub fn run_by(mut self, tool: Vec<OsString>) -> Self {
        self.words.splice(..0, tool);
        self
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
        let run = launch(self.launcher()?, &self.words, stdin, stdout, limits, self.meters)
            .map_err(with_hint);
        run.with_context(|| format!("cannot run {self}"))
    }

    /// Our own binary, in the surroundings that the program is to inherit.
    fn launcher(&self) -> Result<Command> {
        if let Some(sandbox) = &self.sandbox {
            return Ok(sandbox.command(self.folder.as_deref(), &self.variables));
        }
        let mut command = Command::new(own_executable()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, "minlink");
        command.envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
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
