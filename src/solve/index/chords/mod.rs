//! Distance labels whose hubs are whole chords, for large open boards such as real maps.
//!
//! A *chord* is a run, seen as a cut: every path from one side of it to the other uses one of the
//! runs that cross it. The chords on one line cut the board into *regions*, and each region is cut
//! again until nothing is left. A shortest path between two runs passes a crosser of some chord,
//! in the last region that holds the whole path. So it is enough for each run to know its way to the
//! chords of the regions that it is in.
//!
//! The crossers of one chord are at most two turns apart, through the chord itself, and all of one
//! direction. So a run's distance to each of them is its distance to the nearest, or two more, and
//! one number and one bit for each crosser give them all (Akiba, Iwata and Yoshida, SIGMOD 2013).
//! Two runs are joined through the chord in the sum of their numbers, or in two more if they have
//! no nearest crosser in common.
//!
//! Costs one breadth-first search of its region for each chord, and a few vectors for each pair.
//! It wins where a line meets few chords for the size of the board.
//!
//! After this file read `query.rs`, which uses the labels, and then `build.rs`, which makes them.

mod build;
mod cut;
mod forecast;
mod label;
mod nodes;
mod query;
mod subgraph;

use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PendingPairs, Progress, Work, cache_slowdown,
};
use build::{Builder, Index};
use cut::LANE;
use label::Row;
use query::Query;

/// A pair of pieces is looked up port by port, which costs as much as so many pairs of free cells.
const LOOK_UPS_FOR_PIECES: f64 = 2.5;

#[derive(Default)]
pub(in crate::solve) struct Chords {
    builder: Builder,
    query: Query,
}

impl Method for Chords {
    const IS_INDEX: bool = true;

    fn offer(&self, board: BoardContext, pending: &PendingPairs) -> Option<Offer> {
        let forecast = build::forecast(board)?;
        let look_ups = 1.0 + (LOOK_UPS_FOR_PIECES - 1.0) * pending.sample.share_of_pieces();
        // Each cut separates half of the pairs, so they pass two, unless the first leaves nothing.
        let cuts = (forecast.first_bytes / (4 * LANE * size_of::<Row>()) as f64).clamp(1.0, 2.0);
        let rows = query::PAIR_ROWS + look_ups * cuts * (1.0 + forecast.first_blocks);
        let per_pair = Operation::ChordRow.times(rows * cache_slowdown(forecast.first_bytes));
        let offer = Offer::index(forecast.cost, per_pair);
        Some(Offer { can_pause: forecast.cost > 0.0, ..offer })
    }

    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        self.builder.advance(board, budget)
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        let (board, index) = (work.board, work.board.built::<Index>().expect("it is prepared"));
        let nodes = board.built().expect("the index is built on them");
        let rows =
            self.query.answer(board.instructions, nodes, &index.regions, work.pairs, work.answers);
        budget.spend(Operation::ChordRow, rows * cache_slowdown(index.first_bytes));
        work.finish();
    }
}
