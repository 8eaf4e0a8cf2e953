//! 256 searches at once over the run graph (Then et al., VLDB 2014).
//!
//! One search answers every pair that shares its source, and then hands its lane to the next
//! source. Components settle the impossible pairs first, and only those that hold other pairs
//! are searched. Costs O(edges) per segment of every 256 searches, so it wins on boards of
//! moderate size with hundreds or a few thousand pairs, unless they are mazes.
//!
//! Read this file first. `cover.rs` chooses the sources.

mod cover;

use super::bfs_cost;
use crate::board::{Answer, Grid, Pair};
use crate::simd::{Lanes, Simd, vectorized};
use crate::solve::graph::{
    Adjacency, BfsPort, Components, MultiSourceBfs, RunGraph, SOURCES, close_answer,
};
use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PAST_MEMORY, PendingPairs, Progress, Work,
};
use cover::SourceCover;

/// What a pair costs before it is known to need a source, as a share of one that does.
const SCREENING: f64 = 0.3;
/// About this many sources cover one pair, if the pairs are many.
const SOURCES_PER_PAIR: f64 = 0.55;
/// The longest search of many takes about this many times the typical levels.
const LONGEST_SEARCH: f64 = 1.6;

#[derive(Default)]
pub(in crate::solve) struct ManySource {
    bfs: MultiSourceBfs,
    answers: Vec<Answer>,
    /// The pairs that need a search.
    open: Vec<u32>,
    /// Per component, whether one of those is in it.
    is_needed: Vec<bool>,
    cover: SourceCover,
    waiting: Vec<Waiting>,
}

/// A pair whose source is under way.
#[derive(Clone, Copy)]
struct Waiting {
    target: [BfsPort; 4],
    pair: u32,
    lane: u8,
}

impl Method for ManySource {
    const IS_INDEX: bool = true;

    fn limit(board: BoardContext) -> Option<&'static str> {
        bfs_cost::limit(board)
    }

    fn offer(&self, board: BoardContext, pending: &PendingPairs) -> Option<Offer> {
        let (sample, at_hand) = (pending.sample, pending.at_hand + pending.searched);
        if PendingPairs::is_trickle(at_hand, pending.expected - pending.at_hand) {
            // Every call costs it a pass over the graph, however cheap earlier, larger calls have been.
            return None;
        }
        let (shape, possible) = (board.shape(), sample.possible_share());
        let components = board.built::<Components>().map_or(shape.crossings as f64, |_| 0.0);
        // Unlike a crowded board of the same shape, a maze has hardly any impossible pairs.
        let in_a_maze = shape.depth_as_a_tree(board.grid).unwrap_or(0.0) / 2.0;
        // Starting a source is its first level, and takes no pass over the graph.
        let typical = (sample.levels_or(in_a_maze * possible * possible) - 1.0).max(1.0);
        let sources = (SOURCES_PER_PAIR * possible * at_hand).min(shape.runs as f64);
        let levels = typical * (sources / SOURCES as f64).max(LONGEST_SEARCH);
        // Components that no pair needs are left out, and the fewer pairs are possible, the more those hold.
        let searched = (1.0 + 3.0 * possible.sqrt()) / 4.0;
        let watched = possible * at_hand * typical / levels;
        let level = bfs_cost::level(
            searched * shape.runs as f64,
            searched * shape.crossings as f64,
            watched,
        );
        let slice = Operation::GraphEdge.times(searched * bfs_cost::adjacency(shape))
            + Operation::BfsEdge.times(levels * level);
        let per_pair = slice / at_hand + Operation::SourcePair.times(SCREENING + possible);
        let setup = board.graph_cost() + Operation::GraphEdge.times(components);
        Some(Offer::index(setup, per_pair))
    }

    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        let components = board.build_graph(budget).and_then(|graph| {
            board.build(|| {
                board.reserve(4 * board.shape().runs as usize + Adjacency::bytes(board.shape()))?;
                budget.spend(Operation::GraphEdge, board.shape().crossings as f64);
                Some(Components::new(graph))
            })
        });
        components.map_or(Progress::Unable(PAST_MEMORY), |_| Progress::Ready)
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        let (board, graph, pairs) = (work.board, work.board.graph(), work.pairs);
        let components: &Components = board.built().expect("it is prepared");
        // Apart from the others, since a search's answers must outlive this one's giving up.
        let mut answers = std::mem::take(&mut self.answers);
        answers.resize(pairs.len(), Answer::Impossible);
        vectorized!(board.instructions, |_simd| self.find_open(
            board.grid,
            graph,
            components,
            pairs,
            &mut answers
        ));
        budget
            .spend(Operation::SourcePair, SCREENING * pairs.len() as f64 + self.open.len() as f64);
        if !self.open.is_empty() {
            vectorized!(board.instructions, |_simd| self
                .cover
                .choose(board.grid, graph, pairs, &self.open));
            let (is_needed, numbers) = (self.is_needed.as_slice(), components.numbers());
            let adjacency = Adjacency::new(graph, |run| is_needed[numbers[run] as usize]);
            let searched = (1.0 + 3.0 * adjacency.size().0 / numbers.len() as f64) / 4.0;
            budget.spend(Operation::GraphEdge, searched * bfs_cost::adjacency(board.shape()));
            vectorized!(board.instructions, |simd| self.search(
                simd,
                graph,
                &adjacency,
                &mut answers,
                budget
            ));
        }
        // Every open pair is possible, so those that still seem not to be were cut off by the budget.
        let open = self.open.iter().map(|&index| index as usize);
        let cut_off = open.filter(|&index| answers[index] == Answer::Impossible);
        let cut_off = if budget.is_used_up() { Vec::from_iter(cut_off) } else { Vec::new() };
        if cut_off.len() < work.left() {
            work.answers.copy_from_slice(&answers);
            work.declined = cut_off;
            work.finish();
        }
        self.answers = answers;
    }
}

