//! A profile's `report.html`.

use maud::{Markup, PreEscaped, html};

use super::chart;
use super::curve::Dimension;
use super::findings::{Findings, Worst, name};
use super::presentation::Resource;
use super::start_up::StartUp;
use crate::toolkit::output::report::chart::STYLE;
use crate::toolkit::output::report::figures::{printable, seconds};
use crate::toolkit::output::report::page::{self, Section, warnings};
use crate::toolkit::output::wording::counted;

pub(super) fn page(findings: &Findings) -> String {
    // How quickly a program gives wrong answers is of no interest.
    let start_up = findings.start_up.as_ref().filter(|_| !findings.has_failed());
    let sections: [Section; _] = [
        ("Time", start_up.and_then(|start_up| time(findings, start_up))),
        ("Memory", start_up.and_then(|start_up| memory(findings, start_up))),
        ("Worst input", start_up.and(findings.worst.as_ref()).map(|it| worst(findings, it))),
        ("Families", start_up.map(|start_up| families(findings, start_up))),
        ("Setup", Some(setup(findings))),
    ];
    let title = format!("Profile of {}", printable(&findings.plan.name));
    let top = html! {
        h1 { (title) }
        (page::contents(&sections))
        (warnings(&findings.warnings()))
        p.bad[findings.has_failed()] { b { (printable(&findings.verdict())) } }
        @if findings.has_failed() {
            p { "The file is " a href="failure.in" { "failure.in" } ", and its right answers are " a href="failure.ans" { "failure.ans" } "." }
        }
        @if let Some(start_up) = start_up {
            @for sentence in findings.conclusions(start_up) { p { (sentence) } }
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

fn charts(
    introduction: Markup,
    findings: &Findings,
    resource: Resource,
    start_up: &StartUp,
) -> Option<Markup> {
    let panels = Dimension::ALL.map(|it| chart::panel(findings, resource, it, start_up));
    let section = html! {
        (introduction)
        (chart::legend(findings))
        div.panels { @for panel in panels.iter().flatten() { (panel) } }
    };
    panels.iter().any(Option::is_some).then_some(section)
}

fn worst(findings: &Findings, worst: &Worst) -> Markup {
    let plan = findings.plan;
    html! {
        p { (worst.description()) }
        p {
            "It is " a href="worst.in" { "worst.in" } ", and its answers are " a href="worst.ans" { "worst.ans" } "."
            @if let Some((family, _)) = worst.slowest_family {
                " The family's file is that of " code { (plan.scope.command(&name(family), plan.seed)) } "."
            }
        }
        div.drawing { (PreEscaped(plan.scope.drawing(&worst.file.cases[0]))) }
    }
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
                (findings.table(dimension, start_up))
            }
        }
    }
}

fn setup(findings: &Findings) -> Markup {
    let (plan, (width, height)) = (findings.plan, findings.plan.scope.max_size);
    html! { p {
        "minlink " (env!("CARGO_PKG_VERSION")) " made " (counted(findings.runs.len() as u64, "run"))
        ", one at a time, from seed " (plan.seed) " and within " (seconds(plan.budget.as_secs_f64()))
        ". Boards had up to " (width) "×" (height) " cells, and "
        (counted(plan.scope.full_shape().pairs_per_board as u64, "pair")) " each unless the pairs were swept. "
        a href="profile.csv" { "profile.csv" } " lists every run."
        @if plan.submission.is_lenient { " Presentation errors are accepted." }
    } }
}
