//! What is measured: one of our solvers, or an outside program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::store::manifest;
use crate::engine::pipeline::ordered_map;
use crate::problem::Problem;
use crate::solve::Kernel;
use crate::toolkit::system::compile::{Builder, Built, CompileError, SourceCode};
use crate::toolkit::system::process::Program;
use crate::toolkit::system::process::executable::{
    is_variable_name, own_executable_for_others, start_hint,
};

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
    /// Present if `executable` is source code, once that has been through [`Self::build_all`].
    pub(super) built: Option<Result<Built, CompileError>>,
}

impl Contender {
    pub fn solver(problem: &Problem, kernel: Kernel) -> Result<Self> {
        let name = kernel.name();
        let (arguments, flag) =
            (["solve", "--quiet", "--solver", name, "-j", THREADS], problem.flag());
        let executable = own_executable_for_others()?;
        Ok(Self {
            name: name.into(),
            kernel: Some(kernel),
            executable,
            arguments: arguments
                .into_iter()
                .chain(flag.split_whitespace())
                .map(String::from)
                .collect(),
            built: None,
        })
    }

    /// From `NAME=COMMAND`, or from a `COMMAND` that is its own name. It comes with a warning
    /// if the command seems to be meant for a shell.
    pub fn program(text: &str) -> Result<(Self, Option<String>)> {
        // No name is empty, so a leading `=` is part of it.
        let split = text.match_indices('=').map(|(at, _)| at).find(|&at| at > 0);
        let (name, command) = split.map_or((text, text), |at| (&text[..at], &text[at + 1..]));
        let words = shlex::split(command).context("a quote is not closed")?;
        let no_shell = |word| {
            format!("no shell runs the command, so {word} is passed on as it is; use sh -c '...'")
        };
        let operator = word_with_an_operator(command);
        // Within a word, an operator may be meant as text. Alone, it never is.
        if let Some(operator) = operator.filter(|word| SHELL_OPERATORS.contains(word)) {
            bail!(no_shell(operator));
        }
        let (executable, arguments) =
            words.split_first().context("expected NAME=COMMAND, but the command is empty")?;
        let is_source = arguments.is_empty() && SourceCode::is_file(executable.as_ref());
        if !is_source && which::which(executable).is_err() {
            // `LANG=C ./a.out` has been read as a name and the command `C ./a.out`.
            let is_setting =
                is_variable_name(name) && name == name.to_uppercase() && !arguments.is_empty();
            let setting = is_setting.then(|| format!("to set a variable, write NAME=env {text}"));
            let hint = start_hint(executable.as_ref()).or(setting);
            let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
            bail!("cannot run {executable}: it is missing or not executable{hint}");
        }
        let (executable, arguments) = (executable.into(), arguments.to_vec());
        Ok((
            Self { name: name.into(), kernel: None, executable, arguments, built: None },
            operator.map(no_shell),
        ))
    }

    /// The executables and source files below `folder`, each named by its path there, and then the other files.
    pub fn all_in(folder: &Path) -> Result<(Vec<Self>, Vec<PathBuf>)> {
        ensure!(folder.is_dir(), "cannot read the folder {}", folder.display());
        let mut files = crate::toolkit::system::walk::files_below(folder)?;
        files.retain(|path| path.is_file());
        let name = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
        let is_executable = |path: &Path| which::which(path).is_ok();
        // A source file beside its own binary would be measured twice.
        let is_unbuilt =
            |path: &Path| SourceCode::is_file(path) && !is_executable(&path.with_extension(""));
        let (executables, others): (Vec<_>, _) =
            files.into_iter().partition(|path| is_executable(path) || is_unbuilt(path));
        ensure!(
            !executables.is_empty(),
            "{} holds no executable file and no source file",
            folder.display()
        );
        let contender = |executable: PathBuf| Self {
            name: name(&executable),
            kernel: None,
            executable,
            arguments: Vec::new(),
            built: None,
        };
        Ok((executables.into_iter().map(contender).collect(), others))
    }

    /// Builds those of `contenders` that are source code. Their programs last as long as the builder.
    pub fn build_all(contenders: &mut [Self], threads: usize) -> Result<Builder> {
        let is_source =
            |it: &&mut Self| it.arguments.is_empty() && SourceCode::is_file(&it.executable);
        let unbuilt = Vec::from_iter(contenders.iter_mut().filter(is_source));
        let sources = unbuilt.iter().map(|contender| SourceCode::read(&contender.executable));
        let sources = sources.collect::<Result<Vec<_>>>()?;
        let builder = Builder::new(&sources, None)?;
        let mut unbuilt = unbuilt.into_iter();
        ordered_map(
            threads,
            sources.iter(),
            || (),
            |(), source| builder.build(source),
            |built| {
                built.map(|built| unbuilt.next().expect("one for each source").built = Some(built))
            },
        )?;
        Ok(builder)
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

/// A word of `command` in which a shell would see an operator, and by choice one that is nothing else.
fn word_with_an_operator(command: &str) -> Option<&str> {
    // Text that stops inside quotes, or after a backslash, cannot be split.
    let unquoted = command.match_indices(['|', '&', ';', '<', '>', '`']).map(|(at, _)| at);
    let unquoted = unquoted.filter(|&at| shlex::split(&command[..at]).is_some());
    let words = unquoted.filter_map(|at| {
        let start = command[..at].trim_end_matches(|c: char| !c.is_whitespace()).len();
        command[start..].split_whitespace().next()
    });
    words.min_by_key(|word| !SHELL_OPERATORS.contains(word))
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
            let (contender, _) = Contender::program(text).unwrap();
            assert_eq!((&*contender.name, &*contender.command(4).to_string()), (name, command));
        }
        for bad in ["", "a=", "a=sh 'open", "a=./no-such-program"] {
            assert!(Contender::program(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn an_operator_is_found_within_a_word_unless_it_is_quoted() {
        let cases = [
            ("a 2>/dev/null b", Some("2>/dev/null")),
            ("a b|c", Some("b|c")),
            ("a <in | b", Some("|")),
            ("a b;c", Some("b;c")),
            (r#"a 'b | c' "d>e" f\;g"#, None),
        ];
        for (command, word) in cases {
            assert_eq!(word_with_an_operator(command), word, "{command}");
        }
    }
}
