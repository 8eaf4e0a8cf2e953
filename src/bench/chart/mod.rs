//! SVG charts. Each is a set of panels, one per workload, and a panel fits a phone's screen.

mod axis;
pub(super) mod board_times;
pub(super) mod phases;
pub(super) mod speed_up;
pub(super) mod throughput;
mod workload;

use maud::{Markup, PreEscaped, Render, html};

use crate::report::figures::{printable, shortened};
pub(super) use workload::{Workload, workloads};

pub(super) const STYLE: &str = include_str!("style.css");

const WIDTH: i32 = 360;
/// Where the plot starts, below a panel's title.
const TOP: i32 = 30;
const ROW_HEIGHT: i32 = 20;
/// Room below the plot for an axis's ticks and label.
const AXIS_HEIGHT: i32 = 42;

pub(super) struct Panel {
    title: String,
    height: i32,
    content: Markup,
}

impl Panel {
    fn drawing(&self) -> Markup {
        html! { text.title x="0" y="16" { (shortened(&self.title, 40)) } (self.content) }
    }
}

impl Render for Panel {
    fn render(&self) -> Markup {
        let view = format!("0 0 {WIDTH} {}", self.height);
        html! { svg.chart viewBox=(view) role="img" aria-label=(self.title) { (self.drawing()) } }
    }
}

/// `panels` as one SVG file, with lines of `caption` below them.
pub(super) fn standalone(heading: &str, panels: &[Panel], caption: &[String]) -> String {
    const COLUMNS: usize = 2;
    const GAP: i32 = 24;
    const LINE_HEIGHT: i32 = 16;
    let mut y = 2 * GAP;
    let mut placed = Vec::new();
    for row in panels.chunks(COLUMNS) {
        placed.extend(row.iter().zip(0..).map(|(panel, i)| (panel, GAP + i * (WIDTH + GAP), y)));
        y += row.iter().map(|panel| panel.height).fold(0, i32::max) + GAP / 2;
    }
    let width = GAP + COLUMNS as i32 * (WIDTH + GAP);
    let height = y + caption.len() as i32 * LINE_HEIGHT + GAP / 2;
    let svg = html! {
        svg.chart xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img" {
            title { (heading) }
            style { (PreEscaped(STYLE)) }
            rect width="100%" height="100%" fill="#fff" {}
            text.heading x=(GAP) y=(GAP + 8) { (heading) }
            @for (panel, x, y) in placed {
                g transform={ "translate(" (x) " " (y) ")" } { (panel.drawing()) }
            }
            @for (line, i) in caption.iter().zip(0..) {
                text.faint x=(GAP) y=(y + 10 + i * LINE_HEIGHT) { (printable(line)) }
            }
        }
    };
    svg.into_string() + "\n"
}

/// The middle of row `index` of a panel with one row per contender.
fn row_middle(index: usize) -> i32 {
    TOP + index as i32 * ROW_HEIGHT + ROW_HEIGHT / 2
}

/// A row's name, ending just left of `x`.
fn row_label(name: &str, suffix: &str, x: i32, y: i32) -> Markup {
    const CHARACTER_WIDTH: i32 = 7;
    let room = (x / CHARACTER_WIDTH) as usize;
    // The suffix is mostly narrow letters, set small.
    let room = room.saturating_sub(suffix.chars().count() * 3 / 4).max(5);
    html! {
        text.end x=(x - 6) y=(y + 4) {
            title { (printable(name)) }
            (shortened(name, room))
            tspan.faint { (suffix) }
        }
    }
}

/// The class that gives a series its colour.
fn colour(series: usize) -> String {
    const COLOURS: usize = 8;
    format!("series-{}", series % COLOURS)
}

/// A key to the colours of a chart.
pub(super) fn legend<'a>(entries: impl IntoIterator<Item = (usize, &'a str)>) -> Markup {
    html! {
        ul.legend { @for (series, name) in entries {
            li { span class=(colour(series)) { "■ " } (name) }
        } }
    }
}
