//! `minlink check`

use std::ffi::OsString;
use std::fmt::Write;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::protocol::{
    self, KATTIS_ACCEPTED, KATTIS_REJECTED, Protocol, TESTLIB_FAIL, TESTLIB_WRONG_ANSWER,
    TESTLIB_WRONG_FORMAT,
};
use super::threads::Threads;
use super::{inputs, note, picture, print, progress};
use crate::draw::text::Style;
use crate::input::{Source, Warnings};
use crate::judge::check::{Checked, Output, check};
use crate::judge::comparison::{Comparison, WrongPair};
use crate::judge::verdict::Verdict;
use crate::output::file::{refuse_clashes, write_whole};
use crate::output::wording::counted;

const BUFFER_BYTES: usize = 128 << 10;

/// Compare a program's output with the right answers
#[derive(clap::Args)]
#[command(
    override_usage = "\
minlink check [OPTIONS] INPUT OUTPUT [ANSWER]
       minlink check --protocol testlib INPUT OUTPUT [ANSWER [REPORT]]
       minlink check --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT",
    after_help = "\
The right answers are computed from INPUT, so ANSWER is not trusted: it is checked too.
Exit 0 if all is right, and 1 for a wrong answer or a presentation error.

Examples:
  minlink check 1.in 1.out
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
    /// Accept a presentation error: other spacing, blank lines, line ends or letter case
    #[arg(long)]
    lenient: bool,
    #[command(flatten)]
    threads: Threads,
}

struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    /// Where a judging system wants the message, if not on standard error.
    message: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    protocol::conclude(args.protocol, exit_code(&args))
}

fn exit_code(args: &Args) -> Result<u8> {
    let files = Files::from_args(args)?;
    if args.protocol == Some(Protocol::Testlib) && files.output != "-" && !files.output.exists() {
        // The contestant was to create it.
        files.tell(&format!("wrong output format {} does not exist", files.output.display()))?;
        return Ok(TESTLIB_WRONG_FORMAT);
    }
    let (checked, warnings) = examine(&files, args)?;
    let (output, answer) = (&checked[0], checked.get(1));
    let verdict = match output.comparison.verdict() {
        Verdict::PresentationError if args.lenient => Verdict::Accepted,
        verdict => verdict,
    };
    let wrong_answer = answer.filter(|answer| answer.comparison.verdict() == Verdict::WrongAnswer);

    let Some(protocol) = args.protocol else {
        warnings.iter().for_each(note);
        let style = picture::terminal_style();
        print(report(output, verdict, style))?;
        if let Some(answer) = answer {
            print(format_args!(
                "\nThe answer file {}",
                report(answer, answer.comparison.verdict(), style)
            ))?;
        }
        return Ok(u8::from(verdict != Verdict::Accepted || wrong_answer.is_some()));
    };
    let (code, prefix) = match (protocol, verdict) {
        (Protocol::Testlib, _) if wrong_answer.is_some() => {
            (TESTLIB_FAIL, "FAIL the answer file is wrong: ")
        }
        // Any code but 42 and 43 is a fault of the judge's, not the contestant's.
        (Protocol::Kattis, _) if wrong_answer.is_some() => {
            (super::FAILED, "the answer file is wrong: ")
        }
        (Protocol::Testlib, Verdict::Accepted) => (0, "ok "),
        (Protocol::Testlib, Verdict::PresentationError) => {
            (TESTLIB_WRONG_FORMAT, "wrong output format ")
        }
        (Protocol::Testlib, _) => (TESTLIB_WRONG_ANSWER, "wrong answer "),
        (Protocol::Kattis, Verdict::Accepted) => (KATTIS_ACCEPTED, "accepted: "),
        (Protocol::Kattis, Verdict::PresentationError) => (KATTIS_REJECTED, "presentation error: "),
        (Protocol::Kattis, _) => (KATTIS_REJECTED, "wrong answer: "),
    };
    let (subject, verdict) =
        wrong_answer.map_or((output, verdict), |answer| (answer, Verdict::WrongAnswer));
    let mut message = format!("{prefix}{}", summary(&subject.comparison, verdict));
    // testlib's message is one line. A Kattis judge can open a whole file.
    if protocol == Protocol::Kattis {
        message = format!("{message}\n{}", evidence(subject, verdict, Style::default()));
    }
    files.tell(message.trim_end())?;
    Ok(code)
}

