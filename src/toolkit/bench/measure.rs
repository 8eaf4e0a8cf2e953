//! The order of a benchmark: which contender runs on which input, and when.

use std::time::SystemTime;

use anyhow::Result;

use super::attempt::{Attempt, Outcome};
use super::breakdown::{break_down, keep_slowest_boards};
use super::contender::Contender;
use super::gate::{self, Finding};
use super::input::Input;
use super::machine::this_machine;
use super::store::breakdown::Breakdowns;
use super::store::manifest::{Manifest, Method, Skip};
use super::store::{self, runs};
use crate::solve::Kernel;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::result_folder::ResultFolder;

/// The solvers that search once for each pair, and would need minutes for a full standard input.
pub(crate) const PLAIN_SOLVERS: [Kernel; 3] = [Kernel::Reference, Kernel::Ray, Kernel::Memo];

pub(crate) struct Plan {
    pub inputs: Vec<Input>,
    pub contenders: Vec<Contender>,
    /// Rising.
    pub threads: Vec<usize>,
    pub method: Method,
}

/// The run that is about to start.
pub(crate) struct Progress<'a> {
    /// Of the whole benchmark, from 0 to 1.
    pub done: f64,
    pub input: &'a str,
    pub contender: &'a str,
}

/// Carries out `plan`, and stores the results in `folder` in place of any that it holds.
pub(crate) fn measure(
    plan: &Plan,
    folder: &ResultFolder,
    progress: &dyn Fn(Progress),
) -> Result<()> {
    let mut manifest = Manifest {
        version: env!("CARGO_PKG_VERSION").into(),
        started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        finished: false,
        machine: this_machine(),
        method: plan.method.clone(),
        contenders: plan.contenders.iter().map(Contender::record).collect(),
        inputs: plan.inputs.iter().map(|input| input.record.clone()).collect(),
        skips: Vec::new(),
    };
    let log = store::begin(folder, &manifest)?;
    let mut benchmark = Benchmark { plan, progress, log, runs: Vec::new(), skips: Vec::new() };
    let mut breakdowns = Breakdowns::default();
    let mut passed = Vec::new();
    for (index, input) in plan.inputs.iter().enumerate() {
        let eligible = benchmark.eligible(input, &passed);
        passed = benchmark.rounds(index, eligible)?;
        let kernels = passed.iter().filter_map(|contender| contender.kernel);
        for (rank, kernel) in kernels.enumerate() {
            breakdowns.breakdowns.push(break_down(input, kernel, plan.threads[0], rank == 0)?);
        }
        keep_slowest_boards(&mut breakdowns);
    }
    manifest.finished = true;
    manifest.skips = benchmark.skips;
    store::finish(folder, benchmark.log, &breakdowns, &manifest)
}

struct Benchmark<'a> {
    plan: &'a Plan,
    progress: &'a dyn Fn(Progress),
    log: runs::Log,
    /// Those on the present input.
    runs: Vec<runs::Run>,
    skips: Vec<Skip>,
}

impl<'a> Benchmark<'a> {
    /// Who runs `input`. A full standard input comes right after its sample, which `passed`.
    fn eligible(&mut self, input: &Input, passed: &[&Contender]) -> Vec<&'a Contender> {
        let mut eligible = Vec::new();
        for contender in &self.plan.contenders {
            if input.patience.is_none() {
                eligible.push(contender);
            } else if contender.kernel.is_some_and(|kernel| PLAIN_SOLVERS.contains(&kernel)) {
                self.skip(input, contender, "too slow for this size".into());
            } else if passed.iter().any(|other| other.name == contender.name) {
                eligible.push(contender);
            } else {
                self.skip(input, contender, "it did not pass the small input".into());
            }
        }
        eligible
    }

    /// Runs everyone once a round, so that a drift in the machine's speed touches all alike.
    /// A skip ends a contender's runs on this input, and so does any failure but a presentation
    /// error, which may hide a worse one. Returns the others.
    fn rounds(&mut self, index: usize, mut left: Vec<&'a Contender>) -> Result<Vec<&'a Contender>> {
        let Plan { inputs, threads, method, .. } = self.plan;
        let input = &inputs[index];
        let is_reference = |contender: &Contender| {
            method.gate.as_ref().is_some_and(|gate| gate.reference == contender.name)
        };
        left.sort_by_key(|contender| !is_reference(contender));
        self.runs.clear();
        let rounds = method.warmup + method.runs;
        let most_runs = method.gate.as_ref().map_or(method.runs, |gate| gate.max_runs);
        for round in 0..method.warmup + most_runs {
            let mut turns = Vec::new();
            for &contender in &left {
                turns.extend(
                    contender.thread_counts(threads).iter().map(|&count| (contender, count)),
                );
            }
            if round >= rounds {
                self.keep_undecided(&mut turns);
            }
            if turns.is_empty() {
                break;
            }
            // So that nobody always goes first.
            let first = round as usize % turns.len();
            turns.rotate_left(first);
            for (turn, &(contender, threads)) in turns.iter().enumerate() {
                if left.iter().all(|other| other.name != contender.name) {
                    continue;
                }
                let rounds_done = f64::from(round) + turn as f64 / turns.len() as f64;
                let done = (index as f64 + (rounds_done / f64::from(rounds)).min(1.0))
                    / inputs.len() as f64;
                (self.progress)(Progress {
                    done,
                    input: &input.record.name,
                    contender: &contender.name,
                });

                // A slowdown has to show in the default solver, and against a gate's reference.
                let is_gated = !is_reference(contender) && left.iter().any(|it| is_reference(it));
                let may_be_skipped =
                    round == 0 && contender.kernel != Some(Kernel::Auto) && !is_gated;
                let skip_after = input.patience.filter(|_| may_be_skipped);
                let run = (round + 1).saturating_sub(method.warmup);
                let attempt = Attempt { input, contender, threads, run, skip_after };
                if !self.record(&attempt, attempt.make(method)?)? {
                    left.retain(|other| other.name != contender.name);
                }
            }
        }
        Ok(left)
    }

    /// Keeps the turns, each a contender and its threads, of the comparisons that the gate cannot yet decide.
    fn keep_undecided(&self, turns: &mut Vec<(&Contender, usize)>) {
        let Method { gate: Some(gate), metric, .. } = &self.plan.method else { return };
        let mut open = gate::compare(gate, *metric, &self.runs);
        open.retain(|comparison| comparison.finding == Finding::Undecided);
        turns.retain(|&(contender, threads)| {
            let sides = |it: &gate::Comparison| {
                [(it.contender, it.threads), (&gate.reference, it.reference_threads)]
                    .contains(&(&contender.name, threads))
            };
            open.iter().any(sides)
        });
    }

    /// Returns whether the contender goes on.
    fn record(&mut self, attempt: &Attempt, outcome: Outcome) -> Result<bool> {
        match outcome {
            Outcome::Judged(run) => {
                let is_accepted = run.verdict == Verdict::Accepted;
                let goes_on = is_accepted || run.verdict == Verdict::PresentationError;
                if run.run > 0 || !is_accepted {
                    self.log.append(&run)?;
                    self.runs.push(run);
                }
                Ok(goes_on)
            }
            Outcome::Skipped(reason) => {
                self.skip(attempt.input, attempt.contender, reason);
                Ok(false)
            }
        }
    }

    fn skip(&mut self, input: &Input, contender: &Contender, reason: String) {
        let (input, contender) = (input.record.name.clone(), contender.name.clone());
        self.skips.push(Skip { input, contender, reason });
    }
}
