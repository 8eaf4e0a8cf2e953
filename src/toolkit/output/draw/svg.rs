//! A scene as SVG. It has no ids, style sheets or links, so any number can share a web page.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use super::scene::{Scene, Window};
use crate::board::Point;

/// The most cells along a side. Past this, a cell would be too small to see.
const MOST_CELLS: usize = 302;
/// The same for a map, whose walls are thick enough to be seen at one pixel a cell.
const MOST_MAP_CELLS: usize = 1024;
/// Pixels that the longer side of the board aims at.
const TARGET_SIDE: u32 = 720;
/// Pixels for the row numbers; for the caption and column numbers; and at the other edges.
const LEFT: u32 = 44;
const TOP: u32 = 52;
const MARGIN: u32 = 16;
/// A generous width of one character of a caption.
const CHARACTER_WIDTH: u32 = 8;

const BACKGROUND: &str = "#ffffff";
const RING: &str = "#f6f8fa";
const EMPTY: &str = "#e3e8ee";
const PIECE: &str = "#56657a";
const PATH: &str = "#e8590c";
const END: &str = "#b02a00";
const TEXT: &str = "#1f2933";

/// One `<svg>` element, with `caption` as its heading and its title.
pub(crate) fn draw(scene: Scene, caption: &str) -> String {
    let most_cells = if scene.conventions.has_empty_ends { MOST_MAP_CELLS } else { MOST_CELLS };
    let window = scene.window(most_cells, most_cells);
    let cell = match length(&window.columns).max(length(&window.rows)) {
        side if side as usize <= MOST_CELLS => (TARGET_SIDE / side).clamp(4, 36),
        side => MOST_MAP_CELLS as u32 / side,
    };
    let mut svg = String::new();
    Picture { scene, window, cell }.write(&mut svg, caption).expect("a string takes any text");
    svg
}

struct Picture<'a> {
    scene: Scene<'a>,
    window: Window,
    /// A cell's side in pixels.
    cell: u32,
}

