//! The conventions of programs built on testlib, as Polygon and Codeforces call them.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::console::note;
use crate::problem::Problem;
use crate::toolkit::output::judge_input::{END_OF_INPUT, END_OF_PAIRS};
use crate::toolkit::system::file::{self, OutputFile};

/// A result, in each of the ways in which testlib states it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Outcome {
    pub exit_code: u8,
    pub prefix: &'static str,
    xml_name: &'static str,
}

pub(crate) const OK: Outcome = Outcome { exit_code: 0, prefix: "ok ", xml_name: "accepted" };
pub(crate) const WRONG_ANSWER: Outcome =
    Outcome { exit_code: 1, prefix: "wrong answer ", xml_name: "wrong-answer" };
pub(crate) const WRONG_FORMAT: Outcome =
    Outcome { exit_code: 2, prefix: "wrong output format ", xml_name: "presentation-error" };
/// The input is not valid, or the fault is the checker's or the jury's.
pub(crate) const FAIL: Outcome = Outcome { exit_code: 3, prefix: "FAIL ", xml_name: "fail" };

/// Respells `-appes`, which would be read as five short options.
pub(super) fn translate(arguments: &mut [OsString]) {
    for word in arguments.iter_mut().filter(|word| *word == "-appes" || *word == "-APPES") {
        *word = "--appes".into();
    }
}

/// Where a test stands in its problem. We ignore it, since the format is the same for every test.
#[derive(clap::Args)]
struct TestLabels {
    #[arg(long = "testset", alias = "group", hide = true, requires = "protocol")]
    #[arg(allow_hyphen_values = true)]
    _labels: Vec<OsString>,
}

#[derive(clap::Args)]
pub(crate) struct CheckerFlags {
    #[command(flatten)]
    _labels: TestLabels,
    /// Write the report as XML
    #[arg(long, hide = true, requires = "protocol")]
    appes: bool,
}

impl CheckerFlags {
    /// Writes a checker's one line to the `report` file, or else on standard error.
    pub fn report(&self, outcome: Outcome, message: &str, report: Option<&Path>) -> Result<()> {
        let line = format!("{}{message}", outcome.prefix);
        if report.is_none() || outcome == FAIL {
            note(&line);
        }
        let Some(report) = report else { return Ok(()) };
        let text = if self.appes {
            let escaped = maud::html! { (message.replace(char::is_control, " ")) }.into_string();
            let result = format!(r#"<result outcome = "{}">{escaped}</result>"#, outcome.xml_name);
            format!(r#"<?xml version="1.0" encoding="utf-8"?>{result}"#)
        } else {
            line
        };
        file::write_whole(report, (text + "\n").as_bytes())
    }
}

/// What a validator is asked to write about a valid input. Each board is one of testlib's test cases.
#[derive(clap::Args)]
pub(crate) struct ValidatorFlags {
    #[command(flatten)]
    _labels: TestLabels,
    /// Which bounds of named variables the input reaches; empty, since we name none
    #[arg(long = "testOverviewLogFileName", hide = true, requires = "protocol")]
    overview_file: Option<PathBuf>,
    /// The input, with a tag at the start of each test case
    #[arg(long = "testMarkupFileName", hide = true, requires = "protocol")]
    markup_file: Option<PathBuf>,
    /// The test case to copy out, from 1
    #[arg(long = "testCase", hide = true, requires = "protocol")]
    case: Option<std::num::NonZeroUsize>,
    /// Where to copy it [default: stdout]
    #[arg(long = "testCaseFileName", hide = true, requires = "protocol")]
    case_file: Option<PathBuf>,
}

impl ValidatorFlags {
    /// Whether [`write`](Self::write) needs the input's text.
    pub fn needs_text(&self) -> bool {
        self.markup_file.is_some() || self.case.is_some()
    }

    /// Writes what was asked for about `inputs`, which are valid and hold `text`.
    pub fn write(&self, problem: &Problem, inputs: &[PathBuf], text: &[u8]) -> Result<()> {
        let boards = if problem.holds_one_case() { vec![text] } else { boards(text) };
        let end = if problem.holds_one_case() { &[] } else { END_OF_INPUT };
        // Each is a path and its bytes.
        let mut wanted = Vec::new();
        if let Some(path) = &self.overview_file {
            wanted.push((path.as_path(), Vec::new()));
        }
        if let Some(path) = &self.markup_file {
            wanted.push((path.as_path(), markup(&boards, end)));
        }
        if let Some(number) = self.case
            && let Some(board) = boards.get(number.get() - 1)
        {
            let path = self.case_file.as_deref().unwrap_or(Path::new("stdout"));
            wanted.push((path, [board, end].concat()));
        }

        // To testlib, these two names are the streams.
        let (streams, named): (Vec<_>, Vec<_>) =
            wanted.iter().partition(|(path, _)| *path == "stdout" || *path == "stderr");
        let inputs = Vec::from_iter(inputs.iter().map(PathBuf::as_path));
        let outputs = Vec::from_iter(named.iter().map(|(path, _)| *path));
        file::refuse_clashes(&inputs, &outputs)?;
        let mut files = Vec::new();
        for (path, bytes) in named {
            files.push(OutputFile::holding(path, bytes)?);
        }
        for (name, bytes) in streams {
            if *name == "stdout" {
                std::io::stdout().write_all(bytes)?;
            } else {
                std::io::stderr().write_all(bytes)?;
            }
        }
        std::io::stdout().flush()?;
        file::commit(files)
    }
}

/// The text of each board of a valid input, with its pairs.
fn boards(text: &[u8]) -> Vec<&[u8]> {
    let mut boards = Vec::new();
    let mut start = 0;
    // No other line of a valid input ends like this one, since coordinates count from 1.
    for last_line in memchr::memmem::find_iter(text, END_OF_PAIRS) {
        let end = last_line + END_OF_PAIRS.len();
        boards.push(&text[start..end]);
        start = end;
    }
    boards
}

/// testlib's markup: its header, and then the input with a tag before each test case. A valid input
/// holds neither `!` nor `\`, which the markup would have to escape.
fn markup(boards: &[&[u8]], end: &[u8]) -> Vec<u8> {
    let mut markup = b"MU\xf3\x01".to_vec();
    for (board, number) in boards.iter().zip(1..) {
        markup.extend([format!("!c{number};").as_bytes(), board].concat());
    }
    markup.extend(end);
    markup
}
