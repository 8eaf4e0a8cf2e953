//! Casting rays along one row or column of all 256 patches at once.

use crate::simd::{Lanes, Simd, Vector};
use crate::solve::search::flood::{Barriers, Heading};

pub(super) const HORIZONTAL: [Heading; 2] = [Heading::Right, Heading::Left];
pub(super) const VERTICAL: [Heading; 2] = [Heading::Down, Heading::Up];

/// One row or column of cells of every patch. Its rays come in twos: onward, and back.
pub(super) struct Line<V, const SIDE: usize> {
    seeds: [V; SIDE],
    pieces: [V; SIDE],
}

impl<V: Vector, const SIDE: usize> Line<V, SIDE> {
    /// `cell` gives the seeds and the pieces at each place along the line.
    #[inline(always)]
    pub fn new<'a>(simd: impl Simd<Vector = V>, cell: impl Fn(usize) -> [&'a Lanes; 2]) -> Self {
        let mut line = Self { seeds: [simd.splat(0); SIDE], pieces: [simd.splat(0); SIDE] };
        for index in 0..SIDE {
            let [seeds, pieces] = cell(index);
            (line.seeds[index], line.pieces[index]) = (simd.load(seeds), simd.load(pieces));
        }
        line
    }

    /// The rays from each patch's own seeds that get to its ends.
    #[inline(always)]
    pub fn leaving(&self) -> [V; 2] {
        let Self { seeds, pieces } = self;
        let (mut onward, mut back) = (seeds[0], seeds[SIDE - 1]);
        for index in 1..SIDE {
            onward = onward.without(pieces[index]) | seeds[index];
            back = back.without(pieces[SIDE - 1 - index]) | seeds[SIDE - 1 - index];
        }
        [onward, back]
    }

    /// The cells passed by rays from the seeds, and by those that are [`entering`].
    #[inline(always)]
    pub fn fill(&self, [mut onward, mut back]: [V; 2]) -> [V; SIDE] {
        let mut lit = self.seeds;
        for (lit, &pieces) in lit.iter_mut().zip(&self.pieces) {
            onward = onward.without(pieces) | *lit;
            *lit = onward;
        }
        for (lit, &pieces) in lit.iter_mut().zip(&self.pieces).rev() {
            back = back.without(pieces) | *lit;
            *lit = back;
        }
        lit
    }
}

/// The rays that enter each patch, from however many clear patches away.
#[inline(always)]
pub(super) fn entering<S: Simd>(
    simd: S,
    leaving: [S::Vector; 2],
    [onward, back]: [Heading; 2],
    barriers: &[Barriers<Lanes>; 2],
) -> [S::Vector; 2] {
    [
        onward.step(onward.fill(leaving[0], &simd.load_four(&barriers[0]))),
        back.step(back.fill(leaving[1], &simd.load_four(&barriers[1]))),
    ]
}
