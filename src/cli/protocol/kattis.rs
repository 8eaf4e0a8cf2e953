//! The conventions of a Kattis problem package, which DOMjudge and BAPCtools share.
//!
//! ```text
//! input validator:   PROGRAM [FLAG…] < INPUT
//! output validator:  PROGRAM INPUT ANSWER FEEDBACK_DIR [FLAG…] < OUTPUT
//! ```
//!
//! The flags are any words at all. A package gives them to each of its validators, and tools add their own.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::cli::inputs::is_named_as_judge_text;
use crate::toolkit::judge::words::WordRules;

pub(crate) const ACCEPTED: u8 = 42;
pub(crate) const REJECTED: u8 = 43;
/// Any code but those two blames the judge, not the contestant.
pub(crate) const JUDGE_ERROR: u8 = 2;

/// The file in the feedback folder that the judges are shown.
pub(crate) const MESSAGE_FILE: &str = "judgemessage.txt";

/// The flags, as [`translate`] passes them on.
#[derive(clap::Args)]
pub(crate) struct Flags {
    #[arg(long = "kattis-flag", hide = true, requires = "protocol")]
    kattis_flags: Vec<OsString>,
}

impl Flags {
    /// How the default output validator would compare, given these flags.
    pub fn word_rules(&self) -> WordRules {
        let has = |flag| self.kattis_flags.iter().any(|word| word == flag);
        WordRules {
            case_sensitive: has("case_sensitive"),
            space_sensitive: has("space_change_sensitive"),
        }
    }
}

/// Turns each flag into `--kattis-flag=FLAG`. The long options of `command` stay ours wherever they stand.
pub(super) fn translate(command: &clap::Command, arguments: &mut [OsString]) {
    let is_checker = command.get_name() == "check";
    // `check` is given the input, the answer file and the feedback folder, ahead of the flags.
    let mut files_needed = if is_checker { 3 } else { 0 };
    // `validate` may also be told which inputs to read, ahead of the flags.
    let mut may_name_inputs = !is_checker;
    let mut words = arguments.iter_mut();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let is_option = text.starts_with('-') && text != "-";
        if text == "--help" {
            continue;
        } else if let Some(option) = our_option(command, &text, files_needed > 0) {
            // Its value is no flag, and stands in the next word unless `=` joins it to this one.
            if option.get_action().takes_values() && !text.contains('=') {
                words.next();
            }
        } else if text == "--" {
            // It would make file names of the flags too.
            *word = "--kattis-flag=--".into();
        } else if files_needed > 0 {
            if !is_option {
                files_needed -= 1;
            }
        } else if may_name_inputs && !is_option && is_input(Path::new(word)) {
            may_name_inputs = word != "-";
        } else {
            may_name_inputs = false;
            *word = [OsStr::new("--kattis-flag"), word].join(OsStr::new("="));
        }
    }
}

/// The option of `command` that `word` names, if any. The hidden ones belong to testlib, and do not count.
fn our_option<'a>(
    command: &'a clap::Command,
    word: &str,
    may_be_short: bool,
) -> Option<&'a clap::Arg> {
    let name = word.split_once('=').map_or(word, |(name, _value)| name);
    let is_named = |option: &&clap::Arg| match name.strip_prefix("--") {
        Some(long) => option.get_long() == Some(long),
        None => may_be_short && option.get_short().is_some_and(|short| name == format!("-{short}")),
    };
    command.get_arguments().filter(|option| !option.is_hide_set()).find(is_named)
}

/// A missing `*.in` is taken for an input too, so that a slip in its name is an error.
fn is_input(word: &Path) -> bool {
    word == "-" || word.exists() || is_named_as_judge_text(word)
}
