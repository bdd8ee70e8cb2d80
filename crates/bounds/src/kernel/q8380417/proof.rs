//! Each kernel, from the bounds that its contract allows to those that the next one assumes.

use std::ops::Range;

use super::lanewise::{self, Rounding};
use super::{D, I32, NTT_BOUND, NttPoly, PRODUCT_BOUND, Poly, Product, Q};
use crate::algebra::Polynomial;
use crate::claims::{
    Residues256, any, below, claim_range, claim_residues, prove_on, stale, variables,
};
use crate::kernel::simd::{Narrow, Wide};
use crate::planted::Error::WrongTwiddle;
use crate::transform::ML_DSA;

const CANONICAL: Range<i128> = 0..Q as i128;
/// The factor that a `Product` lacks.
const RADIX: i128 = 1 << 32;

type Extra<'a> = Option<[&'a NttPoly; 2]>;

struct Kernels {
    ntt: fn(&mut NttPoly, &Poly),
    inverse_ntt: fn(&mut Poly, &Product),
    multiply: fn(&mut Product, &NttPoly, &NttPoly),
    inner_product: fn(&mut Product, &[NttPoly], &[NttPoly], Extra),
    pack: fn(&mut [u8], &Poly, Option<i32>),
    unpack: fn(&mut Poly, &[u8], Option<i32>),
}

const PORTABLE: Kernels = Kernels {
    ntt: super::portable::ntt,
    inverse_ntt: super::portable::inverse_ntt,
    multiply: super::portable::multiply,
    inner_product: super::portable::inner_product,
    pack: |out, input, b| super::portable::pack(out, input, b.map(I32::from)),
    unpack: |out, bytes, b| super::portable::unpack(out, bytes, b.map(I32::from)),
};

macro_rules! kernels {
    ($transforms:ident, $vector:ty) => {
        Kernels {
            ntt: super::$transforms::ntt::<$vector>,
            inverse_ntt: super::$transforms::inverse_ntt::<$vector>,
            multiply: super::vector::multiply::<$vector>,
            inner_product: super::vector::inner_product::<$vector>,
            pack: super::vector::pack::<$vector>,
            unpack: super::vector::unpack::<$vector>,
        }
    };
}

const AVX2: Kernels = kernels!(x86_ntt, Narrow);
const AVX512: Kernels = kernels!(x86_ntt, Wide);
const NEON: Kernels = kernels!(neon_ntt, Narrow);

prove_on!(portable = PORTABLE, avx2 = AVX2, avx512 = AVX512, neon = NEON; [
    ntt, inverse_ntt, products, packing,
]);

fn scaled(residues: Residues256, scale: i128) -> Residues256 {
    residues.map(|residue| residue.scaled(scale))
}

fn ntt(kernels: &Kernels) {
    let (w, mut out) = (Poly(any(below(Q))), NttPoly(stale()));
    (kernels.ntt)(&mut out, &w);
    claim_range(&out.0, below(NTT_BOUND));
    claim_residues(&out.0, &ML_DSA.forward(&variables(&w.0)), ML_DSA.q);
}

fn inverse_ntt(kernels: &Kernels) {
    inverse_from(kernels, PRODUCT_BOUND);
}

fn inverse_from(kernels: &Kernels, bound: i64) {
    let (product, mut out) = (Product(any(below(bound))), Poly(stale()));
    (kernels.inverse_ntt)(&mut out, &product);
    claim_range(&out.0, CANONICAL);
    let expected = ML_DSA.inverse(&scaled(variables(&product.0), RADIX));
    claim_residues(&out.0, &expected, ML_DSA.q);
}

fn products(kernels: &Kernels) {
    let claim = |out: &Product, terms: &[[&NttPoly; 2]]| {
        let zero = std::array::from_fn(|_| Polynomial::default());
        let sum = terms.iter().fold(zero, |sum, [a, b]| {
            ML_DSA.add_product(sum, &variables(&a.0), &variables(&b.0))
        });
        claim_range(&out.0, below(PRODUCT_BOUND));
        claim_residues(&out.0, &scaled(sum, ML_DSA.reciprocal(RADIX)), ML_DSA.q);
    };
    let row = [(); 7].map(|()| NttPoly(any(CANONICAL)));
    let [a, b, column @ ..] = &[(); 9].map(|()| NttPoly(any(below(NTT_BOUND))));
    let mut out = Product(stale());
    (kernels.multiply)(&mut out, a, b);
    claim(&out, &[[a, b]]);
    for l in 1..=7 {
        for extra in [None, Some([a, b])] {
            (kernels.inner_product)(&mut out, &row[..l], &column[..l], extra);
            let terms = row[..l].iter().zip(column).map(|(a, b)| [a, b]);
            claim(&out, &Vec::from_iter(terms.chain(extra)));
        }
    }
}

/// Any bytes unpack to what a transform takes, and all that they can stand for packs.
fn packing(kernels: &Kernels) {
    let reflected = [
        (3, 2),
        (4, 4),
        (13, 1 << (D - 1)),
        (18, 1 << 17),
        (20, 1 << 19),
    ];
    let plain = [1, 4, 6, 10].map(|d| (d, None));
    for (d, b) in reflected
        .map(|(d, b)| (d, Some(b)))
        .into_iter()
        .chain(plain)
    {
        let top = b.map_or((1 << d) - 1, i128::from);
        let (range, mut bytes) = (top + 1 - (1 << d)..top + 1, vec![0; 32 * d]);
        (kernels.pack)(&mut bytes, &Poly(any(range.clone())), b);
        // h and w₁ are never unpacked.
        if d != 1 && d != 6 {
            let mut out = Poly(stale());
            (kernels.unpack)(&mut out, &bytes, b);
            claim_range(&out.0, range);
            claim_range(&out.0, below(Q));
        }
    }
}

/// The loops that every back end shares. That they round as the standard does is tested on every residue.
#[test]
fn rounding() {
    let canonical = || Poly(any(CANONICAL));
    let (mut t1, mut t0) = (canonical(), Poly(any(below(5))));
    lanewise::power2round_sum(&mut t1, &mut t0);
    claim_range(&t1.0, 0..1 << 10);
    claim_range(&t0.0, 1 - (1 << (D - 1))..1 + (1 << (D - 1)));

    for (gamma1, levels) in [(1 << 17, 44), (1 << 19, 16)] {
        let gamma2 = I32::from((Q - 1) / (2 * levels));
        let (rounding, bound) = (Rounding::new(gamma2), I32::from(gamma1));
        let (mut w, mut w1, mut y) = (canonical(), Poly(stale()), Poly(any(below(gamma1 + 1))));
        lanewise::high_bits(&mut w1, &w, &rounding);
        claim_range(&w1.0, 0..levels.into());
        claim_range(&w.0.map(|r| rounding.use_hint(r)), 0..levels.into());
        lanewise::is_within(&y, bound);
        lanewise::add_first(&mut y, &canonical(), bound);
        lanewise::subtract_second(&mut w, &canonical(), &rounding, gamma2);
        claim_range(&w.0, CANONICAL);
        lanewise::make_hint(&mut w, &canonical(), &rounding);
        claim_range(&w.0, 0..2);
    }
}

#[test]
#[should_panic(expected = "the residue of coefficient 154 is wrong")]
fn a_wrong_twiddle_in_one_lane_is_caught() {
    WrongTwiddle.plant();
    ntt(&AVX512);
}

#[test]
#[should_panic(expected = "a lane of 32 bits wraps")]
fn a_bound_one_bit_too_wide_is_caught() {
    inverse_from(&AVX2, 2 * PRODUCT_BOUND);
}
