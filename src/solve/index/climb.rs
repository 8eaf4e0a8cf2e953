//! Both ends climb the elimination tree along its shortcuts, and meet at a common ancestor.
//!
//! Costs O(depth × degree) per pair, however long the path, and unlike `labels` stores nothing
//! per ancestor. It wins on large mazes and large crowded boards with many pairs.

use crate::board::{Answer, Pair};
use crate::solve::graph::elimination::{Elimination, Shortcut, TreeSize, build_tree, forecast};
use crate::solve::graph::{RunGraph, close_answer};
use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PendingPairs, Progress, Work, cache_slowdown,
};

/// What a pair costs to start, and a rank to visit, in shortcuts.
const PAIR_EDGES: f64 = 75.0;
const RANK_EDGES: f64 = 25.0;
/// The ports of a pair climb apart until they join, which makes about this many climbs to the root.
const CLIMBS: f64 = 1.6;
/// What the climbs read from, in the graph and in the tree.
const BYTES_PER_RUN: f64 = 80.0;
/// More than any distance, and safe to add to itself.
const UNREACHED: u32 = u32::MAX / 2;

#[derive(Default)]
pub(in crate::solve) struct Climb {
    /// Per rank, the turns from each end. All are unreached between pairs.
    distances: Vec<[u32; 2]>,
}

impl Method for Climb {
    const IS_INDEX: bool = true;

    fn offer(&self, board: BoardContext, _: &PendingPairs) -> Option<Offer> {
        let forecast = forecast(board)?;
        let size = forecast.size;
        let climb = RANK_EDGES * size.climbed_ranks + size.climbed_shortcuts;
        let edges = (PAIR_EDGES + CLIMBS * climb) * slowdown(size);
        Some(forecast.offer(0.0, Operation::ClimbEdge.times(edges)))
    }

    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        build_tree(board, budget).err().unwrap_or(Progress::Ready)
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        let (grid, graph) = (work.board.grid, work.board.graph());
        let tree: &Elimination = work.board.built().expect("it is prepared");
        self.distances.resize(tree.ranks.len(), [UNREACHED; 2]);
        let mut edges = PAIR_EDGES * work.pairs.len() as f64;
        for (&pair, answer) in work.pairs.iter().zip(&mut *work.answers) {
            *answer = close_answer(grid, pair)
                .unwrap_or_else(|| self.meet(graph, tree, pair, &mut edges));
        }
        budget.spend(Operation::ClimbEdge, edges * slowdown(tree.size));
        work.finish();
    }
}

fn slowdown(tree: TreeSize) -> f64 {
    cache_slowdown(BYTES_PER_RUN * tree.runs as f64)
}

impl Climb {
    /// Adds its work to `edges`.
    fn meet(
        &mut self,
        graph: &RunGraph,
        tree: &Elimination,
        pair: Pair,
        edges: &mut f64,
    ) -> Answer {
        let mut climbers = [Elimination::ROOT; 8];
        for (end, position) in [pair.from, pair.to].into_iter().enumerate() {
            for (port, climber) in graph.ports(position).into_iter().zip(&mut climbers[4 * end..]) {
                if port.run() != 0 {
                    *climber = tree.ranks[port.run()];
                    let distance = &mut self.distances[*climber as usize][end];
                    *distance = port.turns().min(*distance);
                }
            }
        }
        let mut best = UNREACHED;
        // The lowest climber moves, so a rank is visited once, after all that lead to it.
        while let Some(rank) = climbers.into_iter().min().filter(|&rank| rank != Elimination::ROOT)
        {
            let [from, to] = std::mem::replace(&mut self.distances[rank as usize], [UNREACHED; 2]);
            best = best.min(from + to);
            *edges += RANK_EDGES;
            if from.min(to) < best {
                *edges += tree.upward(rank as usize).len() as f64;
                for &Shortcut { to: ancestor, length } in tree.upward(rank as usize) {
                    let known = &mut self.distances[ancestor as usize];
                    *known = [known[0].min(from + length), known[1].min(to + length)];
                }
            }
            let parent = tree.parents[rank as usize];
            climbers = climbers.map(|climber| if climber == rank { parent } else { climber });
        }
        if best < UNREACHED { Answer::Segments(best + 1) } else { Answer::Impossible }
    }
}
