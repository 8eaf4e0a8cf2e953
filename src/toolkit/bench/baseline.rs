//! Comparing a benchmark with an earlier one.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::metric::Metric;
use super::summary::{Summary, SummaryRow, Timing};
use crate::toolkit::output::statistics::Spread;
use crate::toolkit::output::wording::counted;

/// Starting a process varies by about this much from one benchmark to the next.
const START_UP_JITTER_S: f64 = 0.002;

pub(crate) struct BaselineComparison<'a> {
    /// The metric of the later benchmark.
    pub(super) metric: Metric,
    /// Regressions first.
    pub(super) changes: Vec<Change<'a>>,
    pub warnings: Vec<String>,
}

/// How one contender and thread count fared before and after, on inputs with the same bytes.
pub(super) struct Change<'a> {
    pub before: &'a SummaryRow<'a>,
    pub after: &'a SummaryRow<'a>,
    /// The largest difference that would not count, if both sides have times to tell it by.
    pub noise: Option<f64>,
    pub kind: ChangeKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ChangeKind {
    Slower,
    Faster,
    WithinNoise,
    /// One run shows no noise to judge a difference by.
    SingleRun,
    /// The same, but the difference would count as slower if more runs bore it out.
    MaybeSlower,
    /// Other work on the machine may have made or hidden a change.
    UnderLoad,
    NowFails,
    NowPasses,
    StillFailing,
}

impl ChangeKind {
    pub fn is_regression(self) -> bool {
        matches!(self, Self::Slower | Self::NowFails)
    }
}

impl<'a> BaselineComparison<'a> {
    /// `threshold` is the least change that counts, as a share of the shorter time.
    pub fn new(baseline: &'a Summary, current: &'a Summary, threshold: f64) -> Result<Self> {
        require_same_counter(baseline, current)?;
        let key = |row: &'a SummaryRow| (&*row.input.sha256, row.contender, row.threads);
        let mut earlier = HashMap::<_, Vec<_>>::new();
        for row in &baseline.rows {
            earlier.entry(key(row)).or_default().push(row);
        }
        let mut changes = Vec::new();
        for after in &current.rows {
            let Some(same_bytes) = earlier.get(&key(after)) else { continue };
            // Two inputs may have the same bytes; then the name tells them apart.
            let same_name = same_bytes.iter().find(|row| row.input.name == after.input.name);
            changes.push(Change::new(same_name.unwrap_or(&same_bytes[0]), after, threshold));
        }
        changes.sort_by_key(|change| !change.kind.is_regression());
        ensure!(
            !changes.is_empty(),
            "nothing to compare: the two benchmarks share no contender and thread count \
             on an input with the same bytes"
        );
        let warnings = warnings(baseline, current, &changes);
        Ok(Self { metric: current.metric(), changes, warnings })
    }

    /// How many comparisons may hide a regression.
    pub fn undecided(&self) -> usize {
        let kinds = self.changes.iter().map(|change| change.kind);
        kinds.filter(|kind| matches!(kind, ChangeKind::UnderLoad | ChangeKind::MaybeSlower)).count()
    }

    pub fn regressions(&self) -> usize {
        self.changes.iter().filter(|change| change.kind.is_regression()).count()
    }
}

/// Instructions can be compared only if both sides counted them, and in the same way.
fn require_same_counter(baseline: &Summary, current: &Summary) -> Result<()> {
    let Some(after) = current.results.manifest.method.counter else { return Ok(()) };
    let Some(before) = baseline.results.manifest.method.counter else {
        bail!("the baseline has no counts of instructions: measure it with --metric instructions");
    };
    ensure!(
        before == after,
        "the baseline's instructions were counted by {before}, and these by {after}"
    );
    Ok(())
}

fn warnings(baseline: &Summary, current: &Summary, changes: &[Change]) -> Vec<String> {
    let mut warnings = Vec::new();
    let machine = &baseline.results.manifest.machine;
    if *machine != current.results.manifest.machine {
        warnings.push(format!("the baseline is from another machine: {machine}"));
    }
    for (summary, side) in [(baseline, "the baseline"), (current, "this benchmark")] {
        if summary.rows.len() > changes.len() {
            let rows = counted((summary.rows.len() - changes.len()) as u64, "row");
            warnings.push(format!("not compared: {rows} that only {side} has"));
        }
    }
    if changes.iter().any(|change| change.kind == ChangeKind::SingleRun) {
        warnings.push("a single run shows no noise, so no change in it counts".into());
    }
    warnings
}

impl<'a> Change<'a> {
    fn new(before: &'a SummaryRow, after: &'a SummaryRow, threshold: f64) -> Self {
        let metric = after.metric;
        let (kind, noise) = match (before.outcome, after.outcome) {
            (Ok(_), Err(_)) => (ChangeKind::NowFails, None),
            (Err(_), Ok(_)) => (ChangeKind::NowPasses, None),
            (Err(_), Err(_)) => (ChangeKind::StillFailing, None),
            (Ok(before), Ok(after)) => compare_timings(before, after, metric, threshold),
        };
        Self { before, after, noise, kind }
    }
}

