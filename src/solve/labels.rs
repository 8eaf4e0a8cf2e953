//! Each run keeps its distances to its ancestors in the elimination tree, and a pair is a
//! vector minimum over the ancestors that its ports have in common.
//!
//! Costs O(depth / 16) per run to prepare and per pair, however long the path. It wins on mazes
//! and crowded boards of moderate size that have more than a few pairs.

use super::graph::{Elimination, RunGraph, close_answer};
use super::{Kernel, Meter};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::{InstructionSet, Lanes, Simd, Vector, vectorized};

/// The memory budget, of 64 bytes each.
const MAX_STRETCHES: usize = 1 << 19;
const UNREACHED: u16 = u16::MAX;

pub(super) struct Labels {
    /// Per rank, `stride` stretches that cover its ancestors from the root down.
    stretches: Vec<Stretch>,
    stride: usize,
}

/// Sixteen ancestors of a run, by depth.
#[derive(Clone, Copy)]
struct Stretch {
    ranks: Lanes,
    distances: Lanes,
}

const NO_ANCESTORS: Stretch = Stretch { ranks: Lanes::ZERO, distances: Lanes::FULL };

impl Labels {
    /// Whether ranks and answers fit a lane, and the labels their budget.
    pub fn fit(runs: usize, depth: u32) -> bool {
        runs + 3 < UNREACHED.into() && runs * stride(depth) <= MAX_STRETCHES
    }

    pub fn new(instructions: InstructionSet, tree: &Elimination) -> Self {
        let stride = stride(tree.max_depth);
        let mut stretches = vec![NO_ANCESTORS; tree.ranks.len() * stride];
        vectorized!(instructions, |simd| label(simd, tree, stride, &mut stretches));
        Self { stretches, stride }
    }

    pub fn solve(
        &self,
        instructions: InstructionSet,
        (grid, graph, tree): (Grid, &RunGraph, &Elimination),
        pairs: &[Pair],
        answers: &mut [Answer],
        meter: &mut Meter,
    ) {
        vectorized!(instructions, |simd| {
            for (&pair, answer) in pairs.iter().zip(answers) {
                *answer = match close_answer(grid, pair) {
                    Some(close) => close,
                    None => self.join(
                        simd,
                        self.ports(graph, tree, pair.from),
                        self.ports(graph, tree, pair.to),
                    ),
                };
                meter.solved(Kernel::Labels, 1);
            }
        });
    }

    /// The label of each port, and its turns.
    #[inline(always)]
    fn ports(&self, graph: &RunGraph, tree: &Elimination, end: Position) -> [(&[Stretch], u16); 4] {
        let mut labels = [(&self.stretches[..self.stride], 0); 4];
        for (label, port) in labels.iter_mut().zip(graph.ports(end)) {
            let start = tree.ranks[port.run()] as usize * self.stride;
            *label = (&self.stretches[start..][..self.stride], port.turns() as u16);
        }
        labels
    }

    #[inline(always)]
    fn join<S: Simd>(
        &self,
        simd: S,
        from: [(&[Stretch], u16); 4],
        to: [(&[Stretch], u16); 4],
    ) -> Answer {
        let unreached = simd.splat(UNREACHED);
        let mut best = unreached;
        for index in 0..self.stride {
            // Inverted, so that an ancestor which is not shared can be masked to zero.
            let mut targets = [(unreached, unreached); 4];
            for (target, (label, turns)) in targets.iter_mut().zip(to) {
                let Stretch { ranks, distances } = &label[index];
                *target = (
                    simd.load(ranks),
                    simd.load(distances).saturating_add(simd.splat(turns)) ^ unreached,
                );
            }
            for (label, turns) in from {
                let Stretch { ranks, distances } = &label[index];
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

fn stride(depth: u32) -> usize {
    depth as usize / 16 + 1
}

/// From the roots down. Rank 0 stands for no run, and stays unreached.
#[inline(always)]
fn label<S: Simd>(simd: S, tree: &Elimination, stride: usize, stretches: &mut [Stretch]) {
    let lane_numbers = simd.load(&Lanes(std::array::from_fn(|lane| lane as u16)));
    for rank in (1..tree.ranks.len()).rev() {
        let (depth, parent) = (tree.depths[rank] as usize, tree.parents[rank] as usize);
        for index in 0..=depth / 16 {
            let mut distances = simd.splat(UNREACHED);
            for shortcut in tree.upward(rank) {
                let beyond = simd.load(&stretches[shortcut.to as usize * stride + index].distances);
                distances =
                    distances.min(beyond.saturating_add(simd.splat(shortcut.length as u16)));
            }
            let inherited =
                if depth == 0 { &Lanes::ZERO } else { &stretches[parent * stride + index].ranks };
            let own_lane = lane_numbers.equals(simd.splat((depth - 16 * index) as u16));
            stretches[rank * stride + index] = Stretch {
                ranks: (simd.load(inherited) | (own_lane & simd.splat(rank as u16))).lanes(),
                distances: distances.without(own_lane).lanes(),
            };
        }
    }
}
