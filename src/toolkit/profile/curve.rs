//! A *curve* holds the runs on one family of boards, as one dimension of its files grows.

use super::growth::{Sample, Trend};
use super::measurement::{Measurement, Stage};
use super::scope::{Shape, cells};
use super::start_up::StartUp;
use crate::toolkit::generate::Family;
use crate::toolkit::output::statistics::Spread;

/// The boards of one family differ a hundredfold in cost, and a mean of fewer than this says little.
const TYPICAL_BOARDS: usize = 3;
/// Until its last point has had this many runs, a curve may be flat only for want of time.
const RUNS_TO_CALL_FLAT: usize = 5;
/// A run that costs this many times what its curve leads us to expect may be noise.
const SPIKE_RATIO: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dimension {
    /// The cells of a board.
    Size,
    /// The pairs on a board.
    Pairs,
    /// The boards in a file.
    Boards,
}

pub(super) struct Curve {
    pub dimension: Dimension,
    pub family: Family,
    /// In rising order of the dimension. Any of them may have no runs yet.
    pub points: Vec<Point>,
}

/// The runs on files of one shape.
pub(super) struct Point {
    pub shape: Shape,
    /// A run may have more boards than the shape says, so that it takes long enough to time.
    pub runs: Vec<Measurement>,
}

impl Dimension {
    pub const ALL: [Self; 3] = [Self::Size, Self::Pairs, Self::Boards];

    /// How large `shape` is in this dimension.
    pub fn of(self, shape: Shape) -> f64 {
        match self {
            Self::Size => cells(shape.size) as f64,
            Self::Pairs => shape.pairs_per_board as f64,
            Self::Boards => shape.boards as f64,
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Size => "cells",
            Self::Pairs => "pairs",
            Self::Boards => "boards",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Size => "board size",
            Self::Pairs => "pairs per board",
            Self::Boards => "boards per file",
        }
    }

    pub fn stage(self) -> Stage {
        match self {
            Self::Size => Stage::Size,
            Self::Pairs => Stage::Pairs,
            Self::Boards => Stage::Boards,
        }
    }
}

impl Curve {
    /// The index of the first point at which a run was cut short. The points above it do not count.
    pub fn ceiling(&self) -> Option<usize> {
        self.points.iter().position(Point::is_cut_short)
    }

    /// The points that have runs, up to the ceiling and including it.
    fn measured(&self) -> impl Iterator<Item = &Point> {
        let end = self.ceiling().map_or(self.points.len(), |ceiling| ceiling + 1);
        self.points[..end].iter().filter(|point| !point.runs.is_empty())
    }

    /// How the seconds of work grow, for a file of each point's shape.
    pub fn time(&self, start_up: &StartUp) -> Trend {
        let trend = Trend::of(self.measured().map(|point| Sample {
            x: self.dimension.of(point.shape),
            y: point.work_s(start_up).max(0.0),
            is_clear: point.is_clear(start_up),
            is_typical: point.boards() >= TYPICAL_BOARDS,
            is_lower_bound: point.is_cut_short(),
        }));
        let runs_at_the_top = self.points.last().map_or(0, |last| last.runs.len());
        if runs_at_the_top >= RUNS_TO_CALL_FLAT { trend } else { trend.with_flat_as_unmeasured() }
    }

    /// How the bytes beyond start-up grow. Only the runs of a point's own shape count, since a
    /// program may hold its whole input.
    pub fn memory(&self, start_up: &StartUp) -> Trend {
        Trend::of(self.measured().filter_map(|point| {
            let runs = point.runs_of_its_shape();
            let peak = Spread::of(runs.map(|run| run.usage.peak_rss_bytes as f64))?;
            let bytes = (peak.median - start_up.rss_bytes.median).max(0.0);
            Some(Sample {
                x: self.dimension.of(point.shape),
                y: bytes,
                is_clear: bytes > start_up.memory_noise_bytes(),
                is_typical: true,
                is_lower_bound: point.runs_of_its_shape().any(|run| run.is_cut_short),
            })
        }))
    }

