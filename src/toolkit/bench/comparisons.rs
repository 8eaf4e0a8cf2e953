//! A gate's findings and a baseline's in words and tables, the same on the terminal and in the report.

use std::fmt;

use super::baseline::{BaselineComparison, Change, ChangeKind};
use super::gate::{GateComparison, GateFinding, GateResult};
use super::summary::SummaryRow;
use crate::toolkit::output::report::figures::{self, printable};
use crate::toolkit::output::report::table::Column::{Number, Text};
use crate::toolkit::output::report::table::Table;
use crate::toolkit::output::wording::counted;

impl fmt::Display for GateResult<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reference = printable(&self.gate.reference);
        writeln!(f, "Against {reference}\n{}\n{}", self.table(), printable(&self.conclusion()))
    }
}

impl GateResult<'_> {
    pub(super) fn conclusion(&self) -> String {
        let reference = &self.gate.reference;
        let finding = self.finding();
        let threshold = format!("{}%", (self.gate.threshold * 1e4).round() / 100.0);
        let compared = counted(self.comparisons.len() as u64, "comparison");
        let share = format!("{} of {compared}", self.count(finding));
        match finding {
            _ if self.comparisons.is_empty() => {
                format!("The gate cannot tell: no contender ran beside {reference}.")
            }
            GateFinding::Passes => format!(
                "The gate passes: nothing is over {threshold} slower than {reference}, in {compared}."
            ),
            GateFinding::Slower => {
                format!("The gate fails: over {threshold} slower than {reference} in {share}.")
            }
            GateFinding::Failed => format!("The gate fails: a run was not accepted in {share}."),
            GateFinding::Undecided => format!(
                "The gate cannot tell: in {share}, the difference is too near {threshold} for the noise. \
                 Raise --max-runs, or use a longer input or a steadier --metric."
            ),
        }
    }

    pub(super) fn table(&self) -> Table {
        let columns = [
            Text("input"),
            Text("contender"),
            Text("finding"),
            Number("change"),
            Number("at least"),
            Number("at most"),
            Number("threads"),
            Number("rounds"),
        ];
        let line = |comparison: &GateComparison| {
            let ratio = comparison.ratio;
            let words = match comparison.finding {
                GateFinding::Passes => "passes",
                GateFinding::Slower => "slower",
                GateFinding::Undecided => "cannot tell",
                GateFinding::Failed => "not accepted",
            };
            let cells = [
                comparison.input.into(),
                comparison.contender.into(),
                words.into(),
                ratio.map(|ratio| change(ratio.mean)).unwrap_or_default(),
                ratio.map(|ratio| change(ratio.low)).unwrap_or_default(),
                ratio.map(|ratio| change(ratio.high)).unwrap_or_default(),
                comparison.threads.to_string(),
                comparison.rounds.to_string(),
            ];
            (cells, matches!(comparison.finding, GateFinding::Slower | GateFinding::Failed))
        };
        Table::new(columns, self.comparisons.iter().map(line))
    }
}

/// A ratio of 1.5 is `+50.0%`.
fn change(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

impl fmt::Display for BaselineComparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metric = self.metric.description();
        writeln!(f, "Against the baseline, by {metric}\n{}\n{}", self.table(), self.conclusion())
    }
}

impl BaselineComparison<'_> {
    pub(super) fn conclusion(&self) -> String {
        let compared = counted(self.changes.len() as u64, "comparison");
        match (self.regressions() as u64, self.undecided()) {
            (0, 0) => format!("Nothing got worse in {compared}."),
            (0, open) => format!(
                "Cannot tell: {open} of {compared} had a side that ran under load, or only once. Measure \
                 again with several runs on a quiet machine, or use bench --gate or --metric instructions."
            ),
            (regressions, _) => format!("{} in {compared}.", counted(regressions, "regression")),
        }
    }

    pub(super) fn table(&self) -> Table {
        let columns = [
            Text("input"),
            Text("contender"),
            Number("threads"),
            Number("before"),
            Number("after"),
            Number("change"),
            Number("noise"),
            Text("finding"),
        ];
        let line = |&Change { before, after, noise, kind }: &Change| {
            let median = |row: &SummaryRow| Some(row.outcome.ok()?.by(self.metric)?.median);
            let cost = |row: &SummaryRow| {
                median(row).map_or(row.verdict().to_string(), |cost| self.metric.figure(cost))
            };
            let ratio = median(before).zip(median(after)).map(|(old, new)| new / old);
            let noise = noise.zip(median(before)).map(|(noise, old)| noise / old);
            let words = match kind {
                ChangeKind::Slower => "regression: slower",
                ChangeKind::NowFails => "regression: now fails",
                ChangeKind::Faster => "faster",
                ChangeKind::NowPasses => "now passes",
                ChangeKind::WithinNoise => "within noise",
                ChangeKind::SingleRun => "too few runs to tell",
                ChangeKind::MaybeSlower => "slower in a single run: cannot tell",
                ChangeKind::UnderLoad => "under load: cannot tell",
                ChangeKind::StillFailing => "still fails",
            };
            let cells = [
                after.input.name.clone(),
                after.contender.into(),
                after.threads.to_string(),
                cost(before),
                cost(after),
                ratio.map(change).unwrap_or_default(),
                noise.map(|noise| format!("±{}", figures::percent(noise))).unwrap_or_default(),
                words.into(),
            ];
            (cells, kind.is_regression())
        };
        Table::new(columns, self.changes.iter().map(line))
    }
}
