//! `minlink solve`: the main job.
//!
//! This file handles one input, and `folder.rs` handles `--dir`. Both answer through `answer.rs`.

mod answer;
mod folder;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail};

use super::answering::Answering;
use super::console::{is_closed_pipe, note};
use super::force::Force;
use super::progress::byte_bar;
use super::reading::Reading;
use super::threads::Threads;
use crate::engine::Engine;
use crate::engine::pipeline::SerialTime;
use crate::input::{Input, ReadOptions};
use crate::solve::operations_counted;
use crate::toolkit::output::Layout;
use crate::toolkit::system::file;
use answer::{Destinations, Request, answer, report};

/// Find the fewest segments for every pair of an input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink solve data/sample.in
  minlink solve huge.in -o huge.ans --timings boards.csv
  minlink gen --bytes 1G | minlink solve --format csv
  minlink solve arena.map.scen --format csv --shortest --paths
  minlink solve --problem castle 1.in
  minlink solve tests/ extra.in --dir answers/")]
pub(super) struct Args {
    /// A file of boards and pairs, or a Moving AI scenario (*.scen). With --dir, give any number of files, or folders of *.in and *.scen files [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write the answers to this file, which appears only once it is complete; *.gz and *.zst are compressed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Answer each input in DIR/NAME.ans, keeping a folder's layout. A bad input is reported, and the rest are still answered
    #[arg(long, requires = "inputs", conflicts_with_all = ["output", "timings", "pair_timings"])]
    dir: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    answering: Answering,
    #[command(flatten)]
    reading: Reading,
    /// Write a CSV file of the time that each board took to read, prepare, solve and print
    #[arg(long, value_name = "FILE")]
    timings: Option<PathBuf>,
    /// Write a CSV file of the time that each pair took
    #[arg(long, value_name = "FILE")]
    pair_timings: Option<PathBuf>,
    /// Show no progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let Answering { solver, format, paths, shortest, strict } = args.answering.checked()?;
    let board_timings = args.timings.is_some();
    let pair_timings = args.pair_timings.is_some();
    let request = Request {
        reading: ReadOptions { strict, ..args.reading.options() },
        engine: Engine {
            kernel: solver,
            paths,
            shortest,
            ..Engine::new().with_threads(args.threads.count())
        },
        layout: Layout { format, board_timings, pair_timings },
    };
    if let Some(dir) = &args.dir {
        return folder::run(&args.inputs, dir, args.force.is_given, &request, args.quiet);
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
    let files = destinations.files();
    file::refuse_clashes(&[input], &files)?;

    let start = Instant::now();
    let opened = Input::open_pairs(input, &request.reading)?;
    // A bar would be torn by answers, or by typing, on the same terminal.
    let shares_terminal = destinations.answers.is_none() && io::stdout().is_terminal()
        || super::inputs::is_typed(input);
    let bar = byte_bar(opened.size, args.quiet || shares_terminal);
    let answered = answer(opened, &destinations, &request, &bar);
    bar.finish_and_clear();
    match answered {
        Ok(summary) => {
            summary.warnings.iter().for_each(note);
            report(&summary, start, args.quiet);
            if std::env::var_os("MINLINK_STAGES").is_some() {
                report_stages(summary.serial_time);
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

/// For those who tune the engine: the time of its serial stages, and the counts of its operations.
fn report_stages(SerialTime { source, stitch, sink }: SerialTime) {
    let [cut, stitch, write] = [source, stitch, sink].map(|time| time.as_secs_f64());
    note(format_args!("serial stages: cut {cut:.6} s, stitch {stitch:.6} s, write {write:.6} s"));
    for (operation, count) in operations_counted().filter(|&(_, count)| count > 0.0) {
        note(format_args!("counted: {operation} {count:.0}"));
    }
}
