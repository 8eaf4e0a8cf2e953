//! The vector interface on x86-64 processors with AVX-512.
//!
//! Vectors stay 256 bits wide, and are those of [`Avx2`]. The gain comes from the compiler, which
//! now has 32 registers, and one instruction for any logic on three vectors.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::{Avx2, Register};
use super::interface::{Lanes, Simd};

/// Made only by [`Simd::detect`].
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx2);

impl Simd for Avx512 {
    type Vector = Register;
    const NAME: &'static str = "avx512";

    fn detect() -> Option<Self> {
        // Asking for VBMI2 leaves out the first processors with AVX-512, which lower their
        // clock when they use it. The compiler takes F to include FMA and F16C.
        let detected = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c");
        Avx2::detect().filter(|_| detected).map(Self)
    }

    #[inline(always)]
    fn enter<R>(self, routine: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2")]
        fn with_avx512<R>(routine: impl FnOnce() -> R) -> R {
            routine()
        }
        // SAFETY: `self` exists, so the features were detected.
        unsafe { with_avx512(routine) }
    }

    #[inline(always)]
    fn narrow(self, words: &[u64]) -> Register {
        // A bit for each word that there is. Two masked loads take eight words each, with zero
        // for those that are missing, and each word is then cut to its low sixteen bits.
        let present = (1u32 << words.len().min(16)) - 1;
        let start = words.as_ptr().cast::<i64>();
        // SAFETY: `self` exists, so the features were detected. The masks select only indexes
        // below the length of `words`, and a masked load touches no others. Any bits are `Lanes`.
        self.load(&unsafe {
            let first = _mm512_maskz_loadu_epi64(present as u8, start);
            let second = _mm512_maskz_loadu_epi64((present >> 8) as u8, start.wrapping_add(8));
            let both =
                _mm256_setr_m128i(_mm512_cvtepi64_epi16(first), _mm512_cvtepi64_epi16(second));
            transmute::<__m256i, Lanes>(both)
        })
    }

    #[inline(always)]
    fn find_in_two<const N: usize>(
        self,
        first: &[u8; 32],
        second: &[u8; 32],
        wanted: [u8; N],
    ) -> u64 {
        // SAFETY: `self` exists, so the features were detected. Any 32 bytes are a vector.
        unsafe {
            let first = _mm512_castsi256_si512(transmute::<[u8; 32], __m256i>(*first));
            let bytes = _mm512_inserti64x4::<1>(first, transmute::<[u8; 32], __m256i>(*second));
            let mut hits = 0;
            for byte in wanted {
                hits |= _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(byte as i8));
            }
            hits
        }
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Register {
        self.0.load(lanes)
    }
    #[inline(always)]
    fn splat(self, lane: u16) -> Register {
        self.0.splat(lane)
    }
    #[inline(always)]
    fn transpose(self, vectors: [Register; 16]) -> [Register; 16] {
        self.0.transpose(vectors)
    }
    #[inline(always)]
    fn find<const N: usize>(self, bytes: &[u8; 32], wanted: [u8; N]) -> u32 {
        self.0.find(bytes, wanted)
    }
    #[inline(always)]
    fn find_digits(self, bytes: &[u8; 32]) -> u32 {
        self.0.find_digits(bytes)
    }
    #[inline(always)]
    fn read_numbers(self, bytes: &[u8; 16], places: [u8; 8]) -> u64 {
        self.0.read_numbers(bytes, places)
    }
}
