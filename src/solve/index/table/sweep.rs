//! `sweep`: fills the table by sweeping the elimination tree up and then down, for 128 pieces
//! at once, or for 64 if answers may not fit a byte.
//!
//! Costs O(shortcuts) for each sweep, however long the paths. It wins on small and
//! judge-sized mazes and crowded boards that have far more pairs than pieces.

use std::hint::select_unpredictable as pick;

use super::answers::{self, Block, STRIP_WIDTH, empty_block, row_of};
use crate::simd::{Lanes, Simd, Vector, vectorized};
use crate::solve::graph::elimination::{Elimination, TreeSize, build_tree, forecast};
use crate::solve::graph::{Port, SOURCES};
use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PendingPairs, Progress, Work, cache_slowdown,
};

/// What a rank or a piece costs in one sweep, in shortcuts.
const RANK_EDGES: f64 = 3.0;
/// The vectors that a sweep keeps for each rank.
const VECTORS: usize = 4;

#[derive(Default)]
pub(in crate::solve) struct Sweep {
    /// Per rank, the segments from each source. All ones is unreached, as rank 0 stays.
    segments: Vec<[Lanes; VECTORS]>,
    /// Per rank, whether a source's way to the root passes it.
    is_climbed: Vec<bool>,
    /// The ranks that the block's answers depend on, from the roots down.
    needed: Vec<u32>,
}

impl Method for Sweep {
    const IS_INDEX: bool = true;

    fn limit(board: BoardContext) -> Option<&'static str> {
        answers::limit(board)
    }

    fn offer(&self, board: BoardContext, pending: &PendingPairs) -> Option<Offer> {
        let forecast = forecast(board)?;
        let (blocks, rows) = answers::unfilled(board);
        let bytes = if pending.sample.typical_levels() < 40.0 { 1 } else { 2 };
        let sweeps = blocks * block_edges(forecast.size, rows / blocks.max(1.0), bytes);
        let filling = forecast.offer(Operation::SweepEdge.times(sweeps), 0.0);
        answers::offer(board, pending, filling).filter(|_| blocks > 0.0 || forecast.cost == 0.0)
    }

    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        if answers::unfilled(board).0 == 0.0 {
            return Progress::Ready;
        }
        match build_tree(board, budget) {
            Ok(tree) => answers::fill(board, budget, |pieces, budget| {
                Some(vectorized!(board.instructions, |simd| self.block(simd, tree, pieces, budget)))
            }),
            Err(progress) => progress,
        }
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        answers::answer(work, budget);
    }
}

/// The work of a block with so many rows, if each source takes `bytes` of a vector.
fn block_edges(tree: TreeSize, rows: f64, bytes: usize) -> f64 {
    let sweeps = (SOURCES * bytes / size_of::<[Lanes; VECTORS]>()) as f64;
    let slowdown = cache_slowdown((tree.runs * size_of::<[Lanes; VECTORS]>()) as f64);
    sweeps * (RANK_EDGES * (tree.runs as f64 + rows * bytes as f64) + tree.shortcuts) * slowdown
}

impl Sweep {
    #[inline(always)]
    fn block<S: Simd>(
        &mut self,
        simd: S,
        tree: &Elimination,
        pieces: &[[Port; 4]],
        budget: &mut Budget,
    ) -> Block {
        self.segments.resize(tree.ranks.len(), [Lanes::FULL; _]);
        self.list_needed(tree, pieces);
        // No path is longer than the one through a root, which has up to three more segments than turns.
        let fits_a_byte = 2 * self.most_turns_to_root(tree) + 3 < u8::MAX.into();
        budget.spend(
            Operation::SweepEdge,
            block_edges(tree.size, pieces.len() as f64, 2 - usize::from(fits_a_byte)),
        );
        if fits_a_byte {
            self.fill::<S, 1>(simd, tree, pieces)
        } else {
            self.fill::<S, 2>(simd, tree, pieces)
        }
    }

    fn list_needed(&mut self, tree: &Elimination, pieces: &[[Port; 4]]) {
        let mut is_needed = vec![false; tree.ranks.len()];
        for port in pieces.as_flattened() {
            is_needed[tree.ranks[port.run()] as usize] = true;
        }
        self.needed.clear();
        for rank in 1..tree.ranks.len() {
            if is_needed[rank] {
                self.needed.push(rank as u32);
                if let Some(parent) = is_needed.get_mut(tree.parents[rank] as usize) {
                    *parent = true;
                }
            }
        }
        self.needed.reverse();
    }

    fn most_turns_to_root(&self, tree: &Elimination) -> u32 {
        let (mut turns, mut most) = (vec![0; tree.ranks.len()], 0);
        for &rank in &self.needed {
            let ways =
                tree.upward(rank as usize).iter().map(|up| turns[up.to as usize] + up.length);
            turns[rank as usize] = ways.min().unwrap_or(0);
            most = most.max(turns[rank as usize]);
        }
        most
    }

