//! A kernel's inputs, and the claims about its outputs.

use std::array::from_fn;
use std::ops::Range;

use crate::algebra::{Polynomial, Residues, Unknown};
use crate::int::Int;
use crate::kernel::simd::model::Number;

/// A residue for each coefficient.
pub type Residues256 = [Polynomial; 256];

/// The values that are below `bound` in size.
pub fn below(bound: impl Into<i128>) -> Range<i128> {
    let bound = bound.into();
    1 - bound..bound
}

/// Coefficients that are each any value of `range`.
pub fn any<const BITS: u32>(range: Range<i128>) -> [Int<BITS, true>; 256] {
    from_fn(|_| Int(Unknown::within(range.clone())))
}

/// What an output held before: anything.
pub fn stale<const BITS: u32>() -> [Int<BITS, true>; 256] {
    any(Int::<BITS, true>::RANGE)
}

/// Inputs, as the variables of a specification.
pub fn variables<const BITS: u32>(inputs: &[Int<BITS, true>; 256]) -> Residues256 {
    inputs.map(|input| input.0.polynomial())
}

#[track_caller]
pub fn claim_range<const BITS: u32>(outputs: &[Int<BITS, true>; 256], range: Range<i128>) {
    for output in outputs {
        output.value().expect_in(range.clone());
    }
}

#[track_caller]
pub fn claim_residues<const BITS: u32>(
    outputs: &[Int<BITS, true>; 256],
    expected: &Residues256,
    q: i128,
) {
    let mut residues = Residues::new(q);
    for (i, (output, expected)) in outputs.iter().zip(expected).enumerate() {
        let is_right = residues.of(output.value()) == expected.clone().modulo(&q.into());
        assert!(is_right, "the residue of coefficient {i} is wrong");
    }
}

/// A test of each of `$proofs` on each back end's kernels.
macro_rules! prove_on {
    ($($backend:ident = $kernels:expr),+; $proofs:tt) => {
        $(crate::claims::prove_on!(@ $backend, $kernels, $proofs);)+
    };
    (@ $backend:ident, $kernels:expr, [$($proof:ident),* $(,)?]) => {
        mod $backend {
            use super::*;
            $(#[test]
            fn $proof() {
                super::$proof(&$kernels);
            })*
        }
    };
}
pub(crate) use prove_on;
