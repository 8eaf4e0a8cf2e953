//! A board and a path, as text or SVG.

pub(crate) mod svg;
pub(crate) mod text;

use std::ops::RangeInclusive;

use crate::board::{Grid, Pair, Path, Point, Position};

/// What to draw. An impossible pair has no path.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub grid: Grid<'a>,
    pub pair: Option<Pair>,
    pub path: Option<&'a Path>,
}

/// The part of the ringed board that is drawn.
#[derive(Debug, PartialEq)]
struct Window {
    columns: RangeInclusive<u32>,
    rows: RangeInclusive<u32>,
}

impl Scene<'_> {
    /// The pair's ends with their letters.
    fn ends(&self) -> impl Iterator<Item = (Point, char)> {
        self.pair.into_iter().flat_map(|pair| [(pair.to.into(), 'B'), (pair.from.into(), 'A')])
    }

    fn corners(&self) -> &[Point] {
        self.path.map_or(&[], Path::points)
    }

    /// Whether `point` holds a piece, or `None` on the ring.
    fn cell(&self, Point { x, y }: Point) -> Option<bool> {
        let position = Position::new(x.try_into().ok()?, y.try_into().ok()?);
        self.grid.contains(position).then(|| self.grid.is_piece(position))
    }

    /// At most `columns` by `rows` cells: the whole board if it fits, else the
    /// path's surroundings if they fit, else the path's start.
    fn window(&self, columns: usize, rows: usize) -> Window {
        let start = self.pair.map_or(Point::new(0, 0), |pair| pair.from.into());
        let span = |coordinate: fn(Point) -> u32, side: usize, room: usize| {
            let points = self.ends().map(|(point, _)| point).chain(self.corners().iter().copied());
            let start = coordinate(start);
            let (low, high) = points
                .map(coordinate)
                .fold((start, start), |(low, high), at| (low.min(at), high.max(at)));
            let (ringed, room) = (side as u32 + 2, room.clamp(1, side + 2) as u32);
            let centred = (low + high + 1).saturating_sub(room).div_ceil(2);
            let margin = if high - low < room { 0 } else { room / 8 };
            let first = centred
                .clamp((start + margin + 1).saturating_sub(room), start.saturating_sub(margin));
            let first = first.min(ringed - room);
            first..=first + room - 1
        };
        Window {
            columns: span(|point| point.x, self.grid.width(), columns),
            rows: span(|point| point.y, self.grid.height(), rows),
        }
    }

    /// A sentence that says what `window` shows, unless that is everything.
    fn cropping(&self, window: &Window) -> Option<String> {
        let (width, height) = (self.grid.width() as u32, self.grid.height() as u32);
        let on_board = |span: &RangeInclusive<u32>, side| {
            format!("{}-{} of {side}", span.start().max(&1), span.end().min(&side))
        };
        let goes_on = if self.corners().iter().all(|&corner| window.contains(corner)) {
            ""
        } else {
            " The path goes on beyond them."
        };
        (*window != Window { columns: 0..=width + 1, rows: 0..=height + 1 }).then(|| {
            format!(
                "Columns {}, rows {}.{goes_on}",
                on_board(&window.columns, width),
                on_board(&window.rows, height)
            )
        })
    }
}

impl Window {
    fn contains(&self, Point { x, y }: Point) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }
}

/// The coordinates of `span` that an axis names: 1 and the multiples of `step`, up to `side`.
fn ticks(span: &RangeInclusive<u32>, side: usize, step: u32) -> impl Iterator<Item = u32> {
    span.clone().filter(move |&at| (1..=side as u32).contains(&at) && (at == 1 || at % step == 0))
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
                Scene { grid: board.grid(), pair: Some(Pair::new((from, 1), (to, 1))), path: None };
            let Window { columns, .. } = scene.window(room, 3);
            assert_eq!(columns.clone().count(), room.min(32));
            assert!(columns.contains(&from.into()) && *columns.end() <= 31);
            assert_eq!(columns.contains(&to.into()), usize::from(from.abs_diff(to)) < room);
        }
    }
}
