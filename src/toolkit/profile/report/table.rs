//! The table of how each family grows in one dimension.

use super::growth::{exponent_and_margin, label};
use super::limits::size_at_limit;
use super::resource::Resource;
use crate::toolkit::output::report::figures::seconds;
use crate::toolkit::output::report::table::Column::{self, Number, Text};
use crate::toolkit::output::report::table::Table;
use crate::toolkit::profile::curve::{Curve, Dimension};
use crate::toolkit::profile::findings::Findings;
use crate::toolkit::profile::scope::{cells, size_in_words};
use crate::toolkit::profile::start_up::StartUp;

/// A column that is empty throughout is left out, so each dimension shows only those that suit it.
const COLUMNS: [Column; 9] = [
    Text("family"),
    Text("time"),
    Number("exponent"),
    Number("up to"),
    Number("on"),
    Number("takes"),
    Number("time limit at"),
    Text("memory"),
    Number("memory limit at"),
];

/// A row for each family that has runs, the slowest first.
pub(super) fn families(findings: &Findings, dimension: Dimension, start_up: &StartUp) -> Table {
    let rows =
        findings.slowest_curves(dimension).filter_map(|curve| row(findings, curve, start_up));
    Table::new(COLUMNS, rows)
}

/// The cells of a curve's row, and whether it exceeds a limit within the judge's sizes.
fn row(findings: &Findings, curve: &Curve, start_up: &StartUp) -> Option<([String; 9], bool)> {
    let dimension = curve.dimension;
    let time = curve.time(start_up);
    let last = time.samples.last()?;
    let last_point = curve.points.iter().find(|point| dimension.of(point.shape) == last.x)?;
    let last_size = size_in_words(last_point.shape.size);

    let exponent = match exponent_and_margin(&time) {
        Some((exponent, margin)) => format!("{exponent:.1} ± {margin:.1}"),
        None => String::new(),
    };
    let (up_to, on) = match dimension {
        Dimension::Size => (last_size, String::new()),
        Dimension::Pairs | Dimension::Boards => (last.x.to_string(), last_size),
    };
    let takes = if last.is_lower_bound {
        format!("over {}", seconds(last.y))
    } else if last.is_clear {
        seconds(last.y)
    } else {
        "unclear".into()
    };
    let limit_at = |resource| match dimension {
        Dimension::Size => size_at_limit(findings, curve, resource, start_up),
        Dimension::Pairs | Dimension::Boards => None,
    };
    let time_limit_at = limit_at(Resource::Time);
    let memory_limit_at = limit_at(Resource::Memory);
    let largest = cells(findings.options.scope.max_size);
    let is_over_a_limit =
        [time_limit_at, memory_limit_at].into_iter().flatten().any(|size| cells(size) <= largest);

    let row = [
        curve.family.to_string(),
        label(&time).into(),
        exponent,
        up_to,
        on,
        takes,
        time_limit_at.map(size_in_words).unwrap_or_default(),
        label(&curve.memory(start_up)).into(),
        memory_limit_at.map(size_in_words).unwrap_or_default(),
    ];
    Some((row, is_over_a_limit))
}
