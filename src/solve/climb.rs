//! Both ends climb the elimination tree along its shortcuts, and meet at a common ancestor.
//!
//! Costs O(depth × degree) per pair, however long the path, and unlike `labels` stores nothing
//! per ancestor. It wins on large mazes and large crowded boards with many pairs.

use super::graph::{Elimination, RunGraph, Shortcut, close_answer};
use super::{Kernel, Meter};
use crate::board::{Answer, Grid, Pair};

/// More than any distance, and safe to add to itself.
const UNREACHED: u32 = u32::MAX / 2;

#[derive(Default)]
pub(super) struct Climb {
    /// Per rank, the turns from each end. All are unreached between pairs.
    distances: Vec<[u32; 2]>,
}

impl Climb {
    pub fn solve(
        &mut self,
        (grid, graph, tree): (Grid, &RunGraph, &Elimination),
        pairs: &[Pair],
        answers: &mut [Answer],
        meter: &mut Meter,
    ) {
        self.distances.resize(tree.ranks.len(), [UNREACHED; 2]);
        for (&pair, answer) in pairs.iter().zip(answers) {
            *answer = close_answer(grid, pair).unwrap_or_else(|| self.meet(graph, tree, pair));
            meter.solved(Kernel::Climb, 1);
        }
    }

    fn meet(&mut self, graph: &RunGraph, tree: &Elimination, pair: Pair) -> Answer {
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
            if from.min(to) < best {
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
