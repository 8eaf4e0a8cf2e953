//! A numbered pair, solved and drawn with a caption, for the commands that show one.

use crate::board::{Grid, Pair, Path, Point, Position};
use crate::problem::Conventions;
use crate::solve::Solver;
use crate::toolkit::output::draw::text::{self, Style};
use crate::toolkit::output::draw::{Scene, svg};
use crate::toolkit::output::wording::counted;

/// A path of up to this many points has them listed below its drawing.
const LISTED_POINTS: usize = 8;

pub(super) struct Picture<'a> {
    conventions: Conventions,
    grid: Grid<'a>,
    pair: Option<Pair>,
    path: Option<Path>,
    caption: String,
}

impl<'a> Picture<'a> {
    /// Board number `board`, and a pair with its number.
    pub fn new(
        conventions: Conventions,
        grid: Grid<'a>,
        board: u64,
        pair: Option<(u64, Pair)>,
    ) -> Self {
        let size = format!("{}x{}", grid.width(), grid.height());
        let wording = conventions.wording;
        let Some((number, pair)) = pair else {
            let caption = format!("Board {board} ({size}), which has no pairs");
            return Self { conventions, grid, pair: None, path: None, caption };
        };
        let path = Solver::new().with_rules(conventions.rules).path_on(grid, pair);
        let answer = path.as_ref().map_or("impossible".into(), |path| {
            counted(wording.measure(path.segments()).into(), wording.unit())
        });
        let end = |letter, end: Position| {
            let remark = match (grid.is_piece(end), conventions.has_empty_ends) {
                (false, false) => " (an empty cell)",
                (true, true) => " (a piece)",
                _ => "",
            };
            format!("{letter} {}{remark}", coordinates(end.into(), conventions))
        };
        let [start, goal] = conventions.symbols.ends;
        let ends = format!("{} to {}", end(start, pair.from), end(goal, pair.to));
        let order = if conventions.row_first { ", row first" } else { "" };
        let caption = match wording.is_one_word() {
            true => format!("Board ({size}), {ends}{order}: {answer}"),
            false => format!("Board {board} ({size}), pair {number}, {ends}{order}: {answer}"),
        };
        Self { conventions, grid, pair: Some(pair), path, caption }
    }

    /// The same picture, whose caption also gives the length of its path.
    pub fn with_length(mut self) -> Self {
        if let Some(path) = &self.path {
            self.caption += &format!(", length {}", path.length());
        }
        self
    }

    pub fn text(&self, style: Style) -> String {
        let mut text = format!("{}\n{}", self.caption, text::draw(self.scene(), style));
        if let Some(path) = self.path.as_ref().filter(|path| path.points().len() <= LISTED_POINTS) {
            let points = path.points().iter().map(|&point| coordinates(point, self.conventions));
            text += &format!("Path: {}\n", Vec::from_iter(points).join(" "));
        }
        text
    }

    pub fn svg(&self) -> String {
        svg::draw(self.scene(), &self.caption)
    }

    fn scene(&self) -> Scene<'_> {
        let Self { conventions, grid, pair, .. } = *self;
        Scene { conventions, grid, pair, path: self.path.as_ref() }
    }
}

fn coordinates(Point { x, y }: Point, conventions: Conventions) -> String {
    let (first, second) = if conventions.row_first { (y, x) } else { (x, y) };
    format!("({}, {})", conventions.number(first), conventions.number(second))
}

/// The style for standard output: as wide as its terminal, and in colour unless `NO_COLOR` is set.
pub(super) fn terminal_style() -> Style {
    let plain = Style::default();
    let columns =
        console::Term::stdout().size_checked().map_or(plain.columns, |(_, columns)| columns.into());
    let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Style { colour: console::colors_enabled() && !is_declined, columns, ..plain }
}
