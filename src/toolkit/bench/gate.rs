//! Whether a contender is slower than a reference that ran in the same rounds.
//!
//! Each round gives one ratio, of two runs that met much the same load. The finding rests on a
//! confidence interval for those ratios, which more rounds make narrower.

use std::collections::{BTreeMap, HashMap};

use super::metric::Metric;
use super::store::Results;
use super::store::manifest::Gate;
use super::store::runs::RunRecord;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::statistics::Interval;

/// The confidence of the interval. It is this high because the interval is looked at again after every round.
pub(super) const CONFIDENCE: f64 = 0.999;
/// Two rounds can agree by chance.
const FEWEST_ROUNDS: usize = 3;

/// One contender and thread count against the reference, on one input.
pub(super) struct GateComparison<'a> {
    pub input: &'a str,
    pub contender: &'a str,
    pub threads: usize,
    pub reference_threads: usize,
    pub rounds: usize,
    /// The contender's cost over the reference's, once there are enough rounds to tell.
    pub ratio: Option<Interval>,
    pub finding: GateFinding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GateFinding {
    Passes,
    Slower,
    Undecided,
    /// One of the two got a verdict, so its times mean nothing.
    Failed,
}

impl GateFinding {
    /// As `summary.csv` spells it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Passes => "passes",
            Self::Slower => "slower",
            Self::Undecided => "undecided",
            Self::Failed => "failed",
        }
    }
}

/// The comparisons of a whole benchmark.
pub(crate) struct GateResult<'a> {
    pub(super) gate: &'a Gate,
    pub(super) comparisons: Vec<GateComparison<'a>>,
}

impl<'a> GateResult<'a> {
    /// `None` if the benchmark has no gate.
    pub(super) fn of(results: &'a Results) -> Option<Self> {
        let method = &results.manifest.method;
        let gate = method.gate.as_ref()?;
        let inputs = results.runs.chunk_by(|a, b| a.input == b.input);
        let comparisons = inputs.flat_map(|runs| compare(gate, method.metric, runs)).collect();
        Some(Self { gate, comparisons })
    }

    /// The worst of the findings. With none, nothing has been decided.
    pub fn finding(&self) -> GateFinding {
        let worst_first =
            [GateFinding::Failed, GateFinding::Slower, GateFinding::Undecided, GateFinding::Passes];
        worst_first
            .into_iter()
            .find(|&finding| self.count(finding) > 0)
            .unwrap_or(GateFinding::Undecided)
    }

    pub(super) fn count(&self, finding: GateFinding) -> usize {
        self.comparisons.iter().filter(|comparison| comparison.finding == finding).count()
    }
}

/// `runs` are those of one input. There are no comparisons if the reference has none of them.
pub(super) fn compare<'a>(
    gate: &Gate,
    metric: Metric,
    runs: &'a [RunRecord],
) -> Vec<GateComparison<'a>> {
    let mut references = BTreeMap::<_, Vec<_>>::new();
    let mut others = BTreeMap::<_, Vec<_>>::new();
    for run in runs {
        if run.contender == gate.reference {
            references.entry(run.threads).or_default().push(run);
        } else {
            others.entry((&*run.contender, run.threads)).or_default().push(run);
        }
    }
    let has_failed = |contender: &str| {
        runs.iter().any(|run| run.contender == contender && run.verdict != Verdict::Accepted)
    };

    let mut comparisons = Vec::new();
    for ((contender, threads), own_runs) in others {
        // If the reference did not run on as many threads, its fewest are taken.
        let matching = references.get_key_value(&threads).or(references.first_key_value());
        let Some((&reference_threads, reference_runs)) = matching else { break };
        let ratios = ratios_by_round(metric, &own_runs, reference_runs);

        let either_failed = has_failed(contender) || has_failed(&gate.reference);
        let is_comparable = !either_failed && ratios.len() >= FEWEST_ROUNDS;
        let ratio = Interval::geometric(&ratios, CONFIDENCE).filter(|_| is_comparable);
        let finding = match ratio {
            _ if either_failed => GateFinding::Failed,
            Some(ratio) if ratio.low > 1.0 + gate.threshold => GateFinding::Slower,
            Some(ratio) if ratio.high <= 1.0 + gate.threshold => GateFinding::Passes,
            _ => GateFinding::Undecided,
        };
        comparisons.push(GateComparison {
            input: &own_runs[0].input,
            contender,
            threads,
            reference_threads,
            rounds: ratios.len(),
            ratio,
            finding,
        });
    }
    comparisons
}

/// The contender's cost over the reference's, in each round in which both ran.
fn ratios_by_round(metric: Metric, runs: &[&RunRecord], reference: &[&RunRecord]) -> Vec<f64> {
    let reference_by_round: HashMap<_, _> = reference.iter().map(|run| (run.run, run)).collect();
    let ratio = |run: &&RunRecord| {
        let reference_run = reference_by_round.get(&run.run)?;
        Some(run.cost(metric)? / reference_run.cost(metric)?)
    };
    runs.iter().filter_map(ratio).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::example::{run, wrong_run};

    fn findings(runs: &[RunRecord]) -> Vec<GateFinding> {
        let gate = Gate { reference: "old".into(), threshold: 0.1, max_runs: 100 };
        compare(&gate, Metric::Cpu, runs).iter().map(|comparison| comparison.finding).collect()
    }

    /// Rounds with these ratios, under a load that changes from each to the next.
    fn rounds(ratios: &[f64]) -> Vec<RunRecord> {
        let round = |(&ratio, round): (&f64, u32)| {
            let load = f64::from(1 + round % 3);
            [("old", load), ("new", load * ratio)]
                .map(|(name, time)| RunRecord { run: round, ..run("1.in", name, time) })
        };
        ratios.iter().zip(1..).flat_map(round).collect()
    }

    #[test]
    fn a_finding_needs_the_whole_interval_on_one_side_of_the_threshold() {
        let cases: [(&[f64], _); 7] = [
            (&[1.0, 1.01, 0.99, 1.0, 1.02], GateFinding::Passes),
            (&[0.5, 0.55, 0.45, 0.5, 0.5], GateFinding::Passes),
            (&[1.5, 1.52, 1.48, 1.5, 1.55], GateFinding::Slower),
            (&[1.09, 1.11, 1.1, 1.12, 1.08], GateFinding::Undecided),
            (&[0.8, 1.25, 0.8, 1.25], GateFinding::Undecided),
            (&[0.8, 1.25].repeat(50), GateFinding::Passes),
            (&[2.0, 2.0], GateFinding::Undecided),
        ];
        for (ratios, finding) in cases {
            assert_eq!(findings(&rounds(ratios)), [finding], "{ratios:?}");
        }
    }

    #[test]
    fn a_wrong_answer_on_either_side_passes_nothing() {
        for name in ["old", "new"] {
            let runs =
                [rounds(&[1.0; 5]), vec![RunRecord { run: 6, ..wrong_run("1.in", name, 1.0) }]];
            assert_eq!(findings(&runs.concat()), [GateFinding::Failed]);
        }
        assert_eq!(findings(&[run("1.in", "new", 1.0)]), []);
    }
}
