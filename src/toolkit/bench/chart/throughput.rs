//! Pairs per second of each ranked contender.

use maud::html;

use super::{ROW_HEIGHT, Workload, row_label, row_middle};
use crate::toolkit::output::report::chart::{AXIS_HEIGHT, Axis, Panel, TOP, WIDTH, colour};
use crate::toolkit::output::report::figures::amount;
use crate::toolkit::output::wording::counted;

const LEFT: i32 = 138;
const RIGHT: i32 = WIDTH - 52;

/// One row of a panel: a contender with one thread count.
struct Dot<'a> {
    colour_index: usize,
    contender: &'a str,
    /// What follows the name, in small letters.
    suffix: String,
    /// Pairs per second in the slowest, the median and the fastest run.
    rates: [f64; 3],
}

pub(crate) fn panels(workloads: &[Workload]) -> Vec<Panel> {
    workloads.iter().map(panel).collect()
}

fn panel(workload: &Workload) -> Panel {
    let dots = dots(workload);
    let axis = Axis::log(dots.iter().flat_map(|dot| dot.rates), (LEFT, RIGHT));
    let bottom = TOP + dots.len() as i32 * ROW_HEIGHT;
    let content = html! {
        (axis.horizontal(TOP, bottom, "pairs per second (log scale)", amount))
        @for (index, dot) in dots.iter().enumerate() {
            @let y = row_middle(index);
            @let [slowest, median, fastest] = dot.rates.map(|rate| axis.place(rate));
            (row_label(dot.contender, &dot.suffix, LEFT, y))
            line.grid x1=(LEFT) x2=(median) y1=(y) y2=(y) {}
            g class=(colour(dot.colour_index)) {
                line.line x1=(slowest) x2=(fastest) y1=(y) y2=(y) {}
                circle.solid cx=(median) cy=(y) r="4" {}
            }
            text.haloed x=(fastest.max(median + 4) + 4) y=(y + 4) { (amount(dot.rates[1])) }
        }
    };
    Panel { title: workload.input.name.clone(), height: bottom + AXIS_HEIGHT, content }
}

/// Each contender with its fewest and its most threads, fastest first.
fn dots<'a>(workload: &'a Workload) -> Vec<Dot<'a>> {
    let mut dots = Vec::new();
    for series in &workload.series {
        let last = series.rows.len() - 1;
        // This step takes the first row and the last.
        for row in series.rows.iter().step_by(last.max(1)) {
            let Some(wall) = row.ranked_wall() else { continue };
            let is_only_single_threaded = last == 0 && row.threads == 1;
            let threads = if is_only_single_threaded {
                String::new()
            } else {
                format!(" {}", counted(row.threads as u64, "thread"))
            };
            dots.push(Dot {
                colour_index: series.colour_index,
                contender: series.contender,
                suffix: threads + series.mark(),
                rates: [wall.max, wall.median, wall.min].map(|time| row.input.pairs as f64 / time),
            });
        }
    }
    dots.sort_by(|a, b| b.rates[1].total_cmp(&a.rates[1]));
    dots
}
