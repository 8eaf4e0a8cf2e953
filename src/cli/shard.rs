//! `minlink shard`: one input, answered in parts on many machines or in many sittings.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::answering::Answering;
use super::console::{is_closed_pipe, note};
use super::force::Force;
use super::progress::byte_bar;
use super::threads::Threads;
use crate::board::Rules;
use crate::problem::Problem;
use crate::solve::Kernel;
use crate::toolkit::shard::{self, Content, Folder, MAX_PARTS, Options, Plan};
use crate::toolkit::system::file::{self, OutputFile};

/// Answer one input in parts, on many machines or at different times
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink shard plan huge.in --parts 100 --dir work
  seq 0 99 | parallel minlink shard run work {} -j 1
  minlink shard merge work -o huge.ans")]
pub(super) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    Plan(PlanArgs),
    Run(RunArgs),
    Merge(MergeArgs),
}

/// Check an input, and cut it into parts of similar work
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink shard plan huge.in --parts 100 --dir work
  minlink shard plan huge.in --parts 8 --dir work --format csv --timings")]
struct PlanArgs {
    /// A regular file, which every machine must see at the same path
    input: PathBuf,
    /// The number of parts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PARTS)))]
    parts: u32,
    /// The folder for the plan and the parts' answers
    #[arg(long)]
    dir: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    answering: Answering,
    /// Keep paths on the board, and off the ring of cells around it
    #[arg(long)]
    inside: bool,
    /// Only game has files that are worth cutting
    #[arg(long, value_name = "NAME", hide = true, value_parser = super::problem::parser())]
    problem: Option<&'static Problem>,
    /// Time each board, for `merge --timings`
    #[arg(long)]
    timings: bool,
    /// Time each pair, for `merge --pair-timings`
    #[arg(long)]
    pair_timings: bool,
    #[command(flatten)]
    threads: Threads,
    /// Show no progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
}

/// Answer one part, unless it is finished
///
/// It is safe to run a part twice, even at once.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink shard run work 0
  minlink shard run work \"$SLURM_ARRAY_TASK_ID\"")]
struct RunArgs {
    /// The plan's folder
    dir: PathBuf,
    /// The part, counted from 0
    index: u32,
    #[command(flatten)]
    threads: Threads,
    /// Show no progress bar, and do not mention a finished part
    #[arg(short, long)]
    quiet: bool,
}

/// Join the parts into exactly what `solve` writes
///
/// If parts are missing or damaged, it writes nothing and lists them as `sbatch --array` takes them.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink shard merge work -o huge.ans
  minlink shard merge work -o huge.csv --timings boards.csv")]
struct MergeArgs {
    /// The plan's folder
    dir: PathBuf,
    /// Write the answers to this file, which appears only once it is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a CSV row for each board, if the plan asked for them
    #[arg(long, value_name = "FILE")]
    timings: Option<PathBuf>,
    /// Write a CSV row for each pair, if the plan asked for them
    #[arg(long, value_name = "FILE")]
    pair_timings: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    match args.step {
        Step::Plan(args) => plan(args),
        Step::Run(args) => run_part(args),
        Step::Merge(args) => merge(args),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn plan(args: PlanArgs) -> Result<()> {
    if let Some(problem) = args.problem.filter(|problem| problem.holds_one_case()) {
        bail!(
            "a file of {problem} holds one case, so it cannot be cut into parts; \
             `minlink solve --problem {problem} FOLDER --dir DIR` answers many files in parallel"
        );
    }
    let PlanArgs { input, parts, dir, answering, timings, pair_timings, .. } = args;
    let Answering { solver, format, paths, shortest, strict } = answering.checked()?;
    let rules = if args.inside { Rules::INSIDE } else { Rules::JUDGE };
    let options = Options {
        solver: solver.name().into(),
        rules,
        format,
        paths,
        shortest,
        timings,
        pair_timings,
    };
    Folder::store_plan(&dir, &input, parts, args.force.is_given, || {
        let bar = byte_bar(input.metadata().ok().map(|metadata| metadata.len()), args.quiet);
        let threads = args.threads.count();
        let (plan, summary) =
            Plan::new(&input, parts, options, threads, strict, |bytes| bar.inc(bytes))?;
        bar.finish_and_clear();
        summary.warnings.iter().for_each(note);
        Ok(plan)
    })?;
    if !args.quiet && io::stderr().is_terminal() {
        let dir = dir.display();
        note(format_args!("next: `minlink shard run {dir} INDEX` for INDEX 0 to {}", parts - 1));
    }
    Ok(())
}

fn run_part(RunArgs { dir, index, threads, quiet }: RunArgs) -> Result<()> {
    let folder = Folder::open(&dir)?;
    file::refuse_streams_onto([&folder.plan.input])?;
    let last = folder.plan.parts() - 1;
    ensure!(index <= last, "there is no part {index}: the plan's parts are 0 to {last}");
    let kernel = Kernel::named(&folder.plan.options.solver).unwrap_or_else(|error| {
        note(format_args!("warning: {error}; auto gives the same answers, and is used instead"));
        Kernel::Auto
    });
    let bar = byte_bar(Some(folder.plan.bytes_of(index)), quiet);
    let has_run = shard::run(&folder, index, kernel, threads.count(), |bytes| bar.inc(bytes))?;
    bar.finish_and_clear();
    if !has_run && !quiet {
        note(format_args!("part {index} is already finished"));
    }
    Ok(())
}

fn merge(args: MergeArgs) -> Result<()> {
    let folder = Folder::open(&args.dir)?;
    let answers = args.output.filter(|path| path != "-");
    let to_stdout = answers.is_none();
    let mut wanted = Vec::from_iter(answers.map(|path| (Content::Answers, path)));
    for (content, path, flag) in [
        (Content::Timings, args.timings, "--timings"),
        (Content::PairTimings, args.pair_timings, "--pair-timings"),
    ] {
        let is_planned = folder.contents().any(|planned| planned == content);
        ensure!(path.is_none() || is_planned, "the plan was made without {flag}");
        wanted.extend(path.map(|path| (content, path)));
    }
    let kept = folder.files();
    let outputs = Vec::from_iter(wanted.iter().map(|(_, path)| path.as_path()));
    file::refuse_clashes(&Vec::from_iter(kept.iter().map(PathBuf::as_path)), &outputs)?;
    let mut files: Vec<_> = outputs.into_iter().map(OutputFile::create).collect::<Result<_>>()?;

    require_finished(&folder, &args.dir, args.threads.count())?;
    if to_stdout {
        match shard::merge(&folder, Content::Answers, io::stdout().lock()) {
            Err(error) if is_closed_pipe(&error) && files.is_empty() => return Ok(()),
            merged => merged.context("cannot merge to standard output")?,
        }
    }
    for ((content, _), file) in wanted.iter().zip(&mut files) {
        shard::merge(&folder, *content, file)?;
    }
    file::commit(files)
}

fn require_finished(folder: &Folder, dir: &Path, threads: usize) -> Result<()> {
    let unfinished = shard::unfinished(folder, threads)?;
    if unfinished.is_empty() {
        return Ok(());
    }
    let consecutive = unfinished.chunk_by(|index, next| index + 1 == *next);
    let ranges = consecutive.map(|indexes| match indexes {
        [first, .., last] => format!("{first}-{last}"),
        _ => indexes[0].to_string(),
    });
    bail!(
        "missing or damaged parts: {}\n  hint: run `minlink shard run {} INDEX` for each; \
         `sbatch --array` takes the list",
        Vec::from_iter(ranges).join(","),
        dir.display(),
    )
}
