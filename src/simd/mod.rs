//! The small vector interface that the parser and the kernels are written over.
//!
//! A routine is generic over [`Simd`], marked `#[inline(always)]`, and entered
//! through [`vectorized!`], which compiles it once per instruction set.
//!
//! A vector is sixteen *lanes* of sixteen bits on every instruction set. The tests
//! hold each operation to its definition in `scalar.rs`, which works lane by lane.
//!
//! Read `interface.rs` first. `avx512.rs`, `avx2.rs` and `portable.rs` implement it.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod interface;
mod portable;
#[cfg(test)]
mod scalar;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(crate) use interface::{Lanes, NO_DIGIT, Simd, Vector};
use portable::Portable;

/// Evaluates `call` with `simd` bound to the [`Simd`] of an [`InstructionSet`].
macro_rules! vectorized {
    ($instructions:expr, |$simd:ident| $call:expr) => {{
        use $crate::simd::InstructionSet as Set;
        match $instructions {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512($simd) => $crate::simd::vectorized!(@enter $simd, $call),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2($simd) => $crate::simd::vectorized!(@enter $simd, $call),
            Set::Portable($simd) => $crate::simd::vectorized!(@enter $simd, $call),
        }
    }};
    (@enter $simd:ident, $call:expr) => {
        $crate::simd::Simd::enter($simd, #[inline(always)] || $call)
    };
}
pub(crate) use vectorized;

/// An instruction set that this processor can run.
#[derive(Clone, Copy)]
pub(crate) enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable(Portable),
}

impl InstructionSet {
    pub const PORTABLE: Self = Self::Portable(Portable);

    /// Every one that this processor can run, the best first.
    pub fn available() -> impl Iterator<Item = Self> {
        let detected = [
            #[cfg(target_arch = "x86_64")]
            Simd::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Simd::detect().map(Self::Avx2),
            Simd::detect().map(Self::Portable),
        ];
        detected.into_iter().flatten()
    }

    /// The one that `MINLINK_VECTOR` names, if this processor has it, or else the best.
    pub fn detect() -> Self {
        static DETECTED: LazyLock<InstructionSet> = LazyLock::new(|| {
            InstructionSet::named_or_best(&std::env::var("MINLINK_VECTOR").unwrap_or_default())
        });
        *DETECTED
    }

    fn named_or_best(name: &str) -> Self {
        let named = Self::available().find(|instructions| instructions.name() == name);
        named.or(Self::available().next()).unwrap_or(Self::PORTABLE)
    }

    pub fn name(self) -> &'static str {
        fn name_of<S: Simd>(_: S) -> &'static str {
            S::NAME
        }
        vectorized!(self, |simd| name_of(simd))
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::detect()
    }
}
