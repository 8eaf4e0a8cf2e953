//! `minlink solve`: the main job.

mod folder;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use indicatif::{HumanBytes, ProgressBar};

use super::answering::Answering;
use super::progress::byte_bar;
use super::threads::Threads;
use super::{is_closed_pipe, note};
use crate::engine::{Settings, Summary};
use crate::input::{JudgeInput, Source};
use crate::output::file::{self, OutputFile};
use crate::output::wording::counted;
use crate::output::{Format, Layout, Printer, table, timings};
use crate::pipeline::SerialTime;

/// Answer every pair of an input, in order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink solve data/sample.in
  minlink solve huge.in -o huge.ans --timings boards.csv
  minlink gen --bytes 1G | minlink solve --format csv
  minlink solve tests/ extra.in --dir answers/")]
pub(super) struct Args {
    /// The input; with --dir, any number of files and folders of *.in [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write the answers to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Answer each input in DIR/NAME.ans, keeping a folder's layout; a bad one is reported and the rest go on
    #[arg(long, requires = "inputs", conflicts_with_all = ["output", "timings", "pair_timings"])]
    dir: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    answering: Answering,
    /// Write a CSV row for each board, with where its time went
    #[arg(long, value_name = "FILE")]
    timings: Option<PathBuf>,
    /// Write a CSV row for each pair, with its time
    #[arg(long, value_name = "FILE")]
    pair_timings: Option<PathBuf>,
    /// Show no progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let Answering { solver, format, paths, strict } = args.answering.checked()?;
    let (board_timings, pair_timings) = (args.timings.is_some(), args.pair_timings.is_some());
    let request = Request {
        strict,
        settings: Settings { kernel: solver, paths, ..Settings::new(args.threads.count()) },
        layout: Layout { format, board_timings, pair_timings, ..Layout::default() },
    };
    if let Some(dir) = &args.dir {
        return folder::run(&args.inputs, dir, &request, args.quiet);
    }
    let input = match args.inputs.as_slice() {
        [] => Path::new("-"),
        [input] if !input.is_dir() => input,
        _ => bail!("a folder, or more than one input, needs --dir to hold the answers"),
    };
    let destinations = Destinations {
        answers: args.output.as_deref().filter(|&path| path != Path::new("-")),
        boards: args.timings.as_deref(),
        pairs: args.pair_timings.as_deref(),
    };
    let files = Vec::from_iter(destinations.paths().into_iter().flatten());
    file::refuse_clashes(&[input], &files)?;

    let start = Instant::now();
    let source = Source::open(input)?;
    // A bar would be torn by answers, or by typing, on the same terminal.
    let shares_terminal = destinations.answers.is_none() && io::stdout().is_terminal()
        || super::inputs::is_typed(input);
    let bar = byte_bar(source.size(), args.quiet || shares_terminal);
    let answered = answer(source, &destinations, &request, &bar);
    bar.finish_and_clear();
    match answered {
        Ok(summary) => {
            summary.warnings.iter().for_each(note);
            report(&summary, start, args.quiet);
            if std::env::var_os("MINLINK_STAGES").is_some() {
                let SerialTime { source, stitch, sink } = summary.serial_time;
                let [cut, stitch, write] = [source, stitch, sink].map(|time| time.as_secs_f64());
                note(format_args!(
                    "serial stages: cut {cut:.6} s, stitch {stitch:.6} s, write {write:.6} s"
                ));
            }
        }
        Err(error) if is_closed_pipe(&error) && files.is_empty() => {}
        Err(error) if is_closed_pipe(&error) => {
            return Err(error.context("the output was closed early, so no file was written"));
        }
        Err(error) => return Err(error),
    }
    Ok(ExitCode::SUCCESS)
}

/// How each input is read, answered and written.
#[derive(Clone)]
struct Request {
    strict: bool,
    settings: Settings,
    layout: Layout,
}

/// The files that one input is answered into.
#[derive(Default)]
struct Destinations<'a> {
    /// `None` for standard output.
    answers: Option<&'a Path>,
    boards: Option<&'a Path>,
    pairs: Option<&'a Path>,
}

impl Destinations<'_> {
    fn paths(&self) -> [Option<&Path>; 3] {
        [self.answers, self.boards, self.pairs]
    }
}

fn answer(
    source: Source,
    destinations: &Destinations,
    &Request { ref settings, layout, strict }: &Request,
    bar: &ProgressBar,
) -> Result<Summary> {
    let [answers, boards, pairs] =
        destinations.paths().map(|path| path.map(OutputFile::create).transpose());
    let (mut answers, mut boards, mut pairs) = (answers?, boards?, pairs?);
    let mut write_answers = |text: &[u8]| match &mut answers {
        Some(file) => Ok(file.write_all(text)?),
        None => io::stdout().write_all(text).context("cannot write standard output"),
    };
    if layout.format == Format::Csv {
        write_answers(&table::header(&table::columns(settings.paths)))?;
    }
    let mut write_timings = |board_rows: &[u8], pair_rows: &[u8]| {
        boards.as_mut().map_or(Ok(()), |file| file.write_all(board_rows))?;
        pairs.as_mut().map_or(Ok(()), |file| file.write_all(pair_rows))
    };
    write_timings(
        &table::header(&timings::BOARD_COLUMNS),
        &table::header(&timings::pair_columns()),
    )?;

    let input = JudgeInput::new(source).strict(strict);
    let summary = Printer::new(layout).run(input, settings, |solved, printed| {
        write_answers(printed.answers())?;
        write_timings(printed.board_rows(), printed.pair_rows())?;
        bar.inc(solved.input_bytes());
        anyhow::Ok(())
    })?;
    file::commit([answers, boards, pairs].into_iter().flatten())?;
    Ok(summary)
}

/// The one line that replaces the bar.
fn report(summary: &Summary, start: Instant, quiet: bool) {
    if quiet || !io::stderr().is_terminal() {
        return;
    }
    let seconds = start.elapsed().as_secs_f64();
    note(format_args!(
        "{} on {} in {seconds:.3} s ({}/s)",
        counted(summary.pairs, "pair"),
        counted(summary.boards, "board"),
        HumanBytes((summary.bytes as f64 / seconds) as u64),
    ));
}
