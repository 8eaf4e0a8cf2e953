//! The command line: one file per command.

mod answering;
mod bench;
mod check;
mod completions;
mod flaw;
mod generate;
mod inputs;
mod man;
mod picture;
mod progress;
mod protocol;
mod report;
mod seed;
mod shard;
mod show;
mod solve;
mod solvers;
mod stress;
mod suite;
mod threads;
mod units;
mod validate;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::process::interrupt::clean_up_on_interrupt;

/// Exact, parallel solver and test toolkit for "The Game" (POJ 1101).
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
    Gen(generate::Args),
    Validate(validate::Args),
    Check(check::Args),
    Show(show::Args),
    Stress(stress::Args),
    Flaw(flaw::Args),
    Suite(suite::Args),
    Bench(bench::Args),
    Report(report::Args),
    Shard(shard::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// The exit code of a job that could not be done. A verdict against something is 1.
const FAILED: u8 = 2;

/// Runs the `minlink` command.
pub fn run_command_line() -> ExitCode {
    if let Some(code) = crate::process::serve_if_launcher() {
        return code;
    }
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) if error.use_stderr() && protocol::is_testlib_call() => {
            note(format_args!("FAIL {}", error.to_string().trim_end()));
            return protocol::TESTLIB_FAIL.into();
        }
        Err(error) => error.exit(),
    };
    run(command).unwrap_or_else(|error| {
        note(format_args!("error: {error:#}"));
        ExitCode::from(FAILED)
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    crate::process::allocator::keep_freed_memory();
    clean_up_on_interrupt()?;
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Solvers(args) => solvers::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Validate(args) => validate::run(args),
        Command::Check(args) => check::run(args),
        Command::Show(args) => show::run(args),
        Command::Stress(args) => stress::run(args),
        Command::Flaw(args) => flaw::run(args),
        Command::Suite(args) => suite::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Report(args) => report::run(args),
        Command::Shard(args) => shard::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args),
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it survives a closed or full one.
fn note(message: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}

/// Whether the reader of our output has gone away, which is no fault of ours.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == std::io::ErrorKind::BrokenPipe)
}

/// Prints a command's result on standard output. A closed pipe is no error, so a verdict keeps its exit code.
fn print(text: impl std::fmt::Display) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout().lock();
    match write!(stdout, "{text}").and_then(|()| stdout.flush()).map_err(anyhow::Error::from) {
        Err(error) if !is_closed_pipe(&error) => Err(error.context("cannot write standard output")),
        _ => Ok(()),
    }
}
