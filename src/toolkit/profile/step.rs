//! Which run a curve needs next.
//!
//! A curve first climbs with one run at a point, to its end or to a run that takes too long. It
//! then goes back over its points with new boards, and with as many in a file as make a run long
//! enough to time. Where its cost leaps, it tries a size between.

use std::time::Duration;

use anyhow::Result;

use super::curve::{Curve, Dimension, Point};
use super::findings::Run;
use super::growth::FITTED_SAMPLES;
use super::runner::Runner;
use super::scope::{Scope, Shape, Size, cells};
use super::start_up::StartUp;
use crate::toolkit::generate::{Case, Rng};

/// The pairs on a board, or the boards in a file.
pub(super) const COUNTS: [usize; 7] = [1, 3, 10, 30, 100, 300, 1000];
/// Those counts stop rising once a run has worked for this many times as long as it needs to.
const AMPLE_MULTIPLE: f64 = 8.0;

/// A run is stopped at this many times the longest before it on its curve, so that a steep curve
/// keeps most of its time. That is held between these shares of the budget.
const LARGEST_JUMP: u32 = 16;
const PATIENCE: [f64; 2] = [0.001_5, 0.025];

/// The runs that each fitted point gets before a curve looks between two sizes, and the most that it gets.
const FIRST_RUNS: usize = 3;
const MOST_RUNS: usize = 12;
/// It looks where one size costs this many times the one before.
const LEAP: f64 = 10.0;

/// Makes the next run of curve `index`, and returns false if it needs none.
pub(super) fn advance(runner: &mut Runner, index: usize) -> Result<bool> {
    let (plan, start_up) = (runner.plan, runner.findings.start_up.expect("measured first"));
    let curve = &mut runner.findings.curves[index];
    let patience = patience(curve, plan.budget, &start_up);
    let next = climb(curve, &start_up).or_else(|| refine(curve, &plan.scope, &start_up, patience));
    let Some(at) = next else { return Ok(false) };

    let curve = &runner.findings.curves[index];
    let shape = curve.points[at].shape;
    let most_boards = runner.most_boards(shape.size, shape.pairs_per_board);
    if most_boards < shape.boards {
        runner.findings.curves[index].points.truncate(at);
        return Ok(true);
    }
    let boards = boards_to_time(curve, at, &start_up).min(most_boards);
    let file = plan.scope.file(cases(curve, at, boards, &plan.scope, plan.seed));
    let run = runner.run(curve.dimension.stage(), Some(curve.family), &file, patience)?;
    // A run that the end of the budget stopped says nothing of the program.
    let run = run.filter(|run| !run.is_cut_short || !runner.time_left().is_zero());
    runner.findings.curves[index].points[at].runs.extend(run);
    Ok(true)
}

/// The next point on the way up, unless the curve is at its top.
fn climb(curve: &mut Curve, start_up: &StartUp) -> Option<usize> {
    let Some(highest) = curve.points.iter().rposition(|point| !point.runs.is_empty()) else {
        return (!curve.points.is_empty()).then_some(0);
    };
    let point = &curve.points[highest];
    // A point that is lost in the noise is far from the ones that matter.
    let stride = if point.is_clear(start_up) { 1 } else { 2 };
    if curve.dimension != Dimension::Size
        && point.work_s(start_up) > AMPLE_MULTIPLE * start_up.ample_s
    {
        curve.points.truncate(highest + 1);
    }
    let next = (highest + stride).min(curve.points.len() - 1);
    (next > highest && curve.ceiling().is_none()).then_some(next)
}

