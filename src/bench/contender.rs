//! What is measured: one of our solvers, or an outside program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::store::manifest;
use crate::process::Program;
use crate::solve::Kernel;

/// In a command, this stands for the thread count.
const THREADS: &str = "{threads}";
const SHELL_OPERATORS: [&str; 10] = ["|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"];

#[derive(Clone)]
pub(crate) struct Contender {
    pub name: String,
    /// `None` for an outside program.
    pub(super) kernel: Option<Kernel>,
    executable: PathBuf,
    arguments: Vec<String>,
}

impl Contender {
    pub fn solver(kernel: Kernel) -> Result<Self> {
        let name = kernel.name();
        let arguments = ["solve", "--quiet", "--solver", name, "-j", THREADS].map(String::from);
        let executable = std::env::current_exe()?;
        Ok(Self {
            name: name.into(),
            kernel: Some(kernel),
            executable,
            arguments: arguments.into(),
        })
    }

    /// From `NAME=COMMAND`, or from a `COMMAND` that is its own name.
    pub fn program(text: &str) -> Result<Self> {
        // No name is empty, so a leading `=` is part of it.
        let split = text.match_indices('=').map(|(at, _)| at).find(|&at| at > 0);
        let (name, command) = split.map_or((text, text), |at| (&text[..at], &text[at + 1..]));
        let mut words = shlex::split(command).context("a quote is not closed")?.into_iter();
        if let Some(operator) = unquoted_operator(command) {
            bail!("no shell runs the command, so {operator} would be an argument; use sh -c '...'");
        }
        let executable = words.next().context("expected NAME=COMMAND, but the command is empty")?;
        which::which(&executable).map_err(|_| {
            let is_here = !executable.contains('/') && Path::new(&executable).is_file();
            let hint = if is_here { format!("; try ./{executable}") } else { String::new() };
            anyhow!("cannot run {executable}: it is missing or not executable{hint}")
        })?;
        let (executable, arguments) = (executable.into(), words.collect());
        Ok(Self { name: name.into(), kernel: None, executable, arguments })
    }

    /// The executables below `folder`, each named by its path there, and then the files that are not executable.
    pub fn all_in(folder: &Path) -> Result<(Vec<Self>, Vec<PathBuf>)> {
        ensure!(folder.is_dir(), "cannot read the folder {}", folder.display());
        let mut files = crate::walk::files_below(folder)?;
        files.retain(|path| path.is_file());
        let name = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
        let (executables, others): (Vec<_>, _) =
            files.into_iter().partition(|path| which::which(path).is_ok());
        ensure!(!executables.is_empty(), "{} holds no executable file", folder.display());
        let contender = |executable: PathBuf| Self {
            name: name(&executable),
            kernel: None,
            executable,
            arguments: Vec::new(),
        };
        Ok((executables.into_iter().map(contender).collect(), others))
    }

    /// Those of `counts` that it can be told to use; a program that cannot be told counts as one thread.
    pub(super) fn thread_counts<'a>(&self, counts: &'a [usize]) -> &'a [usize] {
        if self.arguments.iter().any(|word| word.contains(THREADS)) { counts } else { &[1] }
    }

    pub(super) fn command(&self, threads: usize) -> Program {
        let arguments =
            self.arguments.iter().map(|word| word.replace(THREADS, &threads.to_string()));
        let words =
            std::iter::once(self.executable.clone().into()).chain(arguments.map(OsString::from));
        Program::new(words)
    }

    pub(super) fn record(&self) -> manifest::Contender {
        let executable =
            if self.kernel.is_some() { Path::new("minlink") } else { &self.executable };
        let words = std::iter::once(executable.as_os_str());
        let command = Program::new(words.chain(self.arguments.iter().map(AsRef::as_ref)));
        manifest::Contender { name: self.name.clone(), command: command.to_string() }
    }
}

fn unquoted_operator(command: &str) -> Option<&str> {
    let mut end = 0;
    command.split_inclusive(char::is_whitespace).find_map(|piece| {
        end += piece.len();
        let word = piece.trim_end();
        // Text that stops inside quotes cannot be split.
        (SHELL_OPERATORS.contains(&word) && shlex::split(&command[..end]).is_some()).then_some(word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_ends_at_the_first_equals_sign_that_does_not_start_it() {
        let cases = [
            ("a=env B=1 sh", "a", "env 'B=1' sh"),
            ("=1+1=sh", "=1+1", "sh"),
            ("sh -c 'exit 0'", "sh -c 'exit 0'", "sh -c 'exit 0'"),
            ("é=sh -j{threads}", "é", "sh -j4"),
        ];
        for (text, name, command) in cases {
            let contender = Contender::program(text).unwrap();
            assert_eq!((&*contender.name, &*contender.command(4).to_string()), (name, command));
        }
        for bad in ["", "a=", "a=sh 'open", "a=./no-such-program"] {
            assert!(Contender::program(bad).is_err(), "{bad}");
        }
    }
}
