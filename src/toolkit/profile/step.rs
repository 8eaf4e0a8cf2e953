//! Choosing and making the next run of one curve.
//!
//! A curve first *climbs*, with one run at a point, to its end or to a run that takes too long. It
//! is then *refined*: it goes back over its points with new boards, and with as many in a file as
//! make a run long enough to time. Where its cost leaps, it tries a size between.

use std::time::Duration;

use anyhow::Result;

use super::curve::{Curve, Dimension, Point};
use super::growth::FITTED_SAMPLES;
use super::measurement::Measurement;
use super::runner::Runner;
use super::scope::{BoardSize, Scope, Shape, cells};
use super::start_up::StartUp;
use crate::toolkit::generate::{Case, Rng};
use crate::toolkit::judge::test_file::TestFile;

/// The points of a curve over the pairs on a board, or over the boards in a file.
pub(super) const COUNTS: [usize; 7] = [1, 3, 10, 30, 100, 300, 1000];
/// Such a curve stops climbing once a run has had this many times the work that timing needs.
const ENOUGH_WORK: f64 = 8.0;

/// A run is stopped at this many times the longest before it on its curve, so that a steep curve
/// does not spend all its time on one run. That timeout is held between two shares of the budget.
const LARGEST_JUMP: u32 = 16;
const SHORTEST_TIMEOUT_SHARE: f64 = 0.001_5;
const LONGEST_TIMEOUT_SHARE: f64 = 0.025;

/// Each point that the fit rests on gets this many runs before the curve looks between two sizes.
const FIRST_RUNS: usize = 3;
const MOST_RUNS: usize = 12;
/// A curve looks between two sizes where one costs this many times the other.
const LEAP: f64 = 10.0;

/// Makes the next run of the curve at `curve_index`. Returns false if the curve needs no more runs.
pub(super) fn advance(runner: &mut Runner, curve_index: usize) -> Result<bool> {
    let options = runner.options;
    let start_up = runner.start_up();
    let curve = &mut runner.findings.curves[curve_index];
    let timeout = timeout(curve, options.budget, &start_up);
    let next =
        climb(curve, &start_up).or_else(|| refine(curve, &options.scope, &start_up, timeout));
    let Some(point) = next else { return Ok(false) };

    let shape = curve.points[point].shape;
    let most_boards = runner.most_boards(shape.size, shape.pairs_per_board);
    if most_boards < shape.boards {
        // The program has no room for this point, nor for any above it.
        runner.findings.curves[curve_index].points.truncate(point);
        return Ok(true);
    }
    let curve = &runner.findings.curves[curve_index];
    let boards = boards_to_time(curve, point, &start_up).min(most_boards);
    let file = options.scope.file(new_cases(curve, point, boards, &options.scope, options.seed));

    let mut run = run_once(runner, curve_index, &file, timeout)?;
    // Noise only ever adds time. So a spike is run again on the same file, and the lower run counts.
    if let Some(first) = run
        && runner.findings.curves[curve_index].is_spike(point, &first, &start_up)
    {
        let second = run_once(runner, curve_index, &file, timeout)?;
        run = second.map(|second| {
            std::cmp::min_by_key(first, second, |run| (run.is_cut_short, run.usage.cpu()))
        });
    }
    runner.findings.curves[curve_index].points[point].runs.extend(run);
    Ok(true)
}

/// `None` if the run says nothing about the curve, as when the end of the budget stopped it.
fn run_once(
    runner: &mut Runner,
    curve_index: usize,
    file: &TestFile,
    timeout: Duration,
) -> Result<Option<Measurement>> {
    let Curve { dimension, family, .. } = runner.findings.curves[curve_index];
    let run = runner.run(dimension.stage(), Some(family), file, timeout)?;
    Ok(run.filter(|run| !(run.is_cut_short && runner.is_out_of_time())))
}

/// The next point on the way up, unless the curve is at its top.
fn climb(curve: &mut Curve, start_up: &StartUp) -> Option<usize> {
    if curve.points.is_empty() {
        return None;
    }
    let Some(highest) = curve.points.iter().rposition(|point| !point.runs.is_empty()) else {
        return Some(0);
    };
    let point = &curve.points[highest];
    // A point that is lost in the noise is far from the ones that matter, so the next is skipped.
    let stride = if point.is_clear(start_up) { 1 } else { 2 };
    let has_enough_work = point.work_s(start_up) > ENOUGH_WORK * start_up.target_work_s;
    if has_enough_work && curve.dimension != Dimension::Size {
        curve.points.truncate(highest + 1);
    }
    let next = (highest + stride).min(curve.points.len() - 1);
    (next > highest && curve.ceiling().is_none()).then_some(next)
}

/// The point to run again, or one that this adds to the curve. `None` if the curve is done.
fn refine(
    curve: &mut Curve,
    scope: &Scope,
    start_up: &StartUp,
    timeout: Duration,
) -> Option<usize> {
    let neediest = neediest_point(curve, start_up);
    if let Some((point, runs)) = neediest
        && runs < FIRST_RUNS
    {
        return Some(point);
    }
    if curve.dimension == Dimension::Size
        && let Some((index, size)) = size_in_a_leap(curve, scope, start_up)
    {
        curve.points.insert(index, Point::new(Shape { size, ..curve.points[index].shape }));
        return Some(index);
    }
    // The run at the ceiling may have had a short timeout only because the boards before it were
    // easy. If a new run would get far longer, it takes that one's place.
    let was_stopped_early =
        |run: &mut Measurement| run.verdict.is_none() && run.usage.clock() * 3 < timeout;
    if let Some(ceiling) = curve.ceiling()
        && curve.points[ceiling].runs.pop_if(was_stopped_early).is_some()
    {
        return Some(ceiling);
    }
    neediest.map(|(point, _)| point)
}

