//! The transforms and products, and the bounds that let them skip reductions.

use super::*;

/// The factor that a `Product` lacks.
const RADIX: spec::Poly = [((1 << 32) % Q as i64) as i32; 256];

#[track_caller]
fn assert_below(coefficients: &spec::Poly, bound: i64) {
    assert!(coefficients.iter().all(|&x| i64::from(x).abs() < bound));
}

fn inputs_below(bound: i64) -> Vec<spec::Poly> {
    inputs(1 - bound as i32, bound as i32 - 1)
}

#[track_caller]
fn assert_product(product: &Product, expected: &spec::Poly) {
    assert_eq!(&spec::multiply_ntts(&product.0, &RADIX), expected);
    assert_below(&product.0, PRODUCT_BOUND);
}

#[test]
fn ntt() {
    for input in inputs_below(Q.into()) {
        let expected = spec::ntt(&input);
        for kernels in tables() {
            let mut out = NttPoly(STALE);
            kernels.ntt(&mut out, &Poly(input));
            assert_eq!(residues(&out.0), expected);
            assert_below(&out.0, NTT_BOUND);
        }
    }
}

#[test]
fn inverse_ntt() {
    // The second kind gives the results 0 and Q - 1, where the last reduction could slip.
    let unscale = [8265825; 256];
    assert_eq!(spec::multiply_ntts(&unscale, &RADIX), [1; 256]);
    let to_edges = inputs(-1, 0).into_iter().map(|edges| {
        spec::multiply_ntts(&spec::ntt(&edges), &unscale).map(|x| spec::centred(x, Q))
    });
    for input in inputs_below(PRODUCT_BOUND).into_iter().chain(to_edges) {
        let expected = spec::inverse_ntt(&spec::multiply_ntts(&input, &RADIX));
        for kernels in tables() {
            let mut out = Poly(STALE);
            kernels.inverse_ntt(&mut out, &Product(input));
            assert_eq!(out.0, expected);
        }
    }
}

/// `cargo xtask bounds` shows that both transforms are linear, so these decide every input.
#[test]
fn transforms_of_the_unit_vectors() {
    for unit in (0..256).step_by(effort().pick(85, 1, 1)) {
        let unit = from_fn(|i| i32::from(i == unit));
        let forward = spec::ntt(&unit);
        let inverse = spec::inverse_ntt(&spec::multiply_ntts(&unit, &RADIX));
        for kernels in tables() {
            let (mut transformed, mut out) = (NttPoly(STALE), Poly(STALE));
            kernels.ntt(&mut transformed, &Poly(unit));
            kernels.inverse_ntt(&mut out, &Product(unit));
            assert_eq!((residues(&transformed.0), out.0), (forward, inverse));
        }
    }
}

#[test]
fn multiply() {
    let inputs = inputs_below(NTT_BOUND);
    let others = inputs.iter().chain(inputs.iter().rev());
    for (a, b) in inputs.iter().cycle().zip(others) {
        for kernels in tables() {
            let mut out = Product(STALE);
            kernels.multiply(&mut out, &NttPoly(*a), &NttPoly(*b));
            assert_product(&out, &spec::multiply_ntts(a, b));
        }
    }
}

#[test]
fn inner_product() {
    let (sampled, transformed) = (inputs(0, Q - 1), inputs_below(NTT_BOUND));
    // Equal terms give the largest sums, and different ones show a term that is out of place.
    for (first, step) in (0..sampled.len()).flat_map(|first| [(first, 0), (first, 1)]) {
        let terms = |from: &[spec::Poly]| -> [NttPoly; 8] {
            from_fn(|j| NttPoly(from[(first + j * step) % from.len()]))
        };
        let (row, column) = (terms(&sampled), terms(&transformed));
        let product = |a: &NttPoly, b: &NttPoly| spec::multiply_ntts(&a.0, &b.0);
        for len in [4, 5, 7] {
            let sum = (0..len).fold([0; 256], |sum, j| {
                spec::add(&sum, &product(&row[j], &column[j]))
            });
            let extra = [&column[7], &column[0]];
            for kernels in tables() {
                let mut out = Product(STALE);
                kernels.inner_product(&mut out, &row[..len], &column[..len], None);
                assert_product(&out, &sum);
                kernels.inner_product(&mut out, &row[..len], &column[..len], Some(extra));
                assert_product(&out, &spec::add(&sum, &product(extra[0], extra[1])));
            }
        }
    }
}
