//! The ladders and the comb, on each field that `products.rs` gives them.

use super::checked::{Checked, Lanes, NEARLY_51_BITS, Stated, any, claim_residue, limbs};
use super::field::Rows;
use super::ifma::Ifma;
use super::quad_ladder::{self, Quads};
use super::radix25::Radix25;
use super::radix51::Radix51;
use super::{Bytes, GROUP, Ratio, comb, ladder, scalar_radix51};
use crate::algebra::Unknown;
use crate::int::{Int, U64};
use crate::kernel::simd::model::Number;
use crate::kernel::simd::{Narrow, Wide};
use crate::planted::Error::{MissingCarry, ShortCarry};

/// With these top bits, a step that swaps and one that does not each come before a check of the
/// invariant. Nothing else in a ladder depends on the scalar.
const SCALAR: Bytes = [0x60; 32];

fn ladder_and_comb<F: Stated>() {
    ladder::ladders::<Checked<F>>(&mut [Ratio::ZERO], &[SCALAR], &[[9; 32]]);
    comb::base::<Checked<F>>(&SCALAR);
}

fn quad_ladder<V: Quads + Lanes, F: Stated<Word = V>, const N: usize>() {
    quad_ladder::ladders::<V, Checked<F>, N>(&SCALAR, [Radix51::small(9); N]);

    // Its sums and differences are its own, and not the field's.
    for own in [[1, 1, 1, 1], [0, 1, 1, 1]] {
        let value: F = any(|_, _| 0..F::PRODUCT);
        let mask = quad_ladder::each_quad(own.map(|own: i8| -own as u64));
        let result = limbs(&quad_ladder::butterfly(&value, mask));
        claim_residue("butterfly", &result, &[limbs(&value)], |value, lane| {
            value(0, lane ^ 1).plus([1, -1][lane % 2] * own[lane % 4], &value(0, lane))
        });
    }
}

#[test]
fn portable_and_neon() {
    ladder_and_comb::<scalar_radix51::Radix51>();
}

#[test]
fn portable_on_32_bits() {
    ladder_and_comb::<Radix25<U64>>();
}

#[test]
fn avx2() {
    ladder_and_comb::<Radix25<Narrow>>();
    comb::bases::<Checked<Radix25<Narrow>>, 2>(&mut [Ratio::ZERO; GROUP], &[SCALAR; GROUP]);
    quad_ladder::<_, Radix25<Narrow, true>, 1>();
}

#[test]
fn avx512() {
    ladder_and_comb::<Ifma<Wide>>();
    comb::bases::<Checked<Ifma<Wide>>, 1>(&mut [Ratio::ZERO; GROUP], &[SCALAR; GROUP]);
    quad_ladder::<_, Ifma<Narrow>, 1>();
    quad_ladder::<_, Ifma<Wide>, 2>();
}

/// A back end that gets another field or ladder needs a proof above, and its line here.
#[test]
fn these_are_all_that_ship() {
    let source = include_str!("../../../../quincunx/src/kernel/x25519/products.rs");
    let choices = source.lines().filter_map(|line| {
        let marks = [
            "type OneLane = ",
            "type Field = ",
            "quad_ladder::ladders::",
            "comb::bases::",
        ];
        let (_, choice) = marks.iter().find_map(|mark| line.split_once(mark))?;
        choice.split(['(', ';']).next()
    });
    let expected = [
        "super::radix51::Radix51",
        "super::radix25::Radix25<u64>",
        "OneLane",
        "OneLane",
        "Radix25<Avx2>",
        "<_, Radix25<Avx2, true>, 1>",
        "<Self::Field, 2>",
        "Ifma<Avx512>",
        "<_, Ifma<HalfAvx512>, 1>",
        "<_, Self::Field, 2>",
        "<Self::Field, 1>",
    ];
    assert_eq!(Vec::from_iter(choices), expected);
}

/// The ladders' runs take any point to be within this bound.
#[test]
fn any_bytes_decode_within_the_bound() {
    let words = [(); 4].map(|()| Int(Unknown::within(U64::RANGE)));
    for limb in scalar_radix51::Radix51::from_words(words).0 {
        limb.value().expect_in(0..NEARLY_51_BITS);
    }
}

/// The comb's runs take any entry to be within this bound.
#[test]
fn every_signed_entry_of_the_table_is_within_its_bound() {
    for teeth in 0..16 {
        let bits = (0..4)
            .map(|tooth| (teeth >> tooth & 1) << (8 * tooth))
            .sum();
        for Rows(rows) in comb::look_up(&[bits; GROUP], 0, None) {
            let limbs = rows.as_flattened();
            assert!(limbs.iter().all(|&limb| i128::from(limb) < NEARLY_51_BITS));
        }
    }
}

#[test]
#[should_panic(expected = "the residue of mul is wrong")]
fn a_missing_carry_is_caught() {
    MissingCarry.plant();
    quad_ladder::<_, Ifma<Wide>, 2>();
}

#[test]
#[should_panic(expected = "a value is out of bounds")]
fn a_chain_of_carries_that_stops_early_is_caught() {
    ShortCarry.plant();
    quad_ladder::<_, Radix25<Narrow, true>, 1>();
}
