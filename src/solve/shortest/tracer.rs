//! Searching from one end of each pair, and then walking back.

use super::walk::WalkBack;
use crate::board::{Point, Position};
use crate::solve::interface::{Budget, Method, Work};
use crate::solve::planner::first_fill;
use crate::solve::registry::Kernel;
use crate::solve::search::{Bitboard, OneByOne, Search, Tiles, Tracing};

/// One worker's searches and buffers for the shortest paths of a board.
#[derive(Default)]
pub(in crate::solve) struct ShortestTracer {
    bitboard: OneByOne<Bitboard>,
    tiles: OneByOne<Tiles>,
    walk: WalkBack,
    /// The search that suits the board, once the board is loaded.
    kernel: Option<Kernel>,
}

impl ShortestTracer {
    pub fn unload(&mut self) {
        self.bitboard.unload();
        self.tiles.unload();
        self.kernel = None;
    }

    pub fn set_piece(&mut self, position: Position, is_piece: bool) {
        if self.kernel.is_some() {
            self.bitboard.set_piece(position, is_piece);
            self.tiles.set_piece(position, is_piece);
            self.walk.lines.set_piece(position, is_piece);
        }
    }

    /// Adds a shortest path for each pair of `work`, whose answers must be there already.
    ///
    /// A search from one end would flood all that it can reach before it found a pair impossible.
    /// The usual kernels find that out far sooner.
    pub fn trace(&mut self, work: &mut Work, points: &mut Vec<Point>) {
        let board = work.board;
        let kernel = *self.kernel.get_or_insert_with(|| {
            work.meter.prepare(|| self.walk.lines.load(board.ringed()));
            // The fill for tiny boards cannot search from one end.
            if first_fill(board) == Kernel::Tiles { Kernel::Tiles } else { Kernel::Bitboard }
        });
        work.meter.switch_to(kernel.name());
        match kernel {
            Kernel::Tiles => trace_each(&mut self.tiles, &mut self.walk, work, points),
            _ => trace_each(&mut self.bitboard, &mut self.walk, work, points),
        }
    }
}

fn trace_each<S: Search>(
    kernel: &mut OneByOne<S>,
    walk: &mut WalkBack,
    work: &mut Work,
    points: &mut Vec<Point>,
) {
    let board = work.board;
    let search = work.meter.prepare(|| kernel.loaded(board, Tracing::OneEnded));
    for (index, &pair) in work.pairs.iter().enumerate() {
        match work.answers[index].segments() {
            None => {}
            Some(0) => points.push(pair.from.into()),
            Some(1) => points.extend([pair.from, pair.to].map(Point::from)),
            Some(segments) => {
                search.meet(board.instructions, pair, false, &mut Budget::unlimited());
                walk.trace(search, pair, segments, points);
            }
        }
        work.pass(1);
    }
}
