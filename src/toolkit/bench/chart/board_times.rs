//! A histogram of the time per board, marked at its median, 99th percentile and maximum.

use maud::html;

use super::Workload;
use crate::toolkit::bench::store::breakdown::Distribution;
use crate::toolkit::output::report::chart::{AXIS_HEIGHT, Axis, Panel, TOP, WIDTH, colour};
use crate::toolkit::output::report::figures::{amount, nanoseconds, seconds};
use crate::toolkit::output::wording::counted;

const LEFT: i32 = 58;
const RIGHT: i32 = WIDTH - 24;
const LABEL_HEIGHT: i32 = 13;
const PLOT_TOP: i32 = TOP + 3 * LABEL_HEIGHT;
const BOTTOM: i32 = PLOT_TOP + 100;

/// One panel per workload, for the first of our solvers that ran it.
pub(crate) fn panels(workloads: &[Workload]) -> Vec<Panel> {
    let panel_of = |workload: &Workload| {
        let series = workload.series.iter().find(|series| series.breakdown.is_some())?;
        let breakdown = series.breakdown?;
        let title = format!("{}: {}", breakdown.input, breakdown.solver);
        Some(panel(title, series.colour_index, &breakdown.per_board))
    };
    workloads.iter().filter_map(panel_of).collect()
}

fn panel(title: String, series: usize, times: &Distribution) -> Panel {
    let edges = times.bins.iter().flat_map(|bin| [bin.from_ns as f64, bin.to_ns as f64]);
    let x = Axis::log(edges, (LEFT, RIGHT));
    let y = Axis::linear(
        times.bins.iter().map(|bin| bin.boards).fold(1, u64::max) as f64,
        (BOTTOM, PLOT_TOP),
    );
    let marks = [("max", times.max_ns), ("p99", times.p99_ns), ("p50", times.p50_ns)];
    let content = html! {
        (x.horizontal(PLOT_TOP, BOTTOM, "time per board (log scale)", |ns| seconds(ns / 1e9)))
        (y.vertical(LEFT, RIGHT, "boards", amount))
        g class=(colour(series)) { @for bin in &times.bins {
            @let left = x.place(bin.from_ns as f64);
            @let right = x.place(bin.to_ns as f64);
            // A lone slow board among a million must still show.
            @let top = y.place(bin.boards as f64).min(BOTTOM - 2);
            rect.solid x=(left) y=(top) width=((right - left - 1).max(1)) height=(BOTTOM - top) {
                title {
                    (counted(bin.boards, "board")) " from " (nanoseconds(bin.from_ns))
                    " to " (nanoseconds(bin.to_ns))
                }
            }
        } }
        // Each label ends at its line, and lies above the shorter lines to its left.
        @for ((name, ns), line) in marks.into_iter().zip(0..) {
            @let x = x.place(ns as f64);
            @let y = TOP + line * LABEL_HEIGHT;
            line.guide x1=(x) x2=(x) y1=(y - 4) y2=(BOTTOM) {}
            text.faint.end x=((x - 4).max(LEFT + 16)) y=(y + 5) { (name) " " (nanoseconds(ns)) }
        }
    };
    Panel { title, height: BOTTOM + AXIS_HEIGHT, content }
}
