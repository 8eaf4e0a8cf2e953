//! `minlink gen`

use std::io::{IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::console::{is_closed_pipe, note};
use super::seed::new_seed;
use super::threads::Threads;
use super::{progress, units};
use crate::generate::{self, Amount, Density, Ends, Family, Recipe, Sizes};
use crate::output::file::OutputFile;

const EXAMPLES: &str = "\
The same arguments give the same bytes, on any machine and in every release.
A range such as 2..12 includes both ends, and each board draws its own value from it.

Examples:
  minlink gen --seed 1 -o 1.in
  minlink gen --family staircase --size 75x75 --boards 1 --pairs 1
  minlink gen --size 2..12x2..12 --pairs 1..8 --boards 1000000 -o tiny.in
  minlink gen --family streets --size 1024 --ends empty --boards 1 --pairs 100000 -o city.in
  minlink gen --family random --size 75x75 --density 10..50% --bytes 10G | minlink solve";

/// Write valid judge input of any size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The kind of board
    ///
    /// A family's boards never change.
    #[arg(long, value_name = "NAME", default_value = "mixed")]
    family: Family,
    /// Columns and rows; judges allow up to 75x75
    #[arg(long, value_name = "WxH", default_value = "1..75x1..75", value_parser = units::sizes)]
    size: Sizes,
    /// The share of a random board's cells that hold a piece, as 0.3 or 30% [default: 10..50%]
    #[arg(long, value_name = "D", value_parser = units::densities)]
    density: Option<RangeInclusive<Density>>,
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 10)]
    boards: u64,
    /// Write boards until the file has this size, such as 10G
    #[arg(long, value_name = "SIZE", conflicts_with = "boards", value_parser = units::bytes)]
    bytes: Option<u64>,
    /// The pairs on each board
    #[arg(long, value_name = "N", default_value = "20", value_parser = units::counts)]
    pairs: RangeInclusive<u64>,
    /// What a pair's ends are; `validate` takes only pieces
    #[arg(long, value_name = "CELLS", default_value = "pieces")]
    ends: Ends,
    /// Decides every choice [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Show no progress bar
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    ensure!(
        args.density.is_none() || matches!(args.family, Family::Random | Family::Mixed),
        "--density shapes only random boards, so it needs --family random or mixed"
    );
    let recipe = Recipe {
        family: args.family,
        sizes: args.size,
        density: args.density.unwrap_or(Recipe::DEFAULT_DENSITY),
        pairs: args.pairs,
        ends: args.ends,
        seed: args.seed.unwrap_or_else(new_seed),
    };
    recipe.check()?;
    let file =
        args.output.filter(|path| path != "-").map(|path| OutputFile::create(&path)).transpose()?;
    if args.seed.is_none() {
        note(format_args!("seed: {}", recipe.seed));
    }

    let shares_the_terminal = file.is_none() && std::io::stdout().is_terminal();
    let bar = progress::byte_bar(Some(args.bytes.unwrap_or(0)), args.quiet || shares_the_terminal);
    let mut boards_done = 0;
    let advance = |bytes, boards| {
        bar.inc(bytes);
        boards_done += boards;
        if args.bytes.is_none() {
            // The size of the boards so far foretells the file's.
            let length = u128::from(bar.position()) * u128::from(args.boards)
                / u128::from(boards_done.max(1));
            bar.set_length(length.try_into().unwrap_or(u64::MAX));
        }
    };
    let amount = args.bytes.map_or(Amount::Boards(args.boards), Amount::Bytes);
    let threads = args.threads.count();
    if let Some(mut file) = file {
        generate::write(&recipe, amount, threads, &mut file, advance)?;
        file.commit()?;
    } else {
        let mut stdout = std::io::stdout();
        let written = generate::write(&recipe, amount, threads, &mut stdout, advance)
            .and_then(|()| Ok(stdout.flush()?));
        if !written.as_ref().is_err_and(is_closed_pipe) {
            written.context("cannot write standard output")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
