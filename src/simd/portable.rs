//! The vector interface on the 128-bit registers that every processor of a family has:
//! SSE2 on x86-64, and NEON on Arm. Elsewhere `fearless_simd` uses plain arithmetic.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor};

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, i16x8, u8x16, u8x32, u8x64, u16x8, u64x2};

use super::interface::{Lanes, NO_DIGIT, Simd, Vector};

#[cfg(target_feature = "sse2")]
type Baseline = fearless_simd::Sse2;
#[cfg(target_arch = "aarch64")]
type Baseline = fearless_simd::Neon;
#[cfg(not(any(target_feature = "sse2", target_arch = "aarch64")))]
type Baseline = fearless_simd::Fallback;

/// The proof that `fearless_simd` asks for. The target settles it, so it costs nothing to get.
#[inline(always)]
fn baseline() -> Baseline {
    #[cfg(target_feature = "sse2")]
    return fearless_simd::Level::baseline().as_sse2().expect("the target has SSE2");
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::baseline().as_neon().expect("64-bit Arm has NEON");
    #[cfg(not(any(target_feature = "sse2", target_arch = "aarch64")))]
    Baseline::new()
}

/// Needs no detection.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

type Half = u16x8<Baseline>;

/// Lanes 0 to 7, and lanes 8 to 15.
#[derive(Clone, Copy)]
pub(crate) struct Halves(Half, Half);

#[inline(always)]
fn splat(lane: u16) -> Half {
    Half::splat(baseline(), lane)
}

impl Simd for Portable {
    type Vector = Halves;
    const NAME: &'static str = "portable";

    fn detect() -> Option<Self> {
        Some(Self)
    }

