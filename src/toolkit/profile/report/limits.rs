//! Saying at which size of board a program exceeds the judge's limits.

use super::resource::Resource;
use crate::toolkit::generate::Family;
use crate::toolkit::judge::test_file::Size;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::profile::curve::{Curve, Dimension};
use crate::toolkit::profile::findings::Findings;
use crate::toolkit::profile::measurement::Stage;
use crate::toolkit::profile::scope::{BoardSize, cells, size_in_words};
use crate::toolkit::profile::start_up::StartUp;

/// A limit is placed no further out than this many times the cells that were measured.
const FURTHEST_EXTRAPOLATION: f64 = 100.0;

/// Says where the first family exceeds the limit on `resource`, or that none does.
pub(super) fn sentence(findings: &Findings, resource: Resource, start_up: &StartUp) -> String {
    let scope = &findings.options.scope;
    let largest = size_in_words(scope.max_size);
    let limit =
        format!("The {} limit of {}", resource.name(), resource.figure(limit(findings, resource)));
    let file = match resource {
        Resource::Time => {
            format!(
                "a file of {}",
                Size::Counts { boards: scope.boards as u64, pairs: scope.pairs as u64 }
            )
        }
        Resource::Memory => "one board".into(),
    };
    let place = |size, family| format!("about {} on {family} boards", size_in_words(size));

    let first_excess = first_excess(findings, resource, start_up);
    if let Some((size, family)) = first_excess
        && cells(size) <= cells(scope.max_size)
    {
        return format!("{limit} is exceeded by {file} from {}.", place(size, family));
    }
    // The curves are of one board, and miss what builds up over a file.
    if let Some(family) = family_over_the_limit_in_the_finals(findings, resource) {
        return format!("{limit} is exceeded by a whole file of {family} boards of {largest}.");
    }
    let reaches_the_largest = |curve: &Curve| {
        let last = resource.trend(curve, start_up).samples.pop();
        last.is_some_and(|last| last.x == cells(scope.max_size) as f64 && !last.is_lower_bound)
    };
    let holds = if findings.curves_of(Dimension::Size).all(reaches_the_largest) {
        format!("{limit} holds up to {largest} on every family")
    } else {
        format!("{limit} holds on every family as far as it was measured")
    };
    match first_excess {
        Some((size, family)) => {
            format!("{holds}; by extrapolation, {file} exceeds it from {}.", place(size, family))
        }
        None => format!("{holds}."),
    }
}

/// The smallest size at which any family reaches the limit, and that family.
fn first_excess(
    findings: &Findings,
    resource: Resource,
    start_up: &StartUp,
) -> Option<(BoardSize, Family)> {
    let excess =
        |curve: &Curve| Some((size_at_limit(findings, curve, resource, start_up)?, curve.family));
    findings.curves_of(Dimension::Size).filter_map(excess).min_by_key(|&(size, _)| cells(size))
}

fn family_over_the_limit_in_the_finals(findings: &Findings, resource: Resource) -> Option<Family> {
    let verdict = match resource {
        Resource::Time => Verdict::TimeLimit,
        Resource::Memory => Verdict::MemoryLimit,
    };
    let finals = findings.runs.iter().filter(|run| run.stage == Stage::Finals);
    finals.filter(|run| run.verdict == Some(verdict)).find_map(|run| run.family)
}

/// The size at which a curve over sizes reaches the limit, unless that is too far off to tell.
pub(super) fn size_at_limit(
    findings: &Findings,
    curve: &Curve,
    resource: Resource,
    start_up: &StartUp,
) -> Option<BoardSize> {
    let trend = resource.trend(curve, start_up);
    let cells = trend.reaches(limit_for_one_board(findings, resource, start_up))?;
    let is_near = cells <= FURTHEST_EXTRAPOLATION * trend.samples.last()?.x;
    is_near.then(|| findings.options.scope.size_of(cells))
}

/// What one board may use beyond start-up, if a judge's file of such boards is to keep the limit.
pub(super) fn limit_for_one_board(
    findings: &Findings,
    resource: Resource,
    start_up: &StartUp,
) -> f64 {
    let limit = limit(findings, resource);
    match resource {
        Resource::Time => (limit - start_up.cpu_s.median) / findings.options.scope.boards as f64,
        Resource::Memory => limit - start_up.rss_bytes.median,
    }
}

/// The judge's limit, in seconds or bytes.
fn limit(findings: &Findings, resource: Resource) -> f64 {
    let limits = &findings.options.submission.limits;
    let limit = match resource {
        Resource::Time => limits.cpu.map(|time| time.as_secs_f64()),
        Resource::Memory => limits.memory.map(|bytes| bytes as f64),
    };
    limit.unwrap_or(f64::INFINITY)
}
