//! Two-ended flood fill with the whole ringed board in one vector, for boards up to 14×14.
//!
//! Costs some forty instructions per segment and next to nothing to prepare, so it
//! wins on tiny boards unless they have hundreds of pairs.

use std::hint::select_unpredictable;

use super::flood::{Barriers, Heading, single_cell};
use super::meeting::{met, touching};
use super::{Kernel, Meter};
use crate::board::{Answer, Grid, Pair};
use crate::simd::{Level, Simd, Vector, vectorized};

const MAX_SIDE: usize = 14;

#[inline]
pub(super) fn fits(grid: Grid) -> bool {
    grid.width().max(grid.height()) <= MAX_SIDE
}

pub(super) fn solve(
    level: Level,
    grid: Grid,
    pairs: &[Pair],
    answers: &mut [Answer],
    meter: &mut Meter,
) {
    vectorized!(level, |simd| {
        let square = Square::new(simd, grid);
        for (&pair, answer) in pairs.iter().zip(answers) {
            *answer = square.search(pair);
            meter.solved(Kernel::Register, 1);
        }
    });
}

struct Square<S: Simd> {
    simd: S,
    right: Barriers<S::Vector>,
    left: Barriers<S::Vector>,
    down: Barriers<S::Vector>,
    up: Barriers<S::Vector>,
}

impl<S: Simd> Square<S> {
    /// What the board does not cover is left free, since a thicker ring changes no answer.
    #[inline(always)]
    fn new(simd: S, grid: Grid) -> Self {
        let pieces = simd.narrow(grid.words()).shift_left::<1>().to_next_lane();
        Self {
            simd,
            right: Heading::Right.barriers(pieces),
            left: Heading::Left.barriers(pieces),
            down: Heading::Down.barriers(pieces),
            up: Heading::Up.barriers(pieces),
        }
    }

    #[inline(always)]
    fn grow(&self, cells: S::Vector) -> S::Vector {
        (Heading::Right.fill(cells, &self.right) | Heading::Left.fill(cells, &self.left))
            | (Heading::Down.fill(cells, &self.down) | Heading::Up.fill(cells, &self.up))
    }

    #[inline(always)]
    fn search(&self, pair: Pair) -> Answer {
        let mut from = self.grow(single_cell(self.simd, pair.from.x.into(), pair.from.y.into()));
        let mut to = self.grow(single_cell(self.simd, pair.to.x.into(), pair.to.y.into()));
        let mut levels = 2;
        // Both ends grow at once: that hides latency, and most pairs leave on the first turn.
        loop {
            let (wider_from, wider_to) = (self.grow(from), self.grow(to));
            let have_met = wider_from.overlaps(wider_to);
            let is_stuck = (wider_from ^ from).is_zero() | (wider_to ^ to).is_zero();
            if have_met | is_stuck {
                levels += u32::from(!from.overlaps(to)) + u32::from(!wider_from.overlaps(to));
                let found = select_unpredictable(have_met, met(pair, levels), Answer::Impossible);
                let touching = touching(pair);
                return select_unpredictable(touching.is_some(), touching.unwrap_or(found), found);
            }
            (from, to, levels) = (wider_from, wider_to, levels + 2);
        }
    }
}
