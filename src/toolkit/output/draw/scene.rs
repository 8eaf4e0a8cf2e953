//! What a drawing shows, whether it is text or SVG.

use std::ops::RangeInclusive;

use crate::board::{Grid, Pair, Path, Point, Position};
use crate::problem::Conventions;

/// What to draw. An impossible pair has no path.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub conventions: Conventions,
    pub grid: Grid<'a>,
    pub pair: Option<Pair>,
    pub path: Option<&'a Path>,
}

/// The part of the ringed board that is drawn.
#[derive(Debug, PartialEq)]
pub(super) struct Window {
    pub columns: RangeInclusive<u32>,
    pub rows: RangeInclusive<u32>,
}

impl<'a> Scene<'a> {
    /// A board of judge text, with no pair.
    pub fn of(grid: Grid<'a>) -> Self {
        Self { conventions: Conventions::JUDGE, grid, pair: None, path: None }
    }

    /// The coordinates that can be drawn along a `side`. The ring is among them if paths may use it.
    pub(super) fn extent(&self, side: usize) -> RangeInclusive<u32> {
        if self.conventions.rules.inside { 1..=side as u32 } else { 0..=side as u32 + 1 }
    }

    /// The coordinates of `span` that an axis names, each with its number: the first of the
    /// `side`, and those whose numbers are multiples of `step`.
    pub(super) fn ticks(
        &self,
        span: &RangeInclusive<u32>,
        side: usize,
        step: u32,
    ) -> impl Iterator<Item = (u32, i64)> {
        let on_board = span.clone().filter(move |at| (1..=side as u32).contains(at));
        let numbered = on_board.map(|at| (at, self.conventions.number(at)));
        numbered.filter(move |&(at, number)| at == 1 || number % i64::from(step) == 0)
    }

    /// The pair's ends with their letters.
    pub(super) fn ends(&self) -> impl Iterator<Item = (Point, char)> {
        let [start, goal] = self.conventions.symbols.ends;
        self.pair
            .into_iter()
            .flat_map(move |pair| [(pair.to.into(), goal), (pair.from.into(), start)])
    }

    pub(super) fn corners(&self) -> &[Point] {
        self.path.map_or(&[], Path::points)
    }

    /// Whether `point` holds a piece, or `None` on the ring.
    pub(super) fn cell(&self, Point { x, y }: Point) -> Option<bool> {
        let position = Position::new(x.try_into().ok()?, y.try_into().ok()?);
        self.grid.contains(position).then(|| self.grid.is_piece(position))
    }

    /// At most `columns` by `rows` cells: the whole board if it fits, else the
    /// path's surroundings if they fit, else the path's start.
    pub(super) fn window(&self, columns: usize, rows: usize) -> Window {
        Window {
            columns: self.span(|point| point.x, self.grid.width(), columns),
            rows: self.span(|point| point.y, self.grid.height(), rows),
        }
    }

    /// At most `room` values of one `coordinate`, along a side of the board that has `side` cells.
    fn span(&self, coordinate: fn(Point) -> u32, side: usize, room: usize) -> RangeInclusive<u32> {
        let start = self.pair.map_or(0, |pair| coordinate(pair.from.into()));
        let mut low = start;
        let mut high = start;
        for point in self.ends().map(|(point, _)| point).chain(self.corners().iter().copied()) {
            low = low.min(coordinate(point));
            high = high.max(coordinate(point));
        }
        let (least, most) = self.extent(side).into_inner();
        let room = room.clamp(1, (most + 1 - least) as usize) as u32;
        // The span is centred on the path, and then moved to hold the start and to stay on the board.
        let centred = (low + high + 1).saturating_sub(room).div_ceil(2);
        let holds_path = high - low < room;
        let margin = if holds_path { 0 } else { room / 8 };
        let earliest = (start + margin + 1).saturating_sub(room);
        let latest = start.saturating_sub(margin);
        let first = centred.clamp(earliest, latest).clamp(least, most + 1 - room);
        first..=first + room - 1
    }

    /// A sentence that says what `window` shows, unless that is everything.
    pub(super) fn cropping(&self, window: &Window) -> Option<String> {
        let width = self.grid.width() as u32;
        let height = self.grid.height() as u32;
        let on_board = |span: &RangeInclusive<u32>, side| {
            let ends = [*span.start().max(&1), *span.end().min(&side)];
            let [first, last] = ends.map(|at| self.conventions.number(at));
            format!("{first}-{last} of {side}")
        };
        let goes_on = if self.corners().iter().all(|&corner| window.contains(corner)) {
            ""
        } else {
            " The path goes on beyond them."
        };
        let whole = Window {
            columns: self.extent(self.grid.width()),
            rows: self.extent(self.grid.height()),
        };
        (*window != whole).then(|| {
            format!(
                "Columns {}, rows {}.{goes_on}",
                on_board(&window.columns, width),
                on_board(&window.rows, height)
            )
        })
    }
}

impl Window {
    pub(super) fn contains(&self, Point { x, y }: Point) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn a_window_holds_the_pair_if_it_can_and_its_start_always() {
        let board = Board::new(30, 1).unwrap();
        for (from, to, room) in (1..=30).flat_map(|from| {
            (1..=30).flat_map(move |to| [1, 2, 9, 10, 32, 99].map(|room| (from, to, room)))
        }) {
            let scene =
                Scene { pair: Some(Pair::new((from, 1), (to, 1))), ..Scene::of(board.grid()) };
            let Window { columns, .. } = scene.window(room, 3);
            assert_eq!(columns.clone().count(), room.min(32));
            assert!(columns.contains(&from.into()) && *columns.end() <= 31);
            assert_eq!(columns.contains(&to.into()), usize::from(from.abs_diff(to)) < room);
        }
    }
}
