//! `minlink man`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Command;
use clap_mangen::Man;

use super::console::print;
use super::force::Force;
use crate::toolkit::system::result_folder::ResultFolder;

/// Print the man page of minlink or of a command, or write them all
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink man | man -l -
  minlink man shard plan | man -l -
  minlink man --dir ~/.local/share/man/man1")]
pub(super) struct Args {
    /// The command whose page to print
    command: Vec<String>,
    /// Write every page into this folder
    #[arg(long, conflicts_with = "command")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(args: Args, root: Command) -> Result<ExitCode> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    if let Some(dir) = &args.dir {
        ResultFolder::open_shared(dir, "man", args.force.is_given)?.write(&all_pages(&root)?)?;
    } else {
        let command = args.command.iter().try_fold(&root, |parent, name| {
            let found = parent.find_subcommand(name);
            found.with_context(|| format!("{} has no command `{name}`", parent.get_name()))
        })?;
        print(page(command)?.1)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The [`page`] of `command`, and those of the commands below it.
fn all_pages(command: &Command) -> Result<Vec<(String, String)>> {
    let mut pages = vec![page(command)?];
    for inner in command.get_subcommands().filter(|inner| !inner.is_hide_set()) {
        pages.extend(all_pages(inner)?);
    }
    Ok(pages)
}

/// The file name and text of a command's page.
fn page(command: &Command) -> Result<(String, String)> {
    let man = Man::new(command.clone()).source(concat!("minlink ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    man.render(&mut text)?;
    Ok((man.get_filename(), String::from_utf8(text)?))
}
