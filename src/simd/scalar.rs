//! The vector interface lane by lane, with no tricks: the definition that the tests hold the others to.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::interface::{Lanes, NO_DIGIT, Simd, Vector};

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Simd for Scalar {
    type Vector = Lanes;
    const NAME: &'static str = "scalar";

    fn detect() -> Option<Self> {
        Some(Self)
    }

    fn enter<R>(self, routine: impl FnOnce() -> R) -> R {
        routine()
    }

    fn load(self, lanes: &Lanes) -> Lanes {
        *lanes
    }

    fn splat(self, lane: u16) -> Lanes {
        Lanes([lane; 16])
    }

    fn narrow(self, words: &[u64]) -> Lanes {
        Lanes(from_fn(|lane| words.get(lane).map_or(0, |&word| word as u16)))
    }

    fn transpose(self, vectors: [Lanes; 16]) -> [Lanes; 16] {
        from_fn(|lane| Lanes(from_fn(|vector| vectors[vector].0[lane])))
    }

    fn find<const N: usize>(self, bytes: &[u8; 32], wanted: [u8; N]) -> u32 {
        (0..32).map(|index| u32::from(wanted.contains(&bytes[index])) << index).sum()
    }

    fn find_digits(self, bytes: &[u8; 32]) -> u32 {
        self.find(bytes, *b"0123456789")
    }

    fn read_numbers(self, bytes: &[u8; 16], places: [u8; 8]) -> u64 {
        let digit = |place| if place < NO_DIGIT { bytes[usize::from(place)] - b'0' } else { 0 };
        let number = |index: usize| digit(places[2 * index]) * 10 + digit(places[2 * index + 1]);
        (0..4).map(|index| u64::from(number(index)) << (16 * index)).sum()
    }
}

impl Lanes {
    fn zip(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    fn zip_bytes(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        let (ours, theirs) = (self.bytes(), other.bytes());
        let bytes: [u8; 32] = from_fn(|byte| combine(ours[byte], theirs[byte]));
        Self(from_fn(|lane| u16::from_le_bytes(bytes.as_chunks().0[lane])))
    }

    /// Each lane from the lane that `source` names for it, or zero.
    fn pick(self, source: impl Fn(usize) -> Option<usize>) -> Self {
        Self(from_fn(|lane| source(lane).map_or(0, |source| self.0[source])))
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Lanes {
            type Output = Self;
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
    fn lanes(self) -> Lanes {
        self
    }
    fn is_zero(self) -> bool {
        self == Self::ZERO
    }
    fn without(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| ours & !theirs)
    }
    fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }
    fn wrapping_sub(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_sub)
    }
    fn saturating_add(self, other: Self) -> Self {
        self.zip(other, u16::saturating_add)
    }
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }
    fn max(self, other: Self) -> Self {
        self.zip(other, u16::max)
    }
    fn least_lane(self) -> u16 {
        self.0.into_iter().fold(u16::MAX, u16::min)
    }
    fn equals(self, other: Self) -> Self {
        self.zip(other, |ours, theirs| if ours == theirs { u16::MAX } else { 0 })
    }
    fn saturating_add_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::saturating_add)
    }
    fn min_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::min)
    }
    fn equal_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, |ours, theirs| if ours == theirs { u8::MAX } else { 0 })
    }
    fn single_bit(self) -> Self {
        Self(self.0.map(|lane| 1 << lane))
    }
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(self.0.map(|lane| lane << BITS))
    }
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(self.0.map(|lane| lane >> BITS))
    }
    fn to_next_lane(self) -> Self {
        self.pick(|lane| lane.checked_sub(1))
    }
    fn to_previous_lane(self) -> Self {
        self.pick(|lane| (lane < 15).then_some(lane + 1))
    }
    fn last_lane_to_first(self) -> Self {
        self.pick(|lane| (lane == 0).then_some(15))
    }
    fn first_lane_to_last(self) -> Self {
        self.pick(|lane| (lane == 15).then_some(0))
    }
    fn forward_in_halves<const BYTES: i32>(self) -> Self {
        let places = BYTES as usize / 2;
        self.pick(|lane| (lane % 8 >= places).then(|| lane - places))
    }
    fn back_in_halves<const BYTES: i32>(self) -> Self {
        let places = BYTES as usize / 2;
        self.pick(|lane| (lane % 8 + places < 8).then_some(lane + places))
    }
    fn spread_into_second_half(self) -> Self {
        self.pick(|lane| (lane >= 8).then_some(7))
    }
    fn spread_into_first_half(self) -> Self {
        self.pick(|lane| (lane < 8).then_some(8))
    }
}
