//! `minlink solvers`: the names that `--solver` takes.

use std::process::ExitCode;

use crate::solve::Kernel;

/// List the solvers, one a line
///
/// The names auto, reference, ray and memo are stable. Other kernels may come and go between releases.
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(Args {}: Args) -> anyhow::Result<ExitCode> {
    let lines = Kernel::ALL.map(|kernel| format!("{:12} {}\n", kernel.name(), kernel.summary()));
    super::console::print(lines.concat())?;
    Ok(ExitCode::SUCCESS)
}
