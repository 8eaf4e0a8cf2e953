//! A program to run.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::executable::{own_executable, start_hint};
use super::launcher::launch;
use super::run::{LaunchError, Limits, Meters, Orders, Run};
use super::sandbox::{Access, Sandbox};
use super::streams::without_a_name;

/// An executable and its arguments, which no shell reads, and the surroundings that it runs in.
#[derive(Clone, Default)]
pub(crate) struct Program {
    words: Vec<OsString>,
    folder: Option<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
    /// The one of `variables` that names a file for its output.
    output_variable: Option<&'static str>,
    sandbox: Option<Sandbox>,
    meters: Meters,
}

impl Program {
    /// The executable, looked up in `PATH` unless it has a slash, and then its arguments.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Sets the folder that it starts in.
    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    pub fn in_sandbox(self, sandbox: Option<Sandbox>) -> Self {
        Self { sandbox, ..self }
    }

    /// Lets it reach `path` from its sandbox. A program without one reaches everything already.
    pub fn granting(mut self, path: &Path, access: Access) -> Self {
        self.sandbox = self.sandbox.map(|sandbox| sandbox.granting(path, access));
        self
    }

    /// Adds to its environment.
    pub fn with_variables(
        mut self,
        variables: impl IntoIterator<Item = (&'static str, impl Into<OsString>)>,
    ) -> Self {
        self.variables.extend(variables.into_iter().map(|(name, value)| (name, value.into())));
        self
    }

    /// Offers it the file at `path` for its output, through the environment `variable`.
    /// What it writes there counts towards the limit on output.
    pub fn with_output_file(mut self, variable: &'static str, path: &Path) -> Self {
        self.output_variable = Some(variable);
        self.with_variables([(variable, path)]).granting(path, Access::Write)
    }

    pub fn with_meters(self, meters: Meters) -> Self {
        Self { meters, ..self }
    }

    /// Puts the words of a `tool` that starts it, such as valgrind, before its own. This is also how
    /// a default program, which has no words and holds only surroundings, gets its command.
    pub fn run_by(mut self, tool: Vec<OsString>) -> Self {
        self.words.splice(..0, tool);
        self
    }

    pub fn words(&self) -> &[OsString] {
        &self.words
    }

    /// Runs the program to its end or to a limit, and then kills what is left of its process group.
    /// Standard input and output are files, as at a judge, so no pipe can fill up.
    ///
    /// An error holds a [`LaunchError`], which says whose fault it is.
    pub fn run(&self, stdin: File, stdout: File, limits: &Limits) -> Result<Run> {
        let is_confined = self.sandbox.is_some();
        // Through `/proc/self/fd/0`, a program can open its input again for writing, even from a
        // sandbox. So it is given a copy in place of the user's file.
        let stdin = if is_confined { without_a_name(stdin)? } else { stdin };
        let orders = Orders {
            limits: *limits,
            meters: self.meters,
            is_confined,
            output_variable: self.output_variable.map(String::from),
        };
        let mut run = launch(self.launcher(), &orders, &self.words, stdin, stdout);
        if let Err(LaunchError::BadProgram(reason)) = &mut run
            && let Some(hint) = start_hint(&self.words[0])
        {
            *reason = format!("{reason}; {hint}");
        }
        run.with_context(|| format!("cannot run {self}"))
    }

    /// Our own binary, in the surroundings that the program is to inherit.
    fn launcher(&self) -> Command {
        let mut command = match &self.sandbox {
            Some(sandbox) => sandbox.command(self.folder.as_deref()),
            None => {
                let mut command = Command::new(own_executable());
                command.arg0("minlink");
                if let Some(folder) = &self.folder {
                    command.current_dir(folder);
                }
                command
            }
        };
        command.envs(self.variables.iter().cloned());
        command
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
