//! What to generate: the family, sizes, density and pair counts of a series of boards, and its seed.

use std::ops::RangeInclusive;

use anyhow::ensure;

use super::ends::Ends;
use super::family::Family;
use super::rng::{Density, Rng};
use crate::board::checked_size;
use crate::problem::Problem;

/// The widths and heights that boards may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sizes {
    pub widths: RangeInclusive<u16>,
    pub heights: RangeInclusive<u16>,
}

impl Sizes {
    pub fn exactly(width: u16, height: u16) -> Self {
        Self { widths: width..=width, heights: height..=height }
    }

    /// Widths and heights within `sides`, but no greater than those of `max_size`.
    pub fn capped(sides: RangeInclusive<u16>, max_size: (u16, u16)) -> Self {
        let up_to = |most: u16| most.min(*sides.start())..=most.min(*sides.end());
        Self { widths: up_to(max_size.0), heights: up_to(max_size.1) }
    }

    /// The nearest sizes that `problem` allows.
    pub(super) fn within(&self, problem: &Problem) -> Self {
        let (mut least, most) = problem.promises.sides.clone().into_inner();
        let Self { mut widths, mut heights } = self.clone();
        if problem.has_square_boards() {
            // A square's side must be among both the widths and the heights, and 1x1 holds no pair.
            let longest = *widths.end().min(heights.end());
            let shortest = *widths.start().max(heights.start());
            widths = shortest.min(longest)..=longest;
            heights = widths.clone();
            least = least.max(2);
        }
        let clamped = |sides: RangeInclusive<u16>| {
            (*sides.start()).clamp(least, most)..=(*sides.end()).clamp(least, most)
        };
        Self { widths: clamped(widths), heights: clamped(heights) }
    }

    /// A random width and height with room for two ends.
    pub(super) fn draw(&self, is_square: bool, rng: &mut Rng) -> (u16, u16) {
        loop {
            let width = rng.side(self.widths.clone());
            let height = if is_square { width } else { rng.side(self.heights.clone()) };
            if (width, height) != (1, 1) {
                return (width, height);
            }
            assert!(self.most_cells() > 1, "the recipe was not checked");
        }
    }

    pub fn most_cells(&self) -> u64 {
        u64::from(*self.widths.end()) * u64::from(*self.heights.end())
    }
}

/// An endless series of boards. Each draws its own size, density and pair count from the ranges.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub family: Family,
    pub sizes: Sizes,
    /// Only the `random` family uses it.
    pub density: RangeInclusive<Density>,
    pub pairs: RangeInclusive<u64>,
    pub ends: Ends,
    pub seed: u64,
}

impl Recipe {
    pub const DEFAULT_DENSITY: RangeInclusive<Density> =
        Density::percent(10)..=Density::percent(50);

    /// Refuses a recipe that no board can meet.
    pub fn check(&self) -> anyhow::Result<()> {
        let Sizes { widths, heights } = &self.sizes;
        checked_size((*widths.start()).into(), (*heights.start()).into())?;
        checked_size((*widths.end()).into(), (*heights.end()).into())?;
        ensure!(
            self.sizes.most_cells() > 1 || *self.pairs.end() == 0,
            "a 1x1 board cannot hold a pair, which is two distinct pieces: ask for a larger --size, or for --pairs 0"
        );
        Ok(())
    }

    /// The pair count of board `index`, and the random numbers for the rest of it.
    pub(super) fn begin(&self, index: u64) -> (u64, Rng) {
        let mut rng = Rng::new(self.seed, &[index]);
        (rng.between(self.pairs.clone()), rng)
    }
}
