//! Sharing the time among the curves: over board size first, and then over pairs and boards.
//!
//! The curve that has had the least time goes next, so the budget may end at any moment.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::curve::{Curve, Dimension, Point};
use super::runner::Runner;
use super::scope::Shape;
use super::start_up::{self, StartUp};
use super::step::{COUNTS, advance};
use crate::toolkit::generate::Family;

/// The shares of the budget at which the sweep of sizes ends, and then the other two.
const SIZES_END: f64 = 0.33;
const END: f64 = 0.5;
/// The conclusions are about the slowest families, so this many have this share of a sweep to themselves.
const SLOWEST_FAMILIES: usize = 3;
const THEIR_SHARE: f64 = 0.5;
const RUNS_BETWEEN_START_UPS: usize = 30;

const SIZE: &[Dimension] = &[Dimension::Size];
const PAIRS_AND_BOARDS: &[Dimension] = &[Dimension::Pairs, Dimension::Boards];

pub(super) fn sweep(runner: &mut Runner) -> Result<()> {
    let scope = &runner.plan.scope;
    let one_board = Shape { boards: 1, ..scope.full_shape() };
    runner.findings.curves.extend(scope.families.iter().map(|&family| Curve {
        dimension: Dimension::Size,
        family,
        points: scope.sizes().iter().map(|&size| Point::new(Shape { size, ..one_board })).collect(),
    }));
    if scope.problem.holds_one_case() {
        return sweep_sizes(runner, END);
    }
    sweep_sizes(runner, SIZES_END)?;

    let start_up = runner.findings.start_up.expect("measured first");
    let by_size = runner.findings.slowest_first().into_iter();
    let by_count = Vec::from_iter(by_size.flat_map(|curve| curves_over_counts(curve, &start_up)));
    runner.findings.curves.extend(by_count);
    let slowest = slowest_families(runner);
    take_turns(runner, PAIRS_AND_BOARDS, &slowest, SIZES_END + THEIR_SHARE * (END - SIZES_END))?;
    take_turns(runner, PAIRS_AND_BOARDS, scope.families, END)
}

/// Gives the curves whatever time the later stages have left.
pub(super) fn resume(runner: &mut Runner) -> Result<()> {
    let families = runner.plan.scope.families;
    take_turns(runner, SIZE, families, 1.0)?;
    take_turns(runner, PAIRS_AND_BOARDS, families, 1.0)
}

/// They use the largest board of `by_size` that is quick enough to leave room for large counts.
fn curves_over_counts(by_size: &Curve, start_up: &StartUp) -> [Curve; 2] {
    let is_quick =
        |point: &&Point| !point.runs.is_empty() && point.work_s(start_up) < start_up.ample_s / 3.0;
    let quick = by_size.points.iter().take_while(|point| !point.is_cut_short()).filter(is_quick);
    let (shape, family) = (quick.last().unwrap_or(&by_size.points[0]).shape, by_size.family);
    let pairs = COUNTS.map(|pairs_per_board| Point::new(Shape { pairs_per_board, ..shape }));
    let boards = COUNTS.map(|boards| Point::new(Shape { boards, ..shape }));
    [
        Curve { dimension: Dimension::Pairs, family, points: pairs.into() },
        Curve { dimension: Dimension::Boards, family, points: boards.into() },
    ]
}

/// Measures the curves over board size, until `end` of the budget is spent.
fn sweep_sizes(runner: &mut Runner, end: f64) -> Result<()> {
    let families = runner.plan.scope.families;
    take_turns(runner, SIZE, families, (1.0 - THEIR_SHARE) * end)?;
    let slowest = slowest_families(runner);
    take_turns(runner, SIZE, &slowest, end)?;
    take_turns(runner, SIZE, families, end)
}

fn slowest_families(runner: &Runner) -> Vec<Family> {
    runner.findings.slowest_first().iter().take(SLOWEST_FAMILIES).map(|it| it.family).collect()
}

/// Runs these curves until they are done, or `end` of the budget is spent.
fn take_turns(
    runner: &mut Runner,
    dimensions: &[Dimension],
    families: &[Family],
    end: f64,
) -> Result<()> {
    let is_wanted =
        |curve: &Curve| dimensions.contains(&curve.dimension) && families.contains(&curve.family);
    let curves = runner.findings.curves.iter().enumerate().filter(|(_, curve)| is_wanted(curve));
    let mut queue = Vec::from_iter(curves.map(|(index, _)| (Duration::ZERO, index)));
    while let Some((spent, index)) = queue.iter_mut().min() {
        if runner.time_until(end).is_zero() || runner.time_left().is_zero() {
            break;
        }
        if runner.findings.runs.len().is_multiple_of(RUNS_BETWEEN_START_UPS) {
            start_up::measure_once(runner)?;
        }
        let (start, index) = (Instant::now(), *index);
        let had_ceiling = runner.findings.curves[index].ceiling().is_some();
        if !advance(runner, index)? {
            queue.retain(|&(_, other)| other != index);
        } else if had_ceiling || runner.findings.curves[index].ceiling().is_none() {
            // The run that finds a curve's ceiling is free, or the steepest curves would get no other.
            *spent += start.elapsed();
        }
    }
    Ok(())
}
