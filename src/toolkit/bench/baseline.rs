//! Comparing a benchmark with an earlier one.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::metric::Metric;
use super::summary::{Row, Summary, Timing};
use crate::toolkit::output::statistics::Spread;
use crate::toolkit::output::wording::counted;

/// Starting a process varies by about this much from one benchmark to the next.
const START_UP_JITTER_S: f64 = 0.002;

pub(crate) struct BaselineComparison<'a> {
    /// The later benchmark's.
    pub(super) metric: Metric,
    /// Regressions first.
    pub(super) changes: Vec<Change<'a>>,
    pub warnings: Vec<String>,
}

/// One contender and thread count, on inputs with the same bytes.
pub(super) struct Change<'a> {
    pub before: &'a Row<'a>,
    pub after: &'a Row<'a>,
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
        let (metric, counters) =
            (current.metric(), [baseline, current].map(|it| it.results.manifest.method.counter));
        match counters {
            [None, Some(_)] => bail!(
                "the baseline has no counts of instructions: measure it with --metric instructions"
            ),
            [Some(before), Some(after)] if before != after => {
                bail!("the baseline's instructions were counted by {before}, and these by {after}")
            }
            _ => {}
        }
        let key = |row: &'a Row| (&*row.input.sha256, row.contender, row.threads);
        let mut earlier = HashMap::<_, Vec<_>>::new();
        baseline.rows.iter().for_each(|row| earlier.entry(key(row)).or_default().push(row));
        let changes = current.rows.iter().filter_map(|after| {
            // Two inputs may have the same bytes; then the name tells them apart.
            let same_bytes = earlier.get(&key(after))?.iter();
            let before = same_bytes.min_by_key(|row| row.input.name != after.input.name)?;
            Some(Change::new(before, after, threshold))
        });
        let mut changes = Vec::from_iter(changes);
        changes.sort_by_key(|change| !change.kind.is_regression());
        ensure!(
            !changes.is_empty(),
            "nothing to compare: the two benchmarks share no contender and thread count \
             on an input with the same bytes"
        );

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
        Ok(Self { metric, changes, warnings })
    }

    /// How many comparisons the load leaves open.
    pub fn under_load(&self) -> usize {
        self.changes.iter().filter(|change| change.kind == ChangeKind::UnderLoad).count()
    }

    pub fn regressions(&self) -> usize {
        self.changes.iter().filter(|change| change.kind.is_regression()).count()
    }
}

impl<'a> Change<'a> {
    fn new(before: &'a Row, after: &'a Row, threshold: f64) -> Self {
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
    // A count of instructions needs no second run to be believed.
    let has_runs = |spread: &Spread| spread.count > 1 || !metric.is_time();
    let [Some(before), Some(after)] = [before, after].map(|it| it.by(metric).filter(has_runs))
    else {
        return (ChangeKind::SingleRun, None);
    };
    let jitter = if metric.is_time() { START_UP_JITTER_S } else { 0.0 };
    let floor = (threshold * before.median.min(after.median)).max(jitter);
    let noise = (2.0 * (before.mad + after.mad)).max(floor);
    // A busy spell can lift the median of a few runs, but seldom the fastest of them too.
    let exceeds = |a: Spread, b: Spread| a.median - b.median > noise && a.min - b.min > floor;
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
    use crate::toolkit::bench::store::runs::Run;

    const STEADY: [f64; 5] = [1.0, 1.02, 0.98, 1.05, 1.4];

    fn timed(times: &[f64]) -> Results {
        results(times.iter().map(|&time| run("1.in", "a", time)))
    }

    fn kind(before: &Results, after: &Results) -> Result<ChangeKind> {
        let (before, after) = (Summary::of(before), Summary::of(after));
        Ok(BaselineComparison::new(&before, &after, 0.1)?.changes[0].kind)
    }

    #[test]
    fn a_change_counts_only_beyond_the_noise() {
        let scaled = |factor: f64| STEADY.map(|time| time * factor);
        let cases: [(&[f64], &[f64], _); 8] = [
            (&STEADY, &STEADY, ChangeKind::WithinNoise),
            (&STEADY, &scaled(1.5), ChangeKind::Slower),
            (&scaled(1.5), &STEADY, ChangeKind::Faster),
            (&[1.0; 3], &[1.08; 3], ChangeKind::WithinNoise),
            (&[0.6, 1.0, 1.4], &[0.9, 1.5, 2.1], ChangeKind::WithinNoise),
            (&STEADY, &[1.0, 1.5, 1.5, 1.5, 1.5], ChangeKind::WithinNoise),
            (&scaled(0.001), &scaled(0.002), ChangeKind::WithinNoise),
            (&[1.0], &scaled(3.0), ChangeKind::SingleRun),
        ];
        for (before, after, expected) in cases {
            let found = kind(&timed(before), &timed(after)).unwrap();
            assert_eq!(found, expected, "{before:?} to {after:?}");
        }
    }

    #[test]
    fn load_on_either_side_is_neither_a_regression_nor_a_pass() {
        let on_two_cores = |cpu_s: f64, wall_s: f64, idle_s: Option<f64>| {
            results(vec![Run { user_s: cpu_s, idle_s, ..run("1.in", "a", wall_s) }; 5])
        };
        let (quiet, slower) =
            (on_two_cores(1.0, 1.0, Some(1.0)), on_two_cores(1.5, 1.5, Some(1.5)));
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
            let busy = Run { user_s: 1.0, idle_s: Some(0.0), ..run("1.in", "a", 2.5) };
            let mut results = results([Run { instructions: Some(instructions), ..busy }]);
            let method = &mut results.manifest.method;
            (method.metric, method.counter) = (Metric::Instructions, Some(counter));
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
        let (right, wrong) = (timed(&STEADY), results([wrong_run("1.in", "a", 0.1)]));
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
