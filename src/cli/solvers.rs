//! `minlink solvers`: the names that `--solver` takes, and the log of how `auto` chooses among them.

use std::process::ExitCode;

use crate::solve::Kernel;

/// List the algorithms that --solver takes
///
/// The names auto, reference, ray and memo are stable. The others may come and go between releases.
/// To see how auto chooses among them, run any command with MINLINK_LOG=debug in its environment.
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(Args {}: Args) -> anyhow::Result<ExitCode> {
    let lines = Kernel::ALL.map(|kernel| format!("{:12} {}\n", kernel.name(), kernel.summary()));
    super::console::print(lines.concat())?;
    Ok(ExitCode::SUCCESS)
}

/// Sends the lines of the `log` crate that `MINLINK_LOG` selects to standard error.
pub(super) fn show_log_if_asked() {
    let filter = env_logger::Env::new().filter_or("MINLINK_LOG", "off");
    // This fails only if a program that embeds the command has set a logger of its own.
    _ = env_logger::Builder::from_env(filter).format_level(false).try_init();
}
