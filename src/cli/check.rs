//! `minlink check`

use std::ffi::OsString;
use std::fmt::Write;
use std::io::{BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::console::{note, print};
use super::picture::{Picture, terminal_style};
use super::protocol::{Protocol, kattis, testlib};
use super::reading::{Reading, protect_maps};
use super::threads::Threads;
use super::{inputs, progress};
use crate::input::{Archive, Input, InputError, Warnings};
use crate::problem::{Conventions, Wording};
use crate::toolkit::judge::check::{Checked, Output, check};
use crate::toolkit::judge::comparison::{Comparison, WrongPair};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::judge::words::WordRules;
use crate::toolkit::output::draw::text::Style;
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::file::{refuse_clashes, write_whole};

const BUFFER_BYTES: usize = 128 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Compare a program's output with the right answers
#[derive(clap::Args)]
#[command(
    override_usage = "\
minlink check [OPTIONS] INPUT OUTPUT [ANSWER]
       minlink check --protocol testlib INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       minlink check --protocol kattis INPUT ANSWER FEEDBACK_DIR [FLAG]... < OUTPUT",
    after_help = "\
The right answers are computed from INPUT, so ANSWER is not trusted: it is checked too.
Exit 0 if all is right, and 1 for a wrong answer or a presentation error.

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

struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    /// Where a judging system wants the message, if not on standard error.
    message: Option<PathBuf>,
}

type Opened = Result<Input<'static>, InputError>;

/// What the check found.
struct Judgement {
    output: Checked,
    /// The output's, with `--lenient` applied.
    verdict: Verdict,
    answer: Option<Checked>,
    warnings: Warnings,
    conventions: Conventions,
}

impl Judgement {
    fn wrong_answer_file(&self) -> Option<&Checked> {
        self.answer.as_ref().filter(|answer| answer.comparison.verdict() == Verdict::WrongAnswer)
    }
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let files = Files::from_args(&args)?;
    // Each protocol has its own way to report an input that cannot be opened.
    let input = Input::open_pairs(files.input, &args.reading.options());
    if let Ok(input) = &input {
        protect_maps(input, files.message.as_deref().as_slice())?;
    }
    Ok(ExitCode::from(match args.protocol {
        None => as_command(input, &files, &args)?,
        Some(Protocol::Testlib) => as_testlib_checker(input, &files, &args)?,
        Some(Protocol::Kattis) => as_kattis_validator(input, &files, &args)?,
    }))
}

fn as_command(input: Opened, files: &Files, args: &Args) -> Result<u8> {
    let judgement = judge(input, files, args)?;
    judgement.warnings.iter().for_each(note);
    let style = terminal_style();
    print(report(&judgement.output, judgement.verdict, judgement.conventions, style))?;
    if let Some(answer) = &judgement.answer {
        let report = report(answer, answer.comparison.verdict(), judgement.conventions, style);
        print(format_args!("\nThe answer file {report}"))?;
    }
    Ok(u8::from(judgement.verdict != Verdict::Accepted || judgement.wrong_answer_file().is_some()))
}

fn as_testlib_checker(input: Opened, files: &Files, args: &Args) -> Result<u8> {
    let conclude = |judgement: Judgement| {
        let wording = judgement.conventions.wording;
        if let Some(answer) = judgement.wrong_answer_file() {
            let summary = summary(&answer.comparison, Verdict::WrongAnswer, wording);
            return (testlib::FAIL, format!("the answer file is wrong: {summary}"));
        }
        let outcome = match judgement.verdict {
            Verdict::Accepted => testlib::OK,
            Verdict::PresentationError => testlib::WRONG_FORMAT,
            _ => testlib::WRONG_ANSWER,
        };
        (outcome, summary(&judgement.output.comparison, judgement.verdict, wording))
    };
    let (outcome, message) =
        if files.output != "-" && matches!(files.output.try_exists(), Ok(false)) {
            // The contestant was to create it.
            (testlib::WRONG_FORMAT, format!("{} does not exist", files.output.display()))
        } else {
            judge(input, files, args)
                .map_or_else(|error| (testlib::FAIL, format!("{error:#}")), conclude)
        };
    args.testlib.report(outcome, &message, files.message.as_deref())?;
    Ok(outcome.exit_code)
}

fn as_kattis_validator(input: Opened, files: &Files, args: &Args) -> Result<u8> {
    let path = files.message.as_deref().expect("a feedback folder is required");
    let write = |message: String| write_whole(path, format!("{}\n", message.trim_end()).as_bytes());
    // Judges are shown the feedback folder, and often not our standard error.
    let judgement =
        judge(input, files, args).inspect_err(|error| _ = write(format!("error: {error:#}")))?;
    let Judgement { output, verdict, .. } = &judgement;
    let (code, heading, subject, verdict) = match (judgement.wrong_answer_file(), *verdict) {
        (Some(answer), _) => {
            (kattis::JUDGE_ERROR, "the answer file is wrong", answer, Verdict::WrongAnswer)
        }
        (None, verdict @ Verdict::Accepted) => {
            (kattis::ACCEPTED, verdict.meaning(), output, verdict)
        }
        (None, verdict) => (kattis::REJECTED, verdict.meaning(), output, verdict),
    };
    let evidence = evidence(subject, verdict, judgement.conventions, Style::default());
    let summary = summary(&subject.comparison, verdict, judgement.conventions.wording);
    write(format!("{heading}: {summary}\n{evidence}"))?;
    Ok(code)
}