    /// Whether a new `run` for point `index` costs so much more than the curve so far suggests, that
    /// it must be repeated before it is believed.
    pub fn is_spike(&self, index: usize, run: &Measurement, start_up: &StartUp) -> bool {
        if run.is_cut_short {
            // Once a curve is known to outgrow our time, another such run is no surprise.
            return self.ceiling().is_none();
        }
        let work_s = start_up.work_s(run);
        let shape_work_s = work_s / run.boards as f64 * self.points[index].shape.boards as f64;
        start_up.is_clear(work_s, 1)
            && shape_work_s > SPIKE_RATIO * self.expected_work_s(index, start_up)
    }

    /// A low guess at the work of point `index`, from the nearest point that stands clear of the
    /// noise, which may be itself. It is 0 if there is none.
    fn expected_work_s(&self, index: usize, start_up: &StartUp) -> f64 {
        let is_known = |&other: &usize| {
            self.points[other].is_clear(start_up) && !self.points[other].is_cut_short()
        };
        let known = (0..self.points.len()).filter(is_known);
        let Some(nearest) = known.min_by_key(|other| other.abs_diff(index)) else { return 0.0 };
        let x = |index: usize| self.dimension.of(self.points[index].shape);
        self.points[nearest].work_s(start_up) * (x(index) / x(nearest)).min(1.0)
    }
}

impl Point {
    pub fn new(shape: Shape) -> Self {
        Self { shape, runs: Vec::new() }
    }

    pub fn is_cut_short(&self) -> bool {
        self.runs.iter().any(|run| run.is_cut_short)
    }

    /// The mean work for a file of its shape, over all the boards of all its runs.
    pub fn work_s(&self, start_up: &StartUp) -> f64 {
        self.total_work_s(start_up) / self.boards() as f64 * self.shape.boards as f64
    }

    /// Whether its runs stand clear of the noise in the start-up cost.
    pub fn is_clear(&self, start_up: &StartUp) -> bool {
        start_up.is_clear(self.total_work_s(start_up), self.runs.len())
    }

    pub fn runs_of_its_shape(&self) -> impl Iterator<Item = &Measurement> {
        self.runs.iter().filter(|run| run.boards == self.shape.boards)
    }

    /// The boards of all its runs together.
    fn boards(&self) -> usize {
        self.runs.iter().map(|run| run.boards).sum()
    }

    fn total_work_s(&self, start_up: &StartUp) -> f64 {
        self.runs.iter().map(|run| start_up.work_s(run)).sum()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::toolkit::system::process::Usage;

    /// A run on `boards` boards that starts up in 1 ms, and then works for `work_us`.
    fn run(boards: usize, work_us: u64) -> Measurement {
        Measurement {
            stage: Stage::StartUp,
            family: None,
            size: (2, 2),
            boards,
            pairs: boards,
            verdict: None,
            is_cut_short: false,
            usage: Usage { user: Duration::from_micros(1000 + work_us), ..Usage::default() },
        }
    }

    #[test]
    fn a_run_is_a_spike_if_it_is_clear_of_the_noise_and_far_above_its_neighbours() {
        let start_up = StartUp::of(&[run(1, 0)], Duration::from_secs(60)).unwrap();
        let point = |side| Point::new(Shape { size: (side, side), boards: 1, pairs_per_board: 4 });
        let points = [5, 10, 20].map(point).into();
        let mut curve = Curve { dimension: Dimension::Size, family: Family::Random, points };
        assert!(!curve.is_spike(0, &run(1, 100), &start_up), "it is lost in the noise");
        assert!(curve.is_spike(0, &run(1, 1000), &start_up), "nothing bears it out");

        // A board of the middle size takes 100 µs.
        curve.points[1].runs.push(run(100, 10_000));
        for index in 0..3 {
            assert!(!curve.is_spike(index, &run(100, 11_000), &start_up), "{index}");
            assert!(curve.is_spike(index, &run(1, 10_000), &start_up), "{index}");
        }
        assert!(curve.is_spike(2, &Measurement { is_cut_short: true, ..run(1, 0) }, &start_up));
    }
}
