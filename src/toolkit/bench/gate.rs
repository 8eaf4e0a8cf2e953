//! Whether a contender is slower than a reference that ran in the same rounds.
//!
//! Each round gives one ratio, of two runs that met much the same load. The finding rests on a
//! confidence interval for those ratios, which more rounds make narrower.

use std::collections::{BTreeMap, HashMap};

use super::metric::Metric;
use super::store::Results;
use super::store::manifest::Gate;
use super::store::runs::Run;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::statistics::Interval;

/// It is this high because the interval is looked at again after every round.
pub(super) const CONFIDENCE: f64 = 0.999;
/// Two rounds can agree by chance.
const FEWEST_ROUNDS: usize = 3;

/// One contender and thread count against the reference, on one input.
pub(super) struct Comparison<'a> {
    pub input: &'a str,
    pub contender: &'a str,
    pub threads: usize,
    pub reference_threads: usize,
    pub rounds: usize,
    /// Of the contender's cost over the reference's.
    pub ratio: Option<Interval>,
    pub finding: Finding,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Finding {
    Passes,
    Slower,
    Undecided,
    /// One of the two got a verdict, so its times mean nothing.
    Failed,
}

/// The comparisons of a whole benchmark.
pub(crate) struct GateResult<'a> {
    pub(super) gate: &'a Gate,
    pub(super) comparisons: Vec<Comparison<'a>>,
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
    pub fn finding(&self) -> Finding {
        let worst_first = [Finding::Failed, Finding::Slower, Finding::Undecided, Finding::Passes];
        worst_first.into_iter().find(|&it| self.count(it) > 0).unwrap_or(Finding::Undecided)
    }

    pub(super) fn count(&self, finding: Finding) -> usize {
        self.comparisons.iter().filter(|comparison| comparison.finding == finding).count()
    }
}

/// `runs` are those of one input. There are no comparisons if the reference has none of them.
pub(super) fn compare<'a>(gate: &Gate, metric: Metric, runs: &'a [Run]) -> Vec<Comparison<'a>> {
    let (mut references, mut others) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for run in runs {
        if run.contender == gate.reference {
            references.entry(run.threads).or_default().push(run);
        } else {
            others.entry((&*run.contender, run.threads)).or_default().push(run);
        }
    }
    let comparisons = others.into_iter().filter_map(|((contender, threads), own)| {
        // A program that cannot be told its threads meets the other's fewest.
        let matching = references.get_key_value(&threads).or(references.first_key_value());
        let (&reference_threads, reference) = matching?;
        let by_round: HashMap<_, _> = reference.iter().map(|run| (run.run, run)).collect();
        let ratio = |run: &&Run| Some(metric.of(run)? / metric.of(by_round.get(&run.run)?)?);
        let ratios = Vec::from_iter(own.iter().filter_map(ratio));

        let has_failed = runs.iter().any(|run| {
            run.verdict != Verdict::Accepted
                && [contender, &gate.reference].contains(&&*run.contender)
        });
        let is_comparable = !has_failed && ratios.len() >= FEWEST_ROUNDS;
        let ratio = Interval::geometric(&ratios, CONFIDENCE).filter(|_| is_comparable);
        let finding = match ratio {
            _ if has_failed => Finding::Failed,
            Some(ratio) if ratio.low > 1.0 + gate.threshold => Finding::Slower,
            Some(ratio) if ratio.high <= 1.0 + gate.threshold => Finding::Passes,
            _ => Finding::Undecided,
        };
        let (input, rounds) = (&*own[0].input, ratios.len());
        Some(Comparison { input, contender, threads, reference_threads, rounds, ratio, finding })
    });
    comparisons.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::example::{run, wrong_run};

    fn findings(runs: &[Run]) -> Vec<Finding> {
        let gate = Gate { reference: "old".into(), threshold: 0.1, max_runs: 100 };
        compare(&gate, Metric::Cpu, runs).iter().map(|comparison| comparison.finding).collect()
    }

    /// Rounds with these ratios, under a load that changes from each to the next.
    fn rounds(ratios: &[f64]) -> Vec<Run> {
        let round = |(&ratio, round): (&f64, u32)| {
            let load = f64::from(1 + round % 3);
            [("old", load), ("new", load * ratio)]
                .map(|(name, time)| Run { run: round, ..run("1.in", name, time) })
        };
        ratios.iter().zip(1..).flat_map(round).collect()
    }

    #[test]
    fn a_finding_needs_the_whole_interval_on_one_side_of_the_threshold() {
        let cases: [(&[f64], _); 7] = [
            (&[1.0, 1.01, 0.99, 1.0, 1.02], Finding::Passes),
            (&[0.5, 0.55, 0.45, 0.5, 0.5], Finding::Passes),
            (&[1.5, 1.52, 1.48, 1.5, 1.55], Finding::Slower),
            (&[1.09, 1.11, 1.1, 1.12, 1.08], Finding::Undecided),
            (&[0.8, 1.25, 0.8, 1.25], Finding::Undecided),
            (&[0.8, 1.25].repeat(50), Finding::Passes),
            (&[2.0, 2.0], Finding::Undecided),
        ];
        for (ratios, finding) in cases {
            assert_eq!(findings(&rounds(ratios)), [finding], "{ratios:?}");
        }
    }

    #[test]
    fn a_wrong_answer_on_either_side_passes_nothing() {
        for name in ["old", "new"] {
            let runs = [rounds(&[1.0; 5]), vec![Run { run: 6, ..wrong_run("1.in", name, 1.0) }]];
            assert_eq!(findings(&runs.concat()), [Finding::Failed]);
        }
        assert_eq!(findings(&[run("1.in", "new", 1.0)]), []);
    }
}
