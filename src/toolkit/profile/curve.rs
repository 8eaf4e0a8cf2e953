//! The runs on one family, as one dimension of its files grows.

use super::findings::{Run, Stage};
use super::growth::{Sample, Trend};
use super::scope::{Shape, cells};
use super::start_up::StartUp;
use crate::toolkit::generate::Family;
use crate::toolkit::output::statistics::Spread;

/// The boards of one family differ a hundredfold in cost, and a mean of fewer says little.
const TYPICAL_BOARDS: usize = 3;
const RUNS_TO_CALL_FLAT: usize = 5;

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
    /// Rising. Any of them may have no runs yet.
    pub points: Vec<Point>,
}

pub(super) struct Point {
    pub shape: Shape,
    /// Some have more boards than its shape, to take long enough to time.
    pub runs: Vec<Run>,
}

impl Dimension {
    pub const ALL: [Self; 3] = [Self::Size, Self::Pairs, Self::Boards];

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

    pub fn stage(self) -> Stage {
        match self {
            Self::Size => Stage::Size,
            Self::Pairs => Stage::Pairs,
            Self::Boards => Stage::Boards,
        }
    }
}

impl Curve {
    /// The first point that was cut short. Those above it do not count.
    pub fn ceiling(&self) -> Option<usize> {
        self.points.iter().position(Point::is_cut_short)
    }

    fn measured(&self) -> impl Iterator<Item = &Point> {
        let end = self.ceiling().map_or(usize::MAX, |at| at + 1);
        self.points.iter().take(end).filter(|point| !point.runs.is_empty())
    }

    /// Seconds of CPU time beyond start-up, for a file of each point's shape.
    pub fn time(&self, start_up: &StartUp) -> Trend {
        let trend = Trend::of(self.measured().map(|point| Sample {
            x: self.dimension.of(point.shape),
            y: point.work_s(start_up).max(0.0),
            is_clear: point.is_clear(start_up),
            is_typical: point.boards() >= TYPICAL_BOARDS,
            is_lower_bound: point.is_cut_short(),
        }));
        // Until its last point has had several runs, a curve is flat only for want of time.
        let is_tried = self.points.last().is_some_and(|last| last.runs.len() >= RUNS_TO_CALL_FLAT);
        if is_tried { trend } else { trend.with_flat_as_unmeasured() }
    }

    /// Bytes beyond start-up. Only the runs of a point's own shape count, since a program may hold its whole input.
    pub fn memory(&self, start_up: &StartUp) -> Trend {
        Trend::of(self.measured().filter_map(|point| {
            let runs = point.runs_of_its_shape();
            let peak = Spread::of(runs.map(|run| run.usage.peak_rss_bytes as f64))?;
            let y = (peak.median - start_up.rss_bytes.median).max(0.0);
            Some(Sample {
                x: self.dimension.of(point.shape),
                y,
                is_clear: y > start_up.memory_noise(),
                is_typical: true,
                is_lower_bound: point.runs_of_its_shape().any(|run| run.is_cut_short),
            })
        }))
    }
}

impl Point {
    pub fn new(shape: Shape) -> Self {
        Self { shape, runs: Vec::new() }
    }

    pub fn is_cut_short(&self) -> bool {
        self.runs.iter().any(|run| run.is_cut_short)
    }

    /// The mean time beyond start-up for a file of its shape, over all the boards of all its runs.
    pub fn work_s(&self, start_up: &StartUp) -> f64 {
        self.total_work_s(start_up) / self.boards() as f64 * self.shape.boards as f64
    }

    /// Whether its runs stand clear of the noise in the start-up cost.
    pub fn is_clear(&self, start_up: &StartUp) -> bool {
        self.total_work_s(start_up)
            > start_up.time_noise_s() * (1.0 + (self.runs.len() as f64).sqrt())
    }

    pub fn runs_of_its_shape(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.boards == self.shape.boards)
    }

    fn boards(&self) -> usize {
        self.runs.iter().map(|run| run.boards).sum()
    }

    fn total_work_s(&self, start_up: &StartUp) -> f64 {
        self.runs.iter().map(|run| start_up.work_s(run)).sum()
    }
}
