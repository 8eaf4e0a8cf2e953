//! `minlink grade`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::console::{note, print};
use super::judging::Judging;
use super::problem::ProblemFlag;
use super::progress::spinner;
use super::threads::Threads;
use super::{inputs, units};
use crate::toolkit::grade::results::{self, Folder};
use crate::toolkit::grade::{self, Exam, Grade, Grader, Terms};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::printable;
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::compile::{Builder, Language};
use crate::toolkit::system::process::Sandbox;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

const EXAMPLES: &str = "\
Exit code 0 if every submission passes, 1 if any fails, and 2 if the job could not be done.
Compilers and programs run in a sandbox, which needs Linux and bubblewrap.

Examples:
  minlink grade submissions/ --dir marks
  minlink grade submissions/ --dir marks --problem castle
  minlink grade submissions/ --dir marks --tests tests/ --lenient
  minlink grade submissions/ --dir marks --time-limit 1s --time-limit python=20s";

/// Compile and judge a folder of submissions, and name each mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A source file or a folder for each student, in C, C++, Go, Java, Python or Rust
    folder: PathBuf,
    /// The folder for grades.csv, report.html, feedback/ and smallest-tests/; earlier results are replaced
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
    #[command(flatten)]
    problem: ProblemFlag,
    /// Judge on the *.in files in and below this folder [default: those of `minlink suite`]
    #[arg(long, value_name = "FOLDER")]
    tests: Option<PathBuf>,
    /// The seed of the suite
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The CPU time for one test, of which slow languages get a multiple; with a language, exactly
    /// its limit [default: 2s]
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
    /// Run compilers and programs with your own rights
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    threads: Threads,
}

fn time_limit(text: &str) -> Result<(Option<Language>, Duration), String> {
    let (name, time) = text.split_once('=').map_or((None, text), |(name, time)| (Some(name), time));
    let named = |name| {
        Language::named(name).ok_or("expected c, c++, go, java, python or rust before the =")
    };
    Ok((name.map(named).transpose()?, units::duration(time).map_err(|error| error.to_string())?))
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let threads = args.threads.count();
    let ours = Vec::from_iter([&*args.dir].into_iter().chain(args.tests.as_deref()));
    let (entries, others) = grade::entries(&args.folder, &ours)?;
    for path in others {
        note(printable(&format!(
            "warning: {} is left out: not a source file or a folder",
            path.display()
        )));
    }
    let test_paths = inputs::expand(args.tests.as_slice())?;
    let secrets = [&ours[..], &[&args.folder]].concat();
    let sandbox = (!args.no_sandbox).then(|| sandbox(&secrets)).transpose()?;
    let builder = Builder::new(entries.iter().map(|entry| &entry.source), sandbox)?;

    let spinner = spinner("Preparing the tests");
    let exam = match &args.tests {
        Some(folder) => Exam::of_files(
            args.problem.get(),
            folder,
            &test_paths,
            args.seed,
            threads,
            |warning| {
                spinner.suspend(|| note(warning));
            },
        )?,
        None => Exam::of_suite(args.problem.get(), args.seed),
    };
    let folder = Folder::claim(&args.dir, &test_paths)?;
    let (terms, class) = (terms(&args), counted(entries.len() as u64, "submission"));
    spinner.set_message(format!("Grading {class}"));
    let grades = Grader::new(&exam, &terms, &builder).grade_all(&entries, threads, |name| {
        spinner.inc(1);
        spinner
            .set_message(printable(&format!("Graded {} of {class}: {name}", spinner.position())));
    })?;
    let smallest = grade::smallest_tests(&grades, &terms, threads, |left| {
        spinner.set_message(format!("Choosing the smallest tests: {left} left to fail"));
    })?;
    folder.write(&grades, &smallest, &exam, &terms)?;
    drop(spinner);

    let accepted = grades.iter().map(Grade::verdict).filter(|&it| it == Verdict::Accepted).count();
    print(format_args!(
        "{}\n{accepted} of {class} accepted. See {}.\n",
        grade::table(&grades, &exam),
        args.dir.join(results::REPORT).display()
    ))?;
    Ok(ExitCode::from(u8::from(accepted < grades.len())))
}

fn sandbox(secrets: &[&Path]) -> Result<Sandbox> {
    let advice = |error| {
        anyhow!(
            "{error:#}\nIt needs Linux with user namespaces, and bubblewrap 0.8 or later: \
             `apt install bubblewrap` or `dnf install bubblewrap`.\n\
             To run the submissions with your own rights instead, add --no-sandbox."
        )
    };
    Sandbox::new(secrets).map_err(advice).context("the sandbox does not work")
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
    }
}
