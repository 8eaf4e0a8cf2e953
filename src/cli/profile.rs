//! `minlink profile`: runs a profile, shows its progress, and saves its findings as they grow.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::console::{note, print};
use super::force::Force;
use super::problem::ProblemFlag;
use super::progress::ShareBar;
use super::seed::new_seed;
use super::subject::Subject;
use super::units;
use crate::toolkit::judge::submission::Submission;
use crate::toolkit::output::report::figures::printable;
use crate::toolkit::profile::{self, Findings, Folder, ProfileOptions, Scope, Stage};
use crate::toolkit::system::clean_up;
use crate::toolkit::system::process::Program;

/// How often the results so far are written.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "\
The exit code is 0 if every answer is right, however slow; 1 if the program is wrong or crashes; and
2 if the job could not be done. The program runs with your rights: this is no sandbox.

Examples:
  minlink profile game.cpp --dir profile
  minlink profile --problem castle castle.py --dir profile
  minlink profile --dir profile -- ./a.out
  minlink profile --dir profile --for 5m --time-limit 10s -- python3 game.py";

/// Measure how a program's time and memory grow, and find its worst input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "\
minlink profile [OPTIONS] --dir <DIR> <SOURCE>
       minlink profile [OPTIONS] --dir <DIR> -- <COMMAND>...")]
pub(super) struct Args {
    #[command(flatten)]
    problem: ProblemFlag,
    /// The folder for profile.csv, worst.in and report.html; an earlier profile there is replaced
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How long to measure and search, such as 30s or 5m
    #[arg(long = "for", value_name = "TIME", default_value = "60s", value_parser = units::duration)]
    duration: Duration,
    /// The random seed of the boards [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The most columns and rows of a board [default: the problem's, which for game is 75x75]
    #[arg(long, value_name = "WxH", value_parser = units::size)]
    max_size: Option<(u16, u16)>,
    #[command(flatten)]
    subject: Subject,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let scope = Scope::new(args.problem.get(), args.problem.max_size(args.max_size)?)?;
    let source = args.subject.source()?.map(|path| Program::new([path]).to_string());
    let folder = Folder::open(&args.dir, args.force.is_given)?;
    let Some((submission, _builder)) = args.subject.build(args.problem.get())? else {
        return Ok(ExitCode::FAILURE);
    };
    let options = ProfileOptions {
        name: source.clone().unwrap_or_else(|| submission.program.to_string()),
        submission: Submission { is_measured: true, ..submission },
        scope,
        seed: args.seed.unwrap_or_else(new_seed),
        budget: args.duration,
    };

    let bar = ShareBar::new(args.quiet);
    let mut activity = "";
    let mut saved_at = Duration::ZERO;
    // Once something has been saved, an interrupt says where it is.
    let mut note_on_interrupt = None;
    let observe = |findings: &Findings, stage, elapsed: Duration| {
        // Start-up is measured again now and then amid the other stages, which is not worth showing.
        let is_interlude = stage == Stage::StartUp && !activity.is_empty();
        if activity != describe(stage) && !is_interlude {
            activity = describe(stage);
            if bar.is_hidden() && !args.quiet {
                note(format_args!("{activity}…"));
            }
        }
        bar.show(elapsed.div_duration_f64(options.budget), activity);
        if elapsed > saved_at + SAVE_INTERVAL {
            folder.write(findings)?;
            saved_at = elapsed;
            let words = format!("\nWhat was measured is in {}", folder.report().display());
            note_on_interrupt.get_or_insert_with(|| clean_up::on_interrupt(|| note(words)));
        }
        Ok(())
    };
    let findings = profile::profile(&options, observe)?;
    bar.finish_and_clear();
    folder.write(&findings)?;

    print(profile::summary(&findings))?;
    for warning in profile::warnings(&findings) {
        note(format_args!("warning: {warning}"));
    }
    note(format_args!("The report is in {}", folder.report().display()));
    if findings.has_failed() {
        let input = Program::new([folder.failure()]);
        let name = printable(&options.name);
        let flag = args.problem.get().flag();
        let separator = if source.is_some() { "" } else { "-- " };
        note(format_args!(
            "To shrink the failure: minlink stress{flag} --input {input} {separator}{name}"
        ));
        return Ok(ExitCode::FAILURE);
    }
    ensure!(findings.has_worst(), "time ran out before the search began: try a longer --for");
    let [input, answers, drawing] = folder.worst().map(|path| path.display().to_string());
    note(format_args!("The worst input is {input}, with {answers} and {drawing}"));
    Ok(ExitCode::SUCCESS)
}

fn describe(stage: Stage) -> &'static str {
    match stage {
        Stage::StartUp => "Measuring start-up",
        Stage::Size => "Measuring growth with board size",
        Stage::Pairs | Stage::Boards => "Measuring growth with pairs and boards",
        Stage::Search => "Searching for the worst input",
        Stage::Finals => "Timing the worst inputs",
    }
}