impl Picture<'_> {
    fn write(&self, svg: &mut String, caption: &str) -> fmt::Result {
        let columns = length(&self.window.columns);
        let rows = length(&self.window.rows);
        let across = columns * self.cell;
        let down = rows * self.cell;
        let cropping = self.scene.cropping(&self.window);
        let longest_line =
            caption.chars().count().max(cropping.as_ref().map_or(0, String::len)) as u32;
        let width = (LEFT + across).max(MARGIN + longest_line * CHARACTER_WIDTH) + MARGIN;
        let height = TOP + down + MARGIN * if cropping.is_some() { 2 } else { 1 };
        let caption = caption.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="11" fill="{TEXT}">"#
        )?;
        writeln!(svg, "<title>{caption}</title>")?;
        writeln!(svg, r#"<rect width="{width}" height="{height}" fill="{BACKGROUND}"/>"#)?;
        writeln!(svg, r#"<text x="{MARGIN}" y="22" font-size="14">{caption}</text>"#)?;
        if let Some(cropping) = cropping {
            writeln!(svg, r#"<text x="{MARGIN}" y="{}">{cropping}</text>"#, height - MARGIN / 2)?;
        }
        self.axes(svg)?;
        // Inside, a cell is a unit square at its own coordinates, and what lies beyond the window is cut off.
        let left = self.window.columns.start();
        let top = self.window.rows.start();
        writeln!(
            svg,
            r#"<svg x="{LEFT}" y="{TOP}" width="{across}" height="{down}" viewBox="{left} {top} {columns} {rows}">"#
        )?;
        writeln!(
            svg,
            r#"<rect x="{left}" y="{top}" width="{columns}" height="{rows}" fill="{RING}"/>"#
        )?;
        self.cells(svg)?;
        self.pair(svg)?;
        writeln!(svg, "</svg>\n</svg>")
    }

    fn axes(&self, svg: &mut String) -> fmt::Result {
        let Self { scene, window: Window { columns, rows }, cell } = self;
        // The step between numbered cells that leaves each number so many pixels.
        let step =
            |pixels| [1, 5, 10, 20].into_iter().find(|step| step * cell >= pixels).unwrap_or(50);
        let middle = |at: u32, span: &RangeInclusive<u32>| (at - span.start()) * cell + cell / 2;
        // A column's number needs room for its digits and a space.
        let number_width = CHARACTER_WIDTH * (columns.end().ilog10() + 2);
        for (x, number) in scene.ticks(columns, scene.grid.width(), step(number_width)) {
            writeln!(
                svg,
                r#"<text x="{}" y="{}" text-anchor="middle">{number}</text>"#,
                LEFT + middle(x, columns),
                TOP - 6
            )?;
        }
        for (y, number) in scene.ticks(rows, scene.grid.height(), step(24)) {
            writeln!(
                svg,
                r#"<text x="{}" y="{}" text-anchor="end">{number}</text>"#,
                LEFT - 6,
                TOP + middle(y, rows) + 4
            )?;
        }
        Ok(())
    }

    fn cells(&self, svg: &mut String) -> fmt::Result {
        let Self { scene, window: Window { columns, rows }, cell } = self;
        let width = scene.grid.width();
        let height = scene.grid.height();
        writeln!(svg, r#"<rect x="1" y="1" width="{width}" height="{height}" fill="{EMPTY}"/>"#)?;
        write!(svg, r#"<path fill="{PIECE}" shape-rendering="crispEdges" d=""#)?;
        for y in rows.clone() {
            let is_piece = |x: &u32| scene.cell(Point::new(*x, y)) == Some(true);
            let mut rest = columns.clone();
            while let Some(x) = rest.find(is_piece) {
                let run = 1 + rest.by_ref().take_while(is_piece).count();
                write!(svg, "M{x} {y}h{run}v1h-{run}z")?;
            }
        }
        writeln!(svg, r#""/>"#)?;
        if *cell >= 8 {
            write!(svg, r#"<path stroke="{RING}" stroke-width="0.06" d=""#)?;
            columns.clone().try_for_each(|x| write!(svg, "M{x} 1v{height}"))?;
            rows.clone().try_for_each(|y| write!(svg, "M1 {y}h{width}"))?;
            writeln!(svg, r#""/>"#)?;
        }
        Ok(())
    }

    fn pair(&self, svg: &mut String) -> fmt::Result {
        let cell = f64::from(self.cell);
        if self.scene.path.is_some() {
            let stroke = (2.0 / cell).max(0.2);
            write!(
                svg,
                r#"<path fill="none" stroke="{PATH}" stroke-width="{stroke:.2}" stroke-linejoin="round" d=""#
            )?;
            // Segments outside the window are left out, so the pen may have to move between two.
            let mut pen = None;
            for &[a, b] in self.scene.corners().array_windows() {
                let meets = |span: &RangeInclusive<u32>, a: u32, b: u32| {
                    a.min(b) <= *span.end() && a.max(b) >= *span.start()
                };
                if meets(&self.window.columns, a.x, b.x) && meets(&self.window.rows, a.y, b.y) {
                    if pen.replace(b) != Some(a) {
                        write!(svg, "M{}.5 {}.5", a.x, a.y)?;
                    }
                    if a.y == b.y { write!(svg, "H{}.5", b.x)? } else { write!(svg, "V{}.5", b.y)? }
                }
            }
            writeln!(svg, r#""/>"#)?;
        }
        // The ends are drawn in pixels, since renderers draw text badly at a size below one.
        let radius = (cell * 0.42).max(7.0);
        for (Point { x, y }, letter) in self.scene.ends() {
            writeln!(svg, r#"<g transform="translate({x}.5 {y}.5) scale({:.4})">"#, 1.0 / cell)?;
            writeln!(svg, r#"<circle r="{radius:.1}" fill="{END}" stroke="{BACKGROUND}"/>"#)?;
            writeln!(
                svg,
                r#"<text y="{:.1}" font-size="{:.1}" font-weight="bold" text-anchor="middle" fill="{BACKGROUND}">{letter}</text></g>"#,
                radius * 0.47,
                radius * 1.3
            )?;
        }
        Ok(())
    }
}

fn length(span: &RangeInclusive<u32>) -> u32 {
    span.end() - span.start() + 1
}
