//! `minlink grade`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use super::console::{note, print};
use super::force::Force;
use super::judging::Judging;
use super::problem::ProblemFlag;
use super::progress::spinner;
use super::seed::new_seed;
use super::threads::Threads;
use super::{inputs, units};
use crate::toolkit::grade::{self, Class, ClassRun, Exam, GradeFolder, Terms};
use crate::toolkit::output::report::figures::printable;
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::compile::Language;
use crate::toolkit::system::process::Sandbox;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

const EXAMPLES: &str = "\
Each result is saved as it finishes. A later run with the same --dir judges only what is new or
changed, and keeps everyone else.

The exit code is 0 if every submission in DIR is accepted, 1 if any is not, and 2 if the job could
not be done. Compilers and programs run in a sandbox, which needs Linux and bubblewrap.

Examples:
  minlink grade submissions.zip --dir marks
  minlink grade late.cpp --dir marks
  minlink grade submissions/ --dir marks --problem castle
  minlink grade submissions/ --dir marks --tests tests/ --lenient
  minlink grade submissions/ --dir marks --time-limit 1s --time-limit python=20s";

/// Compile and judge the programs of a class, and name each mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A folder or zip with a source file, folder or zip for each student; a download from Canvas,
    /// Moodle or Blackboard; or one source file in C, C++, Go, Java, Python or Rust
    submissions: PathBuf,
    /// The folder for the grades, the report and each student's feedback
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    problem: ProblemFlag,
    /// Judge on the *.in files in and below this folder [default: those of `minlink suite`]
    #[arg(long, value_name = "FOLDER")]
    tests: Option<PathBuf>,
    /// The random seed of the default tests [default: the one kept in DIR, or else a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The CPU time for one test. Slow languages get a multiple of it, unless you give them a
    /// limit of their own, as in python=20s [default: 2s]
    #[arg(long, value_name = "[LANGUAGE=]TIME", value_parser = time_limit)]
    time_limit: Vec<(Option<Language>, Duration)>,
    /// The resident memory that a program may take; for Java, its heap
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = units::memory_limit)]
    memory_limit: u64,
    #[command(flatten)]
    judging: Judging,
    /// Go on testing a program that keeps timing out
    #[arg(long)]
    all_tests: bool,
    /// Run compilers and programs outside the sandbox, with your own rights
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    threads: Threads,
}

/// Reads `TIME` or `LANGUAGE=TIME`.
fn time_limit(text: &str) -> Result<(Option<Language>, Duration), String> {
    let duration = |text| units::duration(text).map_err(|error| error.to_string());
    let Some((name, time)) = text.split_once('=') else { return Ok((None, duration(text)?)) };
    let language =
        Language::named(name).ok_or("expected c, c++, go, java, python or rust before the =")?;
    Ok((Some(language), duration(time)?))
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let threads = args.threads.count();
    let mut ours = vec![args.dir.as_path()];
    ours.extend(args.tests.as_deref());
    let class = Class::read(&args.submissions, &ours)?;
    for (name, reason) in &class.left_out {
        note(printable(&format!("warning: {name} is left out: {reason}")));
    }
    let test_paths = inputs::expand(args.tests.as_slice())?;
    let (folder, earlier) = GradeFolder::open(&args.dir, args.force.is_given, &test_paths)?;
    let secrets = [&ours[..], &[&args.submissions]].concat();
    let sandbox = if args.no_sandbox { None } else { Some(Sandbox::new(&secrets)?) };

    let seed = args.seed.or(earlier.seed).unwrap_or_else(new_seed);
    let spinner = spinner("Preparing the tests");
    let say = |line: String| spinner.suspend(|| note(line));
    let mut exam = Exam::of_suite(args.problem.get(), seed)?;
    if let Some(tests) = &args.tests {
        exam.use_files(tests, &test_paths, threads, say)?;
    }
    let terms = terms(&args);
    let class_run = ClassRun::new(&class, &exam, &terms, &folder, earlier)?;

    let to_judge = class_run.count_to_judge();
    say(format!("Judging {}, with seed {seed}.", new_submissions(to_judge, class.hand_ins.len())));
    spinner.set_message("Judging");
    let gradebook = class_run.run(sandbox, threads, |result| {
        spinner.inc(1);
        say(format!("[{}/{to_judge}] {result}", spinner.position()));
    })?;
    drop(spinner);

    let (students, accepted) = gradebook.totals();
    print(format_args!(
        "{}\n{accepted} of {} accepted. See {}.\n",
        grade::summary(&gradebook),
        counted(students as u64, "submission"),
        args.dir.join(grade::REPORT).display()
    ))?;
    Ok(if accepted == students { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn new_submissions(to_judge: usize, given: usize) -> String {
    let given_submissions = counted(given as u64, "submission");
    if to_judge == given {
        return given_submissions;
    }
    format!("the {to_judge} of {given_submissions} that are new or changed")
}

fn terms(args: &Args) -> Terms {
    let limits = || args.time_limit.iter().copied();
    let for_all = limits().rfind(|(language, _)| language.is_none());
    Terms {
        time_limit: for_all.map_or(DEFAULT_TIME_LIMIT, |(_, time)| time),
        time_limits: limits().filter_map(|(language, time)| Some((language?, time))).collect(),
        memory_limit: args.memory_limit,
        stack_limit: args.judging.stack_limit,
        is_lenient: args.judging.lenient,
        runs_all_tests: args.all_tests,
        is_sandboxed: !args.no_sandbox,
    }
}
