//! The sweep shares its time among the curves: over board size first, and then over pairs and boards.
//!
//! The curve that has had the least time goes next, so the budget may end at any moment.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::curve::{Curve, Dimension, Point};
use super::runner::Runner;
use super::scope::Shape;
use super::start_up::StartUp;
use super::step::{COUNTS, advance};
use crate::toolkit::generate::Family;

/// The share of the budget that is spent when the sweep of sizes ends, and when the whole sweep does.
const SIZES_END: f64 = 0.33;
const SWEEP_END: f64 = 0.5;
/// The conclusions are about the slowest families, so this many have half of each sweep to themselves.
const SLOWEST_FAMILIES: usize = 3;
const RUNS_BETWEEN_START_UPS: usize = 30;

const SIZE: &[Dimension] = &[Dimension::Size];
const PAIRS_AND_BOARDS: &[Dimension] = &[Dimension::Pairs, Dimension::Boards];

pub(super) fn sweep(runner: &mut Runner) -> Result<()> {
    if runner.options.scope.problem.holds_one_case() {
        return sweep_sizes(runner, SWEEP_END);
    }
    sweep_sizes(runner, SIZES_END)?;
    sweep_counts(runner)
}

/// Gives the curves whatever time the later stages have left.
pub(super) fn resume(runner: &mut Runner) -> Result<()> {
    let families = runner.options.scope.families;
    take_turns(runner, SIZE, families, 1.0)?;
    take_turns(runner, PAIRS_AND_BOARDS, families, 1.0)
}

/// Measures a curve over board size for each family, until the share `end` of the budget is spent.
fn sweep_sizes(runner: &mut Runner, end: f64) -> Result<()> {
    let scope = &runner.options.scope;
    let point = |size| Point::new(Shape { size, boards: 1, ..scope.full_shape() });
    for &family in scope.families {
        let points = scope.sizes().into_iter().map(point).collect();
        runner.findings.curves.push(Curve { dimension: Dimension::Size, family, points });
    }
    take_turns(runner, SIZE, scope.families, end / 2.0)?;
    take_turns(runner, SIZE, &slowest_families(runner), end)?;
    // The slowest families may be done before their time is.
    take_turns(runner, SIZE, scope.families, end)
}

fn sweep_counts(runner: &mut Runner) -> Result<()> {
    let start_up = runner.start_up();
    let mut curves = Vec::new();
    for by_size in runner.findings.slowest_curves(Dimension::Size) {
        curves.extend(curves_over_counts(by_size, &start_up));
    }
    runner.findings.curves.extend(curves);
    take_turns(runner, PAIRS_AND_BOARDS, &slowest_families(runner), SIZES_END.midpoint(SWEEP_END))?;
    take_turns(runner, PAIRS_AND_BOARDS, runner.options.scope.families, SWEEP_END)
}

/// A family's curves over pairs and over boards. Both use the largest size of `by_size` that is
/// quick enough to leave time for large counts.
fn curves_over_counts(by_size: &Curve, start_up: &StartUp) -> [Curve; 2] {
    let is_quick = |point: &&Point| {
        !point.runs.is_empty() && point.work_s(start_up) < start_up.target_work_s / 3.0
    };
    let below_the_ceiling = &by_size.points[..by_size.ceiling().unwrap_or(by_size.points.len())];
    let shape = below_the_ceiling.iter().rfind(is_quick).unwrap_or(&by_size.points[0]).shape;
    let pairs = COUNTS.map(|pairs_per_board| Point::new(Shape { pairs_per_board, ..shape }));
    let boards = COUNTS.map(|boards| Point::new(Shape { boards, ..shape }));
    [
        Curve { dimension: Dimension::Pairs, family: by_size.family, points: pairs.into() },
        Curve { dimension: Dimension::Boards, family: by_size.family, points: boards.into() },
    ]
}

fn slowest_families(runner: &Runner) -> Vec<Family> {
    runner.findings.slowest_families().into_iter().take(SLOWEST_FAMILIES).collect()
}

/// A curve that needs more runs, and the time that it has had.
struct Waiting {
    curve_index: usize,
    spent: Duration,
}

/// Runs the curves of these dimensions and families until they are done, or until the share `end`
/// of the budget is spent.
fn take_turns(
    runner: &mut Runner,
    dimensions: &[Dimension],
    families: &[Family],
    end: f64,
) -> Result<()> {
    let mut queue = Vec::new();
    for (curve_index, curve) in runner.findings.curves.iter().enumerate() {
        if dimensions.contains(&curve.dimension) && families.contains(&curve.family) {
            queue.push(Waiting { curve_index, spent: Duration::ZERO });
        }
    }
    while !runner.time_until(end).is_zero() && !runner.is_out_of_time() {
        let Some(next) = queue.iter_mut().min_by_key(|waiting| waiting.spent) else { break };
        if runner.findings.runs.len().is_multiple_of(RUNS_BETWEEN_START_UPS) {
            runner.measure_start_up_again()?;
        }
        let curve_index = next.curve_index;
        let has_ceiling = |runner: &Runner| runner.findings.curves[curve_index].ceiling().is_some();
        let had_ceiling = has_ceiling(runner);
        let start = Instant::now();
        if !advance(runner, curve_index)? {
            queue.retain(|waiting| waiting.curve_index != curve_index);
            continue;
        }
        // The run that finds a curve's ceiling is free, or the steepest curves would get no other.
        let has_found_ceiling = !had_ceiling && has_ceiling(runner);
        if !has_found_ceiling {
            next.spent += start.elapsed();
        }
    }
    Ok(())
}
