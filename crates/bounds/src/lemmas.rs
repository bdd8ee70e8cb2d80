//! A second check of the reductions' lemmas: what the algebra derives, against every input.
//!
//! Shoup's 32-bit products have too many inputs, so theirs are the edges and a random sample.

use std::collections::BTreeSet;

use testdata::{Random, effort};

use crate::algebra::{Residues, Unknown};
use crate::int::Int;
use crate::kernel::simd::Narrow;
use crate::kernel::simd::model::{Model, Number};
use crate::kernel::{q3329, q8380417};

/// Derives the range of `function` and the `c` with which it is `c x` modulo `q`, and tries `inputs`.
fn check<const BITS: u32>(
    q: i128,
    inputs: impl Iterator<Item = i128>,
    function: impl Fn(Int<BITS, true>) -> Int<BITS, true>,
) {
    let x = Unknown::within(Int::<BITS, true>::RANGE);
    let result = function(Int(x)).value();
    let (range, residue) = (result.range(), Residues::new(q).of(result));
    let c = residue.coefficient(x.polynomial().atoms().next().expect("it is an input"));
    assert_eq!(residue, x.polynomial().scaled(c.clone()));
    let c = i128::try_from(c).expect("it is below q");
    for x in inputs {
        let found = function(Int::exact(x)).value().known().expect("so was x");
        assert!(range.contains(&found) && (found - c * x) % q == 0, "at {x}");
    }
}

#[test]
fn montgomery_and_barrett_in_16_bits() {
    use q3329::constants::{CROSSED, FORWARD, INVERSE, Multipliers, STRAIGHT, UNSCALE};
    let every = || Int::<16, true>::RANGE;
    let layers = FORWARD
        .iter()
        .chain(&INVERSE)
        .map(|layer| (&layer.value[..], &layer.over_q[..]));
    let others = [&CROSSED, &UNSCALE].map(|one| (&one.value[..], &one.over_q[..]));
    let tables = layers
        .chain(others)
        .chain([(&STRAIGHT.value[..], &STRAIGHT.over_q[..])]);
    let constants =
        BTreeSet::from_iter(tables.flat_map(|(values, over_q)| values.iter().zip(over_q)));
    assert!(constants.len() > 200);
    for (&value, &over_q) in constants {
        let constant = Multipliers {
            value: [value],
            over_q: [over_q],
        };
        check(3329, every(), |x| {
            q3329::portable::multiply(x, &constant, 0)
        });
    }
    check(3329, every(), q3329::portable::reduce);
    check(3329, every(), q3329::portable::canonical);
    check::<16>(3329, every(), |x| {
        let canonical: Narrow = q3329::vector::canonical(Model::build(16, |_| x.0));
        Int(canonical.lane(16, 0))
    });
}

#[test]
fn shoup_in_32_bits() {
    use q8380417::constants::{FORWARD, INVERSE};
    let (all, mut random) = (Int::<32, true>::RANGE, Random::new(32));
    for layer in FORWARD.iter().chain(&INVERSE) {
        for i in (0..128).filter(|&i| i == 0 || layer.value[i] != layer.value[i - 1]) {
            let sample =
                (0..effort().pick(100, 1000, 100_000)).map(|_| (random.word() as i32).into());
            let inputs = [all.start, -1, 0, 1, all.end - 1].into_iter().chain(sample);
            check(8380417, inputs, |x| q8380417::portable::times(x, layer, i));
        }
    }
}
