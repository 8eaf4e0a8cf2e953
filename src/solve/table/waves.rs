//! `table`: fills the table with a wave from every 256 pieces.
//!
//! Costs O(edges) per segment for every 256 pieces. It wins on small and judge-sized open
//! boards that have several times more pairs than pieces.

use super::Block;
use crate::simd::{Lanes, Simd, Vector};
use crate::solve::graph::{Adjacency, LANES, Port, Probe, Wave};
use crate::solve::search::Budget;

#[derive(Default)]
pub(in crate::solve) struct Waves {
    pieces: Vec<[Probe; 4]>,
    /// Per bit of a Gray code, per piece, that bit of each lane's count.
    planes: Vec<Lanes>,
    /// Per piece, the lanes that have not reached it.
    unreached: Vec<Lanes>,
}

impl Waves {
    /// Spends one from `levels` for each.
    #[inline(always)]
    pub fn block<S: Simd>(
        &mut self,
        simd: S,
        adjacency: &Adjacency,
        wave: &mut Wave,
        ports: &[[Port; 4]],
        levels: &mut Budget,
    ) -> Option<Block> {
        let Self { pieces, planes, unreached } = self;
        pieces.clear();
        pieces.extend(ports.iter().map(|&ports| adjacency.probes(ports)));
        // Every count starts at one, and rises with each level that falls short.
        planes.clear();
        planes.resize(pieces.len(), Lanes::FULL);
        unreached.clear();
        unreached.resize(pieces.len(), Lanes::FULL);
        wave.clear(adjacency);
        for (byte, &source) in (0..=u8::MAX).zip(&*pieces) {
            // The lane that the transposition turns into this byte.
            wave.seed(byte.rotate_left(3), source);
        }
        let mut is_moving = true;
        for segments in 1u32.. {
            levels.spend(1)?;
            // Counting in a Gray code changes one bit per level, and the same one in every lane.
            let start = (segments + 1).trailing_zeros() as usize * pieces.len();
            if planes.len() == start {
                planes.resize(start + pieces.len(), Lanes::ZERO);
            }
            let front = wave.front();
            for ((bits, unreached), &piece) in
                planes[start..].iter_mut().zip(&mut *unreached).zip(&*pieces)
            {
                let still_short = simd.load(unreached).without(front.sources_at(simd, piece));
                *unreached = still_short.lanes();
                *bits = (simd.load(bits) ^ still_short).lanes();
            }
            if !is_moving {
                break;
            }
            is_moving =
                !wave.advance(simd, adjacency, simd.splat(u16::MAX)).is_zero() || segments == 1;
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
                let mut row = [0; LANES];
                for (bytes, part) in row.as_chunks_mut().0.iter_mut().zip(transpose(simd, bits)) {
                    *bytes = part.lanes().bytes();
                }
                bytes[half].extend_from_slice(&row);
            }
        }
        Some(Block { bytes })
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
