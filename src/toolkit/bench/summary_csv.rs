//! `summary.csv`: a row for each input, contender and thread count.

use anyhow::Result;

use super::gate::GateComparison;
use super::summary::{Summary, SummaryRow, Timing};
use crate::toolkit::output::report::spreadsheet;
use crate::toolkit::output::statistics::Interval;

/// What one row of the file is made from.
struct Facts<'a> {
    row: &'a SummaryRow<'a>,
    /// Absent if a run failed.
    timing: Option<Timing>,
    /// Absent without a gate, and for the gate's reference.
    gated: Option<&'a GateComparison<'a>>,
}

/// A column's title, and how to get its cell. `None` leaves the cell empty.
type Column = (&'static str, fn(&Facts) -> Option<String>);

/// Users' scripts rely on the order, so a new column goes at the end.
const COLUMNS: [Column; 21] = [
    ("input", |facts| Some(spreadsheet::escaped(&facts.row.input.name))),
    ("contender", |facts| Some(spreadsheet::escaped(facts.row.contender))),
    ("threads", |facts| Some(facts.row.threads.to_string())),
    ("verdict", |facts| Some(facts.row.verdict().to_string())),
    ("median_s", |facts| Some(seconds(facts.timing?.wall.median))),
    ("mad_s", |facts| Some(seconds(facts.timing?.wall.mad))),
    ("min_s", |facts| Some(seconds(facts.timing?.wall.min))),
    ("max_s", |facts| Some(seconds(facts.timing?.wall.max))),
    ("pairs_per_s", |facts| Some(format!("{:.1}", facts.row.pairs_per_s()?))),
    ("ratio", |facts| Some(ratio(facts.row.ratio?))),
    ("runs", |facts| Some(facts.timing?.wall.count.to_string())),
    ("wrong_pairs", |facts| Some(facts.row.failure().map_or(0, |run| run.wrong_pairs).to_string())),
    ("cpu_s", |facts| Some(seconds(facts.timing?.cpu.median))),
    ("peak_rss_bytes", |facts| Some(facts.timing?.peak_rss_bytes.to_string())),
    ("metric", |facts| Some(facts.row.metric.name().into())),
    ("waited_s", |facts| Some(seconds(facts.timing?.load.waited_s?))),
    ("instructions", |facts| Some((facts.timing?.instructions?.median as u64).to_string())),
    ("gate", |facts| Some(facts.gated?.finding.name().into())),
    ("gate_ratio", |facts| Some(ratio(facts.gate_ratio()?.mean))),
    ("gate_low", |facts| Some(ratio(facts.gate_ratio()?.low))),
    ("gate_high", |facts| Some(ratio(facts.gate_ratio()?.high))),
];

impl Summary<'_> {
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(COLUMNS.map(|(title, _)| title))?;
        for row in &self.rows {
            let gated = self.gate.iter().flat_map(|gate| &gate.comparisons).find(|comparison| {
                comparison.input == row.input.name
                    && comparison.contender == row.contender
                    && comparison.threads == row.threads
            });
            let facts = Facts { row, timing: row.outcome.ok(), gated };
            writer.write_record(COLUMNS.map(|(_, cell)| cell(&facts).unwrap_or_default()))?;
        }
        Ok(writer.into_inner()?)
    }
}

impl Facts<'_> {
    fn gate_ratio(&self) -> Option<Interval> {
        self.gated?.ratio
    }
}

fn seconds(seconds: f64) -> String {
    format!("{seconds:.6}")
}

fn ratio(ratio: f64) -> String {
    format!("{ratio:.3}")
}
