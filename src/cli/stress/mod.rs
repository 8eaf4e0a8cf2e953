//! `minlink stress`

mod report;

use std::ffi::OsString;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};

use super::seed::new_seed;
use super::threads::Threads;
use super::units;
use super::{note, print};
use crate::input::{Source, checked_copy};
use crate::output::file::{self, OutputFile};
use crate::output::wording::counted;
use crate::process::Program;
use crate::solve::Solver;
use crate::stress::campaign::{self, Plan};
use crate::stress::test_file::{Failure, Submission, TestFile};
use crate::stress::{cases, shrink};

const DEFAULT_DURATION: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Exit code 0 if the program passes, 1 if it fails, and 2 if it cannot be run.
It runs with your rights: this is no sandbox.

Examples:
  minlink stress -- ./a.out
  minlink stress --for 1m --time-limit 5s -- python3 game.py
  minlink stress --input rejected.in --dir shrunk -- java Main
  minlink stress -- minlink flaw run memo-dfs";

/// Find the smallest input on which a program fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Decides every board [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop after this many boards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    boards: Option<u64>,
    /// Stop after this long [default: 10s, unless --boards is given]
    #[arg(long = "for", value_name = "TIME", value_parser = units::duration)]
    duration: Option<Duration>,
    /// The most columns and rows of a board
    #[arg(long, value_name = "WxH", default_value = "75x75", value_parser = units::size)]
    max_size: (u16, u16),
    /// The CPU time that the program may take for one file
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = units::duration)]
    time_limit: Duration,
    /// The resident memory that the program may take
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = units::memory_limit)]
    memory_limit: u64,
    /// Test this file alone, and shrink it if it fails
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "boards", "duration", "max_size"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// The folder for failure.in, failure.ans and failure.out [default: the current one]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// The program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    ensure!(args.max_size != (1, 1), "a 1x1 board cannot hold a pair: ask for a larger --max-size");
    let dir = args.dir.clone().unwrap_or_default();
    std::fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
    let submission = Submission {
        program: Program::new(&args.command),
        time_limit: args.time_limit,
        memory_limit: args.memory_limit,
    };
    let found = match &args.input {
        Some(path) => try_file(&submission, path)?,
        None => try_campaign(&submission, &args)?,
    };
    let Some((failure, origin)) = found else { return Ok(ExitCode::SUCCESS) };

    print(format_args!("{} ({}) {origin}.\n", failure.verdict, failure.verdict.meaning()))?;
    let spinner = spinner("Shrinking");
    let shrunk = shrink::shrink(&submission, failure, args.threads.count())?;
    drop(spinner);
    print(report::failure(&submission, &shrunk))?;
    let saved = save(&shrunk.failure, &dir, args.input.as_deref())?;
    print(report::directions(&submission.program, &saved))?;
    Ok(ExitCode::FAILURE)
}

/// A failure, and the words for where it was found.
type Found = Option<(Failure, String)>;

fn try_campaign(submission: &Submission, args: &Args) -> Result<Found> {
    let plan = Plan {
        seed: args.seed.unwrap_or_else(new_seed),
        max_size: args.max_size,
        boards: args.boards,
        duration: args.duration.or(args.boards.is_none().then_some(DEFAULT_DURATION)),
        threads: args.threads.count(),
    };
    let (start, spinner) = (Instant::now(), spinner("Testing"));
    let (coverage, finding) = campaign::run(submission, &plan, |so_far| {
        spinner.set_message(format!("{} passed", counted(so_far.total_boards(), "board")));
    })?;
    drop(spinner);
    let Some((failure, category)) = finding else {
        return print(report::coverage(submission, &coverage, plan.seed, start.elapsed()))
            .map(|()| None);
    };
    Ok(Some((*failure, format!("with seed {}, testing {}", plan.seed, category.description()))))
}

fn try_file(submission: &Submission, path: &Path) -> Result<Found> {
    let (name, input) = checked_copy(path, Vec::new())?;
    let (cases, warnings) = cases::read(Source::from_bytes(&name, input.clone()))?;
    warnings.iter().for_each(note);
    let test_file = TestFile { input, ..TestFile::new(&mut Solver::new(), cases) };
    let failure = submission.run(&test_file)?;
    if failure.is_none() {
        let size = report::size(test_file.cases.len() as u64, test_file.pairs());
        print(format_args!("AC (accepted) on {name}: {size}.\n"))?;
    }
    Ok(failure.map(|failure| (failure, format!("on {name}"))))
}

/// Writes the input, the right output and the program's, and returns their paths.
fn save(failure: &Failure, dir: &Path, input: Option<&Path>) -> Result<[PathBuf; 3]> {
    let paths = ["failure.in", "failure.ans", "failure.out"].map(|name| dir.join(name));
    let contents = [&failure.test_file.input, &failure.test_file.right, &failure.run.stdout];
    let mut outputs = Vec::from_iter(paths.iter().map(PathBuf::as_path).zip(contents));
    // So that a saved failure can be tried again in place.
    if input.is_some() && paths[0].is_file() && std::fs::read(&paths[0])? == failure.test_file.input
    {
        outputs.remove(0);
    }
    file::refuse_clashes(input.as_slice(), &Vec::from_iter(outputs.iter().map(|&(path, _)| path)))
        .context("cannot save the failure; choose another --dir")?;
    let mut files = Vec::new();
    for (path, bytes) in outputs {
        files.push(OutputFile::holding(path, bytes)?);
    }
    file::commit(files)?;
    Ok(paths)
}

fn spinner(message: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(message).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}
