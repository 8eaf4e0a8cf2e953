//! A scene in box-drawing characters, for a terminal or a log.

use std::fmt::Write;

use super::scene::{Scene, Window};
use crate::board::Point;

#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// Whether to use ANSI colours.
    pub colour: bool,
    /// The characters that a line may take.
    pub columns: usize,
    /// The rows of the ringed board that may be shown.
    pub rows: usize,
}

impl Default for Style {
    /// No colour, and room for the judge's largest board.
    fn default() -> Self {
        Self { colour: false, columns: 80, rows: 77 }
    }
}

/// The sides by which the path leaves a cell, which index [`STROKES`].
const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;
const STROKES: [char; 16] =
    [' ', '─', '─', '─', '│', '┘', '└', '┴', '│', '┐', '┌', '┬', '│', '┤', '├', '┼'];

/// Parameters of ANSI's "select graphic rendition".
type Ink = &'static str;
const PLAIN: Ink = "0";
const FAINT: Ink = "0;2";
const PATH: Ink = "0;1;32";
const END: Ink = "0;1;7;33";

/// Lines of text, in the symbols of the scene's conventions.
pub(crate) fn draw(scene: Scene, style: Style) -> String {
    let gutter = scene.grid.height().to_string().len();
    let room = style.columns.saturating_sub(gutter + 1);
    let cell_width = cell_width(scene, room);
    let window = scene.window(room / cell_width, style.rows);
    let strokes = strokes(scene, &window);
    let mut page = Page { text: String::new(), colour: style.colour, ink: PLAIN };

    page.write(FAINT, format_args!("{:gutter$} {}", "", column_axis(scene, &window, cell_width)));
    page.end_line();
    for (y, strokes) in window.rows.clone().zip(strokes) {
        let label = if (1..=scene.grid.height() as u32).contains(&y) {
            scene.conventions.number(y).to_string()
        } else {
            String::new()
        };
        page.write(FAINT, format_args!("{label:>gutter$} "));
        for (x, sides) in window.columns.clone().zip(strokes) {
            let point = Point::new(x, y);
            let end = scene.ends().filter(|&(end, _)| end == point).last();
            let (ink, symbol) = match (end, scene.cell(point)) {
                (Some((_, letter)), _) => (END, letter),
                _ if sides != 0 => (PATH, STROKES[usize::from(sides)]),
                (_, Some(true)) => (PLAIN, scene.conventions.symbols.piece),
                (_, Some(false)) => (FAINT, scene.conventions.symbols.empty),
                (_, None) => (PLAIN, ' '),
            };
            page.write(ink, symbol);
            if cell_width == 2 {
                let gap_ink = if ink == END { PLAIN } else { ink };
                if sides & RIGHT == 0 { page.write(gap_ink, ' ') } else { page.write(PATH, '─') }
            }
        }
        page.end_line();
    }
    if let Some(cropping) = scene.cropping(&window) {
        page.write(PLAIN, cropping);
        page.end_line();
    }
    page.text
}

/// The characters for each cell. Two make it about square. One is used if only then the whole board
/// fits, or if the board fits neither way and two would cut off the path.
fn cell_width(scene: Scene, room: usize) -> usize {
    let board_columns = scene.extent(scene.grid.width()).count();
    let Window { columns, .. } = scene.window(room / 2, 1);
    let holds_path = scene.corners().iter().all(|corner| columns.contains(&corner.x));
    if 2 * board_columns <= room || (board_columns > room && holds_path) { 2 } else { 1 }
}

/// The line of column numbers, each of which starts above its column.
fn column_axis(scene: Scene, window: &Window, cell_width: usize) -> String {
    let digits = (*window.columns.end()).min(scene.grid.width() as u32).to_string().len();
    let step = [1, 5].into_iter().find(|step| step * cell_width > digits).unwrap_or(10);
    let mut axis = String::new();
    for (x, number) in scene.ticks(&window.columns, scene.grid.width(), step as u32) {
        let label = number.to_string();
        let indent = (x - window.columns.start()) as usize * cell_width;
        if indent + label.len() <= window.columns.clone().count() * cell_width {
            axis = format!("{axis:indent$}{label}");
        }
    }
    axis
}

/// For each row and column of the window, the sides by which the path leaves that cell.
fn strokes(scene: Scene, window: &Window) -> Vec<Vec<u8>> {
    let mut strokes = vec![vec![0; window.columns.clone().count()]; window.rows.clone().count()];
    let mut leave = |x: u32, y: u32, side| {
        if window.contains(Point::new(x, y)) {
            strokes[(y - window.rows.start()) as usize][(x - window.columns.start()) as usize] |=
                side;
        }
    };
    for [a, b] in scene.corners().array_windows() {
        for x in a.x.min(b.x)..a.x.max(b.x) {
            leave(x, a.y, RIGHT);
            leave(x + 1, a.y, LEFT);
        }
        for y in a.y.min(b.y)..a.y.max(b.y) {
            leave(a.x, y, DOWN);
            leave(a.x, y + 1, UP);
        }
    }
    strokes
}

/// Text that is being written, and the ink that it was last written in.
struct Page {
    text: String,
    colour: bool,
    ink: Ink,
}

impl Page {
    fn write(&mut self, ink: Ink, text: impl std::fmt::Display) {
        if self.colour && std::mem::replace(&mut self.ink, ink) != ink {
            _ = write!(self.text, "\x1b[{ink}m");
        }
        _ = write!(self.text, "{text}");
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.write(PLAIN, '\n');
    }
}
