//! The answers between all pieces, in pieces² / 2 bytes; a pair is then a look-up.
//!
//! Two kernels fill it: one with [`Waves`], and one with a [`Sweep`].

mod sweep;
mod waves;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::graph::{LANES, Port, RunGraph, close_answer};
use crate::board::{Answer, Grid, Pair};
pub(super) use sweep::Sweep;
pub(super) use waves::Waves;

/// The memory budget: 32 MiB, or twice that if answers pass 255.
pub(super) const MAX_PIECES: u64 = 8192;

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
    pub fn look_up(
        &self,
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
        let mut answered = 0;
        let mut entries = [&0; 128];
        for (pairs, answers) in pairs.chunks(entries.len()).zip(answers.chunks_mut(entries.len())) {
            let mut count = 0;
            for (&pair, entry) in pairs.iter().zip(&mut entries) {
                let Some((block, offset)) = self.place(graph, pair) else { break };
                *entry = &low[block][offset];
                count += 1;
            }
            // The reads miss the cache, so they have a short loop in which many overlap.
            for (answer, &&segments) in answers.iter_mut().zip(&entries[..count]) {
                *answer = as_answer(segments.into());
            }
            for (answer, &pair) in answers.iter_mut().zip(&pairs[..count]) {
                if let Some(close) = close_answer(grid, pair) {
                    *answer = close;
                } else if has_high_bytes
                    && let Some((block, offset)) = self.place(graph, pair)
                    && let Some(&high) = high[block].get(offset)
                {
                    *answer = as_answer(u16::from_le_bytes([low[block][offset], high]));
                }
            }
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
        let (block, lane) = (lower / LANES, lower % LANES);

        let offset = (upper - block * LANES) * LANES + byte_of(lane);
        (upper != usize::from(EMPTY)).then_some((block, offset))
    }
}

/// Where in a piece's row the answer from a block's `lane`th piece is: as transposing bit planes leaves it.
#[inline(always)]
fn byte_of(lane: usize) -> usize {
    lane % 8 * 32 + lane / 8
}

/// The inverse of [`byte_of`].
#[inline(always)]
fn lane_at(byte: usize) -> usize {
    byte % 32 * 8 + byte / 32
}

#[inline(always)]
fn as_answer(segments: u16) -> Answer {
    std::hint::select_unpredictable(
        segments > 0,
        Answer::Segments(segments.into()),
        Answer::Impossible,
    )
}
