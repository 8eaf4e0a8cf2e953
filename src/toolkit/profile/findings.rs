//! What a profile has measured so far. Measuring adds to it, and reporting only reads it.

use clap::ValueEnum;
use serde::Serialize;

use super::curve::{Curve, Dimension};
use super::runner::Plan;
use super::scope::Size;
use super::start_up::StartUp;
use crate::toolkit::generate::Family;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::submission::Judgement;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::statistics::Spread;
use crate::toolkit::system::process::Usage;

pub(crate) struct Findings<'a> {
    pub(super) plan: &'a Plan,
    pub(super) runs: Vec<Run>,
    pub(super) start_up: Option<StartUp>,
    pub(super) curves: Vec<Curve>,
    pub(super) worst: Option<Worst>,
    /// The failure that ended the profile.
    pub(super) failure: Option<Failure>,
    /// The first crash or excess on a file that is larger than the judge's, which does not count.
    pub(super) overload: Option<Failure>,
    pub(super) is_finished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    StartUp,
    Size,
    Pairs,
    Boards,
    Search,
    Finals,
}

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub stage: Stage,
    /// `None` for a file that is not a family's.
    pub family: Option<Family>,
    pub size: Size,
    pub boards: usize,
    /// On all the boards together.
    pub pairs: usize,
    /// `None` if we stopped the run before it had earned one.
    pub verdict: Option<Verdict>,
    /// Whether it did not answer the whole file, so that its figures are lower bounds.
    pub is_cut_short: bool,
    pub usage: Usage,
}

pub(super) struct Failure {
    pub run: Run,
    pub file: TestFile,
    pub judgement: Judgement,
    pub hint: Option<Hint>,
}

/// The costliest file so far.
pub(super) struct Worst {
    pub file: TestFile,
    /// Its CPU time as the search foresees it, from runs on its first board and pair.
    pub estimate_s: f64,
    /// Both are absent until the finals.
    pub cost: Option<Cost>,
    pub slowest_family: Option<(Family, Cost)>,
}

/// What one file costs, by several runs.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// The median run.
    pub run: Run,
    pub cpu_s: Spread,
}

impl<'a> Findings<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let (runs, curves) = (Vec::new(), Vec::new());
        let (worst, failure, overload) = (None, None, None);
        Self { plan, runs, start_up: None, curves, worst, failure, overload, is_finished: false }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn has_worst(&self) -> bool {
        self.worst.is_some()
    }

    pub(super) fn curves_of(&self, dimension: Dimension) -> impl Iterator<Item = &Curve> {
        self.curves.iter().filter(move |curve| curve.dimension == dimension)
    }

    /// The curves over board size, from the slowest family to the quickest.
    pub(super) fn slowest_first(&self) -> Vec<&Curve> {
        let Some(start_up) = &self.start_up else { return Vec::new() };
        let largest = super::scope::cells(self.plan.scope.max_size) as f64;
        let by_size = self.curves_of(Dimension::Size);
        let mut curves = Vec::from_iter(by_size.map(|it| (it.time(start_up).at(largest), it)));
        curves.sort_by(|a, b| b.0.total_cmp(&a.0));
        curves.into_iter().map(|(_, curve)| curve).collect()
    }
}

impl Run {
    pub fn cpu_s(&self) -> f64 {
        self.usage.cpu().as_secs_f64()
    }
}

impl Cost {
    /// From the runs that reached their end, or else from the others. `None` if there are no runs.
    pub fn of(runs: &[Run]) -> Option<Self> {
        let none_ended = runs.iter().all(|run| run.is_cut_short);
        let mut runs = Vec::from_iter(runs.iter().filter(|run| run.is_cut_short == none_ended));
        runs.sort_by_key(|run| run.usage.cpu());
        let cpu_s = Spread::of(runs.iter().map(|run| run.cpu_s()))?;
        Some(Self { run: *runs[runs.len() / 2], cpu_s })
    }
}

/// As `minlink gen --family` spells it.
pub(super) fn name(family: Family) -> String {
    family.to_possible_value().expect("no family is hidden").get_name().into()
}
