//! Long computations on transforms, which must reduce before auxiliary primes overflow.

use std::iter::zip;

use num_bigint::BigInt;
use quincunx::ring::{NttPoly, Poly, Ring};
use reference::ring::{multiply, reduce};
use testdata::{Random, effort};

use crate::support::*;

/// Moduli of each size in turn, so that some leave the auxiliary primes no spare bit.
fn tight_rings(n: usize) -> impl Iterator<Item = Ring> {
    let sizes = (2..=70).step_by(effort().pick(21, 1, 1));
    sizes.map(move |bits| ring(n, power_of_two(bits) - 1))
}

#[test]
fn random_chains() {
    let random = &mut Random::new(1);
    for ring in rings(4).into_iter().chain(tight_rings(8)) {
        let q = modulus(&ring);
        let starts = [
            largest(&ring),
            random_pair(&ring, random).0,
            random_pair(&ring, random).0,
        ];
        let mut pool = starts.each_ref().map(|start| (start.ntt(), values(start)));
        for _ in 0..effort().pick(15, 600, 6000) {
            let [(b, y), (c, z)] = [(); 2].map(|()| pool[random.below(3usize)].clone());
            let (a, x) = &mut pool[random.below(3usize)];
            let exact: Vec<BigInt> = match random.below(12) {
                0 => {
                    a.mul_in_place(&b).unwrap();
                    multiply(x, &y, &q)
                }
                1 => {
                    a.add_product_in_place(&b, &c).unwrap();
                    zip(&*x, multiply(&y, &z, &q))
                        .map(|(x, yz)| x + yz)
                        .collect()
                }
                2 => {
                    let scalar = random.word() as i64;
                    *a *= scalar;
                    x.iter().map(|x| x * scalar).collect()
                }
                3 => {
                    let start = &starts[random.below(3usize)];
                    a.assign_ntt(start).unwrap();
                    values(start)
                }
                4..=6 => {
                    a.sub_in_place(&b).unwrap();
                    zip(&*x, y).map(|(x, y)| x - y).collect()
                }
                _ => {
                    a.add_in_place(&b).unwrap();
                    zip(&*x, y).map(|(x, y)| x + y).collect()
                }
            };
            *x = reduce(exact, &q);
            assert_is(&a.inverse_ntt(), x);
        }
    }
}

#[test]
fn sums_of_the_largest_element_multiply() {
    for ring in tight_rings(8) {
        let largest = largest(&ring).ntt();
        let mut sum = largest.clone();
        for terms in 1..effort().pick(20, 300, 600) {
            let square = (&sum * &sum).unwrap();
            assert_is(
                &square.inverse_ntt(),
                &largest_squared(&ring, terms * terms),
            );
            let twice = (&square + &square).unwrap();
            assert_is(
                &(-twice).inverse_ntt(),
                &largest_squared(&ring, -2 * terms * terms),
            );
            sum.add_in_place(&largest).unwrap();
        }
    }
}

#[test]
fn inner_products_of_thousands_of_terms() {
    let terms = effort().pick(600, 5000, 50_000);
    let vector_rings = [ring(VECTOR_DEGREE, 3329), friendly(VECTOR_DEGREE, &[62])];
    for ring in tight_rings(2).chain(vector_rings.into_iter().take(effort().pick(0, 2, 2))) {
        let (largest, expected) = (largest(&ring), largest_squared(&ring, terms as i64));
        let (plain, transformed) = (vec![largest.clone(); terms], vec![largest.ntt(); terms]);
        assert_is(&Poly::inner_product(&plain, &plain).unwrap(), &expected);
        let sum = NttPoly::inner_product(&transformed, &transformed).unwrap();
        assert_is(&sum.inverse_ntt(), &expected);
    }
}
