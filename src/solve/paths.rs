//! Optimal paths, from the same searches that give answers.
//!
//! The search is chosen from the board alone, and each traces its path the same way every time.
//! So a pair's path depends neither on the threads nor on the solver that was asked for.
//!
//! Choosing takes a pass over the board, which is too dear to repeat after every change of a cell.
//! So a changed board keeps its search until that has cost about as much as choosing again.

use super::graph::Routes;
use super::interface::{BoardContext, Budget, Cost, Method, Operation, Work};
use super::planner::first_fill;
use super::registry::Kernel;
use super::search::{Bitboard, Lockstep, OneByOne, Ray, Search, Tiles, Tracing, trace_path};
use crate::board::{Point, Position};

/// What choosing a way may cost, if it builds [`Routes`], in passes that build a plain run graph.
const CHOOSING_PASSES: f64 = 8.0;

/// One worker's searches, set to keep what a path needs.
#[derive(Default)]
pub(super) struct Tracer {
    lockstep: Lockstep,
    bitboard: OneByOne<Bitboard>,
    tiles: OneByOne<Tiles>,
    ray: OneByOne<Ray>,
    /// The way that the board's paths are found, once that is chosen.
    way: Option<Way>,
    /// If the board has changed since the way was chosen, what paths have cost since the last change.
    cost_since_change: Option<Cost>,
}

enum Way {
    Search(Kernel),
    RunGraph(Box<Routes>),
}

impl Tracer {
    pub fn unload(&mut self) {
        self.bitboard.unload();
        self.tiles.unload();
        self.ray.unload();
        self.way = None;
        self.cost_since_change = None;
    }

    pub fn set_piece(&mut self, position: Position, is_piece: bool) {
        self.bitboard.set_piece(position, is_piece);
        self.tiles.set_piece(position, is_piece);
        self.ray.set_piece(position, is_piece);
        if let Some(Way::RunGraph(_)) = self.way {
            self.way = Some(Way::Search(Kernel::Ray));
        }
        self.cost_since_change = self.way.is_some().then_some(0.0);
    }

    /// Answers all of `work`, and adds each pair's path to `points`.
    pub fn trace(&mut self, work: &mut Work, points: &mut Vec<Point>) {
        if let Some(cost) = self.cost_since_change {
            let cells = work.board.grid.cells() as f64;
            let mut budget = Budget::of(Operation::GraphCell.times(CHOOSING_PASSES * cells) - cost);
            self.trace_within(work, points, &mut budget);
            if !budget.is_used_up() {
                self.cost_since_change = Some(cost + budget.spent());
                return;
            }
            self.way = None;
            self.cost_since_change = None;
        }
        if work.left() > 0 {
            self.trace_within(work, points, &mut Budget::unlimited());
        }
    }

    /// Stops after the pair that uses `budget` up.
    fn trace_within(&mut self, work: &mut Work, points: &mut Vec<Point>, budget: &mut Budget) {
        let board = work.board;
        let way = self.way.get_or_insert_with(|| work.meter.prepare(|| way_for(board)));
        work.meter.switch_to(match way {
            Way::Search(kernel) => kernel.name(),
            Way::RunGraph(_) => Routes::NAME,
        });
        match way {
            Way::RunGraph(routes) => {
                while let Some(pair) = work.next_pair() {
                    work.answer_next(routes.trace(board.grid, pair, points), 0);
                }
            }
            Way::Search(Kernel::Lockstep) => {
                let only_board = [(board.grid, work.pairs.len())].into_iter();
                self.lockstep.load(board.instructions, board.rules, only_board);
                self.lockstep.search(work.pairs, work.answers, Some(points));
                work.finish();
            }
            Way::Search(Kernel::Bitboard) => trace_each(&mut self.bitboard, work, points, budget),
            Way::Search(Kernel::Tiles) => trace_each(&mut self.tiles, work, points, budget),
            Way::Search(_) => trace_each(&mut self.ray, work, points, budget),
        }
    }
}

fn way_for(board: BoardContext) -> Way {
    match first_fill(board) {
        // In narrow corridors a vector has nothing to do at once.
        Kernel::Bitboard | Kernel::Tiles if board.shape().is_corridors(board.grid) => {
            match Routes::of(board) {
                Some(routes) => Way::RunGraph(Box::new(routes)),
                None => Way::Search(Kernel::Ray),
            }
        }
        flood_fill => Way::Search(flood_fill),
    }
}

fn trace_each<S: Search>(
    kernel: &mut OneByOne<S>,
    work: &mut Work,
    points: &mut Vec<Point>,
    budget: &mut Budget,
) {
    let board = work.board;
    let search = work.meter.prepare(|| kernel.loaded(board, Tracing::TwoEnded));
    // A search that ran out of budget would pause, and a path needs it to finish.
    let mut unlimited = Budget::unlimited();
    while let Some(pair) = work.next_pair() {
        let answer = search.search(board.instructions, pair, false, &mut unlimited);
        let answer = answer.expect("no limit is set");
        trace_path(search, board.grid, pair, answer, points);
        work.answer_next(answer, 0);
        if unlimited.spent() >= budget.left() {
            break;
        }
    }
    budget.spend(S::OPERATION, unlimited.spent() / S::OPERATION.times(1.0));
}
