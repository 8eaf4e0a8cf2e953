//! The order of a benchmark: which contender runs on which input, and when.
//!
//! The inputs go one after another. On each, the contenders run in *rounds*. In a round, each
//! contender has one *turn* for each of its thread counts, so that a drift in the machine's speed
//! touches all alike.

use std::time::SystemTime;

use anyhow::Result;

use super::attempt::{Attempt, AttemptOutcome};
use super::breakdown::{break_down, keep_slowest_boards};
use super::contender::Contender;
use super::gate::{self, GateFinding};
use super::input::PreparedInput;
use super::machine::this_machine;
use super::store;
use super::store::breakdown::Breakdowns;
use super::store::manifest::{Manifest, Method, Skip};
use super::store::runs::{RunLog, RunRecord};
use crate::solve::Kernel;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::result_folder::ResultFolder;

/// The solvers that search once for each pair, and would need minutes for a full standard input.
pub(crate) const PLAIN_SOLVERS: [Kernel; 3] = [Kernel::Reference, Kernel::Ray, Kernel::Memo];

/// What is to be measured, and how.
pub(crate) struct Benchmark {
    pub inputs: Vec<PreparedInput>,
    pub contenders: Vec<Contender>,
    /// The thread counts, in rising order.
    pub threads: Vec<usize>,
    pub method: Method,
}

/// The run that is about to start.
pub(crate) struct Progress<'a> {
    /// The share of the whole benchmark that is done, from 0 to 1.
    pub done: f64,
    pub input: &'a str,
    pub contender: &'a str,
}

impl Benchmark {
    /// Makes all the runs, and stores the results in `folder` in place of any that it holds.
    pub fn measure(&self, folder: &ResultFolder, progress: &dyn Fn(Progress)) -> Result<()> {
        let mut manifest = self.manifest();
        let log = store::begin(folder, &manifest)?;
        let mut runner =
            Runner { benchmark: self, progress, log, runs: Vec::new(), skips: Vec::new() };
        let mut breakdowns = Breakdowns::default();
        let mut passed = Vec::new();
        for (index, input) in self.inputs.iter().enumerate() {
            let entrants = runner.entrants(input, &passed);
            passed = runner.run_rounds(index, entrants)?;
            let kernels = passed.iter().filter_map(|contender| contender.kernel);
            for (place, kernel) in kernels.enumerate() {
                let keeps_boards = place == 0;
                breakdowns.breakdowns.push(break_down(
                    input,
                    kernel,
                    self.threads[0],
                    keeps_boards,
                )?);
            }
            keep_slowest_boards(&mut breakdowns);
        }
        manifest.finished = true;
        manifest.skips = runner.skips;
        store::finish(folder, runner.log, &breakdowns, &manifest)
    }

    fn manifest(&self) -> Manifest {
        Manifest {
            version: env!("CARGO_PKG_VERSION").into(),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            finished: false,
            machine: this_machine(),
            method: self.method.clone(),
            contenders: self.contenders.iter().map(Contender::record).collect(),
            inputs: self.inputs.iter().map(|input| input.record.clone()).collect(),
            skips: Vec::new(),
        }
    }

    /// Whether the gate compares the others with `contender`.
    fn is_reference(&self, contender: &Contender) -> bool {
        self.method.gate.as_ref().is_some_and(|gate| gate.reference == contender.name)
    }

    /// Whether `contender` is skipped if its first run is slow. A slowdown has to show in the
    /// default solver, and in whoever the gate compares with a reference that is still `running`.
    fn may_skip_for_time(&self, contender: &Contender, running: &[&Contender]) -> bool {
        let is_gated =
            !self.is_reference(contender) && running.iter().any(|other| self.is_reference(other));
        contender.kernel != Some(Kernel::Auto) && !is_gated
    }
}

/// A benchmark while it runs.
struct Runner<'a> {
    benchmark: &'a Benchmark,
    progress: &'a dyn Fn(Progress),
    log: RunLog,
    /// The runs on the present input.
    runs: Vec<RunRecord>,
    skips: Vec<Skip>,
}

#[derive(Clone, Copy)]
struct Turn<'a> {
    contender: &'a Contender,
    threads: usize,
}

