//! A numbered pair, solved and drawn with a caption, for the commands that show one.

use crate::board::{Grid, Pair, Path};
use crate::draw::text::{self, Style};
use crate::draw::{Scene, svg};
use crate::output::wording::counted;
use crate::solve::route::Router;

/// The corners of a longer path are left to the drawing.
const LISTED_POINTS: usize = 8;

pub(super) struct Picture<'a> {
    grid: Grid<'a>,
    pair: Option<Pair>,
    path: Option<Path>,
    caption: String,
}

impl<'a> Picture<'a> {
    /// Board number `board`, and a pair with its number.
    pub fn new(grid: Grid<'a>, board: u64, pair: Option<(u64, Pair)>) -> Self {
        let board = format!("Board {board} ({}x{})", grid.width(), grid.height());
        let Some((number, pair)) = pair else {
            return Self {
                grid,
                pair: None,
                path: None,
                caption: format!("{board}, which has no pairs"),
            };
        };
        let mut router = Router::default();
        router.load(grid);
        let path = router.path(pair);
        let answer = path
            .as_ref()
            .map_or("impossible".into(), |path| counted(path.segments().into(), "segment"));
        let end = |letter, end| {
            format!("{letter} {end}{}", if grid.is_piece(end) { "" } else { " (an empty cell)" })
        };
        let caption = format!(
            "{board}, pair {number}, {} to {}: {answer}",
            end('A', pair.from),
            end('B', pair.to)
        );
        Self { grid, pair: Some(pair), path, caption }
    }

    pub fn text(&self, style: Style) -> String {
        let mut text = format!("{}\n{}", self.caption, text::draw(self.scene(), style));
        if let Some(path) = self.path.as_ref().filter(|path| path.points().len() <= LISTED_POINTS) {
            let points = Vec::from_iter(path.points().iter().map(ToString::to_string));
            text += &format!("Path: {}\n", points.join(" "));
        }
        text
    }

    pub fn svg(&self) -> String {
        svg::draw(self.scene(), &self.caption)
    }

    fn scene(&self) -> Scene<'_> {
        Scene { grid: self.grid, pair: self.pair, path: self.path.as_ref() }
    }
}

/// The style for standard output: as wide as its terminal, and in colour unless `NO_COLOR` is set.
pub(super) fn terminal_style() -> Style {
    let plain = Style::default();
    let columns =
        console::Term::stdout().size_checked().map_or(plain.columns, |(_, columns)| columns.into());
    let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Style { colour: console::colors_enabled() && !is_declined, columns, ..plain }
}
