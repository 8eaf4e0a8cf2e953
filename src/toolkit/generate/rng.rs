//! Random choices. All are made here from integers, so that no library's sampling can change them.

use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// The share of cells that hold a piece, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Density(u16);

impl Density {
    pub const fn percent(percent: u16) -> Self {
        assert!(percent <= 100);
        Self(percent * 10)
    }

    pub fn from_thousandths(thousandths: u64) -> Option<Self> {
        (thousandths <= 1000).then_some(Self(thousandths as u16))
    }
}

/// A seeded random number generator.
pub(crate) struct Rng(SplitMix64);

impl Rng {
    /// One of a seed's independent streams, named by a few numbers.
    pub fn new(seed: u64, stream: &[u64]) -> Self {
        let seeded = |state| Self(SplitMix64::seed_from_u64(state));
        let mut rng = seeded(seed);
        for name in stream {
            // One more step scrambles the name, so that streams with similar names share nothing.
            let state = seeded(rng.word() ^ name).word();
            rng = seeded(state);
        }
        rng
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline]
    pub fn coin(&mut self) -> bool {
        self.word() >> 63 == 1
    }

    /// A number from 0 to `count - 1`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0..=count as u64 - 1) as usize
    }

    /// One of `items`, all equally likely.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    #[inline]
    pub fn between(&mut self, range: RangeInclusive<u64>) -> u64 {
        let count = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.word()) * count) >> 64) as u64
    }

    /// [`Self::between`] for a side or a coordinate.
    #[inline]
    pub fn side(&mut self, range: RangeInclusive<u16>) -> u16 {
        self.between((*range.start()).into()..=(*range.end()).into()) as u16
    }

    pub fn density(&mut self, range: &RangeInclusive<Density>) -> Density {
        Density(self.side(range.start().0..=range.end().0))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// 64 cells at once, each bit set with the chance `density`.
    ///
    /// ORing in a fair random word turns a bit's chance `p` into `(1 + p) / 2`, and ANDing one turns
    /// it into `p / 2`. So going through the binary digits of the density, the lowest first, with an
    /// OR for each 1 and an AND for each 0, arrives at the density.
    #[inline]
    pub(super) fn cells(&mut self, Density(thousandths): Density) -> u64 {
        const DIGITS: u32 = 10;
        let share = ((u32::from(thousandths) << DIGITS) + 500) / 1000;
        if share == 1 << DIGITS {
            return u64::MAX;
        }
        let mut cells = 0;
        for digit in 0..DIGITS {
            let word = self.word();
            // All ones if the digit is 1. Choosing by a mask spares a branch.
            let is_one = u64::from(share >> digit & 1).wrapping_neg();
            cells = (cells & word) | ((cells | word) & is_one);
        }
        cells
    }
}
