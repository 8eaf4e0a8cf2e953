//! The rows of `--timings` and `--pair-timings`.

use super::buffer::{Buffer, Padded, Pieces};
use super::table::{self, Csv, Row};
use crate::board::Answer;
use crate::input::Part;
use crate::solve::{Lap, PairTime};

pub(crate) const BOARD_COLUMNS: [&str; 11] = [
    "board",
    "width",
    "height",
    "pairs",
    "impossible",
    "solver",
    "parse_ns",
    "prepare_ns",
    "solve_ns",
    "format_ns",
    "batch",
];

pub(crate) fn pair_columns() -> Vec<&'static str> {
    [&table::COLUMNS[..], &["solver", "batch", "solve_ns"]].concat()
}

/// One board's share of the time. Boards that are solved together are timed together, and each is
/// charged equally.
#[derive(Clone, Copy)]
pub(super) struct Share {
    /// The kernel that answered the most pairs, and how many.
    solver: (Padded<16>, usize),
    prepare_ns: u64,
    solve_ns: u64,
    format_ns: u64,
    /// How many boards were solved together.
    boards: u64,
}

impl Share {
    /// An equal share, for each of so many `boards`, of their `lap` and of the time to write their answers.
    pub fn new(lap: &Lap, format_ns: u64, boards: u64) -> Self {
        Self {
            solver: (Padded::EMPTY.text(lap.kernel.as_bytes()), lap.its_pairs),
            prepare_ns: share(lap.prepare_ns, boards),
            solve_ns: share(lap.solve_ns, boards),
            format_ns: share(format_ns, boards),
            boards,
        }
    }
}

/// One of `count` equal shares, rounded to the nearest.
fn share(ns: u64, count: u64) -> u64 {
    (ns + count / 2) / count
}

/// The cost of a board, or of a part of one.
#[derive(Clone, Copy)]
pub(super) struct BoardTiming {
    board: u64,
    width: u16,
    height: u16,
    pairs: u64,
    impossible: u64,
    parse_ns: u64,
    share: Share,
}

impl BoardTiming {
    #[inline(always)]
    pub fn new(part: Part, answers: &[Answer], share: Share) -> Self {
        Self {
            board: part.board,
            width: part.grid.width() as u16,
            height: part.grid.height() as u16,
            pairs: answers.len() as u64,
            impossible: answers.iter().filter(|&&answer| answer == Answer::Impossible).count()
                as u64,
            parse_ns: part.parse_ns,
            share,
        }
    }

    /// Adds the cost of another part of the same board.
    pub fn plus(mut self, part: &Self) -> Self {
        self.pairs += part.pairs;
        self.impossible += part.impossible;
        self.parse_ns += part.parse_ns;
        let sum = &mut self.share;
        let share = &part.share;
        sum.solver = std::cmp::max_by_key(sum.solver, share.solver, |&(_, pairs)| pairs);
        sum.prepare_ns += share.prepare_ns;
        sum.solve_ns += share.solve_ns;
        sum.format_ns += share.format_ns;
        self
    }

    #[inline(always)]
    pub fn write(&self, text: &mut Buffer) {
        let Share { solver, prepare_ns, solve_ns, format_ns, boards } = &self.share;
        text.add(|line: &mut Pieces| {
            line.number(self.board).text(b",").number(self.width).text(b",").number(self.height);
            line.text(b",").number(self.pairs).text(b",").number(self.impossible);
            line.text(b",").padded(&solver.0).text(b",").number(self.parse_ns);
            line.text(b",").number(*prepare_ns).text(b",").number(*solve_ns);
            line.text(b",").number(*format_ns).text(b",").number(*boards).text(b"\n");
        });
    }
}

/// Writes each of `rows` with its share of the time of the pairs that were answered with it.
pub(super) fn write_pairs(text: &mut Buffer, rows: impl Iterator<Item = Row>, times: &[PairTime]) {
    for (row, &PairTime { kernel, batch, batch_ns }) in rows.zip(times) {
        text.add(|line| {
            row.write_fields::<Csv>(line);
            line.text(b",").text(kernel.as_bytes()).text(b",").number(batch);
            line.text(b",").number(share(batch_ns, batch)).text(b"\n");
        });
    }
}
