//! Taking a board's elimination on, round by round, for as long as a budget lasts.

use std::sync::{Mutex, PoisonError};

use super::corridors;
use super::junctions::RemainingGraph;
use super::log::Log;
use super::tree::Elimination;
use crate::solve::graph::run_graph::RunGraph;
use crate::solve::interface::{BoardContext, Budget, Cost, PAST_MEMORY, Progress};

/// The most memory that taking out the corridors needs.
const BYTES_PER_RUN: usize = 60;
const BYTES_PER_CROSSING: usize = 12;

/// An elimination that is under way. One worker at a time takes it on.
#[derive(Default)]
pub(super) struct Rounds {
    state: Mutex<State>,
    /// Apart from the state, so that it can be read during a round.
    pub tally: Mutex<Tally>,
}

#[derive(Default)]
struct State {
    begun: Option<(RemainingGraph, Log)>,
    reserved_bytes: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub spent: Cost,
    /// What the runs that are left would cost if their degrees grew no further, and what they are likely to.
    pub left: Option<(Cost, Cost)>,
    pub failure: Option<&'static str>,
}

/// The board's elimination tree, if it was there already. Otherwise this works towards it, and
/// pauses even if it gets there, since the tree's size decides which kernel should use it.
pub(in crate::solve) fn build_tree<'a>(
    board: BoardContext<'a>,
    budget: &mut Budget,
) -> Result<&'a Elimination, Progress> {
    if let Some(tree) = board.built() {
        return Ok(tree);
    }
    let graph = board.build_graph(budget).ok_or(Progress::Unable(PAST_MEMORY))?;
    let Rounds { state, tally } = board.shared();
    let Ok(mut state) = state.try_lock() else {
        // What another worker is finding out may change the plan.
        drop(state.lock().expect("the worker that held it has not panicked"));
        return Err(Progress::Paused);
    };
    let tally = || tally.lock().unwrap_or_else(PoisonError::into_inner);
    let (spent_before, mut failure) = (budget.spent(), tally().failure);
    if failure.is_none() && board.built::<Elimination>().is_none() {
        failure = state.advance(board, graph, budget).err();
    }
    if failure.is_some() {
        board.release(std::mem::take(&mut *state).reserved_bytes);
    }
    let spent = tally().spent + budget.spent() - spent_before;
    let left =
        state.begun.as_ref().map(|(graph, _)| (graph.least_cost(), graph.likely_cost(board.grid)));
    *tally() = Tally { spent, left, failure };
    Err(failure.map_or(Progress::Paused, Progress::Unable))
}

impl State {
    fn advance(
        &mut self,
        board: BoardContext,
        graph: &RunGraph,
        budget: &mut Budget,
    ) -> Result<(), &'static str> {
        let mut reserve =
            |bytes| board.reserve_in_all(&mut self.reserved_bytes, bytes).ok_or(PAST_MEMORY);
        let (mut remaining, mut log) = match self.begun.take() {
            Some(begun) => begun,
            None => {
                reserve(BYTES_PER_RUN * graph.runs + BYTES_PER_CROSSING * graph.crossings.len())?;
                let mut log = Log::new();
                let (runs, edges) = corridors::eliminate(graph, &mut log, budget);
                let remaining = RemainingGraph::new(graph.runs, runs, &edges, budget);
                let likely = remaining.likely_cost(board.grid).max(remaining.least_cost());
                if !remaining.is_empty() && likely > budget.left() {
                    self.begun = Some((remaining, log));
                    return Ok(());
                }
                (remaining, log)
            }
        };
        while !remaining.is_empty() {
            remaining.eliminate_round(&mut log, budget, &mut reserve)?;
            if budget.is_used_up() && !remaining.is_empty() {
                self.begun = Some((remaining, log));
                return Ok(());
            }
        }
        drop(remaining);
        let tree = Elimination::new(log);
        reserve(tree.bytes())?;
        board.build(|| Some(tree));
        Ok(())
    }
}
