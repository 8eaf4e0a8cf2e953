//! What one run of the program cost, and what several runs on one file say together.

use serde::Serialize;

use super::scope::BoardSize;
use crate::toolkit::generate::Family;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::statistics::Spread;
use crate::toolkit::system::process::Usage;

/// The part of the profile that a run belongs to. The names are stored in `profile.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    StartUp,
    /// The three sweeps: over the size of a board, its pairs, and the boards of a file.
    Size,
    Pairs,
    Boards,
    Search,
    Finals,
}

/// One run, which is one row of `profile.csv`.
#[derive(Clone, Copy)]
pub(super) struct Measurement {
    pub stage: Stage,
    /// `None` for a file that is not a family's.
    pub family: Option<Family>,
    pub size: BoardSize,
    pub boards: usize,
    /// On all the boards together.
    pub pairs: usize,
    /// `None` if we stopped the run before it had earned a verdict.
    pub verdict: Option<Verdict>,
    /// Whether the program did not answer the whole file, so that the figures are lower bounds.
    pub is_cut_short: bool,
    pub usage: Usage,
}

impl Measurement {
    pub fn cpu_s(&self) -> f64 {
        self.usage.cpu().as_secs_f64()
    }

    /// The verdict's code, or `stopped`.
    pub fn verdict_code(&self) -> &'static str {
        self.verdict.map_or("stopped", Verdict::code)
    }
}

/// What one file costs, judged by several runs.
#[derive(Clone, Copy)]
pub(super) struct FileCost {
    /// The run with the median CPU time.
    pub median_run: Measurement,
    pub cpu_s: Spread,
}

impl FileCost {
    /// Only the runs that reached their end count, unless none did. `None` if there are no runs.
    pub fn of(runs: &[Measurement]) -> Option<Self> {
        let mut counted = runs.to_vec();
        if runs.iter().any(|run| !run.is_cut_short) {
            counted.retain(|run| !run.is_cut_short);
        }
        counted.sort_by_key(|run| run.usage.cpu());
        let cpu_s = Spread::of(counted.iter().map(Measurement::cpu_s))?;
        Some(Self { median_run: counted[counted.len() / 2], cpu_s })
    }

    pub fn is_lower_bound(&self) -> bool {
        self.median_run.is_cut_short
    }
}
