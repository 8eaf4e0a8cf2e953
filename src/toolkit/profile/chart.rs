//! The growth of time or of memory over one dimension, on log scales, with a line for each family.

use maud::{Markup, html};

use super::curve::Dimension;
use super::findings::{Findings, name};
use super::growth::Sample;
use super::presentation::Resource;
use super::start_up::StartUp;
use crate::toolkit::output::report::chart::{self, AXIS_HEIGHT, Axis, Panel, TOP, WIDTH, colour};
use crate::toolkit::output::report::figures::{amount, seconds};

const LEFT: i32 = 66;
const RIGHT: i32 = WIDTH - 20;
const BOTTOM: i32 = TOP + 210;
/// The limit is drawn if it is within this many times the highest sample.
const LIMIT_IN_SIGHT: f64 = 30.0;

pub(super) fn legend(findings: &Findings) -> Markup {
    let names = Vec::from_iter(findings.plan.scope.families.iter().map(|&family| name(family)));
    chart::legend(names.iter().map(String::as_str).enumerate())
}

/// `None` if there is nothing to draw.
pub(super) fn panel(
    findings: &Findings,
    resource: Resource,
    dimension: Dimension,
    start_up: &StartUp,
) -> Option<Panel> {
    // Memory is shown whole, since most programs add nothing to it that a log scale could show.
    let base = if resource == Resource::Memory { start_up.rss_bytes.median } else { 0.0 };
    let families = findings.plan.scope.families.iter().enumerate();
    let lines = Vec::from_iter(families.filter_map(|(series, &family)| {
        let curve = findings.curves_of(dimension).find(|curve| curve.family == family)?;
        let mut samples = resource.trend(curve, start_up).samples;
        samples.retain(|sample| sample.is_clear || resource == Resource::Memory);
        samples.iter_mut().for_each(|sample| sample.y += base);
        Some((series, name(family), samples))
    }));
    let samples = || lines.iter().flat_map(|(_, _, samples)| samples);
    let highest = samples().map(|sample| sample.y).reduce(f64::max)?;
    let limit = Some(findings.allowance_per_board(resource, start_up) + base)
        .filter(|&limit| dimension == Dimension::Size && limit < LIMIT_IN_SIGHT * highest);

    // Round numbers of mebibytes make better ticks than round numbers of bytes.
    let (unit, label, tick): (f64, _, fn(f64) -> String) = match (resource, dimension) {
        (Resource::Memory, _) => (f64::from(1 << 20), "peak memory, MiB", amount),
        (_, Dimension::Boards) => (1.0, "CPU time for the file", seconds),
        _ => (1.0, "CPU time for one board", seconds),
    };
    let x = Axis::log(samples().map(|sample| sample.x), (LEFT, RIGHT));
    let y = Axis::log(samples().map(|it| it.y).chain(limit).map(|y| y / unit), (BOTTOM, TOP));
    let place = |sample: &Sample| (x.place(sample.x), y.place(sample.y / unit));
    let content = html! {
        (x.horizontal(TOP, BOTTOM, dimension.unit(), amount))
        (y.vertical(LEFT, RIGHT, label, tick))
        @if let Some(level) = limit.map(|limit| y.place(limit / unit)) {
            line.guide x1=(LEFT) x2=(RIGHT) y1=(level) y2=(level) {}
            text.faint.haloed x=(LEFT + 4) y=(level + 13) { "the judge's limit" }
        }
        @for (series, family, samples) in &lines { g class=(colour(*series)) {
            polyline.line.thin points={ @for (x, y) in samples.iter().map(place) { (x) "," (y) " " } } {}
            @for sample in samples {
                @let (over, class) = if sample.is_lower_bound { ("over ", "hollow") } else { ("", "solid") };
                circle class=(class) cx=(place(sample).0) cy=(place(sample).1) r="2.5" {
                    title { (family) ", " (sample.x) " " (dimension.unit()) ": " (over) (resource.figure(sample.y)) }
                }
            }
        } }
    };
    let title = format!("By {}", dimension.description());
    Some(Panel { title, height: BOTTOM + AXIS_HEIGHT, content })
}
