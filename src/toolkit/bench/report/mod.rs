//! A benchmark's `report.html`.
//!
//! Read this file first. [`page()`] lists the sections, each of which is a function here or in a file
//! beside this one.

mod breakdowns;
mod charts;
mod verdicts;

use anyhow::{Result, ensure};
use maud::{Markup, html};

use super::baseline::BaselineComparison;
use super::chart::{self, Workload};
use super::gate::{CONFIDENCE, GateResult};
use super::presentation;
use super::standing::standings;
use super::store::manifest::Manifest;
use super::summary::Summary;
use crate::toolkit::output::report::chart::{STYLE, standalone};
use crate::toolkit::output::report::figures;
use crate::toolkit::output::report::page::{self, Section, warnings};
use crate::toolkit::output::wording::counted;
use charts::{SAMPLE_NOTE, charts};

pub(crate) fn page(summary: &Summary, comparison: Option<&BaselineComparison>) -> String {
    let manifest = &summary.results.manifest;
    let workloads = chart::workloads(summary);
    let sections: [Section; _] = [
        ("Gate", summary.gate.as_ref().map(gate)),
        ("Baseline", comparison.map(baseline)),
        ("Verdicts", Some(verdicts(summary))),
        ("Throughput", throughput(&workloads)),
        ("Speed-up", speed_up(&workloads)),
        ("Phases", breakdowns::phases(&workloads)),
        ("Time per board", breakdowns::board_times(&workloads)),
        ("Slowest boards", breakdowns::slowest_boards(&workloads)),
        ("Timings", Some(timings(summary))),
        ("Setup", Some(setup(manifest))),
    ];
    let top = html! {
        h1 { "minlink benchmark" }
        p.faint { (manifest.started) " · " (version_and_machine(manifest)) }
        (page::contents(&sections))
        (warnings(&summary.warnings()))
    };
    page::page(&format!("minlink benchmark, {}", manifest.started), STYLE, top, &sections)
}

/// The throughput chart as an SVG file.
pub(crate) fn throughput_svg(summary: &Summary) -> Result<String> {
    let manifest = &summary.results.manifest;
    let workloads = chart::workloads(summary);
    ensure!(!workloads.is_empty(), "there is nothing to chart: no contender is ranked");
    let runs = counted(manifest.method.runs.into(), "run");
    let mut caption = vec![format!("Whole processes, with checked answers; the median of {runs}.")];
    if workloads.iter().any(Workload::uses_sample) {
        caption[0] = format!("{} {SAMPLE_NOTE}", caption[0]);
    }
    caption.push(version_and_machine(manifest));
    let panels = chart::throughput::panels(&workloads);
    Ok(standalone("Pairs answered per second", &panels, &caption))
}

fn version_and_machine(manifest: &Manifest) -> String {
    format!("minlink {} on {}", manifest.version, manifest.machine)
}

fn gate(gate: &GateResult) -> Markup {
    html! {
        p {
            b { (gate.conclusion()) }
            " A change is the geometric mean of the ratios within each round, and its bounds are a "
            (format!("{:.1}%", 100.0 * CONFIDENCE)) " confidence interval."
        }
        (gate.table())
    }
}

fn baseline(comparison: &BaselineComparison) -> Markup {
    html! {
        p {
            b { (comparison.conclusion()) }
            " A change counts if the median moves beyond the noise, and the fastest run moves too."
        }
        (warnings(&comparison.warnings))
        (comparison.table())
    }
}

fn verdicts(summary: &Summary) -> Markup {
    let standings = standings(summary);
    html! {
        p {
            "A contender that fails any run is not ranked. The ratio is of "
            (summary.metric().description()) ", against the fastest: the geometric mean over the " (presentation::shared_inputs(&standings)) " that every ranked contender ran."
            @if summary.rows.iter().any(|row| row.input.sample_of.is_some()) {
                " Small inputs understate the lead of a fast contender."
            }
        }
        (presentation::overall(&standings))
        (verdicts::grid(&summary.results.manifest, &standings))
    }
}

fn throughput(workloads: &[Workload]) -> Option<Markup> {
    let introduction = html! {
        p { "By the clock; further right is faster. A dot is the median, and its line spans all the runs." }
    };
    charts(introduction, &chart::throughput::panels(workloads), workloads)
}

fn speed_up(workloads: &[Workload]) -> Option<Markup> {
    let introduction = html! {
        p { "How many times faster than one thread. The fewest threads measured are taken as ideal." }
    };
    charts(introduction, &chart::speed_up::panels(workloads), &[])
}

fn timings(summary: &Summary) -> Markup {
    html! {
        p {
            "The median is of the whole process's " (summary.results.manifest.method.metric_in_words()) ". "
            "MAD is the median absolute deviation, CPU is "
            "user plus system time, and memory is the highest peak of any run."
        }
        @for (input, rows) in summary.by_input() {
            h3 { (input.name) " " small { (presentation::size(input)) } }
            (presentation::timings(rows))
            @for line in presentation::failures_and_skips(summary, input, rows) { div.faint { (line) } }
        }
    }
}

fn setup(Manifest { method, contenders, inputs, .. }: &Manifest) -> Markup {
    html! {
        p {
            (counted(method.warmup.into(), "warm-up")) " and "
            (counted(method.runs.into(), "timed run")) " each, interleaved, one at a time. "
            @if let Some(gate) = &method.gate { "The gate may take up to " (counted(gate.max_runs.into(), "run")) ". " }
            "Limits: " (figures::seconds(method.time_limit_s)) " of CPU time"
            @if let Some(bytes) = method.memory_limit_bytes {
                " and " (figures::bytes(bytes)) " of memory"
            }
            @if let Some(bytes) = method.stack_limit_bytes {
                ", with " (figures::bytes(bytes)) " of stack"
            }
            "."
            @if method.lenient { " Presentation errors are accepted." }
        }
        h3 { "Contenders" }
        dl { @for contender in contenders { dt { (contender.name) } dd { code { (contender.command) } } } }
        h3 { "Inputs" }
        dl { @for input in inputs {
            dt { (input.name) }
            dd {
                @if let Some(origin) = &input.origin { code { (origin) } br; }
                code.faint { "SHA-256 " (input.sha256) }
            }
        } }
    }
}
