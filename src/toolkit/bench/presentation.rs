//! The results in words and tables, the same on the terminal and in the report.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::metric::Metric;
use super::standing::{Standing, standings};
use super::store::manifest::{Input, Method};
use super::store::runs::Run;
use super::summary::{self, Row, Summary, Timing, TimingWarning};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::{self, printable};
use crate::toolkit::output::report::table::Column::{Number, Text};
use crate::toolkit::output::report::table::Table;
use crate::toolkit::output::statistics::Spread;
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
        let (metric, standings) = (self.results.manifest.method.measure(), standings(self));
        write!(
            f,
            "Overall, by {metric}, with ratios over {}\n{}",
            shared_inputs(&standings),
            overall(&standings)
        )?;
        self.gate.iter().try_for_each(|gate| write!(f, "\n{gate}"))
    }
}

impl Method {
    /// The metric in words, with what counted it.
    pub(super) fn measure(&self) -> String {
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
            // Whoever is too quick for a sample is timed on its full input.
            let matters = |row: &&Row| warning != Short || !self.has_full_input(row);
            let rows = self
                .rows
                .iter()
                .filter(|row| row.timing_warnings().contains(&warning))
                .filter(matters)
                .count();
            if rows > 0 {
                let (rows, mark) = (counted(rows as u64, "row"), warning.mark());
                warnings.push(format!("{rows} marked \"{mark}\": {}", warning.advice()));
            }
        }
        warnings
    }

    fn has_full_input(&self, sample: &Row) -> bool {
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

pub(super) fn size(Input { boards, pairs, bytes, .. }: &Input) -> String {
    let (boards, pairs) = (counted(*boards, "board"), counted(*pairs, "pair"));
    format!("{boards}, {pairs}, {}", figures::bytes(*bytes))
}

/// What went wrong on `input`, and who was left out for what reason.
pub(super) fn failures_and_skips(summary: &Summary, input: &Input, rows: &[Row]) -> Vec<String> {
    let manifest = &summary.results.manifest;
    let mut skipped = BTreeMap::<_, Vec<&str>>::new();
    for skip in manifest.skips.iter().filter(|skip| skip.input == input.name) {
        skipped.entry(&skip.reason).or_default().push(&skip.contender);
    }
    let skips =
        skipped.iter().map(|(reason, names)| format!("skipped {}: {reason}", names.join(", ")));
    let failures = rows.iter().filter_map(|row| row.outcome.err());
    // A failure that is the same on every input is told once, with the first.
    let line = |run: &Run| {
        let is_same = |row: &Row| {
            row.contender == run.contender && row.outcome.is_err_and(|it| it.detail == run.detail)
        };
        let line = format!("{}: {}", run.contender, run.detail);
        match &manifest.inputs[..] {
            [first, _, ..]
                if summary.by_input().filter(|(_, rows)| rows.iter().any(is_same)).count()
                    == manifest.inputs.len() =>
            {
                (first.name == input.name).then(|| line + " (the same on every input)")
            }
            _ => Some(line),
        }
    };
    failures.filter_map(line).chain(skips).collect()
}

/// The rows of one input: the ranked ones, fastest first, and then the others.
pub(super) fn timings(rows: &[Row]) -> Table {
    let mut rows = Vec::from_iter(rows);
    let order = |row: &Row| row.ratio.unwrap_or(f64::INFINITY);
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
    let line = |row: &Row| {
        let timed = |text: fn(Timing) -> String| row.outcome.map(text).unwrap_or_default();
        let cost = |text: &dyn Fn(Spread) -> String| row.cost().map(text).unwrap_or_default();
        // The metric has the median's column, and so needs no other.
        let beside = |metric: Metric| {
            let time =
                row.outcome.ok().and_then(|it| it.by(metric)).filter(|_| metric != row.metric);
            time.map(|time| figures::seconds(time.median)).unwrap_or_default()
        };
        let note = match (row.outcome, row.ratio) {
            (Err(run), _) => wrong_pairs(run),
            (Ok(_), None) => "failed elsewhere".into(),
            _ => Vec::from_iter(row.timing_warnings().into_iter().map(TimingWarning::mark))
                .join(", "),
        };
        let cells = [
            row.contender.into(),
            row.threads.to_string(),
            row.verdict().to_string(),
            cost(&|cost| row.metric.figure(cost.median)),
            cost(&|cost| format!("{:.1}%", 100.0 * cost.mad / cost.median)),
            beside(Metric::Wall),
            beside(Metric::Cpu),
            timed(|timing| figures::bytes(timing.peak_rss_bytes)),
            row.pairs_per_s().map(figures::amount).unwrap_or_default(),
            row.ratio.map(figures::ratio).unwrap_or_default(),
            note,
        ];
        (cells, row.outcome.is_err())
    };
    Table::new(columns, rows.into_iter().map(line))
}

fn wrong_pairs(run: &Run) -> String {
    let fault = if run.verdict == Verdict::WrongAnswer { "wrong" } else { "wrong or missing" };
    format!("{} of {} {fault}", figures::count(run.wrong_pairs), counted(run.pairs, "pair"))
}

/// How many inputs every ranked contender ran.
pub(super) fn shared_inputs(standings: &[Standing]) -> String {
    counted(standings.first().map_or(0, |best| best.shared_inputs as u64), "input")
}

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
