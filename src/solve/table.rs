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

/// From 256 pieces to each piece from their first on, the number of levels that fell short.
struct Block {
    low_bytes: Vec<Bytes>,
    /// Empty unless the wave passed 255 levels.
    high_bytes: Vec<Bytes>,
    /// The count of a piece that was never reached.
    levels: u32,
}

/// A byte per lane of a wave.
#[derive(Clone, Copy)]
struct Bytes([Lanes; 8]);

impl Bytes {
    #[inline(always)]
    fn get(&self, lane: usize) -> u32 {
        self.0[lane % 8].0[lane / 16 % 16].to_le_bytes()[lane / 8 % 2].into()
    }
}

/// A worker's scratch: per bit of a Gray code, per piece, that bit of each lane's count.
#[derive(Default)]
pub(super) struct Planes(Vec<Lanes>);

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
                vectorized!(level, |simd| Block::new(simd, adjacency, pieces, wave, &mut planes.0))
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
        let blocks = Vec::from_iter(self.blocks.iter().map(|block| block.get().expect("filled")));
        for (index, (&pair, answer)) in pairs.iter().zip(answers).enumerate() {
            let (from, to) =
                (self.numbers[graph.cell(pair.from)], self.numbers[graph.cell(pair.to)]);
            if from.max(to) == EMPTY {
                return index;
            }
            let (lower, upper) = (usize::from(from.min(to)), usize::from(from.max(to)));
            let block = blocks[lower / LANES];
            *answer = close_answer(grid, pair)
                .unwrap_or_else(|| block.answer(lower % LANES, upper - lower / LANES * LANES));
        }
        pairs.len()
    }
}

impl Block {
    /// From the first 256 of `pieces` to all of them.
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        adjacency: &Adjacency,
        pieces: &[[Probe; 4]],
        wave: &mut Wave,
        planes: &mut Vec<Lanes>,
    ) -> Self {
        planes.clear();
        wave.start(adjacency, pieces);
        loop {
            // Counting in a Gray code changes one bit per level, and the same one in every lane.
            let start = wave.segments().trailing_zeros() as usize * pieces.len();
            if planes.len() == start {
                planes.resize(start + pieces.len(), Lanes::ZERO);
            }
            for (bits, &piece) in planes[start..].iter_mut().zip(pieces) {
                let still_short = simd.splat(u16::MAX).without(wave.sources_at(simd, piece));
                *bits = (simd.load(bits) ^ still_short).lanes();
            }
            if !wave.advance(simd, adjacency) {
                break;
            }
        }
        let levels = wave.segments();
        let mut block =
            Self { low_bytes: Vec::with_capacity(pieces.len()), high_bytes: Vec::new(), levels };
        let plane_count = planes.len() / pieces.len();
        for piece in 0..pieces.len() {
            let (mut bits, mut binary) = ([[simd.splat(0); 8]; 2], simd.splat(0));
            for bit in (0..plane_count).rev() {
                binary = binary ^ simd.load(&planes[bit * pieces.len() + piece]);
                bits[bit / 8][bit % 8] = binary;
            }
            block.low_bytes.push(transpose(simd, bits[0]));
            if plane_count > 8 {
                block.high_bytes.push(transpose(simd, bits[1]));
            }
        }
        block
    }

    #[inline(always)]
    fn answer(&self, lane: usize, piece: usize) -> Answer {
        let high = self.high_bytes.get(piece).map_or(0, |bytes| bytes.get(lane));
        let short = high << 8 | self.low_bytes[piece].get(lane);
        std::hint::select_unpredictable(
            short < self.levels,
            Answer::Segments(short + 1),
            Answer::Impossible,
        )
    }
}

/// Turns eight planes of bits into bytes, by swapping ever smaller squares of each 8×8 matrix.
#[inline(always)]
fn transpose<S: Simd>(simd: S, mut rows: [S::Vector; 8]) -> Bytes {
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
    Bytes(rows.map(Vector::lanes))
}
