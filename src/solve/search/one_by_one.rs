//! The searches that take one pair at a time, and can be paused between any two levels.

use super::lockstep;
use super::meeting::touching;
use super::trail::{Tracing, Trail};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::InstructionSet;
use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PendingPairs, Progress, Work,
};

pub(in crate::solve) trait Search: Default + Trail {
    /// What its work is counted in.
    const OPERATION: Operation;
    /// A guess at the operations that a pair takes besides its levels.
    const STARTING: f64 = 0.0;

    /// As [`Method::limit`].
    fn limit(_grid: Grid) -> Option<&'static str> {
        None
    }
    /// The operations that loading a board takes.
    fn loading(grid: Grid) -> f64;
    /// A guess at the operations of one level, if it reaches so many tiles.
    fn level(grid: Grid, frontier_tiles: f64) -> f64;

    fn load(&mut self, board: BoardContext, tracing: Tracing);
    /// Changes one cell of the loaded board. Returns `false` if it would rather load the board again.
    fn set_piece(&mut self, _position: Position, _is_piece: bool) -> bool {
        false
    }
    /// Starts on a pair whose ends do not touch, or with `resumes` goes on with it.
    /// Returns `None` if `budget` is used up first.
    fn meet(
        &mut self,
        instructions: InstructionSet,
        pair: Pair,
        resumes: bool,
        budget: &mut Budget,
    ) -> Option<Answer>;

    /// [`Self::meet`] for any pair.
    #[inline(always)]
    fn search(
        &mut self,
        instructions: InstructionSet,
        pair: Pair,
        resumes: bool,
        budget: &mut Budget,
    ) -> Option<Answer> {
        touching(pair).or_else(|| self.meet(instructions, pair, resumes, budget))
    }
}

/// What a level of `tiles` costs however little it reaches, in tiles.
pub(in crate::solve) const LEVEL_TILES: f64 = 2.5;

/// Roughly how many tiles of 16×16 cells one level reaches.
fn frontier_tiles(grid: Grid, pending: &PendingPairs) -> f64 {
    match pending.tiles_per_level {
        Some(cost) => cost / Operation::Tile.times(1.0) - LEVEL_TILES,
        // The more levels a search needs to cross the board, the less each of them covers.
        None => 1.0 + 2.0 * tile_count(grid) / pending.sample.typical_levels().max(2.0),
    }
}

pub(in crate::solve) fn tile_count(grid: Grid) -> f64 {
    ((grid.width() + 2).div_ceil(16) * (grid.height() + 2).div_ceil(16)) as f64
}

/// A [`Search`] as a kernel.
#[derive(Default)]
pub(in crate::solve) struct OneByOne<S> {
    search: S,
    is_loaded: bool,
    /// The pair that it is in the middle of, and its levels so far.
    paused: Option<(Pair, f64)>,
}

impl<S: Search> OneByOne<S> {
    /// The search, with `board` loaded. `tracing` is the same at every call.
    pub fn loaded(&mut self, board: BoardContext, tracing: Tracing) -> &mut S {
        if !self.is_loaded {
            self.search.load(board, tracing);
            self.is_loaded = true;
        }
        &mut self.search
    }
}

impl<S: Search> Method for OneByOne<S> {
    fn limit(board: BoardContext) -> Option<&'static str> {
        S::limit(board.grid)
    }

    fn offer(&self, board: BoardContext, pending: &PendingPairs) -> Option<Offer> {
        let loading = if self.is_loaded { 0.0 } else { S::loading(board.grid) };
        let level = S::level(board.grid, frontier_tiles(board.grid, pending));
        let [setup, per_pair, per_level] =
            [loading, S::STARTING, level].map(|count| S::OPERATION.times(count));
        let offer = Offer::search(setup, Operation::SearchPair.times(1.0) + per_pair, per_level);
        (!lockstep::fits(board.grid)).then_some(offer)
    }

    fn unload(&mut self) {
        self.is_loaded = false;
        self.paused = None;
    }

    fn set_piece(&mut self, position: Position, is_piece: bool) {
        self.is_loaded = self.is_loaded && self.search.set_piece(position, is_piece);
        self.paused = None;
    }

    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        if !self.is_loaded {
            self.loaded(board, Tracing::Off);
            budget.spend(S::OPERATION, S::loading(board.grid));
        }
        Progress::Ready
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        while let Some(pair) = work.next_pair() {
            let earlier = self.paused.take().filter(|&(paused, _)| paused == pair);
            let before = budget.levels - earlier.map_or(0.0, |(_, levels)| levels);
            let found =
                self.search.search(work.board.instructions, pair, earlier.is_some(), budget);
            let levels = budget.levels - before;
            let Some(answer) = found else {
                self.paused = Some((pair, levels));
                return work.sample.note_unfinished(levels);
            };
            work.answer_next(answer, levels as u32);
            budget.spend(Operation::SearchPair, 1.0);
            if budget.is_used_up() {
                return;
            }
        }
    }
}
