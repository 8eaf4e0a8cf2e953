//! `minlink stress`: runs a campaign or one file, and then shrinks, prints and saves a failure.
//!
//! Read this file first. `report.rs` words the result, and `save.rs` writes a failure's files.

mod report;
mod save;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::console::{note, print, print_coloured};
use super::problem::ProblemFlag;
use super::progress::spinner;
use super::seed::new_seed;
use super::subject::Subject;
use super::threads::Threads;
use super::units;
use crate::problem::Problem;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::stored_test::StoredTest;
use crate::toolkit::judge::submission::{Judgement, Submission};
use crate::toolkit::judge::test_file::{Size, TestFile};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::wording::counted;
use crate::toolkit::stress::campaign::{self, CampaignOptions, CampaignResult};
use crate::toolkit::system::process::Scratch;
use crate::toolkit::testing::shrink::{self, Shrunk};

const DEFAULT_DURATION: Duration = Duration::from_secs(10);
/// Shrinking may take this long, or this many time limits if that is more. A time-out cannot be
/// shrunk without waiting it out a few times.
const SHRINKING_TIME: Duration = Duration::from_secs(60);
const SHRINKING_TIME_LIMITS: u32 = 5;

const EXAMPLES: &str = "\
The exit code is 0 if the program passes, 1 if it fails, and 2 if there is no verdict.
The program runs with your rights: this is no sandbox.

Examples:
  minlink stress game.cpp
  minlink stress --problem castle castle.py
  minlink stress -- ./a.out
  minlink stress --for 1m --time-limit 5s -- python3 game.py
  minlink stress --input rejected.in --dir shrunk -- java Main
  minlink stress -- minlink flaw run memo-dfs";

/// Find an input on which a program fails, and shrink it to a small one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "\
minlink stress [OPTIONS] <SOURCE>
       minlink stress [OPTIONS] -- <COMMAND>...")]
pub(super) struct Args {
    #[command(flatten)]
    problem: ProblemFlag,
    /// The random seed of the boards [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop after this many boards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    boards: Option<u64>,
    /// Stop after this long, such as 30s or 5m [default: 10s, unless --boards is given]
    #[arg(long = "for", value_name = "TIME", value_parser = units::duration)]
    duration: Option<Duration>,
    /// The most columns and rows of a board [default: the problem's, which for game is 75x75]
    #[arg(long, value_name = "WxH", value_parser = units::size)]
    max_size: Option<(u16, u16)>,
    #[command(flatten)]
    subject: Subject,
    /// Test this file alone, and shrink it if it fails
    #[arg(long, value_name = "FILE", conflicts_with_all = ["boards", "duration", "max_size"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// The folder for failure.in, failure.ans and failure.out [default: the current one]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let problem = args.problem.get();
    let max_size = args.problem.max_size(args.max_size)?;
    if args.input.is_some() && args.seed.is_some() {
        note("warning: --seed has no effect with --input, since nothing is generated");
    }
    let dir = args.dir.clone().unwrap_or_default();
    std::fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
    let source = args.subject.source()?;
    let Some((submission, _builder)) = args.subject.build(args.problem.get())? else {
        return Ok(ExitCode::FAILURE);
    };
    let threads = args.threads.count();
    let stress = Stress { problem, submission, source, dir, input: args.input.as_deref(), threads };
    if let Some(path) = &args.input {
        return stress.try_file(path);
    }
    let default_duration = if args.boards.is_none() { Some(DEFAULT_DURATION) } else { None };
    stress.try_campaign(&CampaignOptions {
        problem,
        seed: args.seed.unwrap_or_else(new_seed),
        max_size,
        boards: args.boards,
        duration: args.duration.or(default_duration),
        threads,
    })
}

struct Stress<'a> {
    problem: &'static Problem,
    submission: Submission,
    /// The source code that the program was built from, unless it is a command.
    source: Option<&'a Path>,
    /// Where a failure is saved.
    dir: PathBuf,
    /// The user's own file, if that is all that is tested.
    input: Option<&'a Path>,
    threads: usize,
}

