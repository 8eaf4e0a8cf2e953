//! The answers between all pieces, in pieces² / 2 bytes; a pair is then a look-up.
//!
//! Two kernels fill it: one with [`Waves`], and one with a [`Sweep`].

mod sweep;
mod waves;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::graph::{LANES, Port, RunGraph, close_answer};
use crate::board::{Answer, Grid, Pair};
use crate::simd::Simd;
pub(super) use sweep::Sweep;
pub(super) use waves::Waves;

/// The memory budget: 32 MiB, or twice that if answers pass 255.
pub(super) const MAX_PIECES: u64 = 8192;

/// The look-ups that are under way together.
const BATCH: usize = 128;
const MAX_BLOCKS: usize = MAX_PIECES as usize / LANES + 1;

/// The number of an empty cell, which the table does not cover.
const EMPTY: u16 = u16::MAX;

pub(super) struct Table {
    /// Per cell, its piece's number. All the pieces without ports share number 0.
    numbers: Vec<u16>,
    pieces: Vec<[Port; 4]>,
    /// One for every [`LANES`] pieces. Workers that share the table each fill some.
    blocks: Vec<OnceLock<Block>>,
    next_block: AtomicUsize,
}

/// From 256 pieces to each piece from their first on, the segments, or zero if impossible.
pub(super) struct Block {
    /// The low bytes, and then the high bytes unless all are zero. Each piece has [`LANES`] of them.
    bytes: [Vec<u8>; 2],
}

impl Table {
    /// A table with nothing in it yet. The board has at most [`MAX_PIECES`] pieces.
    pub fn new(grid: Grid, graph: &RunGraph) -> Self {
        let mut numbers = vec![EMPTY; graph.cell_count()];
        let mut pieces = vec![[Port::NONE; 4]];
        for piece in grid.pieces() {
            let ports = graph.ports(piece);
            numbers[graph.cell(piece)] = if ports == [Port::NONE; 4] {
                0
            } else {
                pieces.push(ports);
                pieces.len() as u16 - 1
            };
        }
        let blocks = Vec::from_iter(pieces.chunks(LANES).map(|_| OnceLock::new()));
        Self { numbers, pieces, blocks, next_block: AtomicUsize::new(0) }
    }

    /// Fills the blocks that no other worker has taken, and waits for the rest.
    /// `block` makes the one from the first 256 of some pieces to all of them.
    pub fn fill(&self, mut block: impl FnMut(&[[Port; 4]]) -> Block) {
        let unclaimed = std::iter::repeat_with(|| self.next_block.fetch_add(1, Relaxed));
        for index in
            unclaimed.take_while(|&index| index < self.blocks.len()).chain(0..self.blocks.len())
        {
            self.blocks[index].get_or_init(|| block(&self.pieces[index * LANES..]));
        }
    }

    /// Answers pairs up to the first that ends on an empty cell, and returns how many.
    #[inline(always)]
    pub fn look_up(
        &self,
        simd: impl Simd,
        grid: Grid,
        graph: &RunGraph,
        pairs: &[Pair],
        answers: &mut [Answer],
    ) -> usize {
        let [low, high] = [0, 1].map(|half| {
            let mut bytes = [&[][..]; MAX_BLOCKS];
            for (bytes, block) in bytes.iter_mut().zip(&self.blocks) {
                *bytes = &block.get().expect("filled").bytes[half];
            }
            bytes
        });
        let has_high_bytes = high.iter().any(|bytes| !bytes.is_empty());
        let (mut answered, mut places, mut entries) = (0, [(0, 0); BATCH], [&0; BATCH]);
        for (pairs, answers) in pairs.chunks(BATCH).zip(answers.chunks_mut(BATCH)) {
            // The reads miss the cache, so all are asked for before any is needed.
            let mut count = 0;
            for ((&pair, place), entry) in pairs.iter().zip(&mut places).zip(&mut entries) {
                let Some((block, offset)) = self.place(graph, pair) else { break };
                (*place, *entry) = ((block as u32, offset as u32), &low[block][offset]);
                simd.prefetch(*entry);
                count += 1;
            }
            let answers = &mut answers[..count];
            for (answer, &&segments) in answers.iter_mut().zip(&entries) {
                *answer = Answer::unless_impossible(segments > 0, segments.into());
            }
            if has_high_bytes {
                for ((answer, &&low), (block, offset)) in
                    answers.iter_mut().zip(&entries).zip(places)
                {
                    let high = high[block as usize].get(offset as usize).unwrap_or(&0);
                    let segments = u16::from_le_bytes([low, *high]);
                    *answer = Answer::unless_impossible(segments > 0, segments.into());
                }
            }
            correct_close_pairs(grid, &pairs[..count], answers);
            answered += count;
            if count < pairs.len() {
                break;
            }
        }
        answered
    }

    /// The block of a pair of pieces, and its offset there.
    #[inline(always)]
    fn place(&self, graph: &RunGraph, pair: Pair) -> Option<(usize, usize)> {
        let (from, to) = (self.numbers[graph.cell(pair.from)], self.numbers[graph.cell(pair.to)]);
        let (lower, upper) = (usize::from(from.min(to)), usize::from(from.max(to)));
        let block = lower / LANES;
        (upper != usize::from(EMPTY))
            .then_some((block, (upper - block * LANES) * LANES + lower % LANES))
    }
}

/// The table knows only paths through the run graph.
#[inline(always)]
fn correct_close_pairs(grid: Grid, pairs: &[Pair], answers: &mut [Answer]) {
    for (pairs, answers) in pairs.chunks(32).zip(answers.chunks_mut(32)) {
        // Without an early exit, so that it is vectorized.
        let is_near = |&Pair { from, to }: &Pair| {
            from.x.abs_diff(to.x).saturating_add(from.y.abs_diff(to.y)) < 3
        };
        let mut near = pairs
            .iter()
            .enumerate()
            .fold(0u32, |near, (index, pair)| near | u32::from(is_near(pair)) << index);
        while near != 0 {
            let index = near.trailing_zeros() as usize;
            answers[index] = close_answer(grid, pairs[index]).unwrap_or(answers[index]);
            near &= near - 1;
        }
    }
}
