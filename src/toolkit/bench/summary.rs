//! The runs of each contender, input and thread count, reduced to a verdict, a spread and a rank.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::gate::GateResult;
use super::load::Load;
use super::metric::Metric;
use super::store::Results;
use super::store::manifest::InputRecord;
use super::store::runs::RunRecord;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::statistics::Spread;

/// Below this, starting the process is a visible share of the time.
pub(super) const SHORTEST_TRUSTED_S: f64 = 0.02;
/// The largest trusted median absolute deviation, as a share of the median.
pub(super) const NOISIEST_TRUSTED: f64 = 0.05;
pub(super) const FEWEST_TRUSTED_RUNS: usize = 3;

pub(crate) struct Summary<'a> {
    pub(super) results: &'a Results,
    /// Sorted by input and then by contender, both in the manifest's order, and then by threads.
    pub(super) rows: Vec<SummaryRow<'a>>,
    pub gate: Option<GateResult<'a>>,
}

/// One contender's runs on one input, with one thread count.
pub(super) struct SummaryRow<'a> {
    pub input: &'a InputRecord,
    pub contender: &'a str,
    pub threads: usize,
    pub metric: Metric,
    /// The worst failed run, or the timing if none failed.
    pub outcome: Result<Timing, &'a RunRecord>,
    /// This row's median, divided by the lowest median of the ranked rows on this input. A
    /// contender that failed on any input is not ranked, and has no ratio.
    pub ratio: Option<f64>,
}

/// What a row's runs cost. It exists only if all of them were accepted.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub wall: Spread,
    /// User plus system time.
    pub cpu: Spread,
    pub instructions: Option<Spread>,
    pub peak_rss_bytes: u64,
    pub load: Load,
}

impl Timing {
    /// `None` if instructions were not counted.
    pub fn by(&self, metric: Metric) -> Option<Spread> {
        match metric {
            Metric::Wall => Some(self.wall),
            Metric::Cpu => Some(self.cpu),
            Metric::Instructions => self.instructions,
        }
    }
}

/// A reason not to trust a timing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TimingWarning {
    Short,
    Noisy,
    Few,
    Loaded,
}

impl<'a> Summary<'a> {
    pub fn of(results: &'a Results) -> Self {
        let Results { manifest, runs, .. } = results;
        let inputs = positions(manifest.inputs.iter().map(|input| &*input.name));
        let contenders = positions(manifest.contenders.iter().map(|contender| &*contender.name));
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for run in runs {
            let key = (inputs[&*run.input], contenders[&*run.contender], run.threads);
            groups.entry(key).or_default().push(run);
        }
        let rows = groups.into_iter().map(|((input, _, threads), runs)| SummaryRow {
            input: &manifest.inputs[input],
            contender: &runs[0].contender,
            threads,
            metric: manifest.method.metric,
            outcome: outcome(&runs, manifest.machine.cores),
            ratio: None,
        });
        let mut rows = Vec::from_iter(rows);
        rank(&mut rows);
        Self { results, rows, gate: GateResult::of(results) }
    }

    pub(super) fn metric(&self) -> Metric {
        self.results.manifest.method.metric
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn all_accepted(&self) -> bool {
        self.rows.iter().all(|row| row.outcome.is_ok())
    }

    /// Every input with its rows, of which it has none if everyone skipped it.
    pub(super) fn by_input(&self) -> impl Iterator<Item = (&'a InputRecord, &[SummaryRow<'a>])> {
        let mut groups = self.rows.chunk_by(on_one_input).peekable();
        self.results.manifest.inputs.iter().map(move |input| {
            (input, groups.next_if(|rows| rows[0].input.name == input.name).unwrap_or_default())
        })
    }

    /// The rows of each contender on each input.
    pub(super) fn by_input_and_contender(&self) -> impl Iterator<Item = &[SummaryRow<'a>]> {
        self.rows.chunk_by(|a, b| on_one_input(a, b) && a.contender == b.contender)
    }
}

impl SummaryRow<'_> {
    pub fn verdict(&self) -> Verdict {
        self.outcome.map_or_else(|run| run.verdict, |_| Verdict::Accepted)
    }

    /// The worst of the runs that failed.
    pub fn failure(&self) -> Option<&RunRecord> {
        self.outcome.err()
    }

    /// What the runs cost by the benchmark's metric, unless one failed.
    pub fn cost(&self) -> Option<Spread> {
        self.outcome.ok()?.by(self.metric)
    }

    /// The median time by the clock, whatever the metric.
    pub fn median_s(&self) -> Option<f64> {
        self.outcome.ok().map(|timing| timing.wall.median)
    }

    pub fn pairs_per_s(&self) -> Option<f64> {
        self.median_s().map(|median| self.input.pairs as f64 / median)
    }

    /// The wall times, if this row is ranked.
    pub fn ranked_wall(&self) -> Option<Spread> {
        self.ratio.and(self.outcome.ok()).map(|timing| timing.wall)
    }

    pub fn timing_warnings(&self) -> Vec<TimingWarning> {
        let Ok(timing) = self.outcome else { return Vec::new() };
        let Some(cost) = self.cost() else { return Vec::new() };
        let is_time = self.metric.is_time();
        let timing_warnings = [
            (is_time && cost.median < SHORTEST_TRUSTED_S).then_some(TimingWarning::Short),
            (cost.mad > cost.median * NOISIEST_TRUSTED).then_some(TimingWarning::Noisy),
            (is_time && cost.count < FEWEST_TRUSTED_RUNS).then_some(TimingWarning::Few),
            (is_time && timing.load.exceeds(NOISIEST_TRUSTED)).then_some(TimingWarning::Loaded),
        ];
        timing_warnings.into_iter().flatten().collect()
    }
}

