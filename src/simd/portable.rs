//! The vector interface in plain Rust, for any processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Lanes, Simd, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Vector = Lanes;
    const NAME: &'static str = "portable";

    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline]
    fn enter<R>(self, routine: impl FnOnce() -> R) -> R {
        routine()
    }

    #[inline]
    fn load(self, lanes: &Lanes) -> Lanes {
        *lanes
    }

    #[inline]
    fn splat(self, lane: u16) -> Lanes {
        Lanes([lane; 16])
    }

    #[inline]
    fn narrow(self, words: &[u64]) -> Lanes {
        Lanes(from_fn(|lane| words.get(lane).map_or(0, |&word| word as u16)))
    }

    #[inline]
    fn transpose(self, vectors: [Lanes; 16]) -> [Lanes; 16] {
        from_fn(|lane| Lanes(from_fn(|vector| vectors[vector].0[lane])))
    }

    #[inline]
    fn prefetch(self, _address: *const u8) {}

    #[inline]
    fn find<const N: usize>(self, bytes: &[u8; 32], wanted: [u8; N]) -> u32 {
        pack(bytes.map(|byte| wanted.iter().fold(0, |hit, &one| hit | u8::from(byte == one))))
    }

    #[inline]
    fn find_digits(self, bytes: &[u8; 32]) -> u32 {
        pack(bytes.map(|byte| byte.is_ascii_digit().into()))
    }

    #[inline]
    fn read_numbers(self, bytes: &[u8; 32], places: [u8; 8]) -> u64 {
        let digit = |place: u8| bytes.get(usize::from(place)).map_or(0, |byte| byte & 0xf);
        let number =
            |index: usize| u64::from(digit(places[2 * index]) * 10 + digit(places[2 * index + 1]));
        (0..4).fold(0, |numbers, index| numbers | number(index) << (16 * index))
    }
}

/// One bit from each byte of 0 or 1. The product gathers eight of them in its top byte.
#[inline]
fn pack(flags: [u8; 32]) -> u32 {
    let (eights, _) = flags.as_chunks::<8>();
    let gather =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u32::from_le_bytes(from_fn(|index| gather(eights[index])))
}

impl Lanes {
    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    #[inline]
    fn zip_bytes(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let (ours, theirs) = (self.bytes(), other.bytes());
        let bytes: [u8; 32] = from_fn(|byte| combine(ours[byte], theirs[byte]));
        Self(from_fn(|lane| u16::from_le_bytes(bytes.as_chunks().0[lane])))
    }

    /// Each lane from the lane that `source` names for it, or zero.
    #[inline]
    fn pick(self, source: impl Fn(usize) -> Option<usize>) -> Self {
        Self(from_fn(|lane| source(lane).map_or(0, |source| self.0[source])))
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Lanes {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u16::$method)
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Vector for Lanes {
    #[inline]
    fn lanes(self) -> Lanes {
        self
    }
    #[inline]
    fn is_zero(self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) == 0
    }
    #[inline]
    fn overlaps(self, other: Self) -> bool {
        !(self & other).is_zero()
    }
    #[inline]
    fn without(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
    #[inline]
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }
    #[inline]
    fn wrapping_sub(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_sub)
    }
    #[inline]
    fn saturating_add(self, other: Self) -> Self {
        self.zip(other, u16::saturating_add)
    }
    #[inline]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }
    #[inline]
    fn max(self, other: Self) -> Self {
        self.zip(other, u16::max)
    }
    #[inline]
    fn least_lane(self) -> u16 {
        self.0.into_iter().fold(u16::MAX, u16::min)
    }
    #[inline]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| if ours == theirs { u16::MAX } else { 0 })
    }
    #[inline]
    fn saturating_add_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::saturating_add)
    }
    #[inline]
    fn min_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::min)
    }
    #[inline]
    fn equal_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, |ours, theirs| if ours == theirs { u8::MAX } else { 0 })
    }
    #[inline]
    fn single_bit(self) -> Self {
        Self(self.0.map(|lane| 1 << lane))
    }
    #[inline]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(self.0.map(|lane| lane << BITS))
    }
    #[inline]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(self.0.map(|lane| lane >> BITS))
    }
    #[inline]
    fn to_next_lane(self) -> Self {
        self.pick(|lane| lane.checked_sub(1))
    }
    #[inline]
    fn to_previous_lane(self) -> Self {
        self.pick(|lane| (lane < 15).then_some(lane + 1))
    }
    #[inline]
    fn last_lane_to_first(self) -> Self {
        self.pick(|lane| (lane == 0).then_some(15))
    }
    #[inline]
    fn first_lane_to_last(self) -> Self {
        self.pick(|lane| (lane == 15).then_some(0))
    }
    #[inline]
    fn forward_in_halves<const BYTES: i32>(self) -> Self {
        let places = BYTES as usize / 2;
        self.pick(|lane| (lane % 8 >= places).then(|| lane - places))
    }
    #[inline]
    fn back_in_halves<const BYTES: i32>(self) -> Self {
        let places = BYTES as usize / 2;
        self.pick(|lane| (lane % 8 + places < 8).then_some(lane + places))
    }
    #[inline]
    fn spread_into_second_half(self) -> Self {
        self.pick(|lane| (lane >= 8).then_some(7))
    }
    #[inline]
    fn spread_into_first_half(self) -> Self {
        self.pick(|lane| (lane < 8).then_some(8))
    }
}
