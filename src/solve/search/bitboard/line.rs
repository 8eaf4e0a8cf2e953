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

    /// The cells passed by rays from the seeds. `leaving` are all the rays that get to the ends of
    /// each patch, which [`passed_on`] finds.
    #[inline(always)]
    pub fn fill(&self, leaving: [V; 2], headings: [Heading; 2]) -> [V; SIDE] {
        let Self { seeds, pieces } = self;
        let last = SIDE - 1;
        let entering = [headings[0].step(leaving[0]), headings[1].step(leaving[1])];
        // A cell at an end is lit by a ray that enters there, or by one that leaves there.
        let mut lit = *seeds;
        lit[0] = entering[0].without(pieces[0]) | leaving[1];
        lit[last] = entering[1].without(pieces[last]) | leaving[0];
        for index in 1..last {
            lit[index] = lit[index - 1].without(pieces[index]) | lit[index];
        }
        for index in (1..last).rev() {
            lit[index] = lit[index + 1].without(pieces[index]) | lit[index];
        }
        lit
    }
}

/// Adds to the rays that are `leaving` each patch those that have passed through it, from however
/// many clear patches away.
#[inline(always)]
pub(super) fn passed_on<S: Simd>(
    simd: S,
    leaving: [S::Vector; 2],
    [onward, back]: [Heading; 2],
    barriers: &[Barriers<Lanes>; 2],
) -> [S::Vector; 2] {
    [
        onward.fill(leaving[0], &simd.load_four(&barriers[0])),
        back.fill(leaving[1], &simd.load_four(&barriers[1])),
    ]
}