impl<'a> Files<'a> {
    fn from_args(args: &'a Args) -> Result<Self> {
        let given = Vec::from_iter(args.files.iter().map(Path::new));
        let (input, output, answer, message) = match (args.protocol, &given[..]) {
            // What follows are the package's `validator_flags`, which are for the default validator.
            (Some(Protocol::Kattis), &[input, answer, folder, ..]) => {
                (input, Path::new("-"), Some(answer), Some(folder.join("judgemessage.txt")))
            }
            (Some(Protocol::Kattis), _) => {
                bail!("expected INPUT ANSWER FEEDBACK_DIR, and the output on standard input")
            }
            (_, &[input, output]) => (input, output, None, None),
            (_, &[input, output, answer]) => (input, output, Some(answer), None),
            (Some(Protocol::Testlib), &[input, output, answer, report]) => {
                (input, output, Some(answer), Some(report.into()))
            }
            _ => bail!(
                "expected INPUT OUTPUT [ANSWER], found {}",
                counted(given.len() as u64, "file")
            ),
        };
        let answer = answer.filter(|&answer| answer != "");
        let read = Vec::from_iter([input, output].into_iter().chain(answer));
        ensure!(
            read.iter().filter(|&&path| path == "-").count() <= 1,
            "only one file can be standard input"
        );
        refuse_clashes(&read, message.as_deref().as_slice())?;
        Ok(Self { input, output, answer, message })
    }

    fn tell(&self, message: &str) -> Result<()> {
        match &self.message {
            Some(path) => write_whole(path, format!("{message}\n").as_bytes())?,
            None => note(message),
        }
        Ok(())
    }
}

/// The output's result, and then the answer file's if there is one.
fn examine(files: &Files, args: &Args) -> Result<(Vec<Checked>, Warnings)> {
    let open = |path| {
        let (name, bytes) = inputs::open(path)?;
        // PowerShell's `>` saves UTF-16. A judging system hands over the program's own bytes.
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.utf8_passthru(true).bom_sniffing(args.protocol.is_none()).build(bytes);
        Ok(Output { name, text: Box::new(BufReader::with_capacity(BUFFER_BYTES, text)) })
    };
    let input = Source::open(files.input)?;
    let outputs =
        std::iter::once(files.output).chain(files.answer).map(open).collect::<Result<_>>()?;
    let is_typed = [files.input, files.output].into_iter().any(inputs::is_typed);
    let bar = progress::byte_bar(input.size(), args.protocol.is_some() || is_typed);
    check(input, outputs, args.threads.count(), |bytes| bar.inc(bytes))
}

fn report(checked: &Checked, verdict: Verdict, style: Style) -> String {
    let (summary, evidence) =
        (summary(&checked.comparison, verdict), evidence(checked, verdict, style));
    format!("{}: {}: {summary}\n{evidence}", checked.name, verdict.meaning())
}

/// One line that accounts for the verdict.
fn summary(comparison: &Comparison, verdict: Verdict) -> String {
    let Comparison { boards, pairs, wrong_pairs, first_wrong_pair, .. } = comparison;
    let pairs = counted(*pairs, "pair");
    let account = match (first_wrong_pair, comparison.cause()) {
        (Some(WrongPair { board, pair, right, given }), _) => {
            let found = given
                .map_or("no answer in the judge's form".into(), |given| format!("\"{given}\""));
            let count = indicatif::HumanCount(*wrong_pairs);
            format!(
                "{count} of {pairs} wrong, first board {board} pair {pair}: expected \"{right}\", found {found}"
            )
        }
        (None, Some(cause)) if verdict != Verdict::Accepted => {
            format!("no pair is wrong, but at {cause}")
        }
        _ => format!("{pairs} on {}", counted(*boards, "board")),
    };
    if comparison.is_overlong {
        return format!(
            "{account}; stopped reading, as the output is far longer than the right one"
        );
    }
    account
}

/// For a wrong pair: the first line at fault, and the board with an optimal path.
fn evidence(checked: &Checked, verdict: Verdict, style: Style) -> String {
    let (Verdict::WrongAnswer, Some(wrong), Some((board, pair))) =
        (verdict, &checked.comparison.first_wrong_pair, &checked.exhibit)
    else {
        return String::new();
    };
    let mut text = String::new();
    if let Some(cause) = checked.comparison.cause() {
        _ = writeln!(text, "{cause}");
    }
    text + "\n"
        + &picture::Picture::new(board.grid(), wrong.board, Some((wrong.pair, *pair))).text(style)
}
