//! Every operation, on every instruction set that the processor has, against [`Scalar`].

use std::array::from_fn;
use std::fmt::Debug;

use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::scalar::Scalar;
use super::*;

const ROUNDS: usize = 2000;

/// Asserts that an expression in `simd` has the same value as with [`Scalar`].
macro_rules! assert_as_scalar {
    ($input:expr, |$simd:ident| $call:expr) => {{
        let $simd = Scalar;
        let expected = $call;
        for instructions in InstructionSet::available() {
            let found = vectorized!(instructions, |$simd| $call);
            assert_same(&found, &expected, instructions, stringify!($call), &$input);
        }
    }};
}

/// Checks expressions in the vectors `a` and `b`, for many values of them.
macro_rules! assert_operations {
    (|$a:ident, $b:ident| $($call:expr),+ $(,)?) => {
        for (one, other) in operands() {
            $(assert_as_scalar!((one, other), |simd| {
                let ($a, $b) = (simd.load(&one), simd.load(&other));
                $call
            });)+
        }
    };
}

#[track_caller]
fn assert_same<T: PartialEq + Debug>(
    found: &T,
    expected: &T,
    instructions: InstructionSet,
    call: &str,
    input: &dyn Debug,
) {
    assert_eq!(found, expected, "{} computes {call} of {input:?}", instructions.name());
}

fn seeded() -> Random {
    Random::seed_from_u64(1101)
}

fn below(random: &mut Random, limit: usize) -> usize {
    random.next_u32() as usize % limit
}

/// Where a lane, or a byte of it, changes sign, carries or saturates.
const EDGES: [u16; 12] =
    [0, 1, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0x8080, 0xff00, 0xfffe, 0xffff];

/// Half of the lanes are edge values.
fn any_lanes(random: &mut Random) -> Lanes {
    Lanes(from_fn(|_| match EDGES.get(below(random, 2 * EDGES.len())) {
        Some(&edge) => edge,
        None => random.next_u32() as u16,
    }))
}

/// Each two edge values, each single bit against itself and against all others, and random lanes.
fn operands() -> Vec<(Lanes, Lanes)> {
    let mut operands = Vec::new();
    for one in EDGES {
        operands.extend(EDGES.map(|other| (Lanes([one; 16]), Lanes([other; 16]))));
    }
    for bit in 0..=u8::MAX {
        let [mut only, mut others] = [Lanes::ZERO, Lanes::FULL];
        only.set_bit(bit);
        others.clear_bit(bit);
        operands.extend([(only, only), (only, others), (others, only)]);
    }
    let random = &mut seeded();
    operands.extend((0..ROUNDS).map(|_| (any_lanes(random), any_lanes(random))));
    operands
}

/// Each byte value at each of 64 places, among other bytes that are mostly those of an input.
fn texts() -> impl Iterator<Item = [[u8; 32]; 2]> {
    const USUAL: &[u8] = b"Xx .\r\n0123456789/:";
    let mut random = seeded();
    (0..256 * 64).map(move |case| {
        let mut text = [[0; 32]; 2];
        let bytes = text.as_flattened_mut();
        bytes.fill_with(|| match USUAL.get(below(&mut random, USUAL.len() + 4)) {
            Some(&byte) => byte,
            None => random.next_u32() as u8,
        });
        bytes[case % 64] = (case / 64) as u8;
        text
    })
}

#[test]
fn logic() {
    assert_operations!(|a, b| (a & b).lanes(), (a | b).lanes(), (a ^ b).lanes());
    assert_operations!(|a, b| a.without(b).lanes(), [a.is_zero(), b.is_zero()]);
}

#[test]
fn arithmetic_on_lanes() {
    assert_operations!(
        |a, b| a.wrapping_add(b).lanes(),
        a.wrapping_sub(b).lanes(),
        a.saturating_add(b).lanes(),
        a.min(b).lanes(),
        a.max(b).lanes(),
        a.equals(b).lanes(),
        [a.least_lane(), (a | b).least_lane()],
    );
}

