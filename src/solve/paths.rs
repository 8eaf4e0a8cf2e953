//! Optimal paths, from the same searches that give answers.
//!
//! The search is chosen from the board alone, and each traces its path the same way every time.
//! So a pair's path depends neither on the threads nor on the solver that was asked for.

use super::interface::{Budget, Prepared, Work};
use super::planner::first_search;
use super::registry::Kernel;
use super::search::{Bitboard, Lockstep, Ray, Search, Tiles, trace_path};
use crate::board::Point;

/// One worker's searches, set to keep what a path needs.
#[derive(Default)]
pub(super) struct Tracer {
    lockstep: Lockstep,
    bitboard: Bitboard,
    tiles: Tiles,
    ray: Ray,
    /// The identity of the board that was last loaded, and the search that has it.
    loaded: Option<(u64, Kernel)>,
}

impl Tracer {
    /// Answers all of `work`, and adds each pair's path to `points`.
    pub fn trace(&mut self, work: &mut Work, points: &mut Vec<Point>) {
        let board = work.board;
        let loaded = self.loaded.filter(|&(identity, _)| identity == board.identity);
        let kernel = loaded.map_or_else(|| search_for(board), |(_, kernel)| kernel);
        self.loaded = Some((board.identity, kernel));
        work.meter.switch_to(kernel.name());
        match kernel {
            Kernel::Lockstep => {
                let only_board = [(board.grid, work.pairs.len())].into_iter();
                self.lockstep.load(board.instructions, board.rules, only_board);
                self.lockstep.search(work.pairs, work.answers, Some(points));
                work.finish();
            }
            Kernel::Bitboard => trace_each(&mut self.bitboard, loaded.is_some(), work, points),
            Kernel::Tiles => trace_each(&mut self.tiles, loaded.is_some(), work, points),
            _ => trace_each(&mut self.ray, loaded.is_some(), work, points),
        }
    }
}

/// Where paths turn at every cell, a vector has nothing to do at once.
fn search_for(board: Prepared) -> Kernel {
    match first_search(board) {
        Kernel::Lockstep => Kernel::Lockstep,
        _ if board.shape().turns_at_most_cells(board.grid) => Kernel::Ray,
        flood_fill => flood_fill,
    }
}

fn trace_each(search: &mut impl Search, is_loaded: bool, work: &mut Work, points: &mut Vec<Point>) {
    let (board, budget) = (work.board, &mut Budget::unlimited());
    if !is_loaded {
        work.meter.prepare(|| search.load(board, true));
    }
    while let Some(pair) = work.next_pair() {
        let answer =
            search.search(board.instructions, pair, false, budget).expect("no limit is set");
        trace_path(search, board.grid, pair, answer, points);
        work.answer_next(answer, 0);
    }
}