impl Stress<'_> {
    fn try_campaign(&self, options: &CampaignOptions) -> Result<ExitCode> {
        let start = Instant::now();
        let spinner = spinner("Testing");
        let result = campaign::run(&self.submission, options, |so_far| {
            spinner.set_message(format!("{} passed", counted(so_far.total_boards(), "board")));
        })?;
        drop(spinner);
        let elapsed = start.elapsed();
        let seed = options.seed;
        let CampaignResult { coverage, failure, presentation_error, unsettled } = result;
        let unsettled = unsettled.map(|unsettled| report::unsettled(&unsettled, seed, elapsed));
        let misprinted = presentation_error.as_ref().map(|(failure, _)| failure.judgement.clone());

        let Some((failure, category)) = failure.or(presentation_error) else {
            let headline = if unsettled.is_some() { "No verdict" } else { "AC (accepted)" };
            let size = Size::Counts { boards: coverage.total_boards(), pairs: coverage.pairs };
            let table = report::coverage(self.problem, &self.submission.limits, &coverage);
            print(format_args!(
                "{headline} with seed {seed}: {size} in {elapsed:.1?}.\n\n{table}"
            ))?;
            match unsettled {
                Some(advice) => bail!(advice),
                None => return Ok(ExitCode::SUCCESS),
            }
        };
        if failure.verdict() == Verdict::PresentationError
            && let Some(advice) = unsettled
        {
            note(format_args!("warning: {advice}"));
        }
        let origin = format!("with seed {seed}, testing {}", category.description());
        self.report_failure(failure.verdict(), &origin, misprinted, |time| {
            shrink::shrink_within(time, &self.submission, failure, self.threads)
        })
    }

    fn try_file(&self, path: &Path) -> Result<ExitCode> {
        let Self { submission, threads, .. } = self;
        let scratch = Scratch::new("stress")?;
        let spinner = spinner("Testing");
        let (test, name, warnings) = StoredTest::open(self.problem, path, &scratch, *threads)?;
        spinner.suspend(|| warnings.iter().for_each(note));
        let (judgement, output) = submission.run(test.test())?;
        drop(spinner);
        if judgement.verdict == Verdict::Accepted {
            print(format_args!("AC (accepted) on {name}: {}.\n", test.size()))?;
            return Ok(ExitCode::SUCCESS);
        }
        self.report_failure(judgement.verdict, &format!("on {name}"), None, |time| {
            shrink::shrink_stored_within(
                time, submission, &test, judgement, output, &scratch, *threads,
            )
        })
    }

    /// Shrinks a failure, prints it and saves it. `origin` says where it was found, `misprinted` is
    /// a presentation error that was seen on the way, and `shrink` is given the time that it may take.
    fn report_failure(
        &self,
        verdict: Verdict,
        origin: &str,
        misprinted: Option<Judgement>,
        shrink: impl FnOnce(Duration) -> Result<Shrunk>,
    ) -> Result<ExitCode> {
        let limits = &self.submission.limits;
        let print_headline =
            |verdict: Verdict| print(format_args!("{verdict} ({}) {origin}.\n", verdict.meaning()));
        // Shrinking a presentation error may yet come upon a wrong answer.
        let is_verdict_final = verdict != Verdict::PresentationError;
        if is_verdict_final {
            print_headline(verdict)?;
        }

        let spinner = spinner("Shrinking");
        let time_limit = limits.cpu.unwrap_or_default();
        let shrunk = shrink(SHRINKING_TIME.max(time_limit.saturating_mul(SHRINKING_TIME_LIMITS)))?;
        let judgement = shrunk.smallest.judgement();
        let hint = Hint::find(&self.submission, shrunk.smallest.test(), judgement);
        let misprinted = match judgement.verdict {
            Verdict::PresentationError => None,
            Verdict::WrongAnswer if misprinted.is_none() => {
                self.presentation_error_on_a_trivial_file()?
            }
            _ => misprinted,
        };
        drop(spinner);

        if !is_verdict_final {
            print_headline(judgement.verdict)?;
        }
        print_coloured(report::failure(self.problem, limits, &shrunk, hint, misprinted.as_ref()))?;
        let saved = save::save(&shrunk.smallest, &self.dir, self.input)?;
        print(report::directions(self.problem, &self.submission.program, self.source, &saved))?;
        Ok(ExitCode::FAILURE)
    }

    /// A wrong answer outranks a presentation error in the same output, so that needs a run of its own.
    fn presentation_error_on_a_trivial_file(&self) -> Result<Option<Judgement>> {
        let trivial = TestFile::smallest(self.problem);
        let (judgement, _) = self.submission.run(trivial.test())?;
        Ok((judgement.verdict == Verdict::PresentationError).then_some(judgement))
    }
}
