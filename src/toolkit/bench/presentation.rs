//! The results in words and tables, the same on the terminal and in the report.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::metric::Metric;
use super::standing::{Standing, standings};
use super::store::manifest::{InputRecord, Method};
use super::store::runs::RunRecord;
use super::summary::{self, Summary, SummaryRow, TimingWarning};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::{self, printable};
use crate::toolkit::output::report::table::Column::{Number, Text};
use crate::toolkit::output::report::table::Table;
use crate::toolkit::output::wording::counted;

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (input, rows) in self.by_input() {
            write!(f, "{}: {}\n{}", printable(&input.name), size(input), timings(rows))?;
            for line in failures_and_skips(self, input, rows) {
                writeln!(f, "  {}", printable(&line))?;
            }
            writeln!(f)?;
        }
        let metric = self.results.manifest.method.metric_in_words();
        let standings = standings(self);
        write!(
            f,
            "Overall, by {metric}, with ratios over {}\n{}",
            shared_inputs(&standings),
            overall(&standings)
        )?;
        if let Some(gate) = &self.gate {
            write!(f, "\n{gate}")?;
        }
        Ok(())
    }
}

impl Method {
    /// The metric in words, with what counted it.
    pub(super) fn metric_in_words(&self) -> String {
        let counter = self.counter.map(|counter| format!(", as counted by {counter}"));
        format!("{}{}", self.metric.description(), counter.unwrap_or_default())
    }
}

impl Summary<'_> {
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.results.manifest.finished {
            warnings.push("the benchmark did not finish; these are the runs that it made".into());
        }
        if self.rows.is_empty() {
            warnings.push("nothing was measured".into());
        }
        if self.gate.is_some() && !self.results.manifest.skips.is_empty() {
            warnings
                .push("the gate compares nothing on an input where either side was skipped".into());
        }
        use TimingWarning::{Few, Loaded, Noisy, Short};
        for warning in [Short, Noisy, Few, Loaded] {
            let rows = self.rows.iter().filter(|row| self.is_warned_of(row, warning)).count();
            if rows > 0 {
                let rows = counted(rows as u64, "row");
                warnings.push(format!(
                    "{rows} marked \"{}\": {}",
                    warning.mark(),
                    warning.advice()
                ));
            }
        }
        warnings
    }

    fn is_warned_of(&self, row: &SummaryRow, warning: TimingWarning) -> bool {
        // Whoever is too quick for a small input is timed on its full input.
        let is_harmless = warning == TimingWarning::Short && self.has_full_input(row);
        !is_harmless && row.timing_warnings().contains(&warning)
    }

    /// Whether `sample` is on a small standard input, and its contender ran the full one too.
    fn has_full_input(&self, sample: &SummaryRow) -> bool {
        let mut rows = self.rows.iter().filter(|row| row.contender == sample.contender);
        sample.input.sample_of.as_ref().is_some_and(|full| rows.any(|row| row.input.name == *full))
    }
}

impl TimingWarning {
    fn mark(self) -> &'static str {
        match self {
            Self::Short => "too short",
            Self::Noisy => "noisy",
            Self::Few => "few runs",
            Self::Loaded => "under load",
        }
    }

    fn advice(self) -> String {
        match self {
            Self::Short => format!(
                "under {}, starting the process is much of the time; use a larger input",
                figures::seconds(summary::SHORTEST_TRUSTED_S)
            ),
            Self::Noisy => format!(
                "the spread is over {} of the median; quieten the machine or add runs",
                figures::percent(summary::NOISIEST_TRUSTED)
            ),
            Self::Loaded => {
                "other work kept the cores busy; compare such runs only with each other, by --gate"
                    .into()
            }
            Self::Few => {
                format!("fewer than {} runs show little of the noise", summary::FEWEST_TRUSTED_RUNS)
            }
        }
    }
}

pub(super) fn size(InputRecord { boards, pairs, bytes, .. }: &InputRecord) -> String {
    format!(
        "{}, {}, {}",
        counted(*boards, "board"),
        counted(*pairs, "pair"),
        figures::bytes(*bytes)
    )
}

/// What went wrong on `input`, and who was left out for what reason.
pub(super) fn failures_and_skips(
    summary: &Summary,
    input: &InputRecord,
    rows: &[SummaryRow],
) -> Vec<String> {
    let manifest = &summary.results.manifest;
    let mut lines = Vec::new();
    for run in rows.iter().filter_map(SummaryRow::failure) {
        let line = format!("{}: {}", run.contender, run.detail);
        if !fails_alike_everywhere(summary, run) {
            lines.push(line);
        } else if input.name == manifest.inputs[0].name {
            lines.push(line + " (the same on every input)");
        }
    }
    let mut skipped = BTreeMap::<_, Vec<&str>>::new();
    for skip in manifest.skips.iter().filter(|skip| skip.input == input.name) {
        skipped.entry(&skip.reason).or_default().push(&skip.contender);
    }
    for (reason, names) in skipped {
        lines.push(format!("skipped {}: {reason}", names.join(", ")));
    }
    lines
}