impl<'a> Files<'a> {
    fn from_args(args: &'a Args) -> Result<Self> {
        let given = Vec::from_iter(args.files.iter().map(Path::new));
        let (input, output, answer, message) = match (args.protocol, &given[..]) {
            (Some(Protocol::Kattis), &[input, answer, folder, ..]) => {
                (input, Path::new("-"), Some(answer), Some(folder.join(kattis::MESSAGE_FILE)))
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
        let map = args.reading.options().map;
        let read = [&read[..], map.as_deref().as_slice()].concat();
        refuse_clashes(&read, message.as_deref().as_slice())?;
        Ok(Self { input, output, answer, message })
    }
}

fn judge(input: Opened, files: &Files, args: &Args) -> Result<Judgement> {
    let by_words = args.lenient && args.protocol == Some(Protocol::Kattis);
    let word_rules = by_words.then(|| args.kattis.word_rules());
    let output = |name, bytes: Box<dyn Read + Send>, word_rules| {
        // PowerShell's `>` saves UTF-16. A judging system hands over the program's own bytes.
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.utf8_passthru(true).bom_sniffing(args.protocol.is_none()).build(bytes);
        let text = Box::new(BufReader::with_capacity(BUFFER_BYTES, text));
        Output { name, text, word_rules }
    };
    let input = input?;
    let conventions = input.conventions;
    let mut archives = Vec::new();
    let mut decompressed = |(name, bytes): (String, _)| -> (String, Box<dyn Read + Send>) {
        let (archive, text) = Archive::open(&name, bytes);
        archives.push(archive);
        (name, Box::new(text))
    };
    let opened = inputs::open(files.output)?;
    let (name, bytes) = if args.protocol.is_some() { opened } else { decompressed(opened) };
    let mut outputs = vec![output(name, bytes, word_rules)];
    if let Some(path) = files.answer {
        let (name, bytes) = decompressed(inputs::open(path)?);
        // A package must have an answer file for each test, even if its checker needs none.
        let bytes = if args.protocol.is_some() { unless_blank(bytes) } else { Ok(Some(bytes)) };
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        outputs.extend(bytes.map(|bytes| output(name, bytes, by_words.then(WordRules::default))));
    }
    let is_typed = [files.input, files.output].into_iter().any(inputs::is_typed);
    let bar = progress::byte_bar(input.size, args.protocol.is_some() || is_typed);
    let (mut checked, warnings) =
        check(input, outputs, args.threads.count(), |bytes| bar.inc(bytes))?;
    // The comparison stops at a mistake that may only be damage.
    archives.iter().try_for_each(Archive::confirm)?;
    let output = checked.remove(0);
    let verdict = match output.comparison.verdict() {
        Verdict::PresentationError if args.lenient => Verdict::Accepted,
        verdict => verdict,
    };
    Ok(Judgement { output, verdict, answer: checked.pop(), warnings, conventions })
}

/// `bytes` again without a byte-order mark, unless they are nothing or a little white space.
fn unless_blank(mut bytes: Box<dyn Read + Send>) -> std::io::Result<Option<Box<dyn Read + Send>>> {
    let mut start = Vec::new();
    bytes.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut start)?;
    let is_whole = start.len() < BUFFER_BYTES;
    if start.starts_with(BYTE_ORDER_MARK) {
        start.drain(..BYTE_ORDER_MARK.len());
    }
    let is_blank = is_whole && start.trim_ascii().is_empty();
    Ok((!is_blank).then(|| Box::new(Cursor::new(start).chain(bytes)) as _))
}

fn report(checked: &Checked, verdict: Verdict, conventions: Conventions, style: Style) -> String {
    let (summary, evidence) = (
        summary(&checked.comparison, verdict, conventions.wording),
        evidence(checked, verdict, conventions, style),
    );
    format!("{}: {}: {summary}\n{evidence}", checked.name, verdict.meaning())
}

/// One line that accounts for the verdict.
fn summary(comparison: &Comparison, verdict: Verdict, wording: Wording) -> String {
    let Comparison { boards, pairs, wrong_pairs, first_wrong_pair, .. } = comparison;
    let pairs = counted(*pairs, "pair");
    let account = match (first_wrong_pair, comparison.cause()) {
        (Some(WrongPair { board, pair, right, given }), _) => {
            let found = given
                .map_or("no answer in the judge's form".into(), |given| format!("\"{given}\""));
            let (count, mistake) = (
                indicatif::HumanCount(*wrong_pairs),
                format!("expected \"{right}\", found {found}"),
            );
            match wording.is_one_word() {
                true => mistake,
                false => {
                    format!("{count} of {pairs} wrong, first board {board} pair {pair}: {mistake}")
                }
            }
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
fn evidence(checked: &Checked, verdict: Verdict, conventions: Conventions, style: Style) -> String {
    let (Verdict::WrongAnswer, Some(wrong), Some((board, pair))) =
        (verdict, &checked.comparison.first_wrong_pair, &checked.exhibit)
    else {
        return String::new();
    };
    let mut text = String::new();
    if let Some(cause) = checked.comparison.cause() {
        _ = writeln!(text, "{cause}");
    }
    let picture = Picture::new(conventions, board.grid(), wrong.board, Some((wrong.pair, *pair)));
    text + "\n" + &picture.text(style)
}
