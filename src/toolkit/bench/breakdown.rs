//! Where a solver's time goes on an input: by phase, and board by board.
//!
//! The solver makes two further passes in this process, with the clocks of `--timings` on.
//!
//! Each board counts with the quicker of two passes. In a single pass, the slowest
//! of many small boards are just those that the system happened to interrupt.

use std::cmp::Reverse;
use std::io::{BufReader, BufWriter, Read, Seek, Write};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::histogram::Histogram;
use super::input::PreparedInput;
use super::store::breakdown::{Breakdown, Breakdowns, Phases, SlowBoard};
use crate::board::{Grid, Position};
use crate::engine::{self, Engine};
use crate::solve::Kernel;
use crate::toolkit::output::timings::BOARD_COLUMNS;
use crate::toolkit::output::{Layout, Printer};

/// How many of the slowest boards are kept for drawing, of one input and of a whole benchmark.
const BOARDS_PER_INPUT: usize = 3;
const BOARDS_IN_ALL: usize = 36;
/// The longest side that is kept of such a board.
const KEPT_SIDE: usize = 100;

/// A row of `--timings`.
#[derive(Deserialize)]
struct BoardTiming<'a> {
    board: u64,
    pairs: u64,
    solver: &'a str,
    parse_ns: u64,
    prepare_ns: u64,
    solve_ns: u64,
    format_ns: u64,
}

impl BoardTiming<'_> {
    fn times(&self) -> PhaseTimes {
        [self.parse_ns, self.prepare_ns, self.solve_ns, self.format_ns]
    }
}

/// Nanoseconds of parsing, preparing, solving and formatting.
type PhaseTimes = [u64; 4];

/// Times `kernel` on `input`. With `keeps_boards`, the result holds the slowest boards too.
pub(super) fn break_down(
    input: &PreparedInput,
    kernel: Kernel,
    threads: usize,
    keeps_boards: bool,
) -> Result<Breakdown> {
    let engine = Engine { kernel, ..Engine::new().with_threads(threads) };
    let mut first_pass = first_pass(input, &engine).context("cannot keep the boards' timings")?;
    let boards_to_keep = if keeps_boards { BOARDS_PER_INPUT } else { 0 };
    let mut sums = PhaseTimes::default();
    let mut histogram = Histogram::new();
    let mut slowest = Vec::<SlowBoard>::new();
    each_board(input, &engine, |timing, grid| {
        let mut earlier = [[0; 8]; 4];
        first_pass.read_exact(earlier.as_flattened_mut())?;
        let total = |times: &PhaseTimes| times.iter().sum::<u64>();
        let times = std::cmp::min_by_key(timing.times(), earlier.map(u64::from_ne_bytes), total);
        sums = std::array::from_fn(|phase| sums[phase] + times[phase]);
        histogram.add(total(&times));

        let place = slowest.partition_point(|board| board.total_ns >= total(&times));
        if place < boards_to_keep {
            slowest.insert(place, slow_board(timing, grid, total(&times)));
            slowest.truncate(boards_to_keep);
        }
        Ok(())
    })?;
    let [parse_ns, prepare_ns, solve_ns, format_ns] = sums;
    Ok(Breakdown {
        input: input.record.name.clone(),
        solver: kernel.name().into(),
        phases: Phases { parse_ns, prepare_ns, solve_ns, format_ns },
        per_board: histogram.distribution(),
        slowest,
    })
}

/// Every board's [`PhaseTimes`], in a file so that memory does not grow with the boards.
fn first_pass(input: &PreparedInput, engine: &Engine) -> Result<impl Read + Send + use<>> {
    let mut writer = BufWriter::new(tempfile::tempfile()?);
    each_board(input, engine, |timing, _| {
        Ok(writer.write_all(timing.times().map(u64::to_ne_bytes).as_flattened())?)
    })?;
    let mut file = writer.into_inner()?;
    file.rewind()?;
    Ok(BufReader::new(file))
}

/// Solves `input`, and calls `visit` with each board's timing and cells, in order.
fn each_board(
    input: &PreparedInput,
    engine: &Engine,
    mut visit: impl FnMut(&BoardTiming, Grid) -> Result<()> + Send,
) -> Result<engine::Summary> {
    let columns = csv::ByteRecord::from(&BOARD_COLUMNS[..]);
    let mut row = csv::ByteRecord::new();
    let mut printer = Printer::new(Layout { board_timings: true, ..Layout::default() });
    printer.run(input.open()?, engine, |solved, printed| {
        let mut rows =
            csv::ReaderBuilder::new().has_headers(false).from_reader(printed.board_rows());
        let mut parts = solved.parts().map(|solved| solved.part);
        while rows.read_byte_record(&mut row)? {
            let timing: BoardTiming = row.deserialize(Some(&columns))?;
            let part = parts.find(|part| part.board == timing.board);
            visit(&timing, part.expect("a board's row comes with its last part").grid)?;
        }
        Ok(())
    })
}

/// Drops all but the slowest boards of the whole benchmark, so that many inputs make no huge report.
pub(super) fn keep_slowest_boards(Breakdowns { breakdowns }: &mut Breakdowns) {
    let boards = breakdowns.iter().flat_map(|breakdown| &breakdown.slowest);
    let mut times = Vec::from_iter(boards.map(|board| Reverse(board.total_ns)));
    times.sort();
    if let Some(&Reverse(too_quick)) = times.get(BOARDS_IN_ALL) {
        for breakdown in breakdowns {
            breakdown.slowest.retain(|board| board.total_ns > too_quick);
        }
    }
}

fn slow_board(timing: &BoardTiming, grid: Grid, total_ns: u64) -> SlowBoard {
    let kept = |side: usize| 1..=side.min(KEPT_SIDE) as u16;
    let cell = |x, y| if grid.is_piece(Position::new(x, y)) { 'X' } else { '.' };
    let row = |y| kept(grid.width()).map(|x| cell(x, y)).collect();
    SlowBoard {
        board: timing.board,
        width: grid.width(),
        height: grid.height(),
        pairs: timing.pairs,
        kernel: timing.solver.into(),
        total_ns,
        rows: kept(grid.height()).map(row).collect(),
    }
}
