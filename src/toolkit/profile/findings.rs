//! What a profile has measured so far. The stages add to it, and reporting only reads it.

use super::curve::{Curve, Dimension};
use super::measurement::{FileCost, Measurement};
use super::options::ProfileOptions;
use super::scope::cells;
use super::start_up::StartUp;
use crate::toolkit::generate::Family;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::test_file::TestFile;

pub(crate) struct Findings<'a> {
    pub(super) options: &'a ProfileOptions,
    /// Every run, in order.
    pub(super) runs: Vec<Measurement>,
    /// `None` until a run on the smallest file has reached its end.
    pub(super) start_up: Option<StartUp>,
    /// How the cost grows, with a curve for each family and dimension that has been measured.
    pub(super) curves: Vec<Curve>,
    pub(super) worst: Option<WorstInput>,
    /// The failure that ended the profile.
    pub(super) failed_run: Option<FailedRun>,
    /// The first failure on a file beyond what the judge may send, which does not end the profile.
    pub(super) uncounted_run: Option<FailedRun>,
    pub(super) is_finished: bool,
}

/// A failure, with what the report says about it.
pub(super) struct FailedRun {
    pub failure: Failure,
    pub measurement: Measurement,
    pub hint: Option<Hint>,
}

/// The costliest input so far, among those that the judge may send.
pub(super) struct WorstInput {
    pub file: TestFile,
    /// Its CPU time as the search foresees it, from runs on its first board and pair.
    pub estimate_s: f64,
    /// What it really costs. It is `None` until the *finals*, the stage that times whole files.
    pub cost: Option<FileCost>,
    /// For comparison, the family whose own file cost most in the finals.
    pub slowest_family: Option<(Family, FileCost)>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(options: &'a ProfileOptions) -> Self {
        Self {
            options,
            runs: Vec::new(),
            start_up: None,
            curves: Vec::new(),
            worst: None,
            failed_run: None,
            uncounted_run: None,
            is_finished: false,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failed_run.is_some()
    }

    pub fn has_worst(&self) -> bool {
        self.worst.is_some()
    }

    pub(super) fn curves_of(&self, dimension: Dimension) -> impl Iterator<Item = &Curve> {
        self.curves.iter().filter(move |curve| curve.dimension == dimension)
    }

    /// The families that have a curve, from the slowest on the largest board to the quickest.
    pub(super) fn slowest_families(&self) -> Vec<Family> {
        let Some(start_up) = &self.start_up else { return Vec::new() };
        let largest = cells(self.options.scope.max_size) as f64;
        let mut times = Vec::new();
        for curve in self.curves_of(Dimension::Size) {
            times.push((curve.family, curve.time(start_up).at(largest)));
        }
        times.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        times.into_iter().map(|(family, _)| family).collect()
    }

    /// The curves over `dimension`, in the order of [`Self::slowest_families`].
    pub(super) fn slowest_curves(&self, dimension: Dimension) -> impl Iterator<Item = &Curve> {
        let curve_of = move |family| self.curves_of(dimension).find(|curve| curve.family == family);
        self.slowest_families().into_iter().filter_map(curve_of)
    }
}
