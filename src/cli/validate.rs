//! `minlink validate`: holds inputs to the exact format, as a command or as the input validator of a
//! judging system.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::console::{note, print};
use super::problem::ProblemFlag;
use super::protocol::{Protocol, kattis, testlib};
use super::threads::Threads;
use super::{inputs, progress};
use crate::input::Source;
use crate::toolkit::judge::validate::{Finding, Validation, validate};
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::file::{OutputFile, refuse_clashes};

/// Check that inputs follow the judge's format exactly
#[derive(clap::Args)]
#[command(after_help = "\
The exit code is 0 if every input is valid, and 1 if not.

Examples:
  minlink validate tests/
  minlink validate --problem castle tests/
  minlink validate pasted.txt --fix -o 1.in
  minlink validate --protocol kattis < 1.in")]
pub(super) struct Args {
    /// Files, and folders with *.in at any depth [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlag,
    /// The longest side that a board may have [default: the problem's, which for game is 75]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    max_side: Option<u16>,
    /// Write a copy of the input in the exact format to the file of -o; exit 1 if the copy is still not valid
    #[arg(long, requires = "output", conflicts_with = "protocol")]
    fix: bool,
    /// The file that --fix writes
    #[arg(short, long, value_name = "FILE", requires = "fix")]
    output: Option<PathBuf>,
    /// Act as an input validator: exit 0 or 3 for testlib, and 42 or 43 for kattis
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    protocol: Option<Protocol>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    testlib: testlib::ValidatorFlags,
    #[command(flatten)]
    _kattis: kattis::Flags,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let inputs =
        if args.inputs.is_empty() { vec!["-".into()] } else { inputs::expand(&args.inputs)? };
    if let Some(output) = &args.output {
        let [input] = &inputs[..] else { bail!("--fix takes one input, not {}", inputs.len()) };
        let is_valid = fix(input, output, &args)?;
        return Ok(if is_valid { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }

    // Some of testlib's flags need the input's text. A valid input is its own canonical form.
    let needs_text = args.testlib.needs_text();
    ensure!(inputs.len() == 1 || !needs_text, "testlib's markup and test cases need one input");
    let mut text = Vec::new();
    let mut valid = 0;
    let mut unreadable = 0;
    for input in &inputs {
        let canonical = needs_text.then_some(&mut text as &mut (dyn std::io::Write + Send));
        match examine(input, &args, canonical) {
            Ok((name, validation)) => {
                report(&name, &validation, args.protocol)?;
                valid += usize::from(validation.is_valid());
            }
            Err(error) if inputs.len() == 1 => return Err(error),
            Err(error) => {
                note(format_args!("error: {error:#}"));
                unreadable += 1;
            }
        }
    }
    ensure!(unreadable == 0, "{unreadable} of {} inputs could not be read", inputs.len());
    if inputs.len() > 1 && args.protocol.is_none() {
        print(format_args!("{valid} of {} inputs are valid\n", inputs.len()))?;
    }

    let are_all_valid = valid == inputs.len();
    let code = match args.protocol {
        None if are_all_valid => 0,
        None => 1,
        Some(Protocol::Testlib) if are_all_valid => {
            args.testlib.write(args.problem.get(), &inputs, &text)?;
            testlib::OK.exit_code
        }
        Some(Protocol::Testlib) => testlib::FAIL.exit_code,
        Some(Protocol::Kattis) if are_all_valid => kattis::ACCEPTED,
        Some(Protocol::Kattis) => kattis::REJECTED,
    };
    Ok(ExitCode::from(code))
}

/// A judging system is told only of an input that is not valid, and on standard error.
fn report(name: &str, validation: &Validation, protocol: Option<Protocol>) -> Result<()> {
    let report = faults(name, validation, false) + &verdict(name, validation);
    match protocol {
        None => print(format_args!("{report}\n"))?,
        Some(_) if validation.is_valid() => {}
        Some(Protocol::Testlib) => note(format_args!("{}{report}", testlib::FAIL.prefix)),
        Some(Protocol::Kattis) => note(report),
    }
    Ok(())
}

/// Writes the canonical form of `input` to `output`. Returns whether it was written and is valid.
fn fix(input: &Path, output: &Path, args: &Args) -> Result<bool> {
    ensure!(output != "-", "standard output carries the report, so -o needs a file");
    refuse_clashes(&[input], &[output])?;
    let mut file = OutputFile::create(output)?;
    let (name, validation) = examine(input, args, Some(&mut file))?;
    let is_readable = validation.refusal.is_none();
    let is_valid = is_readable && validation.findings.iter().all(Finding::is_fixable);
    if is_readable {
        file.commit()?;
    }
    let outcome = if is_valid {
        "written, and valid"
    } else if is_readable {
        "written, but still not valid"
    } else {
        "not written, since the input cannot be read"
    };
    let faults = faults(&name, &validation, is_readable);
    print(format_args!("{faults}{}: {outcome}\n", output.display()))?;
    Ok(is_valid)
}

/// Validates one input, and also returns what messages call it.
fn examine(
    path: &Path,
    args: &Args,
    canonical: Option<&mut (dyn std::io::Write + Send)>,
) -> Result<(String, Validation)> {
    let source = Source::open(path)?;
    let name = source.name().to_string();
    let bar = progress::byte_bar(source.size(), inputs::is_typed(path));
    let problem = args.problem.get();
    let threads = args.threads.count();
    let max_side = args.max_side.unwrap_or(problem.longest_side());
    let validation =
        validate(problem, source, max_side, threads, canonical, |bytes| bar.inc(bytes))?;
    Ok((name, validation))
}

/// A line for each kind of fault.
fn faults(name: &str, validation: &Validation, with_remedies: bool) -> String {
    let mut text = String::new();
    for Finding { defect, first_line, count } in &validation.findings {
        let first = if *count > 1 { ", first here" } else { "" };
        _ = write!(text, "{name}:{first_line}: {defect} ({}{first})", counted(*count, "line"));
        if with_remedies {
            _ = write!(text, ": {}", defect.remedy().unwrap_or("cannot be fixed"));
        }
        text.push('\n');
    }
    if let Some(refusal) = &validation.refusal {
        _ = writeln!(text, "{refusal}");
    }
    text
}

/// The last line about one input.
fn verdict(name: &str, validation: &Validation) -> String {
    let Validation { boards, pairs, findings, refusal } = validation;
    let fixable = findings.iter().filter(|found| found.is_fixable()).count();
    let verdict = match refusal {
        Some(refusal) => format!("not valid, and not examined past line {}", refusal.line),
        None if findings.is_empty() => {
            format!("valid, {} on {}", counted(*pairs, "pair"), counted(*boards, "board"))
        }
        None if fixable == 0 => "not valid".into(),
        None if fixable == findings.len() => "not valid; --fix -o FILE writes a valid copy".into(),
        None => "not valid; --fix -o FILE mends some of this".into(),
    };
    format!("{name}: {verdict}")
}