#[test]
fn arithmetic_on_bytes() {
    assert_operations!(
        |a, b| a.saturating_add_bytes(b).lanes(),
        a.min_bytes(b).lanes(),
        a.equal_bytes(b).lanes(),
    );
}

#[test]
fn shifts() {
    macro_rules! by {
        ($($bits:literal)+) => {
            assert_operations!(
                |a, _b| [$(a.shift_left::<$bits>().lanes()),+],
                [$(a.shift_right::<$bits>().lanes()),+],
            )
        };
    }
    by!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    assert_operations!(|a, _b| a.shift_right::<12>().single_bit().lanes());
}

#[test]
fn lane_moves() {
    macro_rules! by {
        ($($bytes:literal)+) => {
            assert_operations!(
                |a, _b| [$(a.forward_in_halves::<$bytes>().lanes()),+],
                [$(a.back_in_halves::<$bytes>().lanes()),+],
            )
        };
    }
    by!(0 2 4 6 8 10 12 14 16);
    assert_operations!(
        |a, _b| a.to_next_lane().lanes(),
        a.to_previous_lane().lanes(),
        a.last_lane_to_first().lanes(),
        a.first_lane_to_last().lanes(),
        a.spread_into_second_half().lanes(),
        a.spread_into_first_half().lanes(),
    );
}

#[test]
fn load_and_splat() {
    for (lanes, _) in operands() {
        assert_as_scalar!(lanes, |simd| simd.load(&lanes).lanes());
        assert_as_scalar!(lanes, |simd| simd.splat(lanes.0[0]).lanes());
    }
}

#[test]
fn narrow_takes_only_the_words_that_it_is_given() {
    for (lanes, _) in operands() {
        let words = lanes.0.map(u64::from);
        for count in 0..=16 {
            assert_as_scalar!((lanes, count), |simd| simd.narrow(&words[..count]).lanes());
        }
    }
}

#[test]
fn transpose() {
    let random = &mut seeded();
    for _ in 0..100 {
        let rows: [Lanes; 16] = from_fn(|_| any_lanes(random));
        assert_as_scalar!(rows, |simd| {
            simd.transpose(rows.map(|row| simd.load(&row))).map(Vector::lanes)
        });
    }
}

#[test]
fn find() {
    // AVX2 looks some sets up in a table. It cannot where two bytes end in the same four bits,
    // as `X` and `x` do, or where one is not ASCII.
    macro_rules! of {
        ($($wanted:literal)+) => {
            for text @ [first, second] in texts() {
                assert_as_scalar!(text, |simd| [$(simd.find(&first, *$wanted)),+]);
                assert_as_scalar!(text, |simd| [$(simd.find_in_two(&first, &second, *$wanted)),+]);
            }
        };
    }
    of!(b"" b"\n" b"X \r" b" ." b"Xx" b"\0\x7f" b"\x80\n" b"\xff");
    for [text, _] in texts() {
        assert_as_scalar!(text, |simd| simd.find_digits(&text));
    }
}

#[test]
fn read_numbers() {
    let random = &mut seeded();
    for _ in 0..ROUNDS {
        let mut text: [u8; 16] = from_fn(|_| random.next_u32() as u8);
        let places: [u8; 8] = from_fn(|_| match below(random, 24) as u8 {
            place @ ..16 => place,
            16..20 => NO_DIGIT,
            _ => NO_DIGIT | random.next_u32() as u8,
        });
        for place in places.into_iter().filter(|&place| place < NO_DIGIT) {
            text[usize::from(place)] = b'0' + below(random, 10) as u8;
        }
        assert_as_scalar!((text, places), |simd| simd.read_numbers(&text, places));
    }
}

#[test]
fn the_best_instruction_set_is_chosen_unless_another_is_named() {
    let names = Vec::from_iter(InstructionSet::available().map(InstructionSet::name));
    assert_eq!(names, ["avx512", "avx2", "portable"][3 - names.len()..]);
    for &name in &names {
        assert_eq!(InstructionSet::named_or_best(name).name(), name);
    }
    for name in ["", "avx512", "unknown"] {
        assert_eq!(InstructionSet::named_or_best(name).name(), names[0]);
    }
}
