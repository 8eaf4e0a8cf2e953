//! How much faster more threads make each contender, against the ideal.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::Workload;
use super::workload::Series;
use crate::toolkit::output::report::chart::{AXIS_HEIGHT, Axis, Panel, TOP, WIDTH, colour};
use crate::toolkit::output::report::figures::{ratio, shortened};
use crate::toolkit::output::wording::counted;

const LEFT: i32 = 46;
const RIGHT: i32 = WIDTH - 128;
const BOTTOM: i32 = TOP + 150;
const LABEL_HEIGHT: i32 = 14;

/// Thread counts, each with its speed-up.
type Points = Vec<(usize, f64)>;

pub(crate) fn panels(workloads: &[Workload]) -> Vec<Panel> {
    workloads.iter().filter_map(panel).collect()
}

fn panel(workload: &Workload) -> Option<Panel> {
    // A sample is too small to share out among threads.
    let series = workload.series.iter().filter(|series| !series.is_from_sample());
    let lines = series.map(|series| (series, points(series)));
    let mut lines = Vec::from_iter(lines.filter(|(_, points)| points.len() > 1));
    lines.sort_by(|(_, a), (_, b)| b[b.len() - 1].1.total_cmp(&a[a.len() - 1].1));
    let all_points = || lines.iter().flat_map(|(_, points)| points);
    let counts = BTreeSet::from_iter(all_points().map(|&(threads, _)| threads));
    let most_threads = *counts.last()? as f64;
    let x = Axis::linear(most_threads, (LEFT, RIGHT));
    let y =
        Axis::linear(all_points().map(|point| point.1).fold(most_threads, f64::max), (BOTTOM, TOP));

    let content = html! {
        (x.horizontal(TOP, BOTTOM, "threads", |threads| threads.to_string()))
        (y.vertical(LEFT, RIGHT, "speed-up", ratio))
        line.guide x1=(LEFT) y1=(BOTTOM) x2=(x.place(most_threads)) y2=(y.place(most_threads)) {}
        line.guide x1=(RIGHT + 6) x2=(RIGHT + 18) y1=(TOP) y2=(TOP) {}
        text.faint x=(RIGHT + 22) y=(TOP + 4) { "ideal" }
        @for ((series, points), rank) in lines.iter().zip(1..) {
            (curve(series, points, &x, &y, TOP + rank * LABEL_HEIGHT))
        }
    };
    let height = (BOTTOM + AXIS_HEIGHT).max(TOP + (lines.len() as i32 + 1) * LABEL_HEIGHT);
    Some(Panel { title: workload.input.name.clone(), height, content })
}

/// A contender's fewest threads are taken to scale ideally, which is exact if that is one thread.
fn points(series: &Series) -> Points {
    let times = series.rows.iter().filter_map(|row| Some((row.threads, row.median_s()?)));
    let one_thread = times.clone().next().map_or(0.0, |(threads, time)| threads as f64 * time);
    times.map(|(threads, time)| (threads, one_thread / time)).collect()
}

fn curve(series: &Series, points: &Points, x: &Axis, y: &Axis, label_y: i32) -> Markup {
    let place = |&(threads, speed_up): &(usize, f64)| (x.place(threads as f64), y.place(speed_up));
    html! {
        g class=(colour(series.colour_index)) {
            polyline.line points={ @for (x, y) in points.iter().map(place) { (x) "," (y) " " } } {}
            @for point in points {
                circle.solid cx=(place(point).0) cy=(place(point).1) r="3" {
                    title { (ratio(point.1)) " on " (counted(point.0 as u64, "thread")) }
                }
            }
            circle.solid cx=(RIGHT + 12) cy=(label_y) r="4" {}
        }
        text.faint x=(RIGHT + 22) y=(label_y + 4) {
            (ratio(points[points.len() - 1].1)) " " (shortened(series.contender, 10))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::chart::workloads;
    use crate::toolkit::bench::example::{results, run};
    use crate::toolkit::bench::store::runs::Run;
    use crate::toolkit::bench::summary::Summary;

    #[test]
    fn speed_up_starts_on_the_ideal() {
        let times = [(2, 6.0), (4, 4.0), (8, 3.0)];
        let results =
            results(times.map(|(threads, time)| Run { threads, ..run("1.in", "a", time) }));
        let summary = Summary::of(&results);
        assert_eq!(points(&workloads(&summary)[0].series[0]), [(2, 2.0), (4, 3.0), (8, 4.0)]);
    }
}
