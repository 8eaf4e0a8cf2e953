//! `sweep`: fills the table by sweeping the elimination tree up and then down, for 64 pieces at once.
//!
//! Costs O(shortcuts) for every 64 pieces, however long the paths. It wins on small and
//! judge-sized mazes and crowded boards that have far more pairs than pieces.

use super::Block;
use crate::simd::{Lanes, Simd, Vector};
use crate::solve::graph::{Elimination, LANES, Port};

const UNREACHED: u16 = u16::MAX;
/// The pieces of one sweep.
pub(in crate::solve) const SOURCES: usize = 64;

#[derive(Default)]
pub(in crate::solve) struct Sweep {
    /// Per rank, the segments from each source.
    segments: Vec<[Lanes; SOURCES / 16]>,
    /// Per rank, whether a source's way to the root passes it.
    is_climbed: Vec<bool>,
}

impl Sweep {
    #[inline(always)]
    pub fn block<S: Simd>(&mut self, simd: S, tree: &Elimination, pieces: &[[Port; 4]]) -> Block {
        let (mut low, mut high) = (vec![0; pieces.len() * LANES], Vec::new());
        for first in (0..LANES.min(pieces.len())).step_by(SOURCES) {
            self.start(tree, &pieces[first..]);
            self.spread(simd, tree);
            for (ports, start) in pieces.iter().zip((first..).step_by(LANES)).skip(first) {
                let mut best = [simd.splat(UNREACHED); SOURCES / 16];
                for port in ports {
                    lower(
                        simd,
                        &mut best,
                        &self.segments[tree.ranks[port.run()] as usize],
                        port.turns(),
                    );
                }
                for (&[even, odd], start) in best.as_chunks().0.iter().zip([start, start + 32]) {
                    let even = even.without(even.equals(simd.splat(UNREACHED)));
                    let odd = odd.without(odd.equals(simd.splat(UNREACHED)));
                    let low_bytes = (even & simd.splat(0xff)) | odd.shift_left::<8>();
                    let high_bytes = even.shift_right::<8>() | odd.without(simd.splat(0xff));
                    low[start..][..32].copy_from_slice(&low_bytes.lanes().bytes());
                    if !high_bytes.is_zero() {
                        high.resize(low.len(), 0);
                        high[start..][..32].copy_from_slice(&high_bytes.lanes().bytes());
                    }
                }
            }
        }
        Block { bytes: [low, high] }
    }

    /// Seeds the first 64 of `pieces`, each in the lane that becomes its byte of a row.
    #[inline(always)]
    fn start(&mut self, tree: &Elimination, pieces: &[[Port; 4]]) {
        self.segments.clear();
        self.segments.resize(tree.ranks.len(), [Lanes::FULL; _]);
        self.is_climbed.clear();
        self.is_climbed.resize(tree.ranks.len(), false);
        for (byte, ports) in pieces.iter().take(SOURCES).enumerate() {
            for port in ports {
                let rank = tree.ranks[port.run()] as usize;
                let segments = &mut self.segments[rank][byte / 32 * 2 + byte % 2].0[byte % 32 / 2];
                *segments = (1 + port.turns() as u16).min(*segments);
                self.is_climbed[rank] = true;
            }
        }
        self.segments[0] = [Lanes::FULL; _];
    }

    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, tree: &Elimination) {
        for rank in 0..tree.ranks.len() {
            if self.is_climbed[rank] {
                let own = self.segments[rank];
                for shortcut in tree.upward(rank) {
                    self.relax(simd, shortcut.to as usize, &own, shortcut.length);
                    self.is_climbed[shortcut.to as usize] = true;
                }
            }
        }
        for rank in (0..tree.ranks.len()).rev() {
            let mut best = [simd.splat(UNREACHED); SOURCES / 16];
            for shortcut in tree.upward(rank) {
                lower(simd, &mut best, &self.segments[shortcut.to as usize], shortcut.length);
            }
            for (own, best) in self.segments[rank].iter_mut().zip(best) {
                *own = best.min(simd.load(own)).lanes();
            }
        }
    }

    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, rank: usize, from: &[Lanes; SOURCES / 16], turns: u32) {
        for (own, from) in self.segments[rank].iter_mut().zip(from) {
            *own = simd
                .load(own)
                .min(simd.load(from).saturating_add(simd.splat(turns as u16)))
                .lanes();
        }
    }
}

/// Lowers `best` to `turns` more than `from`, where that is less.
#[inline(always)]
fn lower<S: Simd>(
    simd: S,
    best: &mut [S::Vector; SOURCES / 16],
    from: &[Lanes; SOURCES / 16],
    turns: u32,
) {
    for (best, from) in best.iter_mut().zip(from) {
        *best = best.min(simd.load(from).saturating_add(simd.splat(turns as u16)));
    }
}