    /// Each source has `BYTES` bytes of a vector.
    #[inline(always)]
    fn fill<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        tree: &Elimination,
        pieces: &[[Port; 4]],
    ) -> Block {
        let mut block = empty_block(pieces.len());
        let sources = size_of::<[Lanes; VECTORS]>() / BYTES;
        for first in (0..SOURCES.min(pieces.len())).step_by(sources) {
            self.seed::<BYTES>(tree, &pieces[first..pieces.len().min(first + sources)]);
            self.spread::<S, BYTES>(simd, tree);
            let strips = &mut block[first / STRIP_WIDTH..];
            for (row, ports) in pieces[first..].iter().enumerate() {
                let mut best = [simd.splat(u16::MAX); VECTORS];
                for port in ports {
                    let run = &self.segments[tree.ranks[port.run()] as usize];
                    lower::<S, BYTES>(simd, &mut best, run, port.turns());
                }
                let unreached = simd.splat(u16::MAX);
                for best in &mut best {
                    let is_unreached = if BYTES == 1 {
                        best.equal_bytes(unreached)
                    } else {
                        best.equals(unreached)
                    };
                    *best = best.without(is_unreached);
                }
                let [a, b, c, d] = best;
                if BYTES == 1 {
                    strips[0].rows[0].push(row_of(a, b));
                    if row >= STRIP_WIDTH {
                        strips[1].rows[0].push(row_of(c, d));
                    }
                    continue;
                }
                let [low, high] = &mut strips[0].rows;
                let [first_low, first_high] = split_bytes(simd, a, b);
                let [second_low, second_high] = split_bytes(simd, c, d);
                low.push(row_of(first_low, second_low));
                if !(first_high | second_high).is_zero() {
                    high.resize(pieces.len() - first, [0; _]);
                    high[row] = row_of(first_high, second_high);
                }
            }
        }
        block
    }

    /// Each source goes where [`Self::fill`] will turn it into its byte of a row.
    #[inline(always)]
    fn seed<const BYTES: usize>(&mut self, tree: &Elimination, sources: &[[Port; 4]]) {
        self.is_climbed.clear();
        self.is_climbed.resize(tree.ranks.len(), false);
        for (source, ports) in sources.iter().enumerate() {
            for port in ports.iter().filter(|&&port| port != Port::NONE) {
                let (own, segments) =
                    (self.climb_to(tree.ranks[port.run()]), 1 + port.turns() as u16);
                let (is_odd, lane) = (source % 2, source % 32 / 2);
                if BYTES == 1 {
                    let lane = &mut own[source / 32].0[lane];
                    let mut bytes = lane.to_le_bytes();
                    bytes[is_odd] = bytes[is_odd].min(segments as u8);
                    *lane = u16::from_le_bytes(bytes);
                } else {
                    let lane = &mut own[source / 32 * 2 + is_odd].0[lane];
                    *lane = segments.min(*lane);
                }
            }
        }
    }

    /// The segments of `rank`, which are stale until it is first climbed to.
    #[inline(always)]
    fn climb_to(&mut self, rank: u32) -> &mut [Lanes; VECTORS] {
        let own = &mut self.segments[rank as usize];
        if !std::mem::replace(&mut self.is_climbed[rank as usize], true) {
            *own = [Lanes::FULL; _];
        }
        own
    }

    #[inline(always)]
    fn spread<S: Simd, const BYTES: usize>(&mut self, simd: S, tree: &Elimination) {
        for rank in 0..tree.ranks.len() {
            if self.is_climbed[rank] {
                let own = self.segments[rank];
                for shortcut in tree.upward(rank) {
                    let above = self.climb_to(shortcut.to);
                    let mut best = simd.load_four(above);
                    lower::<S, BYTES>(simd, &mut best, &own, shortcut.length);
                    store(best, above);
                }
            }
        }
        let (segments, is_climbed) = (&mut self.segments[..], &self.is_climbed[..]);
        for rank in self.needed.iter().map(|&rank| rank as usize) {
            let mut best = simd.load_four(&segments[pick(is_climbed[rank], rank, 0)]);
            for shortcut in tree.upward(rank) {
                lower::<S, BYTES>(
                    simd,
                    &mut best,
                    &segments[shortcut.to as usize],
                    shortcut.length,
                );
            }
            store(best, &mut segments[rank]);
        }
    }
}

/// The low bytes and the high bytes of 32 numbers, which the lanes of `even` and `odd` hold in turn.
#[inline(always)]
fn split_bytes<S: Simd>(simd: S, even: S::Vector, odd: S::Vector) -> [S::Vector; 2] {
    let low_byte = simd.splat(0xff);
    [(even & low_byte) | odd.shift_left::<8>(), even.shift_right::<8>() | odd.without(low_byte)]
}

#[inline(always)]
fn store([a, b, c, d]: [impl Vector; VECTORS], place: &mut [Lanes; VECTORS]) {
    *place = [a.lanes(), b.lanes(), c.lanes(), d.lanes()];
}

/// Lowers `best` to `turns` more than `from`, where that is less.
#[inline(always)]
fn lower<S: Simd, const BYTES: usize>(
    simd: S,
    best: &mut [S::Vector; VECTORS],
    from: &[Lanes; VECTORS],
    turns: u32,
) {
    for (best, from) in best.iter_mut().zip(simd.load_four(from)) {
        *best = if BYTES == 1 {
            let turns = turns.min(u8::MAX.into()) as u16;
            best.min_bytes(from.saturating_add_bytes(simd.splat(turns * 0x0101)))
        } else {
            best.min(from.saturating_add(simd.splat(turns as u16)))
        };
    }
}
