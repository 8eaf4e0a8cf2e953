//! Reading the text of `--program`: a name, and a command that is split as a shell would split it.

use anyhow::{Context, Result, bail};

use crate::toolkit::system::compile::SourceCode;
use crate::toolkit::system::process::executable::{is_variable_name, start_hint};

const SHELL_OPERATORS: [&str; 10] = ["|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"];

pub(super) struct NamedCommand<'a> {
    pub name: &'a str,
    /// An executable, or a source file.
    pub executable: String,
    pub arguments: Vec<String>,
    /// Present if the command seems to be meant for a shell.
    pub warning: Option<String>,
}

impl<'a> NamedCommand<'a> {
    /// Reads `NAME=COMMAND`, or a `COMMAND` that is its own name, and checks that it can be run.
    pub fn parse(text: &'a str) -> Result<Self> {
        // No name is empty, so a leading `=` is part of it.
        let equals_sign = text.match_indices('=').map(|(at, _)| at).find(|&at| at > 0);
        let (name, command) = match equals_sign {
            Some(at) => (&text[..at], &text[at + 1..]),
            None => (text, text),
        };
        let mut words = shlex::split(command).context("a quote is not closed")?.into_iter();
        let warning = match word_with_an_operator(command) {
            // Within a word, an operator may be meant as text. Alone, it never is.
            Some(word) if SHELL_OPERATORS.contains(&word) => bail!(no_shell_runs(word)),
            word => word.map(no_shell_runs),
        };
        let executable = words.next().context("expected NAME=COMMAND, but the command is empty")?;
        let parsed = Self { name, executable, arguments: words.collect(), warning };
        parsed.require_runnable(text)?;
        Ok(parsed)
    }

    fn require_runnable(&self, text: &str) -> Result<()> {
        let Self { name, executable, arguments, .. } = self;
        let is_source = arguments.is_empty() && SourceCode::is_file(executable.as_ref());
        if is_source || which::which(executable).is_ok() {
            return Ok(());
        }
        // `LANG=C ./a.out` has been read as the name `LANG` and the command `C ./a.out`.
        let sets_a_variable =
            is_variable_name(name) && *name == name.to_uppercase() && !arguments.is_empty();
        let hint = match start_hint(executable.as_ref()) {
            Some(hint) => format!("; {hint}"),
            None if sets_a_variable => format!("; to set a variable, write NAME=env {text}"),
            None => String::new(),
        };
        bail!("cannot run {executable}: it is missing or not executable{hint}")
    }
}

fn no_shell_runs(word: &str) -> String {
    format!("no shell runs the command, so {word} is passed on as it is; use sh -c '...'")
}

/// A word of `command` in which a shell would see an operator. A bare operator is preferred.
fn word_with_an_operator(command: &str) -> Option<&str> {
    let mut words = Vec::new();
    for (at, _) in command.match_indices(['|', '&', ';', '<', '>', '`']) {
        let before = &command[..at];
        // Text that stops inside quotes, or after a backslash, cannot be split.
        let is_quoted = shlex::split(before).is_none();
        if !is_quoted {
            let word_start = before.trim_end_matches(|letter: char| !letter.is_whitespace()).len();
            words.extend(command[word_start..].split_whitespace().next());
        }
    }
    words.into_iter().min_by_key(|word| !SHELL_OPERATORS.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_ends_at_the_first_equals_sign_that_does_not_start_it() {
        let cases: [(_, _, _, &[&str]); 4] = [
            ("a=env B=1 sh", "a", "env", &["B=1", "sh"]),
            ("=1+1=sh", "=1+1", "sh", &[]),
            ("sh -c 'exit 0'", "sh -c 'exit 0'", "sh", &["-c", "exit 0"]),
            ("é=sh -j{threads}", "é", "sh", &["-j{threads}"]),
        ];
        for (text, name, executable, arguments) in cases {
            let parsed = NamedCommand::parse(text).unwrap();
            assert_eq!([parsed.name, &parsed.executable], [name, executable]);
            assert_eq!(parsed.arguments, arguments);
        }
        for bad in ["", "a=", "a=sh 'open", "a=./no-such-program"] {
            assert!(NamedCommand::parse(bad).is_err(), "{bad}");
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
