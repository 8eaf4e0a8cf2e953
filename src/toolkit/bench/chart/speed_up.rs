//! How much faster more threads make each contender, against the ideal.

use maud::{Markup, html};

use super::Workload;
use super::workload::Series;
use crate::toolkit::output::report::chart::{AXIS_HEIGHT, Axis, Panel, TOP, WIDTH, colour};
use crate::toolkit::output::report::figures::{ratio, shortened};
use crate::toolkit::output::wording::counted;

/// The edges of the plot, in pixels. The legend lies to the right of it.
const LEFT: i32 = 46;
const RIGHT: i32 = WIDTH - 128;
const BOTTOM: i32 = TOP + 150;
const LABEL_HEIGHT: i32 = 14;

#[derive(Clone, Copy)]
struct Point {
    threads: usize,
    speed_up: f64,
}

/// One contender's line, which has two points or more.
struct Curve<'a> {
    series: &'a Series<'a>,
    points: Vec<Point>,
}

pub(crate) fn panels(workloads: &[Workload]) -> Vec<Panel> {
    workloads.iter().filter_map(panel).collect()
}

fn panel(workload: &Workload) -> Option<Panel> {
    // A sample is the small input that stands in for a slow contender's full one. It is too small
    // to share out among threads.
    let series = workload.series.iter().filter(|series| !series.is_from_sample());
    let mut curves = Vec::from_iter(series.map(|series| Curve { series, points: points(series) }));
    curves.retain(|curve| curve.points.len() > 1);
    curves.sort_by(|one, other| other.last_speed_up().total_cmp(&one.last_speed_up()));
    let all_points = || curves.iter().flat_map(|curve| &curve.points);
    let most_threads = all_points().map(|point| point.threads).max()? as f64;
    let highest = all_points().map(|point| point.speed_up).fold(most_threads, f64::max);
    let x = Axis::linear(most_threads, (LEFT, RIGHT));
    let y = Axis::linear(highest, (BOTTOM, TOP));

    let content = html! {
        (x.horizontal(TOP, BOTTOM, "threads", |threads| threads.to_string()))
        (y.vertical(LEFT, RIGHT, "speed-up", ratio))
        line.guide x1=(LEFT) y1=(BOTTOM) x2=(x.place(most_threads)) y2=(y.place(most_threads)) {}
        line.guide x1=(RIGHT + 6) x2=(RIGHT + 18) y1=(TOP) y2=(TOP) {}
        text.faint x=(RIGHT + 22) y=(TOP + 4) { "ideal" }
        @for (curve, rank) in curves.iter().zip(1..) {
            (curve.draw(&x, &y, TOP + rank * LABEL_HEIGHT))
        }
    };
    let height = (BOTTOM + AXIS_HEIGHT).max(TOP + (curves.len() as i32 + 1) * LABEL_HEIGHT);
    Some(Panel { title: workload.input.name.clone(), height, content })
}

/// The speed-up over one thread, at each thread count. If one thread was not measured, its time is
/// estimated as the time on the fewest threads, multiplied by their number.
fn points(series: &Series) -> Vec<Point> {
    let times = series.rows.iter().filter_map(|row| Some((row.threads, row.median_s()?)));
    let one_thread_s = times.clone().next().map_or(0.0, |(threads, time)| threads as f64 * time);
    times.map(|(threads, time)| Point { threads, speed_up: one_thread_s / time }).collect()
}

impl Curve<'_> {
    fn last_speed_up(&self) -> f64 {
        self.points[self.points.len() - 1].speed_up
    }

    /// Draws the line, and its entry in the legend at the height `label_y`.
    fn draw(&self, x: &Axis, y: &Axis, label_y: i32) -> Markup {
        let x_of = |point: &Point| x.place(point.threads as f64);
        let y_of = |point: &Point| y.place(point.speed_up);
        html! {
            g class=(colour(self.series.colour_index)) {
                polyline.line points={ @for point in &self.points { (x_of(point)) "," (y_of(point)) " " } } {}
                @for point in &self.points {
                    circle.solid cx=(x_of(point)) cy=(y_of(point)) r="3" {
                        title { (ratio(point.speed_up)) " on " (counted(point.threads as u64, "thread")) }
                    }
                }
                circle.solid cx=(RIGHT + 12) cy=(label_y) r="4" {}
            }
            text.faint x=(RIGHT + 22) y=(label_y + 4) {
                (ratio(self.last_speed_up())) " " (shortened(self.series.contender, 10))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::chart::workloads;
    use crate::toolkit::bench::example::{results, run};
    use crate::toolkit::bench::store::runs::RunRecord;
    use crate::toolkit::bench::summary::Summary;

    #[test]
    fn speed_up_starts_on_the_ideal() {
        let times = [(2, 6.0), (4, 4.0), (8, 3.0)];
        let results =
            results(times.map(|(threads, time)| RunRecord { threads, ..run("1.in", "a", time) }));
        let summary = Summary::of(&results);
        let points = points(&workloads(&summary)[0].series[0]);
        assert_eq!(Vec::from_iter(points.iter().map(|point| point.speed_up)), [2.0, 3.0, 4.0]);
    }
}