/// Whether there are several inputs, and the contender of `failure` fails in that way on them all.
fn fails_alike_everywhere(summary: &Summary, failure: &RunRecord) -> bool {
    let is_alike =
        |run: &RunRecord| run.contender == failure.contender && run.detail == failure.detail;
    let has_one_alike =
        |rows: &[SummaryRow]| rows.iter().filter_map(SummaryRow::failure).any(is_alike);
    summary.results.manifest.inputs.len() > 1
        && summary.by_input().all(|(_, rows)| has_one_alike(rows))
}

/// The rows of one input: the ranked ones, fastest first, and then the others.
pub(super) fn timings(rows: &[SummaryRow]) -> Table {
    let mut rows = Vec::from_iter(rows);
    let order = |row: &SummaryRow| row.ratio.unwrap_or(f64::INFINITY);
    rows.sort_by(|a, b| order(a).total_cmp(&order(b)));
    let columns = [
        Text("contender"),
        Number("threads"),
        Text("verdict"),
        Number("median"),
        Number("± MAD"),
        Number("wall"),
        Number("CPU"),
        Number("memory"),
        Number("pairs/s"),
        Number("ratio"),
        Text("note"),
    ];
    Table::new(columns, rows.into_iter().map(|row| (timing_cells(row), row.outcome.is_err())))
}

/// The cells for the columns of [`timings`].
fn timing_cells(row: &SummaryRow) -> [String; 11] {
    let timing = row.outcome.ok();
    let cost = row.cost();
    // The metric has the median's column, and so needs no other.
    let time_unless_metric = |metric: Metric| {
        let time = timing?.by(metric).filter(|_| metric != row.metric)?;
        Some(figures::seconds(time.median))
    };
    let cells = [
        Some(row.contender.into()),
        Some(row.threads.to_string()),
        Some(row.verdict().to_string()),
        cost.map(|cost| row.metric.figure(cost.median)),
        cost.map(|cost| format!("{:.1}%", 100.0 * cost.mad / cost.median)),
        time_unless_metric(Metric::Wall),
        time_unless_metric(Metric::Cpu),
        timing.map(|timing| figures::bytes(timing.peak_rss_bytes)),
        row.pairs_per_s().map(figures::amount),
        row.ratio.map(figures::ratio),
        Some(note(row)),
    ];
    cells.map(Option::unwrap_or_default)
}

fn note(row: &SummaryRow) -> String {
    if let Some(run) = row.failure() {
        return wrong_pairs(run);
    }
    if row.ratio.is_none() {
        return "failed elsewhere".into();
    }
    Vec::from_iter(row.timing_warnings().into_iter().map(TimingWarning::mark)).join(", ")
}

fn wrong_pairs(run: &RunRecord) -> String {
    let fault = if run.verdict == Verdict::WrongAnswer { "wrong" } else { "wrong or missing" };
    format!("{} of {} {fault}", figures::count(run.wrong_pairs), counted(run.pairs, "pair"))
}

/// How many inputs every ranked contender ran.
pub(super) fn shared_inputs(standings: &[Standing]) -> String {
    counted(standings.first().map_or(0, |best| best.shared_inputs as u64), "input")
}

/// The ranking over all the inputs.
pub(super) fn overall(standings: &[Standing]) -> Table {
    let columns = [
        Number("rank"),
        Text("contender"),
        Text("verdict"),
        Number("inputs passed"),
        Number("wrong pairs"),
        Number("ratio"),
    ];
    let line = |(standing, rank): (&Standing, usize)| {
        let failures = Vec::from_iter(standing.failures());
        let verdict = match failures.iter().min_by_key(|run| Reverse(run.verdict.severity())) {
            Some(run) => run.verdict.to_string(),
            None if standing.rows.is_empty() => "not run".into(),
            None => Verdict::Accepted.to_string(),
        };
        let cells = [
            standing.ratio.map(|_| rank.to_string()).unwrap_or_default(),
            standing.contender.into(),
            verdict,
            format!("{} of {}", standing.rows.len() - failures.len(), standing.rows.len()),
            figures::count(failures.iter().fold(0, |sum, run| run.wrong_pairs.saturating_add(sum))),
            standing.ratio.map(figures::ratio).unwrap_or_default(),
        ];
        (cells, !failures.is_empty())
    };
    Table::new(columns, standings.iter().zip(1..).map(line))
}
