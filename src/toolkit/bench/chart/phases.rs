//! The shares of our time that go to parsing, preparing, solving and formatting.

use maud::{Markup, html};

use super::{ROW_HEIGHT, Workload, row_label, row_middle};
use crate::toolkit::bench::store::breakdown::Phases;
use crate::toolkit::output::report::chart::{AXIS_HEIGHT, Axis, Panel, TOP, WIDTH, colour};
use crate::toolkit::output::report::figures::{nanoseconds, percent};

pub(crate) const NAMES: [&str; 4] = ["parse", "prepare", "solve", "format"];

const LEFT: i32 = 91;
const RIGHT: i32 = WIDTH - 20;
/// The narrowest bar that has room for its figure.
const LABELLED_WIDTH: i32 = 28;

pub(crate) fn panels(workloads: &[Workload]) -> Vec<Panel> {
    workloads.iter().filter_map(panel).collect()
}

fn panel(workload: &Workload) -> Option<Panel> {
    let timed = workload.series.iter().filter_map(|series| Some((series, series.breakdown?)));
    let timed = Vec::from_iter(timed);
    let axis = Axis::linear(100.0, (LEFT, RIGHT));
    let bottom = TOP + timed.len() as i32 * ROW_HEIGHT;
    let content = html! {
        (axis.horizontal(TOP, bottom, "share of the time", |share| format!("{share}%")))
        @for (index, (series, breakdown)) in timed.iter().enumerate() {
            (row_label(series.contender, series.mark(), LEFT, row_middle(index)))
            (bar(&breakdown.phases, &axis, row_middle(index)))
        }
    };
    let panel = Panel { title: workload.input.name.clone(), height: bottom + AXIS_HEIGHT, content };
    (!timed.is_empty()).then_some(panel)
}

fn bar(phases: &Phases, axis: &Axis, y: i32) -> Markup {
    let times = [phases.parse_ns, phases.prepare_ns, phases.solve_ns, phases.format_ns];
    let sum = |times: &[u64]| times.iter().map(|&ns| ns as f64).sum::<f64>();
    let total = sum(&times).max(1.0);
    let edge = |phase: usize| axis.place(100.0 * sum(&times[..phase]) / total);
    html! {
        @for (phase, ns) in times.into_iter().enumerate() {
            @let left = edge(phase);
            @let right = edge(phase + 1);
            @let share = percent(ns as f64 / total);
            g class=(colour(phase)) {
                title { (NAMES[phase]) ": " (nanoseconds(ns)) ", " (share) }
                rect.solid x=(left) y=(y - 8) width=(right - left) height="16" {}
                @if right - left >= LABELLED_WIDTH {
                    text.inside.middle x=(left.midpoint(right)) y=(y + 4) { (share) }
                }
            }
        }
    }
}
