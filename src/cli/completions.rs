//! `minlink completions`

use std::process::ExitCode;

use clap::Command;
use clap_complete::Shell;

use super::console::print;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink completions bash > ~/.local/share/bash-completion/completions/minlink
  minlink completions zsh > ~/.zfunc/_minlink
  minlink completions fish > ~/.config/fish/completions/minlink.fish")]
pub(super) struct Args {
    /// The shell
    shell: Shell,
}

pub(super) fn run(args: Args, mut root: Command) -> anyhow::Result<ExitCode> {
    // Through memory, since the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut root, "minlink", &mut script);
    print(String::from_utf8(script)?)?;
    Ok(ExitCode::SUCCESS)
}