/// Each name's place among `names`.
fn positions<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<&'a str, usize> {
    names.zip(0..).collect()
}

fn on_one_input(a: &SummaryRow, b: &SummaryRow) -> bool {
    a.input.name == b.input.name
}

/// See [`SummaryRow::outcome`].
fn outcome<'a>(runs: &[&'a RunRecord], cores: usize) -> Result<Timing, &'a RunRecord> {
    let failures = runs.iter().copied().filter(|run| run.verdict != Verdict::Accepted);
    if let Some(failed) = failures.min_by_key(|run| Reverse(run.verdict.severity())) {
        return Err(failed);
    }
    let spread = |metric: Metric| Spread::of(runs.iter().filter_map(|run| run.cost(metric)));
    Ok(Timing {
        wall: spread(Metric::Wall).expect("a group has a run"),
        cpu: spread(Metric::Cpu).expect("a group has a run"),
        instructions: spread(Metric::Instructions),
        load: Load::of(runs, cores),
        peak_rss_bytes: runs.iter().map(|run| run.peak_rss_bytes).fold(0, u64::max),
    })
}

/// Sets the ratio of each row whose contender failed nowhere.
fn rank(rows: &mut [SummaryRow]) {
    let failed: HashSet<_> =
        rows.iter().filter(|row| row.outcome.is_err()).map(|row| row.contender).collect();
    let median = |row: &SummaryRow| {
        row.cost().map(|cost| cost.median).filter(|_| !failed.contains(row.contender))
    };
    for rows in rows.chunk_by_mut(on_one_input) {
        let fastest = rows.iter().filter_map(median).fold(f64::INFINITY, f64::min);
        for row in rows {
            row.ratio = median(row).map(|median| median / fastest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::example::{results, run, wrong_run};

    #[test]
    fn a_contender_that_fails_anywhere_is_ranked_nowhere() {
        let results = results([
            run("1.in", "hasty", 0.1),
            run("1.in", "quick", 1.0),
            run("1.in", "slow", 4.0),
            run("2.in", "hasty", 0.1),
            wrong_run("2.in", "hasty", 0.1),
            run("2.in", "slow", 2.0),
        ]);
        let summary = Summary::of(&results);
        assert!(!summary.all_accepted());
        let csv = String::from_utf8(summary.to_csv().unwrap()).unwrap();
        let expected = [
            "1.in,hasty,1,AC,0.100000,0.000000,0.100000,0.100000,10000.0,,1,0,0.100000,1048576",
            "1.in,quick,1,AC,1.000000,0.000000,1.000000,1.000000,1000.0,1.000,1,0,1.000000,1048576",
            "1.in,slow,1,AC,4.000000,0.000000,4.000000,4.000000,250.0,4.000,1,0,4.000000,1048576",
            "2.in,hasty,1,WA,,,,,,,,7,,",
            "2.in,slow,1,AC,2.000000,0.000000,2.000000,2.000000,500.0,1.000,1,0,2.000000,1048576",
        ];
        assert_eq!(
            Vec::from_iter(csv.lines().skip(1)),
            expected.map(|row| format!("{row},wall,,,,,,"))
        );
    }

    #[test]
    fn the_metric_decides_the_ranks() {
        let mut results = results([
            RunRecord { user_s: 4.0, instructions: Some(10), ..run("1.in", "parallel", 1.0) },
            RunRecord { user_s: 2.0, instructions: Some(30), ..run("1.in", "serial", 2.0) },
        ]);
        let cases = [
            (Metric::Wall, [1.0, 2.0]),
            (Metric::Cpu, [2.0, 1.0]),
            (Metric::Instructions, [1.0, 3.0]),
        ];
        for (metric, ratios) in cases {
            results.manifest.method.metric = metric;
            let summary = Summary::of(&results);
            assert_eq!(Vec::from_iter(summary.rows.iter().filter_map(|row| row.ratio)), ratios);
        }
    }

    #[test]
    fn short_noisy_and_few_runs_get_warnings() {
        let timing_warnings = |times: &[f64]| {
            let results = results(times.iter().map(|&time| run("1.in", "a", time)));
            Summary::of(&results).rows[0].timing_warnings()
        };
        assert_eq!(timing_warnings(&[1.0, 1.01, 0.99]), []);
        assert_eq!(timing_warnings(&[0.003, 0.003, 0.003]), [TimingWarning::Short]);
        assert_eq!(timing_warnings(&[1.0, 1.2, 0.8]), [TimingWarning::Noisy]);
        assert_eq!(timing_warnings(&[1.0]), [TimingWarning::Few]);
    }
}
