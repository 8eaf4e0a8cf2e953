//! `minlink show`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::value_parser;

use super::console::{print, print_coloured};
use super::picture::{Picture, terminal_style};
use super::reading::{Reading, protect_maps};
use crate::toolkit::output::draw::text::Style;
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::file::{refuse_clashes, write_whole};

/// Draw a board, with the path of one of its pairs
#[derive(clap::Args)]
#[command(after_help = "\
Of the paths with the fewest segments, the shortest is drawn.
A board that does not fit is cropped to the path. Set NO_COLOR for no colour.

Examples:
  minlink show data/sample.in --pair 2
  minlink show huge.in --board 70000 --pair 3 --svg path.svg
  minlink show --problem castle 1.in
  minlink show arena.map --svg arena.svg
  minlink gen --family maze --size 31x15 | minlink show")]
pub(super) struct Args {
    /// A file of boards and pairs, a Moving AI scenario or map, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// The board's number, as in the answers
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    board: u64,
    /// The pair's number on that board [default: 1, if it has any]
    #[arg(long, value_name = "M", value_parser = value_parser!(u64).range(1..))]
    pair: Option<u64>,
    /// Write an SVG picture to this file, or to standard output for -
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The greatest width of the drawing, in characters [default: the terminal's width, or 80]
    #[arg(long, value_name = "N", conflicts_with = "svg", value_parser = value_parser!(u16).range(10..))]
    columns: Option<u16>,
    /// The most rows to draw, counting the ring of cells around the board [default: 77]
    #[arg(long, value_name = "N", conflicts_with = "svg", value_parser = value_parser!(u16).range(1..))]
    rows: Option<u16>,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let output = args.svg.as_deref().filter(|&path| path != "-");
    refuse_clashes(&[&args.input], output.as_slice())?;
    let input = args.reading.options().open(&args.input)?;
    protect_maps(&input, output.as_slice())?;
    let name = input.name.clone();
    let conventions = input.conventions;
    // A compressed file's checksum must match, although the text after the pair is not parsed.
    let integrity = input.archive();
    let mut reader = input.read_boards();
    let number = args.pair.unwrap_or(1);
    let mut boards = 0;
    let mut pairs = 0;
    let mut empty_board = None;
    while let Some(part) = reader.next_part()? {
        if part.board > args.board {
            break;
        }
        boards = part.board;
        if part.board < args.board {
            continue;
        }
        if let Some(&pair) = part.pairs.get((number - part.first_pair) as usize) {
            integrity.confirm()?;
            let grid = part.grid_for(pair);
            return show(Picture::new(conventions, grid, args.board, Some((number, pair))), &args);
        }
        // The pair may yet come, or the next call may report that a pair before it is refused.
        pairs += part.pairs.len() as u64;
        empty_board = args.pair.is_none().then(|| part.grid.to_board());
    }
    integrity.confirm()?;
    match empty_board {
        Some(board) => show(Picture::new(conventions, board.grid(), args.board, None), &args),
        None if boards < args.board => {
            bail!("{name} has {}, so there is no board {}", counted(boards, "board"), args.board)
        }
        None => {
            bail!(
                "board {boards} of {name} has {}, so there is no pair {number}",
                counted(pairs, "pair")
            )
        }
    }
}

fn show(picture: Picture, args: &Args) -> Result<ExitCode> {
    let picture = picture.with_length();
    match &args.svg {
        Some(path) if path == "-" => print(picture.svg())?,
        Some(path) => write_whole(path, picture.svg().as_bytes())?,
        None => {
            let style = terminal_style();
            let columns = args.columns.map_or(style.columns, usize::from);
            let rows = args.rows.map_or(style.rows, usize::from);
            print_coloured(picture.text(Style { columns, rows, ..style }))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
