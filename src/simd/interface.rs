//! The vector operations, which each instruction set implements.

use std::ops::{BitAnd, BitOr, BitXor};

/// 256 bits in memory: sixteen lanes of sixteen bits.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[repr(align(32))]
pub(crate) struct Lanes(pub [u16; 16]);

impl Lanes {
    pub const ZERO: Self = Self([0; 16]);
    pub const FULL: Self = Self([u16::MAX; 16]);

    /// The 256 bits are counted from the lowest of lane 0.
    #[inline(always)]
    pub fn set_bit(&mut self, bit: u8) {
        self.0[bit as usize / 16] |= 1 << (bit % 16);
    }

    #[inline(always)]
    pub fn clear_bit(&mut self, bit: u8) {
        self.0[usize::from(bit / 16)] &= !(1 << (bit % 16));
    }

    /// The low byte of each lane before its high one.
    #[inline(always)]
    pub fn bytes(self) -> [u8; 32] {
        let mut bytes = [0; 32];
        for (two, lane) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            *two = lane.to_le_bytes();
        }
        bytes
    }
}

/// Proof that an instruction set is there, and the way to make its vectors.
pub(crate) trait Simd: Copy {
    type Vector: Vector;
    const NAME: &'static str;

    fn detect() -> Option<Self>;
    /// Runs `routine` with the instruction set switched on.
    fn enter<R>(self, routine: impl FnOnce() -> R) -> R;
    fn load(self, lanes: &Lanes) -> Self::Vector;
    fn splat(self, lane: u16) -> Self::Vector;
    /// A lane for each of up to sixteen words, which fit one, and zero in the rest.
    fn narrow(self, words: &[u64]) -> Self::Vector;
    /// Lane `i` of vector `j` becomes lane `j` of vector `i`.
    ///
    /// Squares of 8×8 are transposed by *perfect shuffles*. One interleaves rows `r` and `r + 4`
    /// to make rows `2r` and `2r + 1`. Write an element's place as six bits, three for its row and
    /// three for its column: a shuffle rotates them left by one, so three swap row and column.
    fn transpose(self, vectors: [Self::Vector; 16]) -> [Self::Vector; 16];

    /// Asks for the memory at `address` to be brought into the cache. Any address will do.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has this hint, which reads nothing and cannot fault.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_address.cast());
        }
        #[cfg(target_arch = "aarch64")]
        // SAFETY: every 64-bit Arm processor has this hint, which reads nothing and cannot fault.
        unsafe {
            std::arch::asm!(
                "prfm pldl1keep, [{}]",
                in(reg) _address,
                options(readonly, nostack, preserves_flags),
            );
        }
    }

    /// Bit `i` says whether `bytes[i]` is one of `wanted`.
    fn find<const N: usize>(self, bytes: &[u8; 32], wanted: [u8; N]) -> u32;
    /// Bit `i` says whether `bytes[i]` is a digit.
    fn find_digits(self, bytes: &[u8; 32]) -> u32;
    /// Four numbers, each from the two digits of `bytes` that `places` points to,
    /// tens first. Places are below 16, or [`NO_DIGIT`]. Each number takes 16 bits, from the lowest.
    fn read_numbers(self, bytes: &[u8; 16], places: [u8; 8]) -> u64;

    /// Written out, so that each load is inlined with the instruction set switched on.
    #[inline(always)]
    fn load_four(self, [a, b, c, d]: &[Lanes; 4]) -> [Self::Vector; 4] {
        [self.load(a), self.load(b), self.load(c), self.load(d)]
    }

    /// [`Self::find`] in 64 bytes.
    #[inline(always)]
    fn find_in_two<const N: usize>(
        self,
        first: &[u8; 32],
        second: &[u8; 32],
        wanted: [u8; N],
    ) -> u64 {
        u64::from(self.find(first, wanted)) | u64::from(self.find(second, wanted)) << 32
    }
}

/// A place for [`Simd::read_numbers`] that reads as zero, as any greater one does.
pub(crate) const NO_DIGIT: u8 = 0x80;

/// [`Lanes`] in a register. Its halves are lanes 0 to 7 and lanes 8 to 15.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn lanes(self) -> Lanes;
    fn is_zero(self) -> bool;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn least_lane(self) -> u16;
    /// All ones in the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    /// These three treat the vector as 32 bytes.
    fn saturating_add_bytes(self, other: Self) -> Self;
    fn min_bytes(self, other: Self) -> Self;
    fn equal_bytes(self, other: Self) -> Self;
    /// `1 << lane` for each lane, which is below 16.
    fn single_bit(self) -> Self;
    fn shift_left<const BITS: i32>(self) -> Self;
    fn shift_right<const BITS: i32>(self) -> Self;

    /// Moves every lane to the next one; lane 0 becomes zero.
    fn to_next_lane(self) -> Self;
    /// Moves every lane to the one before; lane 15 becomes zero.
    fn to_previous_lane(self) -> Self;
    /// Lane 15 in lane 0, and zero in the rest.
    fn last_lane_to_first(self) -> Self;
    /// Lane 0 in lane 15, and zero in the rest.
    fn first_lane_to_last(self) -> Self;
    /// Moves lanes forward within each half, by `BYTES / 2` places.
    fn forward_in_halves<const BYTES: i32>(self) -> Self;
    /// Moves lanes back within each half, by `BYTES / 2` places.
    fn back_in_halves<const BYTES: i32>(self) -> Self;
    /// Lane 7 in all of the second half, and zero in the first.
    fn spread_into_second_half(self) -> Self;
    /// Lane 8 in all of the first half, and zero in the second.
    fn spread_into_first_half(self) -> Self;
}
