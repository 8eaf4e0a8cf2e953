//! 256 searches at once over the run graph (Then et al., VLDB 2014).
//!
//! One search answers every pair that shares its source, and then hands its lane to the next
//! source. Components settle the impossible pairs first, and only those that hold other pairs
//! are searched. Costs O(edges) per segment of every 256 searches, so it wins on boards of
//! moderate size with hundreds or a few thousand pairs, unless they are mazes.

mod cover;

use super::graph::{Adjacency, Components, LANES, Probe, RunGraph, Wave, close_answer};
use super::indexes::Indexed;
use crate::board::{Answer, Grid, Pair};
use crate::simd::{Lanes, Simd, Vector, vectorized};
use cover::Cover;

#[derive(Default)]
pub(super) struct ManySource {
    /// The pairs that need a search.
    open: Vec<u32>,
    /// Per component, whether one of those is in it.
    is_needed: Vec<bool>,
    cover: Cover,
    waiting: Vec<Waiting>,
}

/// A pair whose source is under way.
#[derive(Clone, Copy)]
struct Waiting {
    target: [Probe; 4],
    pair: u32,
    lane: u8,
}

impl ManySource {
    /// Answers all of `pairs`, unless that takes more than `max_levels`.
    pub fn solve(
        &mut self,
        board: Indexed,
        wave: &mut Wave,
        pairs: &[Pair],
        answers: &mut [Answer],
        max_levels: u32,
    ) -> Option<()> {
        let (instructions, grid, graph, components) =
            (board.instructions, board.grid, board.graph(), board.components());
        vectorized!(instructions, |_simd| self.find_open(grid, graph, components, pairs, answers));
        if self.open.is_empty() {
            return Some(());
        }
        vectorized!(instructions, |_simd| self.cover.choose(grid, graph, pairs, &self.open));
        let (is_needed, numbers) = (self.is_needed.as_slice(), components.numbers());
        let adjacency = Adjacency::new(graph, |run| is_needed[numbers[run] as usize]);
        vectorized!(instructions, |simd| self
            .search(simd, graph, &adjacency, wave, answers, max_levels))
    }

    /// Answers the pairs that need no search, and lists the rest.
    #[inline(always)]
    fn find_open(
        &mut self,
        grid: Grid,
        graph: &RunGraph,
        components: &Components,
        pairs: &[Pair],
        answers: &mut [Answer],
    ) {
        self.is_needed.clear();
        self.is_needed.resize(components.numbers().len(), false);
        self.open.resize(pairs.len(), 0);
        let (is_needed, open, mut count) = (&mut self.is_needed[..], &mut self.open[..], 0);
        for ((&pair, answer), index) in pairs.iter().zip(answers).zip(0..) {
            if let Some(plain) = close_answer(grid, pair).or_else(|| graph.straight_answer(pair)) {
                *answer = plain;
                continue;
            }
            let shared = components.shared(graph.ports(pair.from), graph.ports(pair.to));
            for component in shared {
                is_needed[component as usize] = true;
            }
            (*answer, open[count]) = (Answer::Impossible, index);
            count += usize::from(shared != [0; 4]);
        }
        self.open.truncate(count);
    }

    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        graph: &RunGraph,
        adjacency: &Adjacency,
        wave: &mut Wave,
        answers: &mut [Answer],
        max_levels: u32,
    ) -> Option<()> {
        let Self { cover, waiting, .. } = self;
        let (mut sources, mut live) = (cover.sources.iter(), Lanes::FULL);
        // Per lane, the level that its source was seeded in, and how many pairs wait for it.
        let (mut seeded_in, mut unanswered) = ([0; LANES], [0u32; LANES]);
        // A lane that finishes in one level is emptied by the step to the next, and seeded there.
        let (mut empty_lanes, mut finished_lanes) = (Vec::from_iter(0..=u8::MAX), Vec::new());
        waiting.clear();
        wave.clear(adjacency);
        for level in 0..max_levels {
            // New pairs are first tested after a step, when the wave's older half is theirs too.
            // That misses none, since no open pair has an answer of one segment.
            for (lane, &source) in empty_lanes.drain(..).zip(&mut sources) {
                wave.seed(lane, adjacency.probes(graph.ports(source.position)));
                live.set_bit(lane);
                seeded_in[usize::from(lane)] = level;
                for target in cover.targets(source) {
                    let probes = adjacency.probes(graph.ports(target.position));
                    waiting.push(Waiting { target: probes, pair: target.pair, lane });
                    unanswered[usize::from(lane)] += 1;
                }
            }
            if waiting.is_empty() && sources.len() == 0 {
                return Some(());
            }
            finished_lanes.iter().for_each(|&lane| live.clear_bit(lane));
            wave.advance(simd, adjacency, simd.load(&live));
            empty_lanes.append(&mut finished_lanes);

            finished_lanes.resize(LANES + 1, 0);
            let mut finished = 0;
            take_reached(simd, wave, waiting, |Waiting { pair, lane, .. }| {
                // Seeding is the first segment, and each step since is one more.
                let steps = level + 1 - seeded_in[usize::from(lane)];
                answers[pair as usize] = Answer::Segments(1 + steps);
                unanswered[usize::from(lane)] -= 1;
                finished_lanes[finished] = lane;
                finished += usize::from(unanswered[usize::from(lane)] == 0);
            });
            finished_lanes.truncate(finished);
        }
        None
    }
}

/// Testing many first and removing afterwards keeps branches and stores out of the longer loop.
#[inline(always)]
fn take_reached<S: Simd>(
    simd: S,
    wave: &Wave,
    waiting: &mut Vec<Waiting>,
    mut take: impl FnMut(Waiting),
) {
    let front = wave.front();
    for start in (0..waiting.len()).step_by(64).rev() {
        let (end, mut reached) = (waiting.len().min(start + 64), 0u64);
        for one in &waiting[start..end] {
            let own_lane = simd.load(Lanes::only_bit(one.lane));
            reached =
                reached << 1 | u64::from(front.sources_at(simd, one.target).overlaps(own_lane));
        }
        while reached != 0 {
            take(waiting.swap_remove(end - 1 - reached.trailing_zeros() as usize));
            reached &= reached - 1;
        }
    }
}
