//! The algebra against plain numbers, on random programs whose inputs are few enough to try all.

use std::collections::HashMap;

use num_bigint::BigInt;
use testdata::{Random, effort};

use super::atoms::{Atoms, Definition};
use super::polynomial::{Atom, ONE, Polynomial};
use super::unknown::with_atoms;
use super::{Residues, Unknown};
use crate::kernel::simd::model::Number;

const MODULUS: i128 = 17;

/// Every value that the program of `seed` computes. Small powers of two make reductions common.
fn run(seed: u64, inputs: [Unknown; 2]) -> Vec<Unknown> {
    let (mut random, mut values) = (Random::new(seed), Vec::from(inputs));
    for _ in 0..12 {
        let [a, b] = [(); 2].map(|()| values[random.below(values.len())]);
        let constant =
            Unknown::exact([MODULUS, -1, 1, 7, random.below(40) - 20][random.below(5usize)]);
        let bits = 1 + random.below(6u32);
        values.push(match random.below(12) {
            0 => a.plus(b),
            1 => a.minus(b),
            2 => a.plus(constant),
            3 => a.times(constant),
            4 => a.signed(8).times(b.signed(8)),
            5 => a.floor(bits),
            6 => a.signed(bits),
            7 => a.minus(a.times(constant).floor(bits).times(Unknown::exact(MODULUS))),
            8 => a.floor(60).and(b),
            9 => a.and(constant),
            10 => [a.or(b), a.floor(60).or(constant), a.and(b)][random.below(3usize)],
            _ => [a.xor(b), a.xor(constant), a.xor(b).xor(a)][random.below(3usize)],
        });
    }
    values
}

/// The value of `polynomial`, unless a bitwise operation has left an atom undetermined.
fn evaluate(atoms: &Atoms, polynomial: &Polynomial, given: &HashMap<Atom, i128>) -> Option<BigInt> {
    let floor = |numerator, bits: &u32| Some(evaluate(atoms, numerator, given)? >> bits);
    let value = |atom: Atom| match atoms.definition(atom) {
        Definition::Input(_) => match (given.get(&atom), atoms.definition(atom.max(1) - 1)) {
            (Some(&value), _) => Some(value.into()),
            (_, Definition::Floor(numerator, bits)) => {
                Some(evaluate(atoms, numerator, given)? - (floor(numerator, bits)? << bits))
            }
            _ => None,
        },
        Definition::Sum(sum) => evaluate(atoms, sum, given),
        Definition::Floor(numerator, bits) => floor(numerator, bits),
        Definition::Step(root, start) => {
            let root = evaluate(atoms, &Polynomial::atom(*root), given)?;
            Some(u8::from(root >= *start).into())
        }
    };
    let terms = polynomial.terms();
    terms
        .map(|([a, b], c)| Some(c * value(a)? * value(b)?))
        .sum()
}

#[test]
fn values_ranges_and_residues_hold_for_every_input() {
    let mut evaluated = 0;
    for seed in 0..effort().pick(50, 400, 4000) {
        let ranges = [-20..25, seed as i128 % 9 - 4..6];
        let inputs = ranges.clone().map(Unknown::within);
        let [x_atom, y_atom] = inputs.map(|input| input.polynomial().atoms().next().unwrap());
        let mut residues = Residues::new(MODULUS);
        let claims = Vec::from_iter(run(seed, inputs).into_iter().map(|unknown| {
            // A product of products has no residue of degree two.
            let is_linear = with_atoms(|atoms| !has_product(atoms, &unknown.polynomial(), 2));
            (
                unknown.range(),
                unknown.polynomial(),
                is_linear.then(|| residues.of(unknown)),
            )
        }));
        for (x, y) in ranges[0]
            .clone()
            .flat_map(|x| ranges[1].clone().map(move |y| (x, y)))
        {
            let given = HashMap::from([(ONE, 1), (x_atom, x), (y_atom, y)]);
            let at = |polynomial| with_atoms(|atoms| evaluate(atoms, polynomial, &given));
            let values = run(seed, [x, y].map(Unknown::exact));
            for (value, (range, polynomial, residue)) in values.iter().zip(&claims) {
                let value = value.known().unwrap();
                assert!(range.contains(&value), "program {seed} at {x}, {y}");
                assert!(
                    at(polynomial).is_none_or(|found| found == value.into()),
                    "{seed}"
                );
                if let Some(residue) = residue.as_ref().and_then(at) {
                    assert_eq!((residue - value) % MODULUS, BigInt::ZERO, "program {seed}");
                    evaluated += 1;
                }
            }
        }
    }
    assert!(
        evaluated > 50_000,
        "only {evaluated} residues were compared"
    );
}

/// Whether its degree in the inputs, remainders and steps may pass `limit`.
fn has_product(atoms: &Atoms, polynomial: &Polynomial, limit: usize) -> bool {
    let passes = |atom, limit| match atoms.definition(atom) {
        Definition::Sum(inner) | Definition::Floor(inner, _) => has_product(atoms, inner, limit),
        _ => false,
    };
    polynomial.terms().any(|([a, b], _)| match b {
        ONE => passes(a, limit),
        _ => limit < 2 || passes(a, 1) || passes(b, 1),
    })
}