impl<'a> Runner<'a> {
    /// The contenders that run `input`. A full standard input comes right after its small one,
    /// and is only for those that `passed` that.
    fn entrants(&mut self, input: &PreparedInput, passed: &[&Contender]) -> Vec<&'a Contender> {
        let is_full_standard_input = input.first_run_limit.is_some();
        let mut entrants = Vec::new();
        for contender in &self.benchmark.contenders {
            if !is_full_standard_input {
                entrants.push(contender);
            } else if contender.kernel.is_some_and(|kernel| PLAIN_SOLVERS.contains(&kernel)) {
                self.skip(input, contender, "too slow for this size".into());
            } else if is_among(contender, passed) {
                entrants.push(contender);
            } else {
                self.skip(input, contender, "it did not pass the small input".into());
            }
        }
        entrants
    }

    /// Runs all the rounds on one input, and returns the contenders that were not stopped.
    fn run_rounds(
        &mut self,
        input_index: usize,
        mut running: Vec<&'a Contender>,
    ) -> Result<Vec<&'a Contender>> {
        let benchmark = self.benchmark;
        let method = &benchmark.method;
        let input = &benchmark.inputs[input_index];
        // The reference goes first, since others' right to be skipped depends on whether it runs.
        running.sort_by_key(|contender| !benchmark.is_reference(contender));
        self.runs.clear();

        let most_runs = method.gate.as_ref().map_or(method.runs, |gate| gate.max_runs);
        for round in 0..method.warmup + most_runs {
            let turns = self.turns(round, &running);
            if turns.is_empty() {
                break;
            }
            for (place, &Turn { contender, threads }) in turns.iter().enumerate() {
                if !is_among(contender, &running) {
                    continue;
                }
                let rounds_done = f64::from(round) + place as f64 / turns.len() as f64;
                self.show_progress(input_index, rounds_done, contender);

                let may_be_skipped = round == 0 && benchmark.may_skip_for_time(contender, &running);
                let skip_after = input.first_run_limit.filter(|_| may_be_skipped);
                let run = (round + 1).saturating_sub(method.warmup);
                let attempt = Attempt { method, input, contender, threads, run, skip_after };
                let goes_on = self.make_and_record(&attempt)?;
                if !goes_on {
                    running.retain(|other| other.name != contender.name);
                }
            }
        }
        Ok(running)
    }

    /// The turns of a round, in order. After the planned rounds, only a gate asks for more.
    fn turns(&self, round: u32, running: &[&'a Contender]) -> Vec<Turn<'a>> {
        let Benchmark { threads, method, .. } = self.benchmark;
        let mut turns = Vec::new();
        for &contender in running {
            for &threads in contender.thread_counts(threads) {
                turns.push(Turn { contender, threads });
            }
        }
        if round >= method.warmup + method.runs {
            self.keep_undecided(&mut turns);
        }
        // The order rotates, so that nobody always goes first.
        let first = round as usize % turns.len().max(1);
        turns.rotate_left(first);
        turns
    }

    /// Keeps the turns of both sides of each comparison that the gate cannot yet decide.
    fn keep_undecided(&self, turns: &mut Vec<Turn>) {
        let Method { gate: Some(gate), metric, .. } = &self.benchmark.method else { return };
        let mut wanted = Vec::new();
        for comparison in gate::compare(gate, *metric, &self.runs) {
            if comparison.finding == GateFinding::Undecided {
                wanted.push((comparison.contender, comparison.threads));
                wanted.push((&gate.reference, comparison.reference_threads));
            }
        }
        turns.retain(|turn| wanted.contains(&(&turn.contender.name, turn.threads)));
    }

    fn show_progress(&self, input_index: usize, rounds_done: f64, contender: &Contender) {
        let Benchmark { inputs, method, .. } = self.benchmark;
        let share_of_input = (rounds_done / f64::from(method.warmup + method.runs)).min(1.0);
        (self.progress)(Progress {
            done: (input_index as f64 + share_of_input) / inputs.len() as f64,
            input: &inputs[input_index].record.name,
            contender: &contender.name,
        });
    }

    /// Returns whether the contender goes on with this input. A skip stops it, and so does any
    /// failure but a presentation error, which may hide a worse one.
    fn make_and_record(&mut self, attempt: &Attempt) -> Result<bool> {
        match attempt.make()? {
            AttemptOutcome::Judged(run) => {
                let is_accepted = run.verdict == Verdict::Accepted;
                let goes_on = is_accepted || run.verdict == Verdict::PresentationError;
                if run.run > 0 || !is_accepted {
                    self.log.append(&run)?;
                    self.runs.push(run);
                }
                Ok(goes_on)
            }
            AttemptOutcome::Skipped { reason } => {
                self.skip(attempt.input, attempt.contender, reason);
                Ok(false)
            }
        }
    }

    fn skip(&mut self, input: &PreparedInput, contender: &Contender, reason: String) {
        self.skips.push(Skip {
            input: input.record.name.clone(),
            contender: contender.name.clone(),
            reason,
        });
    }
}

fn is_among(contender: &Contender, others: &[&Contender]) -> bool {
    others.iter().any(|other| other.name == contender.name)
}
