//! Each run keeps its distances to its ancestors in the elimination tree, and a pair is a
//! vector minimum over the ancestors that its ports have in common.
//!
//! Costs O(depth / 16) per run to prepare and per pair, however long the path. It wins on mazes
//! and crowded boards of moderate size that have more than a few pairs.

use crate::board::{Answer, Position};
use crate::simd::{Lanes, Simd, Vector, vectorized};
use crate::solve::graph::elimination::{Elimination, TreeSize, build_tree, forecast};
use crate::solve::graph::{RunGraph, close_answer};
use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PAST_MEMORY, PendingPairs, Progress, Work,
    cache_slowdown, memory_slowdown,
};

const UNREACHED: u16 = u16::MAX;
/// So that ranks and answers fit a lane.
const MAX_RUNS: u64 = 65_000;
/// What finding a pair's labels costs, in vectors.
const PAIR_VECTORS: f64 = 4.0;

#[derive(Default)]
pub(in crate::solve) struct Labels;

struct Index {
    /// Per rank, `stride` vectors of its ancestors, from the root down.
    ancestors: Vec<Ancestors>,
    stride: usize,
}

/// Sixteen ancestors of a run, by depth.
#[derive(Clone, Copy)]
struct Ancestors {
    ranks: Lanes,
    distances: Lanes,
}

const NO_ANCESTORS: Ancestors = Ancestors { ranks: Lanes::ZERO, distances: Lanes::FULL };

impl Method for Labels {
    const IS_INDEX: bool = true;

    fn limit(board: BoardContext) -> Option<&'static str> {
        (board.shape().runs > MAX_RUNS).then_some("takes up to 65,000 runs")
    }

    fn offer(&self, board: BoardContext, _: &PendingPairs) -> Option<Offer> {
        let forecast = forecast(board)?;
        let size = forecast.size;
        let labelling = match board.built::<Index>() {
            Some(_) => 0.0,
            None => board.has_room_for(bytes(size)).then(|| labelling(size))?,
        };
        let [labelling, per_pair] =
            [labelling, look_up(size)].map(|vectors| Operation::LabelVector.times(vectors));
        Some(forecast.offer(labelling, per_pair))
    }

    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        let tree = match build_tree(board, budget) {
            Ok(tree) => tree,
            Err(progress) => return progress,
        };
        let index = board.build(|| {
            board.reserve(bytes(tree.size))?;
            budget.spend(Operation::LabelVector, labelling(tree.size));
            let stride = stride(tree.size);
            let ancestors = vectorized!(board.instructions, |simd| label(simd, tree, stride));
            Some(Index { ancestors, stride })
        });
        index.map_or(Progress::Unable(PAST_MEMORY), |_| Progress::Ready)
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        let (board, graph) = (work.board, work.board.graph());
        let (index, tree) =
            board.built::<Index>().zip(board.built::<Elimination>()).expect("it is prepared");
        vectorized!(board.instructions, |simd| {
            for (&pair, answer) in work.pairs.iter().zip(&mut *work.answers) {
                *answer = match close_answer(board.grid, pair) {
                    Some(close) => close,
                    None => index.join(
                        simd,
                        index.ports(graph, tree, pair.from),
                        index.ports(graph, tree, pair.to),
                    ),
                };
            }
        });
        budget.spend(Operation::LabelVector, look_up(tree.size) * work.pairs.len() as f64);
        work.finish();
    }
}

fn stride(tree: TreeSize) -> usize {
    tree.depth as usize / 16 + 1
}

fn bytes(tree: TreeSize) -> usize {
    tree.runs * stride(tree) * size_of::<Ancestors>()
}

fn labelling(tree: TreeSize) -> f64 {
    (tree.runs as f64 + (tree.runs as f64 + tree.shortcuts / 4.0) * stride(tree) as f64)
        * memory_slowdown(bytes(tree) as f64)
}

fn look_up(tree: TreeSize) -> f64 {
    let bytes = bytes(tree) as f64;
    (PAIR_VECTORS + stride(tree) as f64) * cache_slowdown(bytes) * memory_slowdown(bytes)
}

impl Index {
    /// The label of each port, and its turns.
    #[inline(always)]
    fn ports(
        &self,
        graph: &RunGraph,
        tree: &Elimination,
        end: Position,
    ) -> [(&[Ancestors], u16); 4] {
        let mut labels = [(&self.ancestors[..self.stride], 0); 4];
        for (label, port) in labels.iter_mut().zip(graph.ports(end)) {
            let start = tree.ranks[port.run()] as usize * self.stride;
            *label = (&self.ancestors[start..][..self.stride], port.turns() as u16);
        }
        labels
    }

    #[inline(always)]
    fn join<S: Simd>(
        &self,
        simd: S,
        from: [(&[Ancestors], u16); 4],
        to: [(&[Ancestors], u16); 4],
    ) -> Answer {
        let unreached = simd.splat(UNREACHED);
        let mut best = unreached;
        for index in 0..self.stride {
            // Inverted, so that an ancestor which is not shared can be masked to zero.
            let mut targets = [(unreached, unreached); 4];
            for (target, (label, turns)) in targets.iter_mut().zip(to) {
                let Ancestors { ranks, distances } = &label[index];
                *target = (
                    simd.load(ranks),
                    simd.load(distances).saturating_add(simd.splat(turns)) ^ unreached,
                );
            }
            for (label, turns) in from {
                let Ancestors { ranks, distances } = &label[index];
                let mut nearest = simd.splat(0);
                for (their_ranks, inverted) in targets {
                    nearest = nearest.max(inverted & simd.load(ranks).equals(their_ranks));
                }
                let own = simd.load(distances).saturating_add(simd.splat(turns));
                best = best.min(own.saturating_add(nearest ^ unreached));
            }
        }
        let turns = best.least_lane();
        Answer::unless_impossible(turns != UNREACHED, u32::from(turns) + 1)
    }
}

/// From the roots down. Rank 0 stands for no run, and stays unreached.
#[inline(always)]
fn label<S: Simd>(simd: S, tree: &Elimination, stride: usize) -> Vec<Ancestors> {
    let mut ancestors = vec![NO_ANCESTORS; tree.ranks.len() * stride];
    let lane_numbers = simd.load(&Lanes(std::array::from_fn(|lane| lane as u16)));
    for rank in (1..tree.ranks.len()).rev() {
        let (depth, parent) = (tree.depths[rank] as usize, tree.parents[rank] as usize);
        for index in 0..=depth / 16 {
            let mut distances = simd.splat(UNREACHED);
            for shortcut in tree.upward(rank) {
                let beyond = simd.load(&ancestors[shortcut.to as usize * stride + index].distances);
                distances =
                    distances.min(beyond.saturating_add(simd.splat(shortcut.length as u16)));
            }
            let inherited =
                if depth == 0 { &Lanes::ZERO } else { &ancestors[parent * stride + index].ranks };
            let own_lane = lane_numbers.equals(simd.splat((depth - 16 * index) as u16));
            ancestors[rank * stride + index] = Ancestors {
                ranks: (simd.load(inherited) | (own_lane & simd.splat(rank as u16))).lanes(),
                distances: distances.without(own_lane).lanes(),
            };
        }
    }
    ancestors
}
