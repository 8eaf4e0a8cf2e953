//! A section of the report that shows charts.

use maud::{Markup, html};

use crate::toolkit::bench::chart::Workload;
use crate::toolkit::output::report::chart::Panel;

pub(super) const SAMPLE_NOTE: &str = "† Measured on the small input of the same shape.";

/// `panels` side by side below their `introduction`, if there are any. A footnote follows if any
/// of the `marked` workloads was measured on its small input.
pub(super) fn charts(
    introduction: Markup,
    panels: &[Panel],
    marked: &[Workload],
) -> Option<Markup> {
    let section = html! {
        (introduction)
        div.panels { @for panel in panels { (panel) } }
        @if marked.iter().any(Workload::uses_sample) { p.faint { (SAMPLE_NOTE) } }
    };
    (!panels.is_empty()).then_some(section)
}
