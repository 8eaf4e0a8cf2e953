//! The search of `tiles`, kept to a corridor by bounds from eight *landmarks* (Goldberg and
//! Harrelson, SODA 2005).
//!
//! The board is flooded once from each landmark, with the ring blocked. Four of them are the
//! ring's sides, so the best path that uses the ring is a look-up. A better one would have to stay
//! on the board, and the landmarks' levels show that most tiles cannot be on it. [`query`] has
//! these steps, and [`bounds`] the reasoning.
//!
//! Costs eight flood fills and about ten bytes a cell to prepare. It wins on large boards that are
//! strewn with pieces and have hundreds of pairs or more, where no other index is affordable.
//!
//! After this file read `query.rs`.

mod bounds;
mod forecast;
mod levels;
mod query;
mod seeds;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::board::{Position, Ringed, Rules};
use crate::simd::vectorized;
use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PAST_MEMORY, PendingPairs, Progress, Work,
};
use crate::solve::search::{Search, Tiles};
use bounds::Bounds;
use levels::Levels;
use query::Query;
use seeds::{LANDMARKS, seeds};

const TOO_LONG: &str = "takes paths of up to 30,000 segments";

#[derive(Default)]
pub(in crate::solve) struct Landmarks {
    search: Tiles,
    is_loaded: bool,
}

/// The flood fills, of which each of a board's workers makes some.
#[derive(Default)]
struct Floods {
    /// `None` for one that has failed.
    levels: [OnceLock<Option<Levels>>; LANDMARKS],
    next_unclaimed: AtomicUsize,
}

/// Proof that the memory for the index is reserved.
struct Reserved;

impl Method for Landmarks {
    const IS_INDEX: bool = true;

    fn offer(&self, board: BoardContext, pending: &PendingPairs) -> Option<Offer> {
        let per_pair = forecast::per_pair(board, pending)?;
        let made = board.find::<Floods>().map_or_else(Vec::new, Floods::made);
        if made.is_empty() && !board.has_room_for(bytes(board)) {
            return None;
        }
        let per_flood = match made.first() {
            Some(levels) => levels.cost,
            None => forecast::per_flood(board.grid, &pending.sample),
        };
        let setup = per_flood * (LANDMARKS - made.len()) as f64;
        Some(Offer::search(setup, per_pair, 0.0))
    }

    fn unload(&mut self) {
        self.is_loaded = false;
    }

    fn set_piece(&mut self, _: Position, _: bool) {
        self.is_loaded = false;
    }

    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        if !self.is_loaded {
            let walled_in = Ringed { grid: board.grid, rules: Rules::INSIDE };
            vectorized!(board.instructions, |simd| self.search.lay(simd, walled_in));
            budget.spend(Operation::Tile, Tiles::loading(board.grid));
            self.is_loaded = true;
        }
        if board.built::<Bounds>().is_some() {
            return Progress::Ready;
        }
        if board.build(|| board.reserve(bytes(board)).map(|()| Reserved)).is_none() {
            return Progress::Unable(PAST_MEMORY);
        }
        let floods = board.shared::<Floods>();
        // Each worker first takes the floods that no other has claimed, and then waits for the rest.
        let claim =
            || Some(floods.next_unclaimed.fetch_add(1, Relaxed)).filter(|&next| next < LANDMARKS);
        for landmark in std::iter::from_fn(claim).chain(0..LANDMARKS) {
            let levels = floods.levels[landmark].get_or_init(|| {
                let seeds = seeds(&self.search, board.grid, landmark);
                vectorized!(board.instructions, |simd| Levels::flood(
                    simd,
                    &mut self.search,
                    &seeds,
                    budget
                ))
            });
            if levels.is_none() {
                return Progress::Unable(TOO_LONG);
            }
            if budget.is_used_up() {
                return Progress::Paused;
            }
        }
        let free_cells = board.shape().free_cells(board.grid);
        let landmarks = floods.all();
        board.build(|| {
            Some(vectorized!(board.instructions, |simd| Bounds::new(simd, &landmarks, free_cells)))
        });
        Progress::Ready
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        let board = work.board;
        let mut query = Query {
            board: board.ringed(),
            landmarks: board.shared::<Floods>().all(),
            bounds: board.built().expect("it is prepared"),
            search: &mut self.search,
        };
        while let Some(pair) = work.next_pair() {
            let answer = vectorized!(board.instructions, |simd| query.answer(simd, pair, budget));
            // The sample is of the levels that a plain search takes.
            work.answer_next(answer, answer.segments().unwrap_or(1));
            if budget.is_used_up() {
                break;
            }
        }
    }
}

impl Floods {
    fn made(&self) -> Vec<&Levels> {
        self.levels.iter().filter_map(|levels| levels.get()?.as_ref()).collect()
    }

    fn all(&self) -> [&Levels; LANDMARKS] {
        self.levels.each_ref().map(|levels| levels.wait().as_ref().expect("none has failed"))
    }
}

fn bytes(board: BoardContext) -> usize {
    Tiles::tile_count_with_border(board.grid)
        * (LANDMARKS * Levels::MOST_BYTES_PER_TILE + Bounds::BYTES_PER_TILE)
}
