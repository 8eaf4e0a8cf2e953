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

/// Where one count is.
#[derive(Clone, Copy)]
struct Entry<'a> {
    low: &'a u16,
    high: &'a u16,
    shift: u32,
    levels: u32,
}

impl Entry<'_> {
    #[inline(always)]
    fn read(&self) -> Answer {
        let both = u32::from(*self.high) << 16 | u32::from(*self.low);
        let [low, _, high, _] = (both >> self.shift).to_le_bytes();
        let short = u32::from(u16::from_le_bytes([low, high]));
        std::hint::select_unpredictable(
            short < self.levels,
            Answer::Segments(short + 1),
            Answer::Impossible,
        )
    }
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
        let blocks = Vec::from_iter(self.blocks.iter().map(|block| block.get().expect("filled")));
        let mut answered = 0;
        let mut entries = [Entry { low: &0, high: &0, shift: 0, levels: 0 }; 128];
        for (pairs, answers) in pairs.chunks(entries.len()).zip(answers.chunks_mut(entries.len())) {
            let mut count = 0;
            for (pair, entry) in pairs.iter().zip(&mut entries) {
                let number = |end| usize::from(self.numbers[graph.cell(end)]);
                let (lower, upper) = (
                    number(pair.from).min(number(pair.to)),
                    number(pair.from).max(number(pair.to)),
                );
                if upper == usize::from(EMPTY) {
                    break;
                }
                *entry = blocks[lower / LANES].entry(lower % LANES, upper - lower / LANES * LANES);
                count += 1;
            }
            // The reads miss the cache, so they have a short loop in which many overlap.
            for (answer, entry) in answers.iter_mut().zip(&entries[..count]) {
                *answer = entry.read();
            }
            for (answer, &pair) in answers.iter_mut().zip(&pairs[..count]) {
                if let Some(close) = close_answer(grid, pair) {
                    *answer = close;
                }
            }
            answered += count;
            if count < pairs.len() {
                break;
            }
        }
        answered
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
        Planes { planes, unreached }: &mut Planes,
    ) -> Self {
        planes.clear();
        unreached.clear();
        unreached.resize(pieces.len(), Lanes::FULL);
        wave.start(adjacency, pieces);
        loop {
            // Counting in a Gray code changes one bit per level, and the same one in every lane.
            let start = wave.segments().trailing_zeros() as usize * pieces.len();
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
    fn entry(&self, lane: usize, piece: usize) -> Entry<'_> {
        let (row, column) = (lane % 8, lane / 16);
        Entry {
            low: &self.low_bytes[piece].0[row].0[column],
            high: self.high_bytes.get(piece).map_or(&0, |bytes| &bytes.0[row].0[column]),
            shift: lane as u32 & 8,
            levels: self.levels,
        }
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
    let mut bytes = Bytes([Lanes::ZERO; 8]);
    for (lanes, row) in bytes.0.iter_mut().zip(rows) {
        *lanes = row.lanes();
    }
    bytes
}
