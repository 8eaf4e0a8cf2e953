//! The vector interface on x86-64 processors with AVX2.
//!
//! Most AVX2 instructions that move data work on each 128-bit half of a register alone.
//! Much of what follows is about getting lanes from one half to the other.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use super::interface::{Lanes, Simd, Vector};

/// Made only by [`Simd::detect`].
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

/// Made only from an [`Avx2`] or from another register.
#[derive(Clone, Copy)]
pub(crate) struct Register(__m256i);

/// Evaluates intrinsics, in a method of [`Avx2`] or [`Register`].
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `self` exists, so the features were detected. No pointer is involved, and
        // each transmute is between plain integer arrays and vectors of one size.
        unsafe { $intrinsics }
    };
}

impl Simd for Avx2 {
    type Vector = Register;
    const NAME: &'static str = "avx2";

    fn detect() -> Option<Self> {
        let detected = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        detected.then_some(Self(()))
    }

    #[inline(always)]
    fn enter<R>(self, routine: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(routine: impl FnOnce() -> R) -> R {
            routine()
        }
        avx2!(with_avx2(routine))
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Register {
        Register(avx2!(transmute::<Lanes, __m256i>(*lanes)))
    }

    #[inline(always)]
    fn splat(self, lane: u16) -> Register {
        Register(avx2!(_mm256_set1_epi16(lane as i16)))
    }

    #[inline(always)]
    fn narrow(self, words: &[u64]) -> Register {
        // Four masked loads take four words each, with zero for those that are missing.
        let mut fours = [self.splat(0).0; 4];
        for (four, first) in fours.iter_mut().zip([0, 4, 8, 12]) {
            let start = words.as_ptr().wrapping_add(first as usize).cast();
            // SAFETY: `self` exists, so AVX2 was detected. The mask selects the indexes below
            // the length of `words`, and a masked load touches no others.
            *four = unsafe {
                let indexes = _mm256_setr_epi64x(first, first + 1, first + 2, first + 3);
                _mm256_maskload_epi64(
                    start,
                    _mm256_cmpgt_epi64(_mm256_set1_epi64x(words.len() as i64), indexes),
                )
            };
        }
        Register(avx2!({
            // A pack halves the width of the numbers in two vectors and joins them, so two rounds
            // take words to lanes. As it works within halves, the words come out in this order:
            //     0 1  4 5  8 9  12 13 | 2 3  6 7  10 11  14 15
            // Each two are one element of 32 bits, which a permutation puts in its place.
            let [a, b, c, d] = fours;
            let packed = _mm256_packus_epi32(_mm256_packus_epi32(a, b), _mm256_packus_epi32(c, d));
            _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
        }))
    }

    #[inline(always)]
    fn transpose(self, vectors: [Register; 16]) -> [Register; 16] {
        // Three perfect shuffles of eight vectors transpose the square in each of their halves.
        let mut squares = vectors;
        for _ in 0..3 {
            let before = squares;
            for index in [0, 1, 2, 3, 8, 9, 10, 11] {
                let (Register(one), Register(other)) = (before[index], before[index + 4]);
                squares[index + index % 8].0 = avx2!(_mm256_unpacklo_epi16(one, other));
                squares[index + index % 8 + 1].0 = avx2!(_mm256_unpackhi_epi16(one, other));
            }
        }
        // The upper right square then changes places with the lower left one.
        for index in 0..8 {
            let (Register(one), Register(other)) = (squares[index], squares[index + 8]);
            squares[index].0 = avx2!(_mm256_permute2x128_si256::<FIRST_HALVES>(one, other));
            squares[index + 8].0 = avx2!(_mm256_permute2x128_si256::<SECOND_HALVES>(one, other));
        }
        squares
    }

    #[inline(always)]
    fn find<const N: usize>(self, bytes: &[u8; 32], wanted: [u8; N]) -> u32 {
        avx2!({
            let bytes = transmute::<[u8; 32], __m256i>(*bytes);
            let mut hits = _mm256_setzero_si256();
            // `wanted` is a constant, so the choice and the table cost nothing at run time.
            if let Some(table) = by_low_nibble(wanted) {
                // The shuffle replaces each byte by the table's entry for its low four bits, which
                // is the only wanted byte that it could be. For "X \r", both `X` (0x58) and `8`
                // (0x38) become `X`, and only the first equals what it was. A byte that is not
                // ASCII becomes zero, and no ASCII byte equals an unused entry.
                let table = transmute::<[[u8; 16]; 2], __m256i>([table; 2]);
                hits = _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(table, bytes));
            } else {
                for one in wanted {
                    hits = _mm256_or_si256(
                        hits,
                        _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(one as i8)),
                    );
                }
            }
            // A hit is a byte of all ones. This gathers the top bit of each byte.
            _mm256_movemask_epi8(hits) as u32
        })
    }

    #[inline(always)]
    fn find_digits(self, bytes: &[u8; 32]) -> u32 {
        avx2!({
            // AVX2 compares only signed bytes. A wrapping addition takes `9` to 127, so that the
            // digits are the ten greatest values, and one comparison finds them.
            let bytes = transmute::<[u8; 32], __m256i>(*bytes);
            let raised = _mm256_add_epi8(bytes, _mm256_set1_epi8(i8::MAX - b'9' as i8));
            _mm256_movemask_epi8(_mm256_cmpgt_epi8(raised, _mm256_set1_epi8(i8::MAX - 10))) as u32
        })
    }

    #[inline(always)]
    fn read_numbers(self, bytes: &[u8; 16], places: [u8; 8]) -> u64 {
        avx2!({
            // 1. The shuffle picks the byte at each place, or zero if the place has its top bit
            //    set, as `NO_DIGIT` has. For "7 42", that gives 0, `7`, `4`, `2`.
            // 2. The low four bits of a digit are its value: 0, 7, 4, 2.
            // 3. Each two bytes are multiplied by 10 and 1, and added into a lane: 7, 42.
            let bytes = transmute::<[u8; 16], __m128i>(*bytes);
            let picked = _mm_shuffle_epi8(bytes, _mm_cvtsi64_si128(i64::from_le_bytes(places)));
            let digits = _mm_and_si128(picked, _mm_set1_epi8(0xf));
            let numbers = _mm_maddubs_epi16(digits, _mm_set1_epi16(i16::from_le_bytes([10, 1])));
            _mm_cvtsi128_si64(numbers) as u64
        })
    }
}

