//! A profile's `report.html`.

use maud::{Markup, PreEscaped, html};

use super::resource::Resource;
use super::{chart, summary, table};
use crate::toolkit::output::draw::{Scene, svg};
use crate::toolkit::output::report::chart::STYLE;
use crate::toolkit::output::report::figures::{printable, seconds};
use crate::toolkit::output::report::page::{self, Section, warnings};
use crate::toolkit::output::wording::counted;
use crate::toolkit::profile::curve::Dimension;
use crate::toolkit::profile::findings::{Findings, WorstInput};
use crate::toolkit::profile::scope::size_in_words;
use crate::toolkit::profile::start_up::StartUp;

pub(super) fn page(findings: &Findings) -> String {
    let start_up = summary::start_up_unless_wrong(findings);
    let worst_input = findings.worst.as_ref().filter(|_| start_up.is_some());
    let sections: [Section; _] = [
        ("Time", start_up.and_then(|start_up| time(findings, start_up))),
        ("Memory", start_up.and_then(|start_up| memory(findings, start_up))),
        ("Worst input", worst_input.map(|worst_input| worst(findings, worst_input))),
        ("Families", start_up.map(|start_up| families(findings, start_up))),
        ("Setup", Some(setup(findings))),
    ];
    let title = format!("Profile of {}", printable(&findings.options.name));
    let top = html! {
        h1 { (title) }
        (page::contents(&sections))
        (warnings(&summary::warnings(findings)))
        p.bad[findings.has_failed()] { b { (printable(&summary::verdict(findings))) } }
        @if findings.has_failed() {
            p { "The file is " a href="failure.in" { "failure.in" } ", and its right answers are " a href="failure.ans" { "failure.ans" } "." }
        }
        @if let Some(start_up) = start_up {
            @for sentence in summary::conclusions(findings, start_up) { p { (sentence) } }
        }
    };
    page::page(&title, STYLE, top, &sections)
}

fn time(findings: &Findings, start_up: &StartUp) -> Option<Markup> {
    let introduction = html! { p {
        "CPU time beyond start-up. Both scales are logarithmic, so a power is a straight line whose "
        "slope is its exponent, and an exponential bends upwards. A hollow dot is a lower bound, "
        "from a run that was stopped."
    } };
    charts(introduction, findings, Resource::Time, start_up)
}

fn memory(findings: &Findings, start_up: &StartUp) -> Option<Markup> {
    let introduction = html! { p { "Peak resident memory, start-up included, on log scales." } };
    charts(introduction, findings, Resource::Memory, start_up)
}

/// A section with a chart for each dimension, unless none has anything to draw.
fn charts(
    introduction: Markup,
    findings: &Findings,
    resource: Resource,
    start_up: &StartUp,
) -> Option<Markup> {
    let panels =
        Dimension::ALL.map(|dimension| chart::panel(findings, resource, dimension, start_up));
    let section = html! {
        (introduction)
        (chart::legend(findings))
        div.panels { @for panel in panels.iter().flatten() { (panel) } }
    };
    panels.iter().any(Option::is_some).then_some(section)
}

fn worst(findings: &Findings, worst: &WorstInput) -> Markup {
    let options = findings.options;
    html! {
        p { (summary::worst_input(worst)) }
        p {
            "It is " a href="worst.in" { "worst.in" } ", and its answers are " a href="worst.ans" { "worst.ans" } "."
            @if let Some((family, _)) = worst.slowest_family {
                " The family's file is that of " code { (options.scope.gen_command(family, options.seed)) } "."
            }
        }
        div.drawing { (PreEscaped(drawing(worst))) }
    }
}

/// The first board and pair of the worst input, with a best path, as SVG.
pub(super) fn drawing(worst: &WorstInput) -> String {
    let problem = worst.file.problem;
    let conventions = problem.conventions;
    let grid = worst.file.cases[0].board.grid();
    let pair = worst.file.cases[0].pairs[0];
    let path = problem.solver().path_on(grid, pair);
    let answer = match &path {
        Some(path) => {
            counted(conventions.wording.measure(path.segments()).into(), conventions.wording.unit())
        }
        None => "impossible".into(),
    };
    let scene = Scene { conventions, grid, pair: Some(pair), path: path.as_ref() };
    svg::draw(scene, &format!("Board 1, pair 1: {answer}"))
}

fn families(findings: &Findings, start_up: &StartUp) -> Markup {
    html! {
        p {
            "The slowest family comes first, with the time of its last point. An exponent is fitted to the largest points of its curve, "
            "and its margin is a 95% confidence interval. A limit beyond the largest size measured is "
            "extrapolated, and a row is red if a limit falls within the judge's sizes."
        }
        @for dimension in Dimension::ALL {
            @if findings.curves_of(dimension).any(|curve| !curve.time(start_up).samples.is_empty()) {
                h3 { "By " (dimension.description()) }
                (table::families(findings, dimension, start_up))
            }
        }
    }
}

fn setup(findings: &Findings) -> Markup {
    let options = findings.options;
    html! { p {
        "minlink " (env!("CARGO_PKG_VERSION")) " made " (counted(findings.runs.len() as u64, "run"))
        ", one at a time, from seed " (options.seed) " and within " (seconds(options.budget.as_secs_f64()))
        ". Boards had up to " (size_in_words(options.scope.max_size)) " cells, and "
        (counted(options.scope.full_shape().pairs_per_board as u64, "pair")) " each unless the pairs were swept. "
        a href="profile.csv" { "profile.csv" } " lists every run."
        @if options.submission.is_lenient { " Presentation errors are accepted." }
    } }
}
