//! What the program costs before it has done any work, and how finely it can therefore be timed.

use std::time::Duration;

use anyhow::Result;

use super::findings::{Run, Stage};
use super::runner::Runner;
use crate::toolkit::output::statistics::Spread;

/// The share of the budget that is spent once the fewest runs have been made.
const SHARE: f64 = 0.03;
const FEWEST_RUNS: usize = 3;
const MOST_RUNS: usize = 15;
/// The least differences that count, however steady the start-up.
const FINEST_TIME_S: f64 = 0.000_2;
const FINEST_MEMORY: f64 = (256 << 10) as f64;

/// The cost of the smallest file.
#[derive(Clone, Copy)]
pub(super) struct StartUp {
    pub cpu_s: Spread,
    /// The time that even a hasty run must be given.
    pub least_patience: Duration,
    pub rss_bytes: Spread,
    /// The CPU time beyond start-up that a run should take, to be timed well at little expense.
    pub ample_s: f64,
}

/// Returns whether there is a start-up cost to go on with.
pub(super) fn measure(runner: &mut Runner) -> Result<bool> {
    for run in 0..MOST_RUNS {
        if run >= FEWEST_RUNS && runner.time_until(SHARE).is_zero() {
            break;
        }
        measure_once(runner)?;
    }
    Ok(runner.findings.start_up.is_some())
}

/// Adds a run to the start-up cost, which drifts with the machine's load.
pub(super) fn measure_once(runner: &mut Runner) -> Result<()> {
    let file = runner.plan.scope.smallest_file();
    runner.run(Stage::StartUp, None, &file, Duration::MAX)?;
    runner.findings.start_up = StartUp::of(&runner.findings.runs, runner.plan.budget);
    Ok(())
}

impl StartUp {
    fn of(runs: &[Run], budget: Duration) -> Option<Self> {
        let runs = || runs.iter().filter(|run| run.stage == Stage::StartUp && !run.is_cut_short);
        let mut start_up = Self {
            cpu_s: Spread::of(runs().map(Run::cpu_s))?,
            least_patience: runs().map(|run| run.usage.clock()).max()? * 5,
            rss_bytes: Spread::of(runs().map(|run| run.usage.peak_rss_bytes as f64))?,
            ample_s: (budget.as_secs_f64() / 5000.0).min(0.05),
        };
        start_up.ample_s = start_up.ample_s.max(5.0 * start_up.time_noise_s());
        Some(start_up)
    }

    /// The CPU time of `run` beyond start-up. Noise can make it negative.
    pub fn work_s(&self, run: &Run) -> f64 {
        run.cpu_s() - self.cpu_s.median
    }

    /// A run that works for less than this cannot be told from one that only starts.
    pub fn time_noise_s(&self) -> f64 {
        (3.0 * self.cpu_s.mad).max(self.cpu_s.median / 10.0).max(FINEST_TIME_S)
    }

    /// The same for memory.
    pub fn memory_noise(&self) -> f64 {
        (3.0 * self.rss_bytes.mad).max(FINEST_MEMORY)
    }
}
