//! A chart of how time or memory grows in one dimension, on log scales, with a line for each family.

use maud::{Markup, html};

use super::limits::limit_for_one_board;
use super::resource::Resource;
use crate::toolkit::generate::Family;
use crate::toolkit::output::report::chart::{self, AXIS_HEIGHT, Axis, Panel, TOP, WIDTH, colour};
use crate::toolkit::output::report::figures::{amount, seconds};
use crate::toolkit::profile::curve::Dimension;
use crate::toolkit::profile::findings::Findings;
use crate::toolkit::profile::growth::Sample;
use crate::toolkit::profile::start_up::StartUp;

/// The edges of the plot within its panel.
const LEFT: i32 = 66;
const RIGHT: i32 = WIDTH - 20;
const BOTTOM: i32 = TOP + 210;
/// The judge's limit is drawn if it is within this many times the highest sample.
const LIMIT_IN_SIGHT: f64 = 30.0;
const MEBIBYTE: f64 = (1 << 20) as f64;

/// One family's line.
struct Series {
    /// The family's place in the legend, which gives it the same colour in every chart.
    number: usize,
    family: Family,
    samples: Vec<Sample>,
}

pub(super) fn legend(findings: &Findings) -> Markup {
    let names = Vec::from_iter(findings.options.scope.families.iter().map(Family::to_string));
    chart::legend(names.iter().map(String::as_str).enumerate())
}

/// `None` if there is nothing to draw.
pub(super) fn panel(
    findings: &Findings,
    resource: Resource,
    dimension: Dimension,
    start_up: &StartUp,
) -> Option<Panel> {
    let all_series = series(findings, resource, dimension, start_up);
    let samples = || all_series.iter().flat_map(|series| &series.samples);
    let highest = samples().map(|sample| sample.y).reduce(f64::max)?;
    let limit = limit_for_one_board(findings, resource, start_up) + base(resource, start_up);
    let limit = (dimension == Dimension::Size && limit < LIMIT_IN_SIGHT * highest).then_some(limit);

    let y_label = match (resource, dimension) {
        (Resource::Memory, _) => "peak memory, MiB",
        (Resource::Time, Dimension::Boards) => "CPU time for the file",
        (Resource::Time, _) => "CPU time for one board",
    };
    // Round numbers of mebibytes make better ticks than round numbers of bytes.
    let y_unit = if resource == Resource::Memory { MEBIBYTE } else { 1.0 };
    let y_tick: fn(f64) -> String = if resource == Resource::Memory { amount } else { seconds };
    let y_values = samples().map(|sample| sample.y).chain(limit);
    let y_axis = Axis::log(y_values.map(|y| y / y_unit), (BOTTOM, TOP));
    let x_axis = Axis::log(samples().map(|sample| sample.x), (LEFT, RIGHT));
    let place = |sample: &Sample| (x_axis.place(sample.x), y_axis.place(sample.y / y_unit));

    let dot = |family: Family, sample: &Sample| {
        let (x, y) = place(sample);
        let class = if sample.is_lower_bound { "hollow" } else { "solid" };
        let over = if sample.is_lower_bound { "over " } else { "" };
        let tip = format!(
            "{family}, {} {}: {over}{}",
            sample.x,
            dimension.unit(),
            resource.figure(sample.y)
        );
        html! { circle class=(class) cx=(x) cy=(y) r="2.5" { title { (tip) } } }
    };
    let content = html! {
        (x_axis.horizontal(TOP, BOTTOM, dimension.unit(), amount))
        (y_axis.vertical(LEFT, RIGHT, y_label, y_tick))
        @if let Some(limit) = limit {
            @let level = y_axis.place(limit / y_unit);
            line.guide x1=(LEFT) x2=(RIGHT) y1=(level) y2=(level) {}
            text.faint.haloed x=(LEFT + 4) y=(level + 13) { "the judge's limit" }
        }
        @for Series { number, family, samples } in &all_series {
            g class=(colour(*number)) {
                polyline.line.thin points={ @for (x, y) in samples.iter().map(place) { (x) "," (y) " " } } {}
                @for sample in samples { (dot(*family, sample)) }
            }
        }
    };
    let title = format!("By {}", dimension.description());
    Some(Panel { title, height: BOTTOM + AXIS_HEIGHT, content })
}

fn series(
    findings: &Findings,
    resource: Resource,
    dimension: Dimension,
    start_up: &StartUp,
) -> Vec<Series> {
    let mut series = Vec::new();
    for (number, &family) in findings.options.scope.families.iter().enumerate() {
        let Some(curve) = findings.curves_of(dimension).find(|curve| curve.family == family) else {
            continue;
        };
        let mut samples = resource.trend(curve, start_up).samples;
        if resource == Resource::Time {
            samples.retain(|sample| sample.is_clear);
        }
        for sample in &mut samples {
            sample.y += base(resource, start_up);
        }
        series.push(Series { number, family, samples });
    }
    series
}

/// What is added to every sample. Memory is shown with start-up, since most programs add nothing to
/// that which a log scale could show.
fn base(resource: Resource, start_up: &StartUp) -> f64 {
    match resource {
        Resource::Time => 0.0,
        Resource::Memory => start_up.rss_bytes.median,
    }
}
