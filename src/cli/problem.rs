//! The flag `--problem`, and `minlink problems`, which lists the names that it takes.

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::problem::{GAME, PROBLEMS, Problem};

#[derive(clap::Args)]
pub(super) struct ProblemFlag {
    /// The problem whose format, limits and answers apply; `minlink problems` describes them
    #[arg(long, value_name = "NAME", global = true, default_value = GAME.name, value_parser = parser())]
    problem: &'static Problem,
}

impl ProblemFlag {
    pub fn get(&self) -> &'static Problem {
        self.problem
    }

    /// The size of the largest boards to generate, given `--max-size`.
    pub fn max_size(&self, given: Option<(u16, u16)>) -> Result<(u16, u16)> {
        let side = self.problem.longest_side();
        let size = given.unwrap_or((side, side));
        match self.problem.lacks_room_in(size) {
            Some(reason) => bail!("{reason}: ask for a larger --max-size"),
            None => Ok(self.problem.largest_within(size)),
        }
    }
}

/// Turns a problem's name into the problem, and lets clap list the names.
pub(super) fn parser() -> impl TypedValueParser<Value = &'static Problem> {
    PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name))
        .map(|name| Problem::named(&name).expect("one of the possible values"))
}

/// List the problems that --problem takes
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(Args {}: Args) -> Result<ExitCode> {
    let width = PROBLEMS.iter().map(|problem| problem.name.len()).max().unwrap_or(0);
    let line = |problem: &&Problem| {
        let Problem { title, source, promises, .. } = problem;
        let least = promises.sides.start();
        let most = promises.sides.end();
        format!("{problem:width$}  {title} ({source}); sides of {least} to {most}\n")
    };
    super::console::print(String::from_iter(PROBLEMS.iter().map(line)))?;
    Ok(ExitCode::SUCCESS)
}
