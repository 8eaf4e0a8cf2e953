//! Each run keeps its distances to its ancestors in the elimination tree, and a pair is a
//! vector minimum over the ancestors that its ports have in common.
//!
//! Costs O(depth / 16) per run to prepare and per pair, however long the path. It wins on mazes
//! and crowded boards of moderate size that have more than a few pairs.

use super::graph::{Elimination, RunGraph, close_answer};
use super::{Kernel, Meter};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::{Lanes, Level, Simd, Vector, vectorized};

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
    pub fn fit(tree: &Elimination) -> bool {
        tree.ranks.len() + 3 < UNREACHED.into() && tree.ranks.len() * stride(tree) <= MAX_STRETCHES
    }

    pub fn new(level: Level, tree: &Elimination) -> Self {
        let stride = stride(tree);
        let mut stretches = vec![NO_ANCESTORS; tree.ranks.len() * stride];
        vectorized!(level, |simd| label(simd, tree, stride, &mut stretches));
        Self { stretches, stride }
    }

    pub fn solve(
        &self,
        level: Level,
        (grid, graph, tree): (Grid, &RunGraph, &Elimination),
        pairs: &[Pair],
        answers: &mut [Answer],
        meter: &mut Meter,
    ) {
        vectorized!(level, |simd| {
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

    /// Where each port's label starts, and its turns.
    #[inline(always)]
    fn ports(&self, graph: &RunGraph, tree: &Elimination, end: Position) -> [(usize, u16); 4] {
        graph
            .ports(end)
            .map(|port| (tree.ranks[port.run()] as usize * self.stride, port.turns() as u16))
    }

    #[inline(always)]
    fn join<S: Simd>(&self, simd: S, from: [(usize, u16); 4], to: [(usize, u16); 4]) -> Answer {
        let unreached = simd.splat(UNREACHED);
        let mut best = unreached;
        for index in 0..self.stride {
            let mut targets = [(unreached, unreached); 4];
            for (target, (start, turns)) in targets.iter_mut().zip(to) {
                let Stretch { ranks, distances } = &self.stretches[start + index];
                *target =
                    (simd.load(ranks), simd.load(distances).saturating_add(simd.splat(turns)));
            }
            for (start, turns) in from {
                let Stretch { ranks, distances } = &self.stretches[start + index];
                let mut onward = unreached;
                for (their_ranks, their_distances) in targets {
                    onward = onward
                        .min(their_distances | (simd.load(ranks).equals(their_ranks) ^ unreached));
                }
                best = best.min(
                    onward.saturating_add(simd.load(distances)).saturating_add(simd.splat(turns)),
                );
            }
        }
        let turns = best.least_lane();
        std::hint::select_unpredictable(
            turns == UNREACHED,
            Answer::Impossible,
            Answer::Segments(u32::from(turns) + 1),
        )
    }
}

fn stride(tree: &Elimination) -> usize {
    tree.max_depth as usize / 16 + 1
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
