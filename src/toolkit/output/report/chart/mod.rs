//! The parts of an SVG chart. A chart is a set of panels, and a panel fits a phone's screen.
//!
//! Read this file first, for the panels and their colours. `axis.rs` turns values into pixels.

mod axis;

use maud::{Markup, PreEscaped, Render, html};

use super::figures::{printable, shortened};
pub(crate) use axis::Axis;

pub(crate) const STYLE: &str = include_str!("style.css");

pub(crate) const WIDTH: i32 = 360;
/// Where the plot starts, below a panel's title.
pub(crate) const TOP: i32 = 30;
/// Room below the plot for an axis's ticks and label.
pub(crate) const AXIS_HEIGHT: i32 = 42;

pub(crate) struct Panel {
    pub title: String,
    pub height: i32,
    pub content: Markup,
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
pub(crate) fn standalone(heading: &str, panels: &[Panel], caption: &[String]) -> String {
    const COLUMNS: usize = 2;
    const GAP: i32 = 24;
    const LINE_HEIGHT: i32 = 16;
    let mut y = 2 * GAP;
    let mut placed = Vec::new();
    for row in panels.chunks(COLUMNS) {
        for (panel, column) in row.iter().zip(0..) {
            placed.push((panel, GAP + column * (WIDTH + GAP), y));
        }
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

/// The class that gives a series its colour.
pub(crate) fn colour(series: usize) -> String {
    const COLOURS: usize = 10;
    format!("series-{}", series % COLOURS)
}

/// A key to the colours of a chart.
pub(crate) fn legend<'a>(entries: impl IntoIterator<Item = (usize, &'a str)>) -> Markup {
    html! {
        ul.legend { @for (series, name) in entries {
            li { span class=(colour(series)) { "■ " } (name) }
        } }
    }
}