    // Out of line, so that the other instruction sets do not pay for its stack frame.
    #[inline(never)]
    fn enter<R>(self, routine: impl FnOnce() -> R) -> R {
        routine()
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Halves {
        let (halves, _) = lanes.0.as_chunks();
        Halves(
            Half::load_array_ref(baseline(), &halves[0]),
            Half::load_array_ref(baseline(), &halves[1]),
        )
    }

    #[inline(always)]
    fn splat(self, lane: u16) -> Halves {
        Halves(splat(lane), splat(lane))
    }

    #[inline(always)]
    fn narrow(self, words: &[u64]) -> Halves {
        // A loop over the words would end on a mispredicted branch. So every lane reads a word,
        // and one that has none of its own reads a zero.
        let mut lanes = Lanes::ZERO;
        for (index, lane) in lanes.0.iter_mut().enumerate() {
            let own = words.as_ptr().wrapping_add(index);
            // SAFETY: `own` is chosen only if it points into `words`.
            *lane = unsafe { *select_unpredictable(index < words.len(), own, &0) } as u16;
        }
        self.load(&lanes)
    }

    #[inline(always)]
    fn transpose(self, vectors: [Halves; 16]) -> [Halves; 16] {
        // The matrix is four squares of 8×8. Each is transposed, and the upper right one
        // changes places with the lower left.
        let mut squares = [[splat(0); 8]; 4];
        for row in 0..8 {
            Halves(squares[0][row], squares[1][row]) = vectors[row];
            Halves(squares[2][row], squares[3][row]) = vectors[row + 8];
        }
        let [a, b, c, d] = squares;
        let [a, b, c, d] = [transpose(a), transpose(b), transpose(c), transpose(d)];
        let mut transposed = vectors;
        for row in 0..8 {
            transposed[row] = Halves(a[row], c[row]);
            transposed[row + 8] = Halves(b[row], d[row]);
        }
        transposed
    }

    #[inline(always)]
    fn find<const N: usize>(self, bytes: &[u8; 32], wanted: [u8; N]) -> u32 {
        find(u8x32::load_array_ref(baseline(), bytes), wanted) as u32
    }

    // NEON has no instruction that takes a bit from each byte, and its stand-in costs about
    // as much for 64 bytes as for 32.
    #[inline(always)]
    fn find_in_two<const N: usize>(
        self,
        first: &[u8; 32],
        second: &[u8; 32],
        wanted: [u8; N],
    ) -> u64 {
        let first = u8x32::load_array_ref(baseline(), first);
        let both: u8x64<_> = first.combine(u8x32::load_array_ref(baseline(), second));
        find(both, wanted)
    }

    #[inline(always)]
    fn find_digits(self, bytes: &[u8; 32]) -> u32 {
        // SSE2 compares only signed bytes. A wrapping addition takes `9` to 127, so that the
        // digits are the ten greatest values, and one comparison finds them.
        let bytes: i8x32<_> = u8x32::load_array_ref(baseline(), bytes).bitcast();
        (bytes + (i8::MAX - b'9' as i8)).simd_gt(i8::MAX - 10).to_bitmask() as u32
    }

    #[inline(always)]
    fn read_numbers(self, bytes: &[u8; 16], places: [u8; 8]) -> u64 {
        // The bytes of `digits` are tens and ones in turn, from the lowest: for "7 42", they
        // are 0, 7, 4, 2. The product adds ten times each byte to the byte above it, which
        // gives 0, 7, 74, 42, and never carries. Every second byte is then a number.
        let digits = pick_digits(bytes, places);
        digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff
    }
}

/// Transposes a square of 8×8 by three perfect shuffles, which [`Simd::transpose`] explains.
#[inline(always)]
fn transpose(mut rows: [Half; 8]) -> [Half; 8] {
    for _ in 0..3 {
        let before = rows;
        for row in 0..4 {
            (rows[2 * row], rows[2 * row + 1]) = before[row].interleave(before[row + 4]);
        }
    }
    rows
}

/// Bit `i` says whether byte `i` is one of `wanted`.
#[inline(always)]
fn find<V: SimdBase<Baseline, Element = u8>, const N: usize>(bytes: V, wanted: [u8; N]) -> u64 {
    let mut hits = V::Mask::splat(baseline(), false);
    for byte in wanted {
        hits |= bytes.simd_eq(V::splat(baseline(), byte));
    }
    hits.to_bitmask()
}

/// The value of the digit at each of `places`, a byte each, from the lowest.
#[inline(always)]
fn pick_digits(bytes: &[u8; 16], places: [u8; 8]) -> u64 {
    let indexes: u8x16<_> = u64x2::splat(baseline(), u64::from_ne_bytes(places)).bitcast();
    let digits = if cfg!(target_arch = "aarch64") {
        // One table look-up picks them all, and gives zero for an index past the table.
        u8x16::from_slice(baseline(), bytes).swizzle_dyn_precise(indexes) & 0xf
    } else {
        // SSE2 has no table look-up, and can load no less than a lane. So each lane takes the
        // byte at its place, and keeps its low four bits. Packing
        // turns the lanes to bytes, and a mask clears those whose place is `NO_DIGIT`.
        let mut lanes = i16x8::splat(baseline(), 0);
        for lane in 0..8 {
            let place = usize::from(places[lane] % 16);
            lanes[lane] = bytes[place].into();
        }
        let packed: i8x16<_> = (lanes & 0xf).saturating_narrow(lanes & 0xf);
        (packed & indexes.simd_lt(NO_DIGIT).to_vector()).bitcast()
    };
    u64::from_le(digits.bitcast::<u64x2<_>>()[0])
}

/// Evaluates an expression for the first halves of some vectors, and for their second halves.
macro_rules! by_halves {
    ($($half:ident = $vector:expr),+ => $result:expr) => {
        Halves({ $(let $half = $vector.0;)+ $result }, { $(let $half = $vector.1;)+ $result })
    };
}

/// Calls `half.method::<LANES>(0)`. A constant parameter cannot be computed from another one.
macro_rules! move_lanes {
    ($half:ident.$method:ident, $bytes:expr) => {
        match $bytes / 2 {
            0 => $half,
            1 => $half.$method::<1>(0),
            2 => $half.$method::<2>(0),
            3 => $half.$method::<3>(0),
            4 => $half.$method::<4>(0),
            5 => $half.$method::<5>(0),
            6 => $half.$method::<6>(0),
            7 => $half.$method::<7>(0),
            _ => splat(0),
        }
    };
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Halves {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                by_halves!(a = self, b = other => a.$method(b))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Vector for Halves {
    #[inline(always)]
    fn lanes(self) -> Lanes {
        let mut lanes = Lanes::ZERO;
        let (halves, _) = lanes.0.as_chunks_mut();
        self.0.store_array(&mut halves[0]);
        self.1.store_array(&mut halves[1]);
        lanes
    }
    #[inline(always)]
    fn is_zero(self) -> bool {
        (self.0 | self.1).to_bytes().simd_eq(0).all_true()
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a & !b)
    }
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a + b)
    }
    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a - b)
    }
    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a.saturating_add(b))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a.min(b))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a.max(b))
    }
    #[inline(always)]
    fn least_lane(self) -> u16 {
        self.0.min(self.1).reduce_min()
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a.simd_eq(b).to_vector().bitcast())
    }
    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a.to_bytes().saturating_add(b.to_bytes()).bitcast())
    }
    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a.to_bytes().min(b.to_bytes()).bitcast())
    }
    #[inline(always)]
    fn equal_bytes(self, other: Self) -> Self {
        by_halves!(a = self, b = other => a.to_bytes().simd_eq(b.to_bytes()).to_vector().bitcast())
    }
    #[inline(always)]
    fn single_bit(self) -> Self {
        by_halves!(a = self => splat(1) << a)
    }
    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        by_halves!(a = self => a << BITS as u32)
    }
    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        by_halves!(a = self => a >> BITS as u32)
    }
    // `a.slide::<N>(b)` lays `b` after `a`, and takes eight lanes from lane `N` on.
    #[inline(always)]
    fn to_next_lane(self) -> Self {
        Self(splat(0).slide::<7>(self.0), self.0.slide::<7>(self.1))
    }
    #[inline(always)]
    fn to_previous_lane(self) -> Self {
        Self(self.0.slide::<1>(self.1), self.1.slide::<1>(splat(0)))
    }
    #[inline(always)]
    fn last_lane_to_first(self) -> Self {
        Self(self.1.slide::<7>(splat(0)), splat(0))
    }
    #[inline(always)]
    fn first_lane_to_last(self) -> Self {
        Self(splat(0), splat(0).slide::<1>(self.0))
    }
    #[inline(always)]
    fn forward_in_halves<const BYTES: i32>(self) -> Self {
        by_halves!(a = self => move_lanes!(a.shift_elements_right, BYTES))
    }
    #[inline(always)]
    fn back_in_halves<const BYTES: i32>(self) -> Self {
        by_halves!(a = self => move_lanes!(a.shift_elements_left, BYTES))
    }
    #[inline(always)]
    fn spread_into_second_half(self) -> Self {
        Self(splat(0), splat(self.0[7]))
    }
    #[inline(always)]
    fn spread_into_first_half(self) -> Self {
        Self(splat(self.1[0]), splat(0))
    }
}
