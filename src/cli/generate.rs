//! `minlink gen`

use std::io::{IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::console::{is_closed_pipe, note};
use super::force::Force;
use super::problem::ProblemFlag;
use super::seed::new_seed;
use super::threads::Threads;
use super::{progress, units};
use crate::engine::pipeline::ordered_map;
use crate::toolkit::generate::{
    self, Amount, Density, Ends, Family, Generator, Options, Recipe, Sizes,
};
use crate::toolkit::system::file::OutputFile;
use crate::toolkit::system::result_folder::{Digest, ResultFolder};

const DEFAULT_BOARDS: u64 = 10;
/// The files of `--dir` are made in memory.
const MOST_PAIRS_WITH_DIR: u64 = 1 << 20;

const EXAMPLES: &str = "\
The same arguments give the same bytes, on any machine and in every release.
A range such as 2..12 includes both ends, and each board draws its own value from it.

Examples:
  minlink gen --seed 1 -o 1.in
  minlink gen --family staircase --size 75x75 --boards 1 --pairs 1
  minlink gen --size 2..12x2..12 --pairs 1..8 --boards 1000000 -o tiny.in
  minlink gen --family streets --size 1024 --ends empty --boards 1 --pairs 100000 -o city.in
  minlink gen --problem castle --boards 20 --dir tests
  minlink gen --family random --size 75x75 --density 10..50% --bytes 10G | minlink solve";

/// Generate boards and pairs, as a valid input of any size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    problem: ProblemFlag,
    /// The kind of board
    ///
    /// A family gives the same boards for the same seed in every release.
    #[arg(long, value_name = "NAME", default_value = "mixed")]
    family: Family,
    /// Columns and rows, such as 20x10, or 20 for a square [default: every size that the problem allows, which for game is 1..75x1..75]
    #[arg(long, value_name = "WxH", value_parser = generate::parse_sizes)]
    size: Option<Sizes>,
    /// The share of a random board's cells that hold a piece, as 0.3 or 30% [default: 10..50%]
    #[arg(long, value_name = "D", value_parser = generate::parse_densities)]
    density: Option<RangeInclusive<Density>>,
    /// The number of boards [default: 10, or 1 if the problem has one board to a file]
    #[arg(long, value_name = "N")]
    boards: Option<u64>,
    /// Write boards until the file has this size, such as 10G
    #[arg(long, value_name = "SIZE", conflicts_with = "boards", value_parser = units::bytes)]
    bytes: Option<u64>,
    /// The pairs on each board [default: 20]
    #[arg(long, value_name = "N", value_parser = units::counts)]
    pairs: Option<RangeInclusive<u64>>,
    /// What a pair's ends are; for game, `validate` takes only pieces [default: the problem's]
    #[arg(long, value_name = "CELLS")]
    ends: Option<Ends>,
    /// The random seed [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write to this file, not to standard output; *.gz and *.zst are compressed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write each board to a file of its own in this folder: 1.in, 2.in and so on
    #[arg(long, value_name = "DIR", conflicts_with_all = ["output", "bytes"])]
    dir: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    threads: Threads,
    /// Show no progress bar
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let problem = args.problem.get();
    let is_one_board = args.dir.is_some() || args.boards.is_none_or(|count| count == 1);
    ensure!(
        !problem.holds_one_case() || args.bytes.is_none() && is_one_board,
        "a file of {problem} holds one board and one pair of free cells; \
         --boards N --dir DIR writes many files"
    );
    let options = Options {
        problem,
        family: args.family,
        size: args.size.clone(),
        density: args.density.clone(),
        pairs: args.pairs.clone(),
        ends: args.ends,
    };
    let recipe = options.recipe(args.seed.unwrap_or_else(new_seed))?;
    let file =
        args.output.as_deref().filter(|&path| path != "-").map(OutputFile::create).transpose()?;
    if args.seed.is_none() {
        note(format_args!("seed: {}", recipe.seed));
    }
    match &args.dir {
        Some(dir) => write_folder(dir, &recipe, &args)?,
        None => write_file(file, &recipe, &args)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn write_folder(dir: &Path, recipe: &Recipe, args: &Args) -> Result<()> {
    ensure!(
        *recipe.pairs.end() <= MOST_PAIRS_WITH_DIR,
        "--dir takes up to {MOST_PAIRS_WITH_DIR} pairs on a board; -o takes any number"
    );
    let folder = ResultFolder::open(dir, "gen", args.force.is_given)?.with_seed(recipe.seed);
    let problem = args.problem.get();
    let boards = 0..args.boards.unwrap_or(DEFAULT_BOARDS);
    let name_of = |board: u64| format!("{}.in", board + 1);

    // The files that are not ours are compared first, so that a refusal changes nothing.
    let mut generator = Generator::default();
    let mut contested = Vec::new();
    for board in boards.clone() {
        if folder.is_foreign(name_of(board))? {
            let text = generator.file_text(problem, recipe, board);
            contested.push((name_of(board), Some(Digest::of(&text))));
        }
    }
    folder.require_harmless(contested)?;

    ordered_map(
        args.threads.count(),
        boards,
        Generator::default,
        |generator, board| (name_of(board), generator.file_text(problem, recipe, board)),
        |file| folder.write(&[file]),
    )
}

/// Writes to `file`, or else to standard output.
fn write_file(file: Option<OutputFile>, recipe: &Recipe, args: &Args) -> Result<()> {
    let problem = args.problem.get();
    let board_count = args.boards.unwrap_or(DEFAULT_BOARDS);
    let shares_the_terminal = file.is_none() && std::io::stdout().is_terminal();
    let bar = progress::byte_bar(Some(args.bytes.unwrap_or(0)), args.quiet || shares_the_terminal);
    let mut boards_done = 0;
    let advance = |bytes, boards| {
        bar.inc(bytes);
        boards_done += boards;
        if args.bytes.is_none() {
            // The size of the boards so far foretells the file's.
            let length = u128::from(bar.position()) * u128::from(board_count)
                / u128::from(boards_done.max(1));
            bar.set_length(length.try_into().unwrap_or(u64::MAX));
        }
    };
    let amount = args.bytes.map_or(Amount::Boards(board_count), Amount::Bytes);
    let write = |mut out: &mut (dyn Write + Send)| {
        if problem.holds_one_case() {
            return Ok(out.write_all(&Generator::default().file_text(problem, recipe, 0))?);
        }
        generate::write(recipe, amount, args.threads.count(), &mut out, advance)
    };
    if let Some(mut file) = file {
        write(&mut file)?;
        return file.commit();
    }
    let mut stdout = std::io::stdout();
    match write(&mut stdout).and_then(|()| Ok(stdout.flush()?)) {
        Err(error) if !is_closed_pipe(&error) => Err(error.context("cannot write standard output")),
        _ => Ok(()),
    }
}
