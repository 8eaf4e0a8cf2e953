//! The rows of `--timings` and `--pair-timings`.

use super::table::{self, CsvText, Row};

pub(crate) const BOARD_COLUMNS: [&str; 10] = [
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
];

pub(crate) fn pair_columns() -> Vec<&'static str> {
    [&table::COLUMNS[..], &["solver", "batch", "solve_ns"]].concat()
}

/// The cost of a board, or of a part of one.
#[derive(Clone, Copy)]
pub(crate) struct BoardTiming {
    pub board: u64,
    pub width: u64,
    pub height: u64,
    pub pairs: u64,
    pub impossible: u64,
    /// The kernel that answered the most pairs in one part, and how many.
    pub solver: (&'static str, u64),
    pub parse_ns: u64,
    pub prepare_ns: u64,
    pub solve_ns: u64,
    pub format_ns: u64,
}

impl BoardTiming {
    /// Adds another part of the same board.
    pub fn add(&mut self, part: &Self) {
        self.pairs += part.pairs;
        self.impossible += part.impossible;
        self.solver = std::cmp::max_by_key(self.solver, part.solver, |&(_, pairs)| pairs);
        self.parse_ns += part.parse_ns;
        self.prepare_ns += part.prepare_ns;
        self.solve_ns += part.solve_ns;
        self.format_ns += part.format_ns;
    }

    pub fn write(&self, csv: &mut CsvText) {
        for value in [self.board, self.width, self.height, self.pairs, self.impossible] {
            csv.number(value);
        }
        csv.text(self.solver.0);
        for value in [self.parse_ns, self.prepare_ns, self.solve_ns, self.format_ns] {
            csv.number(value);
        }
        csv.end_record();
    }
}

/// Writes the row of one of `batch` pairs that were solved together in `batch_ns`.
pub(crate) fn write_pair(csv: &mut CsvText, row: Row, solver: &str, batch: u64, batch_ns: u64) {
    row.write_fields(csv);
    csv.text(solver);
    csv.number(batch);
    csv.number((batch_ns + batch / 2) / batch);
    csv.end_record();
}
