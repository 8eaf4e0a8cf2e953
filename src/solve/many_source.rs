//! Waves of 256 searches at once over the run graph (Then et al., VLDB 2014).
//!
//! One search answers every pair that shares its source, so the sources are chosen to cover
//! the pairs with few. Costs O(edges) per segment and wave, so it wins on open boards of
//! moderate size with hundreds or a few thousand pairs.

use super::graph::{Adjacency, LANES, Port, Probe, RunGraph, Wave, close_answer};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::{Level, Simd, vectorized};

const NO_SOURCE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct ManySource {
    /// Per cell. All are `End::default()` between calls.
    ends: Vec<End>,
    /// The pairs that need a search.
    open: Vec<u32>,
    sources: Vec<[Probe; 4]>,
    /// Per wave, the pairs that wait for it.
    waiting: Vec<Vec<Waiting>>,
}

#[derive(Clone, Copy)]
struct End {
    pairs: u32,
    source: u32,
}

impl Default for End {
    fn default() -> Self {
        Self { pairs: 0, source: NO_SOURCE }
    }
}

#[derive(Clone, Copy)]
struct Waiting {
    target: [Probe; 4],
    pair: u32,
    lane: u8,
}

impl ManySource {
    /// Answers all of `pairs`, unless a wave passes `max_levels`.
    pub fn solve(
        &mut self,
        level: Level,
        (grid, graph, adjacency): (Grid, &RunGraph, &Adjacency),
        wave: &mut Wave,
        pairs: &[Pair],
        answers: &mut [Answer],
        max_levels: u32,
    ) -> Option<()> {
        self.waiting.iter_mut().for_each(Vec::clear);
        self.find_open(grid, graph, pairs, answers);
        self.cover(graph, adjacency, pairs);
        for (sources, waiting) in self.sources.chunks(LANES).zip(&mut self.waiting) {
            vectorized!(level, |simd| run_wave(
                simd, wave, adjacency, sources, waiting, answers, max_levels
            ))?;
        }
        Some(())
    }

    /// Answers the pairs that need no search, and lists the rest.
    fn find_open(&mut self, grid: Grid, graph: &RunGraph, pairs: &[Pair], answers: &mut [Answer]) {
        self.ends.resize(graph.cell_count(), End::default());
        self.open.clear();
        for ((&pair, answer), index) in pairs.iter().zip(answers).zip(0..) {
            let is_sealed = |end| graph.ports(end) == [Port::NONE; 4];
            if let Some(close) = close_answer(grid, pair) {
                *answer = close;
            } else if is_sealed(pair.from) || is_sealed(pair.to) {
                *answer = Answer::Impossible;
            } else {
                self.ends[graph.cell(pair.from)].pairs += 1;
                self.ends[graph.cell(pair.to)].pairs += 1;
                self.open.push(index);
            }
        }
    }

    /// Makes one end of each open pair a source: a greedy vertex cover.
    fn cover(&mut self, graph: &RunGraph, adjacency: &Adjacency, pairs: &[Pair]) {
        let Self { ends, open, sources, waiting } = self;
        let open = || open.iter().map(|&index| (index, pairs[index as usize]));
        sources.clear();
        let mut source_at = |ends: &mut [End], position: Position| {
            let source = &mut ends[graph.cell(position)].source;
            if *source == NO_SOURCE {
                *source = sources.len() as u32;
                sources.push(adjacency.probes(graph.ports(position)));
            }
            *source as usize
        };
        // An end that is in only one pair is never the better choice, so its partner is sure to be one.
        for (_, Pair { from, to }) in open() {
            let (from_is_alone, to_is_alone) =
                (ends[graph.cell(from)].pairs == 1, ends[graph.cell(to)].pairs == 1);
            if from_is_alone | to_is_alone {
                source_at(ends, std::hint::select_unpredictable(from_is_alone, to, from));
            }
        }
        for (pair, Pair { from, to }) in open() {
            let merit =
                |end: End| (u64::from(end.source != NO_SOURCE) << 32) + u64::from(end.pairs);
            let is_forward = merit(ends[graph.cell(from)]) >= merit(ends[graph.cell(to)]);
            let (start, target) =
                std::hint::select_unpredictable(is_forward, (from, to), (to, from));
            let source = source_at(ends, start);
            ends[graph.cell(from)].pairs -= 1;
            ends[graph.cell(to)].pairs -= 1;
            if waiting.len() <= source / LANES {
                waiting.resize(source / LANES + 1, Vec::new());
            }
            let target = adjacency.probes(graph.ports(target));
            waiting[source / LANES].push(Waiting { target, pair, lane: (source % LANES) as u8 });
        }
        for (_, Pair { from, to }) in open() {
            (ends[graph.cell(from)], ends[graph.cell(to)]) = Default::default();
        }
    }
}

#[inline(always)]
fn run_wave<S: Simd>(
    simd: S,
    wave: &mut Wave,
    adjacency: &Adjacency,
    sources: &[[Probe; 4]],
    waiting: &mut Vec<Waiting>,
    answers: &mut [Answer],
    max_levels: u32,
) -> Option<()> {
    wave.start(adjacency, sources);
    loop {
        if wave.segments() > max_levels {
            return None;
        }
        // Testing all first and removing afterwards keeps branches and stores out of the longer loop.
        for start in (0..waiting.len()).step_by(64).rev() {
            let mut reached = 0u64;
            for one in &waiting[start..waiting.len().min(start + 64)] {
                reached = reached << 1 | u64::from(wave.reaches(one.lane, one.target));
            }
            let last = waiting.len().min(start + 64) - 1;
            while reached != 0 {
                let one = waiting.swap_remove(last - reached.trailing_zeros() as usize);
                answers[one.pair as usize] = Answer::Segments(wave.segments());
                reached &= reached - 1;
            }
        }
        if waiting.is_empty() || !wave.advance(simd, adjacency) {
            break;
        }
    }
    for one in waiting {
        answers[one.pair as usize] = Answer::Impossible;
    }
    Some(())
}