impl ManySource {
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

    /// Stops once the budget is used up.
    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        graph: &RunGraph,
        adjacency: &Adjacency,
        answers: &mut [Answer],
        budget: &mut Budget,
    ) {
        let (Self { bfs, cover, waiting, .. }, (runs, crossings)) = (self, adjacency.size());
        let (mut sources, mut live) = (cover.sources.iter(), Lanes::FULL);
        // Per lane, the level that its source was seeded in, and how many pairs wait for it.
        let (mut seeded_in, mut unanswered) = ([0; SOURCES], [0u32; SOURCES]);
        // A lane that finishes in one level is emptied by the step to the next, and seeded there.
        let (mut empty_lanes, mut finished_lanes) = (Vec::from_iter(0..=u8::MAX), Vec::new());
        waiting.clear();
        bfs.clear(adjacency);
        for level in 0.. {
            // New pairs are first tested after a step, when the search's older half is theirs too.
            // That misses none, since no open pair has an answer of one segment.
            for (lane, &source) in empty_lanes.drain(..).zip(&mut sources) {
                bfs.seed(lane, adjacency.bfs_ports(graph.ports(source.position)));
                live.set_bit(lane);
                seeded_in[usize::from(lane)] = level;
                for target in cover.targets(source) {
                    let bfs_ports = adjacency.bfs_ports(graph.ports(target.position));
                    waiting.push(Waiting { target: bfs_ports, pair: target.pair, lane });
                    unanswered[usize::from(lane)] += 1;
                }
            }
            if (waiting.is_empty() && sources.len() == 0) || budget.is_used_up() {
                return;
            }
            budget
                .spend(Operation::BfsEdge, bfs_cost::level(runs, crossings, waiting.len() as f64));
            finished_lanes.iter().for_each(|&lane| live.clear_bit(lane));
            bfs.advance(simd, adjacency, simd.load(&live));
            empty_lanes.append(&mut finished_lanes);

            finished_lanes.resize(SOURCES + 1, 0);
            let mut finished = 0;
            take_reached(bfs, waiting, |Waiting { pair, lane, .. }| {
                // Seeding is the first segment, and each step since is one more.
                let steps = level + 1 - seeded_in[usize::from(lane)];
                answers[pair as usize] = Answer::Segments(1 + steps);
                unanswered[usize::from(lane)] -= 1;
                finished_lanes[finished] = lane;
                finished += usize::from(unanswered[usize::from(lane)] == 0);
            });
            finished_lanes.truncate(finished);
        }
    }
}

/// Testing many first and removing afterwards keeps branches and stores out of the longer loop.
#[inline(always)]
fn take_reached(bfs: &MultiSourceBfs, waiting: &mut Vec<Waiting>, mut take: impl FnMut(Waiting)) {
    let frontier = bfs.frontier();
    for start in (0..waiting.len()).step_by(64).rev() {
        let (end, mut reached) = (waiting.len().min(start + 64), 0u64);
        for one in &waiting[start..end] {
            reached = reached << 1 | u64::from(frontier.has_source_at(one.lane, one.target));
        }
        while reached != 0 {
            take(waiting.swap_remove(end - 1 - reached.trailing_zeros() as usize));
            reached &= reached - 1;
        }
    }
}
