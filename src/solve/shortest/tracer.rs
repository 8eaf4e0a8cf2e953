//! Searching from one end of each pair, and then walking back.

use super::walk::WalkBack;
use crate::board::{Pair, Point, Position};
use crate::solve::graph::Routes;
use crate::solve::interface::{Budget, Method, Work};
use crate::solve::planner::first_fill;
use crate::solve::registry::Kernel;
use crate::solve::search::{Bitboard, OneByOne, Search, Tiles, Tracing};

/// One worker's searches and buffers for the shortest paths of a board.
#[derive(Default)]
pub(in crate::solve) struct ShortestTracer {
    bitboard: OneByOne<Bitboard>,
    tiles: OneByOne<Tiles>,
    /// The search of a maze, until a cell of it changes. The flood fills serve any other board.
    routes: Option<Routes>,
    walk: WalkBack,
    /// The flood fill that suits the board, once the board is loaded.
    fill: Option<Kernel>,
}

impl ShortestTracer {
    pub fn unload(&mut self) {
        self.bitboard.unload();
        self.tiles.unload();
        self.fill = None;
    }

    pub fn set_piece(&mut self, position: Position, is_piece: bool) {
        if self.fill.is_some() {
            self.bitboard.set_piece(position, is_piece);
            self.tiles.set_piece(position, is_piece);
            self.routes = None;
            self.walk.lines.set_piece(position, is_piece);
        }
    }

    /// Adds a shortest path for each pair of `work`, whose answers must be there already.
    ///
    /// A search from one end would flood all that it can reach before it found a pair impossible.
    /// The usual kernels find that out far sooner.
    pub fn trace(&mut self, work: &mut Work, points: &mut Vec<Point>) {
        let board = work.board;
        let fill = *self.fill.get_or_insert_with(|| {
            work.meter.prepare(|| {
                self.walk.lines.load(board.ringed());
                let fill = first_fill(board);
                let is_maze = fill != Kernel::Lockstep && board.shape().is_corridors(board.grid);
                self.routes = if is_maze { Routes::of(board) } else { None };
                fill
            })
        });
        let walk = &mut self.walk;
        if let Some(routes) = &mut self.routes {
            work.meter.switch_to(Routes::NAME);
            trace_each(work, points, |pair, segments, points| {
                let levels = routes.levels(pair);
                walk.trace(|cell, level| levels.of(cell) == level, pair, segments, points);
            });
        } else if fill == Kernel::Tiles {
            work.meter.switch_to(Kernel::Tiles.name());
            trace_by_flood_fill(&mut self.tiles, walk, work, points);
        } else {
            // This serves tiny boards too, since their own fill cannot search from one end.
            work.meter.switch_to(Kernel::Bitboard.name());
            trace_by_flood_fill(&mut self.bitboard, walk, work, points);
        }
    }
}

fn trace_by_flood_fill<S: Search>(
    kernel: &mut OneByOne<S>,
    walk: &mut WalkBack,
    work: &mut Work,
    points: &mut Vec<Point>,
) {
    let board = work.board;
    let search = work.meter.prepare(|| kernel.loaded(board, Tracing::OneEnded));
    trace_each(work, points, |pair, segments, points| {
        search.meet(board.instructions, pair, false, &mut Budget::unlimited());
        // The cells that a segment passes have its own corner's level or the one below.
        // So their parity is enough to tell them apart.
        let has_level = |cell, level| search.is_odd(0, cell) == Some(level % 2 == 1);
        walk.trace(has_level, pair, segments, points);
    });
}

/// Adds the paths that have no corner, and leaves each of the others to `trace`, with its segments.
fn trace_each(
    work: &mut Work,
    points: &mut Vec<Point>,
    mut trace: impl FnMut(Pair, u32, &mut Vec<Point>),
) {
    for (index, &pair) in work.pairs.iter().enumerate() {
        match work.answers[index].segments() {
            None => {}
            Some(0) => points.push(pair.from.into()),
            Some(1) => points.extend([pair.from, pair.to].map(Point::from)),
            Some(segments) => trace(pair, segments, points),
        }
        work.pass(1);
    }
}
