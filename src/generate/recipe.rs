//! What to generate.

use std::ops::RangeInclusive;

use anyhow::ensure;

use super::ends::Ends;
use super::family::Family;
use super::rng::{Density, Rng};
use crate::board::checked_size;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sizes {
    pub widths: RangeInclusive<u16>,
    pub heights: RangeInclusive<u16>,
}

impl Sizes {
    pub fn exactly(width: u16, height: u16) -> Self {
        Self { widths: width..=width, heights: height..=height }
    }

    pub(super) fn most_cells(&self) -> u64 {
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