/// The kind of change, and the [noise](Change::noise) that it was judged by.
fn compare_timings(
    before: Timing,
    after: Timing,
    metric: Metric,
    threshold: f64,
) -> (ChangeKind, Option<f64>) {
    let loads =
        [before.load.or_inferred_from(after.load), after.load.or_inferred_from(before.load)];
    // Load that is slight beside the threshold changes no finding.
    if metric.is_time() && loads.iter().any(|load| load.exceeds(threshold / 2.0)) {
        return (ChangeKind::UnderLoad, None);
    }
    let costs = [before, after].map(|timing| timing.by(metric));
    let [Some(before), Some(after)] = costs else {
        return (ChangeKind::SingleRun, None);
    };
    let jitter = if metric.is_time() { START_UP_JITTER_S } else { 0.0 };
    let floor = (threshold * before.median.min(after.median)).max(jitter);
    // A count of instructions needs no second run to be believed.
    if metric.is_time() && before.count.min(after.count) < 2 {
        let is_slower = after.median - before.median > floor;
        return (if is_slower { ChangeKind::MaybeSlower } else { ChangeKind::SingleRun }, None);
    }
    let noise = (2.0 * (before.mad + after.mad)).max(floor);
    // A busy spell can lift the median of a few runs, but seldom the fastest of them too.
    let exceeds = |one: Spread, other: Spread| {
        one.median - other.median > noise && one.min - other.min > floor
    };
    let kind = if exceeds(after, before) {
        ChangeKind::Slower
    } else if exceeds(before, after) {
        ChangeKind::Faster
    } else {
        ChangeKind::WithinNoise
    };
    (kind, Some(noise))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::Counter;
    use crate::toolkit::bench::example::{results, run, wrong_run};
    use crate::toolkit::bench::store::Results;
    use crate::toolkit::bench::store::runs::RunRecord;

    const STEADY: [f64; 5] = [1.0, 1.02, 0.98, 1.05, 1.4];

    fn timed(times: &[f64]) -> Results {
        results(times.iter().map(|&time| run("1.in", "a", time)))
    }

    fn kind(before: &Results, after: &Results) -> Result<ChangeKind> {
        let before = Summary::of(before);
        let after = Summary::of(after);
        Ok(BaselineComparison::new(&before, &after, 0.1)?.changes[0].kind)
    }

    #[test]
    fn a_change_counts_only_beyond_the_noise() {
        let scaled = |factor: f64| STEADY.map(|time| time * factor);
        let cases: [(&[f64], &[f64], _); 9] = [
            (&STEADY, &STEADY, ChangeKind::WithinNoise),
            (&STEADY, &scaled(1.5), ChangeKind::Slower),
            (&scaled(1.5), &STEADY, ChangeKind::Faster),
            (&[1.0; 3], &[1.08; 3], ChangeKind::WithinNoise),
            (&[0.6, 1.0, 1.4], &[0.9, 1.5, 2.1], ChangeKind::WithinNoise),
            (&STEADY, &[1.0, 1.5, 1.5, 1.5, 1.5], ChangeKind::WithinNoise),
            (&scaled(0.001), &scaled(0.002), ChangeKind::WithinNoise),
            (&[1.0], &STEADY, ChangeKind::SingleRun),
            (&[1.0], &scaled(3.0), ChangeKind::MaybeSlower),
        ];
        for (before, after, expected) in cases {
            let found = kind(&timed(before), &timed(after)).unwrap();
            assert_eq!(found, expected, "{before:?} to {after:?}");
        }
    }

    #[test]
    fn load_on_either_side_is_neither_a_regression_nor_a_pass() {
        let on_two_cores = |cpu_s: f64, wall_s: f64, idle_s: Option<f64>| {
            results(vec![RunRecord { user_s: cpu_s, idle_s, ..run("1.in", "a", wall_s) }; 5])
        };
        let quiet = on_two_cores(1.0, 1.0, Some(1.0));
        let slower = on_two_cores(1.5, 1.5, Some(1.5));
        assert_eq!(kind(&quiet, &slower).unwrap(), ChangeKind::Slower);
        for idle_s in [Some(0.0), None] {
            let busy = on_two_cores(1.0, 2.5, idle_s);
            assert_eq!(kind(&quiet, &busy).unwrap(), ChangeKind::UnderLoad);
            assert_eq!(kind(&busy, &slower).unwrap(), ChangeKind::UnderLoad);
        }
    }

    #[test]
    fn instructions_are_compared_under_any_load_but_only_with_their_like() {
        let counted = |counter, instructions| {
            let busy = RunRecord { user_s: 1.0, idle_s: Some(0.0), ..run("1.in", "a", 2.5) };
            let mut results = results([RunRecord { instructions: Some(instructions), ..busy }]);
            let method = &mut results.manifest.method;
            method.metric = Metric::Instructions;
            method.counter = Some(counter);
            results
        };
        let after = counted(Counter::Valgrind, 1200);
        assert_eq!(kind(&counted(Counter::Valgrind, 1000), &after).unwrap(), ChangeKind::Slower);
        assert_eq!(
            kind(&counted(Counter::Valgrind, 1150), &after).unwrap(),
            ChangeKind::WithinNoise
        );
        assert!(kind(&counted(Counter::Hardware, 1200), &after).is_err());
        assert!(kind(&timed(&STEADY), &after).is_err());
    }

    #[test]
    fn a_new_failure_is_a_regression_however_fast() {
        let right = timed(&STEADY);
        let wrong = results([wrong_run("1.in", "a", 0.1)]);
        assert!(kind(&right, &wrong).unwrap().is_regression());
        assert_eq!(kind(&wrong, &right).unwrap(), ChangeKind::NowPasses);
        assert_eq!(kind(&wrong, &wrong).unwrap(), ChangeKind::StillFailing);
    }

    #[test]
    fn inputs_are_matched_by_their_bytes() {
        let mut renamed = results(STEADY.map(|time| run("other.in", "a", time)));
        renamed.manifest.inputs[0].sha256 = "1.in".into();
        assert_eq!(kind(&timed(&STEADY), &renamed).unwrap(), ChangeKind::WithinNoise);

        let mut edited = timed(&STEADY);
        edited.manifest.inputs[0].sha256 = "edited".into();
        assert!(kind(&timed(&STEADY), &edited).is_err());
    }
}
