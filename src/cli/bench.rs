//! `minlink bench`: timing contenders, with their answers checked.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use super::console::{FAILED, note};
use super::judging::Judging;
use super::problem::ProblemFlag;
use super::progress::ShareBar;
use super::threads::MAX_THREADS;
use super::{inputs, report, units};
use crate::engine::pipeline::all_cores;
use crate::solve::Kernel;
use crate::toolkit::bench::store::manifest::{Gate, Method};
use crate::toolkit::bench::store::{self, Results};
use crate::toolkit::bench::{
    self, Benchmark, Contender, Counter, GateFinding, Metric, PLAIN_SOLVERS, ProgramFolder,
    Progress, Summary,
};
use crate::toolkit::system::file::refuse_clashes;
use crate::toolkit::system::process::{Sandbox, Scratch};
use crate::toolkit::system::result_folder::ResultFolder;

/// More would take days.
const MAX_RUNS: i64 = 1_000_000;

/// Time our solvers and other programs, and check every answer
///
/// Each solver or program that is timed is a contender. It runs as a whole process, reads standard
/// input and writes the judge's output. One that is wrong, crashes or exceeds a limit gets its
/// verdict and no rank, and the exit code is 1. The programs of --programs run in a sandbox, which
/// needs Linux and bubblewrap. One that you name with --program runs with your rights.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink bench --dir results/
  minlink bench big.in --solver all --threads 1,2,4 --dir results/
  minlink bench --solver auto --program mine=./a.out --program 'py=python3 sol.py' --dir results/
  minlink bench tests/ --programs submissions/ --time-limit 2s --memory-limit 256M --dir marks/
  minlink bench big.in --program old=./old --program new=./new --gate old --metric cpu --dir ci/")]
pub(super) struct Args {
    /// Files, folders of *.in files, or - for standard input [default: a generated set, which for game has six workloads in two sizes each]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlag,
    /// The folder for the results and report.html
    #[arg(long)]
    dir: PathBuf,
    /// Our solvers to measure, or all [default: none if a program is named; else auto, and on the
    /// generated set also reference, ray and memo]
    #[arg(long = "solver", value_name = "A,B", value_delimiter = ',', value_parser = kernels_parser())]
    solvers: Vec<Vec<Kernel>>,
    /// A command or a source file to measure; NAME= may be left out. The command is split into
    /// words as a shell would, but no shell runs it; {threads} in it stands for each thread count
    #[arg(long = "program", value_name = "NAME=COMMAND", allow_hyphen_values = true)]
    programs: Vec<String>,
    /// Measure every executable and source file in and below this folder, in a sandbox
    #[arg(long = "programs", value_name = "DIR")]
    program_folders: Vec<PathBuf>,
    /// Build and run the programs of --programs with your own rights
    #[arg(long)]
    no_sandbox: bool,
    /// Thread counts [default: 1, 2, 4 and so on, up to all cores]
    #[arg(short = 'j', long, value_name = "N,M", value_delimiter = ',')]
    #[arg(value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Vec<u16>,
    /// Timed runs of each contender, input and thread count
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..=MAX_RUNS))]
    runs: u32,
    /// Untimed runs before the timed ones
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(0..=MAX_RUNS))]
    warmup: u32,
    /// What is ranked and compared
    #[arg(long, default_value = "wall")]
    metric: Metric,
    /// Compare every other contender with this one. Exit 1 if one is slower beyond the threshold,
    /// and 2 if --max-runs are too few to tell
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    gate: Option<String>,
    /// How much slower a contender may be and still pass the gate
    #[arg(long, value_name = "PERCENT", default_value = "10%", value_parser = units::percentage, requires = "gate")]
    threshold: f64,
    /// The gate adds timed runs until it can tell, up to this many in all
    #[arg(long, value_name = "N", default_value_t = 200, requires = "gate")]
    #[arg(value_parser = value_parser!(u32).range(3..=MAX_RUNS))]
    max_runs: u32,
    /// CPU time for one run, over all its threads
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = units::duration)]
    time_limit: Duration,
    /// Resident memory for one run, such as 256M
    #[arg(long, value_name = "SIZE", value_parser = units::memory_limit)]
    memory_limit: Option<u64>,
    #[command(flatten)]
    judging: Judging,
    /// Multiply the number of boards in the generated set by this, such as 0.1 for a quick run
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = factor, conflicts_with = "inputs")]
    scale: f64,
    /// Replace the results that DIR already holds, and any other files of their names
    #[arg(long)]
    force: bool,
    /// Show no progress bar
    #[arg(short, long)]
    quiet: bool,
}

/// Reads the name of a solver, or `all`.
fn kernels_parser() -> impl TypedValueParser<Value = Vec<Kernel>> {
    let names = Kernel::ALL.map(Kernel::name).into_iter().chain(["all"]);
    PossibleValuesParser::new(names).map(|name| {
        Vec::from_iter(
            Kernel::ALL.into_iter().filter(|kernel| name == "all" || name == kernel.name()),
        )
    })
}

