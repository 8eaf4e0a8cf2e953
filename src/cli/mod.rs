//! The command line. Each command has a file with its `Args` and its `run`, which checks the
//! arguments, calls the engine or the toolkit, and prints. The other files hold the flags that
//! several commands share, and `console.rs`, through which all printing goes.
//!
//! Read `solve/mod.rs` first: it is the main job.

mod answering;
mod bench;
mod check;
mod completions;
mod console;
mod flaw;
mod force;
mod generate;
mod grade;
mod inputs;
mod judging;
mod man;
mod picture;
mod problem;
mod profile;
mod progress;
mod protocol;
mod reading;
mod report;
mod seed;
mod shard;
mod show;
mod solve;
mod solvers;
mod stress;
mod subject;
mod suite;
mod threads;
mod validate;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Context;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::toolkit::system::file::{StderrIsInput, confirm_stdout, refuse_streams_onto};
use crate::toolkit::system::process::interrupt::clean_up_on_interrupt;
use crate::toolkit::system::units;
use console::{FAILED, note, print};
use protocol::{Protocol, testlib};

/// Find paths with the fewest turns on a grid, and test programs that do the same
///
/// A board is a grid with pieces on some cells, and a pair is two of its pieces. A pair's answer is
/// the fewest straight segments that join them without crossing another piece. A path may use the
/// ring of free cells around the board. Online judges know this problem as "The Game" (POJ 1101).
#[derive(Parser)]
#[command(name = "minlink", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Solvers(solvers::Args),
    Problems(problem::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Check(check::Args),
    Show(show::Args),
    Stress(stress::Args),
    Flaw(flaw::Args),
    Suite(suite::Args),
    Grade(grade::Args),
    Profile(profile::Args),
    Bench(bench::Args),
    Report(report::Args),
    Shard(shard::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// Runs the `minlink` command.
pub fn run_command_line() -> ExitCode {
    if let Some(code) = crate::toolkit::system::process::serve_if_launcher() {
        return code;
    }
    let parser = Cli::command();
    let mut words = Vec::from_iter(std::env::args_os());
    let (prefix, failed) = match protocol::translate(&parser, &mut words) {
        // Under testlib, our usual exit code would blame the contestant.
        Some(Protocol::Testlib) => (testlib::FAIL.prefix, testlib::FAIL.exit_code),
        _ => ("error: ", FAILED),
    };
    let result = match parser.try_get_matches_from(words) {
        Ok(matches) => run(&matches),
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => report_bad_usage(&error, failed),
    };
    result.unwrap_or_else(|error| {
        if !error.is::<StderrIsInput>() {
            note(format_args!("{prefix}{error:#}"));
        } else if std::io::stdout().is_terminal() {
            _ = print(format_args!("{prefix}{error:#}\n"));
        }
        ExitCode::from(failed)
    })
}

/// Prints clap's `error` and exits, or else returns it to be printed as any other error is.
fn report_bad_usage(error: &clap::Error, exit_code: u8) -> anyhow::Result<ExitCode> {
    // Any word of a line that cannot be parsed may be an input, which the message must not go into.
    refuse_streams_onto(std::env::args_os())?;
    // clap prints in colour, but has only one exit code, and repeats a word without escaping it.
    let is_plain = |word: OsString| !word.to_string_lossy().contains(char::is_control);
    if exit_code == FAILED && std::env::args_os().all(is_plain) {
        error.exit();
    }
    anyhow::bail!("{}", error.to_string().trim_start_matches("error: ").trim_end())
}

fn run(matches: &ArgMatches) -> anyhow::Result<ExitCode> {
    inputs::protect(matches)?;
    solvers::show_log_if_asked();
    crate::toolkit::system::process::allocator::keep_freed_memory();
    clean_up_on_interrupt()?;
    let code = match Cli::from_arg_matches(matches)?.command {
        Command::Solve(args) => solve::run(args),
        Command::Solvers(args) => solvers::run(args),
        Command::Problems(args) => problem::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Check(args) => check::run(args),
        Command::Show(args) => show::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Flaw(args) => flaw::run(args),
        Command::Suite(args) => suite::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Profile(args) => profile::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Report(args) => report::run(args),
        Command::Shard(args) => shard::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
        Command::Man(args) => man::run(args, Cli::command()),
    }?;
    confirm_stdout().context("cannot write standard output")?;
    Ok(code)
}