/// Several ASCII bytes, each at the index of its low four bits, unless two share an index.
#[inline(always)]
fn by_low_nibble<const N: usize>(wanted: [u8; N]) -> Option<[u8; 16]> {
    const NO_BYTE: u8 = 0x80;
    let (mut table, mut is_usable) = ([NO_BYTE; 16], N > 1);
    for byte in wanted {
        is_usable &= byte.is_ascii() && table[usize::from(byte % 16)] == NO_BYTE;
        table[usize::from(byte % 16)] = byte;
    }
    is_usable.then_some(table)
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Register {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($intrinsic(self.0, other.0)))
            }
        }
    };
}
operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

/// Selectors for `_mm256_permute2x128_si256` that move one half across and zero the other.
const FIRST_HALF_TO_SECOND: i32 = 0x08;
const SECOND_HALF_TO_FIRST: i32 = 0x81;
/// And those that join the same half of two vectors.
const FIRST_HALVES: i32 = 0x20;
const SECOND_HALVES: i32 = 0x31;

impl Vector for Register {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        avx2!(transmute::<__m256i, Lanes>(self.0))
    }
    #[inline(always)]
    fn is_zero(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 1
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(avx2!(_mm256_add_epi16(self.0, other.0)))
    }
    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self(avx2!(_mm256_sub_epi16(self.0, other.0)))
    }
    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        Self(avx2!(_mm256_adds_epu16(self.0, other.0)))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu16(self.0, other.0)))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_epu16(self.0, other.0)))
    }
    #[inline(always)]
    fn least_lane(self) -> u16 {
        avx2!({
            // One instruction finds the least of eight lanes, so the halves are merged first.
            let second = _mm256_extracti128_si256::<1>(self.0);
            let least = _mm_minpos_epu16(_mm_min_epu16(_mm256_castsi256_si128(self.0), second));
            _mm_cvtsi128_si32(least) as u16
        })
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }
    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        Self(avx2!(_mm256_adds_epu8(self.0, other.0)))
    }
    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu8(self.0, other.0)))
    }
    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi8(self.0, other.0)))
    }
    #[inline(always)]
    fn single_bit(self) -> Self {
        Self(avx2!({
            // AVX2 cannot shift each lane by its own count, so each byte of the result is looked
            // up, in a table of 1, 2, 4 … 128 and eight zeros.
            // 1. The product copies the count `n` into both bytes of its lane.
            // 2. Flipping bit 3 of the high byte makes it `n + 8` if `n` is below 8, or else `n - 8`.
            // 3. So one byte of the two finds its bit, and the other a zero. For 11, the low byte
            //    finds entry 11, which is 0, and the high byte entry 3, which is 8: 0x0800.
            let bits = i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
            let twice = _mm256_mullo_epi16(self.0, _mm256_set1_epi16(0x0101));
            let indexes = _mm256_xor_si256(twice, _mm256_set1_epi16(0x0800));
            _mm256_shuffle_epi8(_mm256_setr_epi64x(bits, 0, bits, 0), indexes)
        }))
    }
    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_slli_epi16::<BITS>(self.0)))
    }
    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_srli_epi16::<BITS>(self.0)))
    }
    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self(avx2!({
            // Each half moves forward, and takes in the last lane of the same half of `crossed`:
            //     self     a b c d e f g h | i j k l m n o p
            //     crossed  0 0 0 0 0 0 0 0 | a b c d e f g h
            //     result   0 a b c d e f g | h i j k l m n o
            let crossed = _mm256_permute2x128_si256::<FIRST_HALF_TO_SECOND>(self.0, self.0);
            _mm256_alignr_epi8::<14>(self.0, crossed)
        }))
    }
    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        Self(avx2!({
            // Each half moves back, and takes in the first lane of the same half of `crossed`:
            //     self     a b c d e f g h | i j k l m n o p
            //     crossed  i j k l m n o p | 0 0 0 0 0 0 0 0
            //     result   b c d e f g h i | j k l m n o p 0
            let crossed = _mm256_permute2x128_si256::<SECOND_HALF_TO_FIRST>(self.0, self.0);
            _mm256_alignr_epi8::<2>(crossed, self.0)
        }))
    }
    #[inline(always)]
    fn last_lane_to_first(self) -> Self {
        Self(avx2!(_mm256_permute2x128_si256::<SECOND_HALF_TO_FIRST>(self.0, self.0)))
            .back_in_halves::<14>()
    }
    #[inline(always)]
    fn first_lane_to_last(self) -> Self {
        Self(avx2!(_mm256_permute2x128_si256::<FIRST_HALF_TO_SECOND>(self.0, self.0)))
            .forward_in_halves::<14>()
    }
    #[inline(always)]
    fn forward_in_halves<const BYTES: i32>(self) -> Self {
        Self(avx2!(_mm256_slli_si256::<BYTES>(self.0)))
    }
    #[inline(always)]
    fn back_in_halves<const BYTES: i32>(self) -> Self {
        Self(avx2!(_mm256_srli_si256::<BYTES>(self.0)))
    }
    #[inline(always)]
    fn spread_into_second_half(self) -> Self {
        Self(avx2!({
            // The first half crosses over and leaves zeros. Every lane then copies bytes 14 and
            // 15, the last lane, of its own half.
            let crossed = _mm256_permute2x128_si256::<FIRST_HALF_TO_SECOND>(self.0, self.0);
            _mm256_shuffle_epi8(crossed, _mm256_set1_epi16(i16::from_le_bytes([14, 15])))
        }))
    }
    #[inline(always)]
    fn spread_into_first_half(self) -> Self {
        Self(avx2!({
            // The second half crosses over and leaves zeros. Every lane then copies bytes 0 and
            // 1, the first lane, of its own half.
            let crossed = _mm256_permute2x128_si256::<SECOND_HALF_TO_FIRST>(self.0, self.0);
            _mm256_shuffle_epi8(crossed, _mm256_set1_epi16(i16::from_le_bytes([0, 1])))
        }))
    }
}