fn factor(text: &str) -> Result<f64, &'static str> {
    let factor = text.parse().ok().filter(|&factor| factor > 0.0 && factor <= 1000.0);
    factor.ok_or("expected a number above 0 and up to 1000, such as 0.1")
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let problem = args.problem.get();
    let mut contenders = contenders(&args)?;
    let gate = gate(&args, &contenders)?;
    let counter = (args.metric == Metric::Instructions).then(Counter::find).transpose()?;
    let paths = inputs::expand(&args.inputs)?;
    let folder = claim_folder(&args.dir, &paths, args.force)?;

    let scratch = Scratch::new("bench")?;
    let bar = ShareBar::new(args.quiet);
    bar.set_message("compiling");
    let _builders = Contender::build_all(&mut contenders, problem, all_cores())?;
    bar.set_message("preparing the inputs");
    let inputs = if paths.is_empty() {
        bench::standard_inputs(problem, args.scale, all_cores(), &scratch)?
    } else {
        bench::given_inputs(problem, &paths, all_cores(), &scratch, |warnings| {
            bar.suspend(|| warnings.iter().for_each(note));
        })?
    };
    let method = Method {
        problem: Some(problem.name.into()),
        runs: args.runs,
        warmup: args.warmup,
        time_limit_s: args.time_limit.as_secs_f64(),
        memory_limit_bytes: args.memory_limit,
        stack_limit_bytes: args.judging.stack_limit,
        lenient: args.judging.lenient,
        metric: args.metric,
        counter,
        gate,
    };
    let benchmark = Benchmark { inputs, contenders, threads: thread_counts(&args.threads), method };
    benchmark.measure(&folder, &|Progress { done, input, contender }| {
        bar.show(done, &format!("{contender} on {input}"));
    })?;
    bar.finish_and_clear();

    let results = Results::load(&args.dir)?;
    let summary = Summary::of(&results);
    report::publish(&folder, &summary, None, None)?;
    Ok(exit_code(&summary))
}

fn exit_code(summary: &Summary) -> ExitCode {
    if summary.is_empty() {
        return FAILED.into();
    }
    if !summary.all_accepted() {
        return ExitCode::FAILURE;
    }
    match summary.gate.as_ref().map(|gate| gate.finding()) {
        None | Some(GateFinding::Passes) => ExitCode::SUCCESS,
        Some(GateFinding::Slower | GateFinding::Failed) => ExitCode::FAILURE,
        Some(GateFinding::Undecided) => FAILED.into(),
    }
}

fn gate(args: &Args, contenders: &[Contender]) -> Result<Option<Gate>> {
    let Some(reference) = args.gate.clone() else { return Ok(None) };
    let names = Vec::from_iter(contenders.iter().map(|contender| contender.name.as_str()));
    ensure!(
        names.contains(&reference.as_str()),
        "--gate {reference:?} names none of the contenders, which are: {}",
        names.join(", ")
    );
    ensure!(names.len() > 1, "--gate needs another contender to compare with {reference:?}");
    Ok(Some(Gate { reference, threshold: args.threshold, max_runs: args.max_runs.max(args.runs) }))
}

/// Our solvers first, then the programs that are named, and then those in folders.
fn contenders(args: &Args) -> Result<Vec<Contender>> {
    let mut contenders = Vec::new();
    for kernel in kernels(args) {
        contenders.push(Contender::solver(args.problem.get(), kernel)?);
    }
    for text in &args.programs {
        let (program, warning) =
            Contender::program(text).with_context(|| format!("--program {text}"))?;
        if let Some(warning) = warning {
            note(format_args!("warning: --program {text}: {warning}"));
        }
        contenders.push(program);
    }
    let sandbox = sandbox(args)?;
    for folder in &args.program_folders {
        let found = ProgramFolder::read(folder, sandbox.as_ref())?;
        warn_of_left_out(&found.other_files, "not executable");
        warn_of_left_out(
            &found.links_out,
            "links out of the folder, which only --no-sandbox follows",
        );
        ensure!(
            !found.contenders.is_empty(),
            "{} holds no executable file and no source file",
            folder.display()
        );
        contenders.extend(found.contenders);
    }
    let mut names = HashSet::new();
    if let Some(twin) = contenders.iter().find(|contender| !names.insert(&contender.name)) {
        bail!("two contenders are named {:?}", twin.name);
    }
    Ok(contenders)
}

/// The solvers that were asked for, each once, or else the default ones.
fn kernels(args: &Args) -> Vec<Kernel> {
    let mut kernels = args.solvers.concat();
    if kernels.is_empty() && args.programs.is_empty() && args.program_folders.is_empty() {
        kernels.push(Kernel::Auto);
        if args.inputs.is_empty() {
            kernels.extend(PLAIN_SOLVERS);
        }
    }
    let mut names = HashSet::new();
    kernels.retain(|kernel| names.insert(kernel.name()));
    kernels
}

/// The sandbox for the programs in folders. It hides the other programs, the tests and the results.
fn sandbox(args: &Args) -> Result<Option<Sandbox>> {
    if args.no_sandbox || args.program_folders.is_empty() {
        return Ok(None);
    }
    let secrets = args.program_folders.iter().chain(&args.inputs).chain([&args.dir]);
    Sandbox::new(&Vec::from_iter(secrets.map(PathBuf::as_path))).map(Some)
}

fn warn_of_left_out(paths: &[PathBuf], reason: &str) {
    if let Some(first) = paths.first() {
        note(format_args!(
            "warning: left out as {reason}: {}, the first being {}",
            paths.len(),
            first.display()
        ));
    }
}

fn thread_counts(given: &[u16]) -> Vec<usize> {
    let mut counts = BTreeSet::from_iter(given.iter().map(|&count| usize::from(count)));
    if counts.is_empty() {
        counts.extend((0..=all_cores().ilog2()).map(|power| 1 << power).chain([all_cores()]));
    }
    Vec::from_iter(counts)
}

/// Makes sure, before any long work, that the results can go into `dir`.
fn claim_folder(dir: &Path, inputs: &[PathBuf], is_forced: bool) -> Result<ResultFolder> {
    let files = store::files(dir);
    let existing = Vec::from_iter(files.iter().map(PathBuf::as_path).filter(|file| file.exists()));
    refuse_clashes(&Vec::from_iter(inputs.iter().map(PathBuf::as_path)), &existing)?;
    store::open_for_measuring(dir, is_forced)
}