/// The point to run again, or one that this adds to the curve.
fn refine(
    curve: &mut Curve,
    scope: &Scope,
    start_up: &StartUp,
    patience: Duration,
) -> Option<usize> {
    let ceiling = curve.ceiling();
    let (points, end) = (&curve.points, ceiling.unwrap_or(curve.points.len()));
    // The fit rests on the first point and the last few. The others need only show in the chart.
    let is_fitted = |at: usize| at == 0 || at + FITTED_SAMPLES >= end;
    let runs = |at: usize| match points[at].runs.len() {
        runs if !is_fitted(at) => runs + FIRST_RUNS,
        // Runs that were too short to time are not counted at first.
        runs if runs < FIRST_RUNS && !points[at].is_clear(start_up) => 0,
        runs => runs,
    };
    let most_runs = |at: usize| if is_fitted(at) { MOST_RUNS } else { 2 * FIRST_RUNS };
    // The largest go first, unless a run was stopped: more boards may then stop a smaller one.
    let order = |&at: &usize| (runs(at), if ceiling.is_some() { at } else { end - at });
    let neediest = (0..end).filter(|&at| runs(at) < most_runs(at)).min_by_key(order);
    if neediest.is_some_and(|at| runs(at) < FIRST_RUNS) {
        return neediest;
    }

    if curve.dimension == Dimension::Size
        && let Some((at, size)) = gap(&points[..points.len().min(end + 1)], scope, start_up)
    {
        curve.points.insert(at, Point::new(Shape { size, ..curve.points[at].shape }));
        return Some(at);
    }
    // A run may have been stopped early only because the boards before it happened to be easy.
    let is_hasty = |run: &mut Run| run.verdict.is_none() && run.usage.clock() * 3 < patience;
    ceiling.filter(|&at| curve.points[at].runs.pop_if(is_hasty).is_some()).or(neediest)
}

/// A size to add, and its place, where the cost leaps from one of `points` to the next.
fn gap(points: &[Point], scope: &Scope, start_up: &StartUp) -> Option<(usize, Size)> {
    (1..points.len()).find_map(|at| {
        let (below, above) = (&points[at - 1], &points[at]);
        let is_clear = below.is_clear(start_up) && above.is_clear(start_up);
        let leaps = above.is_cut_short()
            || (is_clear && above.work_s(start_up) > LEAP * below.work_s(start_up));
        // Sizes that differ by less would add noise and no reach.
        let is_wide = cells(above.shape.size) * 10 > cells(below.shape.size) * 12;
        let size = scope.size_between(below.shape.size, above.shape.size);
        Some((at, size.filter(|_| leaps && is_wide)?))
    })
}

/// How many boards the next run of point `at` should have.
fn boards_to_time(curve: &Curve, at: usize, start_up: &StartUp) -> usize {
    let (point, dimension) = (&curve.points[at], curve.dimension);
    // A point that is lost in the noise is guessed from the next one, or else to be half the noise.
    let next = curve.points.get(at + 1).filter(|it| it.is_clear(start_up) && !it.is_cut_short());
    let by_next = next
        .map(|next| next.work_s(start_up) * dimension.of(point.shape) / dimension.of(next.shape));
    let by_noise = point.runs.last().map(|last| start_up.time_noise_s() / 2.0 / last.boards as f64);
    let board_s = match point.is_clear(start_up) {
        true => Some(point.work_s(start_up)),
        false => by_next.into_iter().chain(by_noise).reduce(f64::min),
    };
    // Memory is measured on a file of the point's own shape, so it gets one once it has been timed.
    let lacks_memory =
        point.runs.len() + 1 >= FIRST_RUNS && point.runs_of_its_shape().next().is_none();
    let Some(board_s) = board_s.filter(|_| dimension != Dimension::Boards && !lacks_memory) else {
        return point.shape.boards;
    };
    (start_up.ample_s / board_s).ceil() as usize
}

/// New boards for the next run of point `at`.
fn cases(curve: &Curve, at: usize, boards: usize, scope: &Scope, seed: u64) -> Vec<Case> {
    let (Curve { dimension, family, .. }, Point { shape, runs }) = (curve, &curve.points[at]);
    let mut rng = Rng::new(seed, &[*dimension as u64, runs.len() as u64]);
    // A board's first pairs are special ones, so every count takes a fair sample of an equally long list.
    let pairs_per_board = match dimension {
        Dimension::Pairs => COUNTS[COUNTS.len() - 1],
        _ => shape.pairs_per_board,
    };
    let mut distinct =
        scope.generate(*family, Shape { boards, pairs_per_board, ..*shape }, rng.word());
    for case in &mut distinct {
        rng.shuffle(&mut case.pairs);
        case.pairs.truncate(shape.pairs_per_board);
    }
    distinct.into_iter().cycle().take(boards).collect()
}

/// How long the curve's next run may take.
fn patience(curve: &Curve, budget: Duration, start_up: &StartUp) -> Duration {
    let runs = curve.points.iter().flat_map(|point| &point.runs).filter(|run| !run.is_cut_short);
    let jump = runs.map(|run| run.usage.clock()).max().unwrap_or_default() * LARGEST_JUMP;
    let [shortest, longest] = PATIENCE.map(|share| budget.mul_f64(share));
    jump.clamp(shortest, longest).max(start_up.least_patience)
}
