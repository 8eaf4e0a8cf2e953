//! Saying in words how time and memory grow.

use super::resource::Resource;
use crate::toolkit::profile::curve::{Curve, Dimension};
use crate::toolkit::profile::findings::Findings;
use crate::toolkit::profile::growth::{Growth, Trend};
use crate::toolkit::profile::start_up::StartUp;

/// A sentence on time for each dimension, and one on memory for each in which memory grows.
pub(super) fn sentences(findings: &Findings, start_up: &StartUp) -> Vec<String> {
    let mut sentences = Vec::new();
    for dimension in Dimension::ALL {
        if let Some((curve, trend)) = most_notable(findings, Resource::Time, dimension, start_up) {
            sentences.push(sentence(Resource::Time, curve, &trend));
        }
    }
    let mut memory = Vec::new();
    for dimension in Dimension::ALL {
        memory.extend(most_notable(findings, Resource::Memory, dimension, start_up));
    }
    memory.retain(|(_, trend)| !matches!(trend.growth, Growth::Flat | Growth::Unmeasured));
    // That memory does not grow is worth saying only once.
    if memory.is_empty() {
        memory.extend(most_notable(findings, Resource::Memory, Dimension::Size, start_up));
    }
    sentences.extend(memory.iter().map(|(curve, trend)| sentence(Resource::Memory, curve, trend)));
    sentences
}

/// The curve whose growth a user most needs to hear of. Among equals, that is the slowest family's.
fn most_notable<'a>(
    findings: &'a Findings,
    resource: Resource,
    dimension: Dimension,
    start_up: &StartUp,
) -> Option<(&'a Curve, Trend)> {
    let rank = |growth| match growth {
        Growth::Exponential => 0,
        Growth::Abrupt if dimension == Dimension::Size => 1,
        Growth::Power => 2,
        Growth::Noisy => 3,
        // Among many boards or pairs, a leap is more likely one hard case than a trend.
        Growth::Abrupt => 4,
        Growth::Flat => 5,
        // A quick family's flat time must not hide that the slowest family has too few runs.
        Growth::Unmeasured if resource == Resource::Time => 5,
        Growth::Unmeasured => 6,
    };
    let curves = findings.slowest_curves(dimension);
    let trends = curves.map(|curve| (curve, resource.trend(curve, start_up)));
    trends.min_by_key(|(_, trend)| rank(trend.growth))
}

fn sentence(resource: Resource, curve: &Curve, trend: &Trend) -> String {
    let unit = curve.dimension.unit();
    let family = curve.family;
    let power = match exponent_and_margin(trend) {
        Some((exponent, margin)) => format!("{unit}^{exponent:.1} (± {margin:.1})"),
        None => String::new(),
    };
    let predicate = match trend.growth {
        Growth::Power => format!("grows as {power} on {family} boards, which is {}", label(trend)),
        Growth::Exponential => {
            let [start, end] = trend.steep_rise().expect("that is what shows exponential growth");
            let from = format!("{} at {} {unit}", resource.figure(start.y), start.x);
            let over = if end.is_lower_bound { "over " } else { "" };
            let to = format!("{over}{} at {}", resource.figure(end.y), end.x);
            format!("grows exponentially on {family} boards: from {from} to {to}")
        }
        Growth::Abrupt => {
            let last = trend.samples.last().expect("a sample shows the leap");
            let to = format!("{} at {} {unit}", resource.figure(last.y), last.x);
            format!("leaps to over {to} on {family} boards, too abruptly to fit")
        }
        Growth::Noisy => {
            format!("is too noisy to tell: {power} on {family} boards; try a longer --for")
        }
        Growth::Flat => {
            "hardly rises above start-up and fixed costs: it is too flat to tell how it grows"
                .into()
        }
        Growth::Unmeasured => {
            "was measured too few times to tell how it grows; try a longer --for".into()
        }
    };
    format!("With {}, {} {predicate}.", curve.dimension.description(), resource.name())
}

/// The fitted exponent and its margin, if they are worth showing. The margin is rounded up to a
/// tenth, so that it never reads as zero.
pub(super) fn exponent_and_margin(trend: &Trend) -> Option<(f64, f64)> {
    if !matches!(trend.growth, Growth::Power | Growth::Noisy) {
        return None;
    }
    let line = trend.line?;
    let tenths = (line.margin * 10.0).ceil().max(1.0);
    Some((line.slope, tenths / 10.0))
}

/// The growth in a few words. A program's lesser terms pull an exponent down, so the range of each
/// power reaches further below it than above.
pub(super) fn label(trend: &Trend) -> &'static str {
    match trend.growth {
        Growth::Unmeasured => "too few runs",
        Growth::Flat => "flat",
        Growth::Noisy => "too noisy",
        Growth::Abrupt => "abrupt",
        Growth::Exponential => "exponential",
        Growth::Power => match trend.line.map_or(0.0, |line| line.slope) {
            ..0.7 => "less than linear",
            ..1.25 => "linear",
            ..1.65 => "more than linear",
            ..2.25 => "quadratic",
            ..2.6 => "more than quadratic",
            ..3.25 => "cubic",
            _ => "more than cubic",
        },
    }
}
