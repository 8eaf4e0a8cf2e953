//! Whether runs had to share the machine's cores with other work.
//!
//! A run's *wait* is the time in which it had no core although no core was idle. That tells load
//! from sleep: a program that sleeps on a quiet machine leaves a core idle meanwhile.

use super::store::runs::RunRecord;
use crate::toolkit::output::statistics::Spread;

/// A wait shorter than this does not count as load.
const SHORTEST_WAIT_S: f64 = 0.002;
/// A wait below this share of the rest of the run does not count as load.
const SMALLEST_SHARE: f64 = 0.05;
/// The step in which the system counts idle time.
const TICK_S: f64 = 0.01;
/// Without idle times, no wait is inferred for a run shorter than this.
const SHORTEST_JUDGED_S: f64 = 0.02;
/// Without idle times, a run that spent less than this share of its time on a core is taken to
/// have slept.
const SLEEPERS_SHARE: f64 = 0.05;

/// Where the wall-clock time of a typical run went.
#[derive(Clone, Copy)]
pub(super) struct Load {
    wall_s: f64,
    cpu_s: f64,
    /// Its wait, which is unknown if the results hold no idle times.
    pub waited_s: Option<f64>,
}

impl Load {
    /// `runs` must not be empty.
    pub fn of(runs: &[&RunRecord], cores: usize) -> Self {
        let median = |amounts: Vec<f64>| Spread::of(amounts).expect("a run").median;
        let waits: Option<Vec<f64>> = runs.iter().map(|run| waited_s(run, cores)).collect();
        // Take the lower of two averages. The mean evens out the coarse ticks of idle time, and the
        // median ignores a single disturbed run.
        let typical = |waits: Vec<f64>| {
            let mean = waits.iter().sum::<f64>() / waits.len() as f64;
            mean.min(median(waits)).max(0.0)
        };
        Self {
            wall_s: median(runs.iter().map(|run| run.wall_s).collect()),
            cpu_s: median(runs.iter().map(|run| run.cpu_s()).collect()),
            waited_s: waits.map(typical),
        }
    }

    /// Whether the recorded wait lengthened the runs by more than `share`.
    pub fn exceeds(self, share: f64) -> bool {
        let Some(waited_s) = self.waited_s else { return false };
        let undisturbed_s = self.wall_s - waited_s;
        waited_s > (undisturbed_s * share.max(SMALLEST_SHARE)).max(SHORTEST_WAIT_S)
    }

    /// The same load, with its wait inferred if none was recorded.
    ///
    /// Time off the cores is sleep or waiting, and
    /// `other` runs of the same program may show how much of it is sleep.
    pub fn or_inferred_from(self, other: Self) -> Self {
        let slept_s = other.waited_s.map_or(0.0, |waited| other.wall_s - other.cpu_s - waited);
        let is_judged =
            self.wall_s >= SHORTEST_JUDGED_S && self.cpu_s >= SLEEPERS_SHARE * self.wall_s;
        let inferred = is_judged.then_some(self.wall_s - self.cpu_s - slept_s.max(0.0));
        Self { waited_s: self.waited_s.or(inferred), ..self }
    }
}

/// The time in which one of the run's threads had no core although no core was idle.
/// It is negative if cores were to spare, but by no more than one tick can hide.
fn waited_s(run: &RunRecord, cores: usize) -> Option<f64> {
    let busy_threads = (run.cpu_s() / run.wall_s).round() as usize;
    let threads = run.threads.max(busy_threads).min(cores).max(1) as f64;
    Some((run.wall_s - (run.cpu_s() + run.idle_s?) / threads).max(-TICK_S))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::example::run;

    /// On two cores.
    fn load(threads: usize, wall_s: f64, user_s: f64, idle_s: Option<f64>) -> Load {
        Load::of(&[&RunRecord { threads, user_s, idle_s, ..run("1.in", "a", wall_s) }], 2)
    }

    #[test]
    fn only_a_wait_for_a_core_is_load() {
        let cases = [
            ("alone", load(1, 1.0, 1.0, Some(1.0)), false),
            ("beside one busy process", load(1, 1.0, 1.0, Some(0.0)), false),
            ("asleep", load(1, 1.0, 0.01, Some(1.99)), false),
            ("serial, though given two threads", load(2, 1.0, 1.0, Some(1.0)), false),
            ("with more threads than cores", load(8, 1.0, 2.0, Some(0.0)), false),
            ("beside four busy processes", load(1, 2.5, 1.0, Some(0.0)), true),
            ("on two threads beside one", load(2, 1.5, 2.0, Some(0.0)), true),
        ];
        for (case, load, is_loaded) in cases {
            assert_eq!(load.exceeds(0.05), is_loaded, "{case}");
        }
    }

    #[test]
    fn a_wait_that_was_not_recorded_is_told_from_sleep() {
        let old = load(1, 2.0, 1.0, None);
        assert!(old.or_inferred_from(load(1, 1.0, 1.0, Some(1.0))).exceeds(0.05));
        assert!(!old.or_inferred_from(load(1, 2.0, 1.0, Some(3.0))).exceeds(0.05));
        let sleeper = load(1, 2.0, 0.01, None);
        assert!(!sleeper.or_inferred_from(sleeper).exceeds(0.05));
    }
}
