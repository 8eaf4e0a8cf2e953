//! The answers between all pieces, found by waves from every one; a pair is then a look-up.
//!
//! Costs O(edges) per segment for every 256 pieces, and pieces² / 2 bytes. It wins on small
//! and judge-sized boards that have several times more pairs than pieces.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::graph::{Adjacency, LANES, Port, Probe, RunGraph, Wave, close_answer};
use crate::board::{Answer, Grid, Pair};
use crate::simd::{Lanes, Level, Simd, Vector, vectorized};

/// The memory budget: 32 MiB, or twice that if answers pass 255.
pub(super) const MAX_PIECES: u64 = 8192;

const MAX_BLOCKS: usize = MAX_PIECES as usize / LANES + 1;

/// The number of an empty cell, which the table does not cover.
const EMPTY: u16 = u16::MAX;

pub(super) struct Table {
    /// Per cell, its piece's number. All the pieces without ports share number 0.
    numbers: Vec<u16>,
    pieces: Vec<[Probe; 4]>,
    /// One per wave. Workers that share the table each fill some.
    blocks: Vec<OnceLock<Block>>,
    next_block: AtomicUsize,
}

/// From 256 pieces to each piece from their first on, the segments, or zero if impossible.
struct Block {
    /// The low bytes, and then the high bytes unless all are zero. Each piece has [`LANES`] of them.
    bytes: [Vec<u8>; 2],
}

/// A worker's scratch.
#[derive(Default)]
pub(super) struct Planes {
    /// Per bit of a Gray code, per piece, that bit of each lane's count.
    planes: Vec<Lanes>,
    /// Per piece, the lanes that have not reached it.
    unreached: Vec<Lanes>,
}

impl Table {
    /// A table with nothing in it yet. The board has at most [`MAX_PIECES`] pieces.
    pub fn new(grid: Grid, graph: &RunGraph, adjacency: &Adjacency) -> Self {
        let mut numbers = vec![EMPTY; graph.cell_count()];
        let mut pieces = vec![adjacency.probes([Port::NONE; 4])];
        for piece in grid.pieces() {
            let ports = graph.ports(piece);
            numbers[graph.cell(piece)] = if ports == [Port::NONE; 4] {
                0
            } else {
                pieces.push(adjacency.probes(ports));
                pieces.len() as u16 - 1
            };
        }
        let blocks = Vec::from_iter(pieces.chunks(LANES).map(|_| OnceLock::new()));
        Self { numbers, pieces, blocks, next_block: AtomicUsize::new(0) }
    }

    /// Fills the blocks that no other worker has taken, and waits for the rest.
    pub fn fill(&self, level: Level, adjacency: &Adjacency, wave: &mut Wave, planes: &mut Planes) {
        let unclaimed = std::iter::repeat_with(|| self.next_block.fetch_add(1, Relaxed));
        for index in
            unclaimed.take_while(|&index| index < self.blocks.len()).chain(0..self.blocks.len())
        {
            let pieces = &self.pieces[index * LANES..];
            self.blocks[index].get_or_init(|| {
                vectorized!(level, |simd| Block::new(simd, adjacency, pieces, wave, planes))
            });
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
        // The order in which `transpose` leaves the lanes.
        let offset = (upper - block * LANES) * LANES + lane % 8 * 32 + lane / 8;
        (upper != usize::from(EMPTY)).then_some((block, offset))
    }
}

#[inline(always)]
fn as_answer(segments: u16) -> Answer {
    std::hint::select_unpredictable(
        segments > 0,
        Answer::Segments(segments.into()),
        Answer::Impossible,
    )
}

impl Block {
    /// From the first 256 of `pieces` to all of them.
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        adjacency: &Adjacency,
        pieces: &[[Probe; 4]],
        wave: &mut Wave,
        Planes { planes, unreached }: &mut Planes,
    ) -> Self {
        // Every count starts at one, and rises with each level that falls short.
        planes.clear();
        planes.resize(pieces.len(), Lanes::FULL);
        unreached.clear();
        unreached.resize(pieces.len(), Lanes::FULL);
        wave.start(adjacency, pieces);
        loop {
            // Counting in a Gray code changes one bit per level, and the same one in every lane.
            let start = (wave.segments() + 1).trailing_zeros() as usize * pieces.len();
            if planes.len() == start {
                planes.resize(start + pieces.len(), Lanes::ZERO);
            }
            for ((bits, unreached), &piece) in
                planes[start..].iter_mut().zip(&mut *unreached).zip(pieces)
            {
                let still_short = simd.load(unreached).without(wave.sources_at(simd, piece));
                *unreached = still_short.lanes();
                *bits = (simd.load(bits) ^ still_short).lanes();
            }
            if !wave.advance(simd, adjacency) {
                break;
            }
        }
        let plane_count = planes.len() / pieces.len();
        let mut bytes = [Vec::with_capacity(pieces.len() * LANES), Vec::new()];
        for (piece, unreached) in unreached.iter().enumerate() {
            let mut binary = simd.splat(0);
            for half in (0..plane_count.div_ceil(8)).rev() {
                let mut bits = [simd.splat(0); 8];
                for (bit, bits) in bits.iter_mut().enumerate().rev() {
                    let plane = planes.get((8 * half + bit) * pieces.len() + piece);
                    binary = binary ^ simd.load(plane.unwrap_or(&Lanes::ZERO));
                    *bits = binary.without(simd.load(unreached));
                }
                for row in transpose(simd, bits) {
                    bytes[half].extend_from_slice(&row.lanes().bytes());
                }
            }
        }
        Self { bytes }
    }
}

/// Turns eight planes of bits into bytes, by swapping ever smaller squares of each 8×8 matrix.
#[inline(always)]
fn transpose<S: Simd>(simd: S, mut rows: [S::Vector; 8]) -> [S::Vector; 8] {
    #[inline(always)]
    fn swap<const SIDE: i32, V: Vector>(rows: &mut [V; 8], low_columns: V) {
        for upper in 0..8 {
            let lower = upper | SIDE as usize;
            if upper != lower {
                let differing = (rows[upper].shift_right::<SIDE>() ^ rows[lower]) & low_columns;
                rows[lower] = rows[lower] ^ differing;
                rows[upper] = rows[upper] ^ differing.shift_left::<SIDE>();
            }
        }
    }
    swap::<4, _>(&mut rows, simd.splat(0x0f0f));
    swap::<2, _>(&mut rows, simd.splat(0x3333));
    swap::<1, _>(&mut rows, simd.splat(0x5555));
    rows
}