/// Of the points below the ceiling that need more runs, the one that is credited with the fewest,
/// and that number.
fn neediest_point(curve: &Curve, start_up: &StartUp) -> Option<(usize, usize)> {
    let end = curve.ceiling().unwrap_or(curve.points.len());
    let mut needy = Vec::new();
    for (index, point) in curve.points[..end].iter().enumerate() {
        let runs = point.runs.len();
        // The fit rests on the first point and the last few. The others need only show in the
        // chart, so they wait for those and get fewer runs.
        let is_fitted = index == 0 || index + FITTED_SAMPLES >= end;
        if !is_fitted {
            if runs < FIRST_RUNS {
                needy.push((index, FIRST_RUNS + runs));
            }
        } else if runs < FIRST_RUNS && !point.is_clear(start_up) {
            // Runs that were too short to time earn no credit at first.
            needy.push((index, 0));
        } else if runs < MOST_RUNS {
            needy.push((index, runs));
        }
    }
    // Among equals the largest goes first. But once a run has been stopped the smallest does,
    // since new boards may stop a smaller size too.
    if curve.ceiling().is_none() {
        needy.reverse();
    }
    needy.into_iter().min_by_key(|&(_, runs)| runs)
}

/// The first place where the cost leaps from one point to the next, and a size to insert there.
fn size_in_a_leap(curve: &Curve, scope: &Scope, start_up: &StartUp) -> Option<(usize, BoardSize)> {
    let end = curve.ceiling().map_or(curve.points.len(), |ceiling| ceiling + 1);
    for index in 1..end {
        let below = &curve.points[index - 1];
        let above = &curve.points[index];
        let are_clear = below.is_clear(start_up) && above.is_clear(start_up);
        let leaps = above.is_cut_short()
            || (are_clear && above.work_s(start_up) > LEAP * below.work_s(start_up));
        // Between sizes that differ by less than a fifth, another would add only noise.
        let is_wide = cells(above.shape.size) * 10 > cells(below.shape.size) * 12;
        if leaps
            && is_wide
            && let Some(size) = scope.size_between(below.shape.size, above.shape.size)
        {
            return Some((index, size));
        }
    }
    None
}

/// How many boards the next run of a point should have, to take long enough to time.
fn boards_to_time(curve: &Curve, index: usize, start_up: &StartUp) -> usize {
    let point = &curve.points[index];
    // Memory is measured on a file of the point's own shape, so one of its first runs must have that.
    let lacks_memory =
        point.runs.len() + 1 >= FIRST_RUNS && point.runs_of_its_shape().next().is_none();
    if lacks_memory || curve.dimension == Dimension::Boards {
        return point.shape.boards;
    }
    match work_per_board_s(curve, index, start_up) {
        Some(work_s) => (start_up.target_work_s / work_s).ceil() as usize,
        None => point.shape.boards,
    }
}

/// The work on one board of a point. If that is lost in the noise, it is the lower of two guesses:
/// in proportion to the next point, and that the last run worked for half the noise.
fn work_per_board_s(curve: &Curve, index: usize, start_up: &StartUp) -> Option<f64> {
    let point = &curve.points[index];
    if point.is_clear(start_up) {
        return Some(point.work_s(start_up));
    }
    let mut guesses = Vec::new();
    if let Some(next) = curve.points.get(index + 1)
        && next.is_clear(start_up)
        && !next.is_cut_short()
    {
        let proportion = curve.dimension.of(point.shape) / curve.dimension.of(next.shape);
        guesses.push(next.work_s(start_up) * proportion);
    }
    if let Some(last_run) = point.runs.last() {
        guesses.push(start_up.time_noise_s() / 2.0 / last_run.boards as f64);
    }
    guesses.into_iter().reduce(f64::min)
}

/// New boards for the next run of a point.
fn new_cases(curve: &Curve, index: usize, boards: usize, scope: &Scope, seed: u64) -> Vec<Case> {
    let Point { shape, runs } = &curve.points[index];
    let mut rng = Rng::new(seed, &[curve.dimension as u64, runs.len() as u64]);
    // A board's first pairs are special ones. So every count of pairs is a fair sample of one long list.
    let pairs_per_board = match curve.dimension {
        Dimension::Pairs => COUNTS[COUNTS.len() - 1],
        Dimension::Size | Dimension::Boards => shape.pairs_per_board,
    };
    let mut distinct =
        scope.generate(curve.family, Shape { boards, pairs_per_board, ..*shape }, rng.word());
    for case in &mut distinct {
        rng.shuffle(&mut case.pairs);
        case.pairs.truncate(shape.pairs_per_board);
    }
    distinct.into_iter().cycle().take(boards).collect()
}

/// How long the curve's next run may take.
fn timeout(curve: &Curve, budget: Duration, start_up: &StartUp) -> Duration {
    let runs = curve.points.iter().flat_map(|point| &point.runs).filter(|run| !run.is_cut_short);
    let longest_run = runs.map(|run| run.usage.clock()).max().unwrap_or_default();
    let shortest = budget.mul_f64(SHORTEST_TIMEOUT_SHARE);
    let longest = budget.mul_f64(LONGEST_TIMEOUT_SHARE);
    (longest_run * LARGEST_JUMP).clamp(shortest, longest).max(start_up.least_timeout)
}
