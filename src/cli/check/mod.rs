//! `minlink check`: judges an output, as a command or as the checker of a judging system.
//!
//! Read this file first. `files.rs` opens what is to be compared, and `report.rs` words the result.

mod files;
mod report;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{note, print_coloured};
use super::picture::terminal_style;
use super::protocol::{Protocol, kattis, testlib};
use super::reading::{Reading, protect_maps};
use super::threads::Threads;
use super::{inputs, progress};
use crate::input::{Input, InputError, Warnings};
use crate::toolkit::judge::check::{Checked, check};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::draw::text::Style;
use crate::toolkit::system::file::write_whole;
use files::{Files, Texts};
use report::Report;

/// Compare a program's output with the right answers
#[derive(clap::Args)]
#[command(
    override_usage = "\
minlink check [OPTIONS] INPUT OUTPUT [ANSWER]
       minlink check --protocol testlib INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       minlink check --protocol kattis INPUT ANSWER FEEDBACK_DIR [FLAG]... < OUTPUT",
    after_help = "\
OUTPUT is what the program printed for INPUT. The right answers are computed from INPUT, so an
ANSWER file is not needed. If you give one, it is checked too.
The exit code is 0 if all is right, and 1 for a wrong answer or a presentation error.

Examples:
  minlink check 1.in 1.out
  minlink check --problem castle 1.in 1.out
  ./a.out < 1.in | minlink check 1.in -
  oj test -c ./a.out --judge-command 'minlink check --protocol testlib'"
)]
pub(super) struct Args {
    /// The files, in the order above; one of them may be - for standard input
    // Not paths, which may not be empty: `oj` passes an empty ANSWER for a test that has none.
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,
    /// Act as a checker: exit 0, 1, 2 or 3 for testlib, and 42 or 43 for kattis
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    protocol: Option<Protocol>,
    /// Accept a presentation error: other spacing, blank lines, line ends or letter case. For
    /// kattis, compare word by word, as its default validator does
    #[arg(long)]
    lenient: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    testlib: testlib::CheckerFlags,
    #[command(flatten)]
    kattis: kattis::Flags,
}

/// The input, or why it cannot be opened. Each protocol has its own way to report that.
type OpenedInput = Result<Input<'static>, InputError>;

struct CheckResult {
    output: Report,
    answer_file: Option<Report>,
    /// From reading the input.
    warnings: Warnings,
}

impl CheckResult {
    /// A presentation error in the answer file does no harm, so only a wrong answer counts.
    fn wrong_answer_file(&self) -> Option<&Report> {
        self.answer_file.as_ref().filter(|report| report.verdict == Verdict::WrongAnswer)
    }
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let options = args.reading.options();
    let files = Files::new(&args.files, args.protocol, options.map.as_deref())?;
    let input = Input::open_pairs(files.input, &options);
    if let Ok(input) = &input {
        protect_maps(input, files.message.as_deref().as_slice())?;
    }
    let code = match args.protocol {
        None => as_command(input, &files, &args)?,
        Some(Protocol::Testlib) => as_testlib_checker(input, &files, &args)?,
        Some(Protocol::Kattis) => as_kattis_validator(input, &files, &args)?,
    };
    Ok(ExitCode::from(code))
}

fn as_command(input: OpenedInput, files: &Files, args: &Args) -> Result<u8> {
    let result = judge(input, files, args)?;
    result.warnings.iter().for_each(note);
    print_coloured(result.output.in_full(terminal_style()))?;
    if let Some(report) = &result.answer_file {
        print_coloured(format_args!("\nThe answer file {}", report.in_full(terminal_style())))?;
    }
    let is_right =
        result.output.verdict == Verdict::Accepted && result.wrong_answer_file().is_none();
    Ok(if is_right { 0 } else { 1 })
}

fn as_testlib_checker(input: OpenedInput, files: &Files, args: &Args) -> Result<u8> {
    let (outcome, message) = testlib_outcome(input, files, args);
    args.testlib.report(outcome, &message, files.message.as_deref())?;
    Ok(outcome.exit_code)
}

fn testlib_outcome(input: OpenedInput, files: &Files, args: &Args) -> (testlib::Outcome, String) {
    // It was the contestant's task to create the output, so its absence is not the checker's failure.
    if files.output != "-" && matches!(files.output.try_exists(), Ok(false)) {
        return (testlib::WRONG_FORMAT, format!("{} does not exist", files.output.display()));
    }
    let result = match judge(input, files, args) {
        Ok(result) => result,
        Err(error) => return (testlib::FAIL, format!("{error:#}")),
    };
    if let Some(report) = result.wrong_answer_file() {
        return (testlib::FAIL, format!("the answer file is wrong: {}", report.summary()));
    }
    let outcome = match result.output.verdict {
        Verdict::Accepted => testlib::OK,
        Verdict::PresentationError => testlib::WRONG_FORMAT,
        _ => testlib::WRONG_ANSWER,
    };
    (outcome, result.output.summary())
}

fn as_kattis_validator(input: OpenedInput, files: &Files, args: &Args) -> Result<u8> {
    let path = files.message.as_deref().expect("a feedback folder is required");
    let write = |message: String| write_whole(path, format!("{}\n", message.trim_end()).as_bytes());
    let result = match judge(input, files, args) {
        Ok(result) => result,
        Err(error) => {
            // Judges are shown the feedback folder, and often not our standard error.
            _ = write(format!("error: {error:#}"));
            return Err(error);
        }
    };
    let message = |heading: &str, report: &Report| {
        format!("{heading}: {}\n{}", report.summary(), report.evidence(Style::default()))
    };
    if let Some(report) = result.wrong_answer_file() {
        write(message("the answer file is wrong", report))?;
        return Ok(kattis::JUDGE_ERROR);
    }
    let verdict = result.output.verdict;
    write(message(verdict.meaning(), &result.output))?;
    Ok(if verdict == Verdict::Accepted { kattis::ACCEPTED } else { kattis::REJECTED })
}

fn judge(input: OpenedInput, files: &Files, args: &Args) -> Result<CheckResult> {
    let input = input?;
    let conventions = input.conventions;
    let is_by_words = args.lenient && args.protocol == Some(Protocol::Kattis);
    let Texts { outputs, archives } =
        files.open_texts(is_by_words.then(|| args.kattis.word_rules()))?;

    let is_typed = inputs::is_typed(files.input) || inputs::is_typed(files.output);
    let bar = progress::byte_bar(input.size, args.protocol.is_some() || is_typed);
    let (checked, warnings) = check(input, outputs, args.threads.count(), |bytes| bar.inc(bytes))?;
    // What looks like a mistake in a compressed file may only be damage, which is an error.
    for archive in &archives {
        archive.confirm()?;
    }

    let report =
        |checked: Checked| Report { verdict: checked.comparison.verdict(), checked, conventions };
    let mut reports = checked.into_iter().map(report);
    let mut output = reports.next().expect("the output comes first");
    if args.lenient && output.verdict == Verdict::PresentationError {
        output.verdict = Verdict::Accepted;
    }
    Ok(CheckResult { output, answer_file: reports.next(), warnings })
}
