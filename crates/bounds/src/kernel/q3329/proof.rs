//! Each kernel, from the bounds that its contract allows to those that the next one assumes.

use std::array::from_fn;
use std::ops::Range;

use super::*;
use crate::algebra::Unknown;
use crate::claims::{
    Residues256, any, below, claim_range, claim_residues, prove_on, stale, variables,
};
use crate::int::Int;
use crate::kernel::simd::{Narrow, Wide};
use crate::planted::Error::DroppedReduction;
use crate::transform::ML_KEM;

const CANONICAL: Range<i128> = 0..Q as i128;

struct Kernels {
    sample_cbd: fn(&mut Poly, &[u8]),
    add_cbd: fn(&mut Poly, &[u8]),
    ntt: fn(&mut NttPoly, &Poly),
    factor: fn(&mut Factor, &NttPoly),
    ntt_factor: fn(&mut Factor, &Poly),
    add_inner_product: fn(&mut NttPoly, &[NttPoly], &[Factor]),
    inverse_inner_product: fn(&mut Poly, &[NttPoly], &[Factor]),
    compress: fn(&mut [u8], &Poly),
    decompress: fn(&mut Poly, &[u8]),
    encode: fn(&mut [u8; ENCODED_LEN], &NttPoly),
    decode: fn(&mut NttPoly, &[u8; ENCODED_LEN]) -> bool,
}

macro_rules! kernels {
    ($module:ident $(<$vector:ty>)?) => {
        Kernels {
            sample_cbd: super::$module::sample_cbd$(::<$vector>)?,
            add_cbd: super::$module::add_cbd$(::<$vector>)?,
            ntt: super::$module::ntt$(::<$vector>)?,
            factor: super::$module::factor$(::<$vector>)?,
            ntt_factor: super::$module::ntt_factor$(::<$vector>)?,
            add_inner_product: super::$module::add_inner_product$(::<$vector>)?,
            inverse_inner_product: super::$module::inverse_inner_product$(::<$vector>)?,
            compress: super::$module::compress$(::<$vector>)?,
            decompress: super::$module::decompress$(::<$vector>)?,
            encode: super::$module::encode$(::<$vector>)?,
            decode: super::$module::decode$(::<$vector>)?,
        }
    };
}

const PORTABLE: Kernels = kernels!(portable);
const NARROW: Kernels = kernels!(vector<Narrow>);
const WIDE: Kernels = kernels!(vector<Wide>);

prove_on!(portable = PORTABLE, avx2_and_neon = NARROW, avx512 = WIDE; [
    ntt, factors, add_inner_product, inverse_inner_product, sums_and_encodings,
]);

fn ntt(kernels: &Kernels) {
    let (f, mut out) = (Poly(any(below(Q))), NttPoly(stale()));
    (kernels.ntt)(&mut out, &f);
    claim_range(&out.0, CANONICAL);
    claim_residues(&out.0, &ML_KEM.forward(&variables(&f.0)), ML_KEM.q);
}

/// What the two halves of the `Factor` of `b` stand for.
fn halves(b: &Residues256) -> [Residues256; 2] {
    let gamma = |i: usize| if i % 2 == 1 { ML_KEM.root(i / 2) } else { 1 };
    [
        from_fn(|i| b[i].scaled(512 * gamma(i))),
        from_fn(|i| b[i ^ 1].scaled(512)),
    ]
}

fn factors(kernels: &Kernels) {
    let (f, b) = (Poly(any(below(Q))), NttPoly(any(CANONICAL)));
    let [mut fused, mut apart] = [(); 2].map(|()| Factor {
        straight: stale(),
        crossed: stale(),
    });
    (kernels.ntt_factor)(&mut fused, &f);
    (kernels.factor)(&mut apart, &b);
    for (factor, b) in [
        (fused, ML_KEM.forward(&variables(&f.0))),
        (apart, variables(&b.0)),
    ] {
        for (half, expected) in [factor.straight, factor.crossed].iter().zip(&halves(&b)) {
            claim_range(half, below(FACTOR_BOUND));
            claim_residues(half, expected, ML_KEM.q);
        }
    }
}

/// Any row and column of `rank` entries, and `sum` plus their inner product.
fn operands(rank: usize, mut sum: Residues256) -> (Vec<NttPoly>, Vec<Factor>, Residues256) {
    let (mut row, mut column) = (Vec::new(), Vec::new());
    for _ in 0..rank {
        let (a, b) = (NttPoly(any(CANONICAL)), variables(&stale::<16>()));
        let standing_for = |residue| Int(Unknown::congruent(below(FACTOR_BOUND), residue));
        let [straight, crossed] = halves(&b).map(|half| half.map(standing_for));
        sum = ML_KEM.add_product(sum, &variables(&a.0), &b);
        row.push(a);
        column.push(Factor { straight, crossed });
    }
    (row, column, sum)
}

fn add_inner_product(kernels: &Kernels) {
    for rank in 1..=4 {
        let mut sum = NttPoly(any(CANONICAL));
        let (row, column, expected) = operands(rank, variables(&sum.0));
        (kernels.add_inner_product)(&mut sum, &row, &column);
        claim_range(&sum.0, CANONICAL);
        claim_residues(&sum.0, &expected, ML_KEM.q);
    }
}

fn inverse_inner_product(kernels: &Kernels) {
    for rank in 1..=4 {
        inverse_at(kernels, rank);
    }
}

fn inverse_at(kernels: &Kernels, rank: usize) {
    let (row, column, product) = operands(rank, variables(&Poly::ZERO.0));
    let mut out = Poly(stale());
    (kernels.inverse_inner_product)(&mut out, &row, &column);
    claim_range(&out.0, below(INVERSE_BOUND));
    claim_residues(&out.0, &ML_KEM.inverse(&product), ML_KEM.q);
}

/// The steps of encryption and decryption around the transforms. Bytes stand for any bytes.
fn sums_and_encodings(kernels: &Kernels) {
    let mut bytes = [0; ENCODED_LEN];
    let mut term = Poly(stale());
    for d in [1, 4, 5, 10, 11] {
        (kernels.compress)(&mut bytes[..32 * d], &Poly(stale()));
        (kernels.decompress)(&mut term, &bytes[..32 * d]);
        claim_range(&term.0, CANONICAL);
    }
    for eta in [2, 3] {
        let (mut noise, mut sum) = (Poly(stale()), Poly(any(below(INVERSE_BOUND))));
        (kernels.sample_cbd)(&mut noise, &bytes[..64 * eta]);
        claim_range(&noise.0, below(Q));
        (kernels.add_cbd)(&mut sum, &bytes[..64 * eta]);
        sum += &Poly(any(CANONICAL));
    }
    term = Poly(any(CANONICAL));
    term -= &Poly(any(below(INVERSE_BOUND)));

    let mut decoded = NttPoly(stale());
    (kernels.encode)(&mut bytes, &NttPoly(any(CANONICAL)));
    (kernels.decode)(&mut decoded, &bytes);
    claim_range(&decoded.0, 0..1 << 12);
}

#[test]
#[should_panic(expected = "a lane of 16 bits wraps")]
fn a_dropped_reduction_is_caught() {
    DroppedReduction.plant();
    inverse_at(&WIDE, 4);
}

#[test]
#[should_panic(expected = "a word of 16 bits wraps")]
fn a_dropped_reduction_is_caught_in_portable_code() {
    DroppedReduction.plant();
    inverse_at(&PORTABLE, 4);
}
