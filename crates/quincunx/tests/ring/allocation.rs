//! The in-place forms do not allocate.

use quincunx::ring::{Method, Natural, NttPoly, Poly, free_scratch};
use testdata::effort;

use crate::support::*;

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn a_single_prime_never_allocates_on_transforms() {
    let ring = friendly(VECTOR_DEGREE, &[30]);
    let (mut a, mut t, u) = (largest(&ring), ring.zero().ntt(), ring.one().ntt());
    free_scratch();
    let count = allocations(|| {
        t.assign_ntt(&a).unwrap();
        t.mul_in_place(&u).unwrap();
        t.add_product_in_place(&u, &u).unwrap();
        a.assign_inverse_ntt(&t).unwrap();
    });
    assert_eq!(count, 0);
    assert!(allocations(|| drop(a.clone())) > 0);
}

#[test]
fn only_the_first_call_allocates_scratch() {
    let scalar = Natural::from_words(&[3, 4, 5]);
    let repeats = effort().pick(1, 10, 600);
    for ring in rings(effort().pick(4, 64, 512)) {
        let (mut a, b) = (largest(&ring), largest(&ring));
        let (mut t, u) = (a.ntt(), (a.ntt() * b.ntt()).unwrap());
        let mut check = |name: &str, call: &dyn Fn(&mut Poly, &mut NttPoly)| {
            free_scratch();
            t.clone_from(&u);
            call(&mut a, &mut t);
            let count = allocations(|| (0..repeats).for_each(|_| call(&mut a, &mut t)));
            assert_eq!(count, 0, "{name} in {ring:?}");
        };
        check("sums and scalars", &|a, _| {
            a.add_in_place(&b).unwrap();
            a.sub_in_place(&b).unwrap();
            *a *= -3;
            *a *= &scalar;
        });
        check("a product", &|a, _| a.mul_in_place(&b).unwrap());
        check("transforms", &|a, t| {
            t.assign_ntt(a).unwrap();
            a.assign_inverse_ntt(t).unwrap();
        });
        check("products of transforms", &|_, t| {
            t.mul_in_place(&u).unwrap()
        });
        check("added products", &|_, t| {
            t.add_product_in_place(&u, &u).unwrap()
        });
        check("sums and scalars on transforms", &|_, t| {
            t.add_in_place(&u).unwrap();
            t.sub_in_place(&u).unwrap();
            *t *= -3;
            *t *= &scalar;
        });
    }
}

#[test]
fn freed_scratch_is_allocated_again() {
    let ring = ring(4, 1000);
    assert!(matches!(ring.method(), Method::Auxiliary { .. }));
    let (mut a, b) = (ring.one(), ring.one());
    a.mul_in_place(&b).unwrap();
    free_scratch();
    assert!(allocations(|| a.mul_in_place(&b).unwrap()) > 0);
}
