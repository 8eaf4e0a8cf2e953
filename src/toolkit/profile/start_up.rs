//! What the program costs before it has done any work, and how finely it can therefore be timed.

use std::time::Duration;

use super::measurement::{Measurement, Stage};
use crate::toolkit::output::statistics::Spread;

/// The least differences that count, however steady the start-up is.
const FINEST_TIME_S: f64 = 0.000_2;
const FINEST_MEMORY_BYTES: f64 = (256 << 10) as f64;

/// A run is long enough to time if it works for this share of the budget, or for this long if that
/// is less. But it must work for this many times the noise.
const TARGET_SHARE: f64 = 0.000_2;
const LONGEST_TARGET_S: f64 = 0.05;
const TARGET_OVER_NOISE: f64 = 5.0;

/// The cost of the smallest file. What another run takes beyond this is called its *work*.
#[derive(Clone, Copy)]
pub(super) struct StartUp {
    pub cpu_s: Spread,
    pub rss_bytes: Spread,
    /// No run is stopped sooner than this, which is several times the slowest start-up.
    pub least_timeout: Duration,
    /// The work that a run should have, to be timed well at little expense.
    pub target_work_s: f64,
}

impl StartUp {
    /// From those of `runs` that were on the smallest file and reached their end, if there are any.
    pub fn of(runs: &[Measurement], budget: Duration) -> Option<Self> {
        let runs = || runs.iter().filter(|run| run.stage == Stage::StartUp && !run.is_cut_short);
        let mut start_up = Self {
            cpu_s: Spread::of(runs().map(Measurement::cpu_s))?,
            rss_bytes: Spread::of(runs().map(|run| run.usage.peak_rss_bytes as f64))?,
            least_timeout: runs().map(|run| run.usage.clock()).max()? * 5,
            target_work_s: (budget.as_secs_f64() * TARGET_SHARE).min(LONGEST_TARGET_S),
        };
        let least_target_s = TARGET_OVER_NOISE * start_up.time_noise_s();
        start_up.target_work_s = start_up.target_work_s.max(least_target_s);
        Some(start_up)
    }

    /// The CPU time of `run` beyond start-up. Noise can make it negative.
    pub fn work_s(&self, run: &Measurement) -> f64 {
        run.cpu_s() - self.cpu_s.median
    }

    /// A run that works for less than this cannot be told from one that only starts.
    pub fn time_noise_s(&self) -> f64 {
        (3.0 * self.cpu_s.mad).max(self.cpu_s.median / 10.0).max(FINEST_TIME_S)
    }

    /// Whether the total work of some runs stands clear of the noise. The noise of the runs grows
    /// with the root of their number, and the error in the start-up cost comes on top.
    pub fn is_clear(&self, total_work_s: f64, runs: usize) -> bool {
        total_work_s > self.time_noise_s() * (1.0 + (runs as f64).sqrt())
    }

    /// A run that takes fewer bytes than this beyond start-up cannot be told from one that only starts.
    pub fn memory_noise_bytes(&self) -> f64 {
        (3.0 * self.rss_bytes.mad).max(FINEST_MEMORY_BYTES)
    }
}
