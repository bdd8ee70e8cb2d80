//! ML-DSA's NTT, its inverse and the pointwise product, on one polynomial.

use std::array::from_fn;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::q8380417::{Kernels, NttPoly, Poly, Product};
use quincunx_timing::{Suite, Timer};

use crate::time_kernel;

pub const SUITE: Suite = Suite {
    name: "q8380417",
    run,
};

/// Factors of 128 coefficients below 64 have a product that fits 256 fields of 20 bits.
type Coefficients = [u64; 256];

fn factor(step: u64) -> Coefficients {
    from_fn(|i| {
        if i < 128 {
            (i as u64 * step + 1) % 64
        } else {
            0
        }
    })
}

fn packed(coefficients: &Coefficients) -> Vec<u8> {
    let pairs = coefficients.as_chunks().0.iter();
    pairs
        .flat_map(|[low, high]| (low | high << 20).to_le_bytes().into_iter().take(5))
        .collect()
}

/// Each result is carried through the rest of a multiplication, and compared with the schoolbook's.
fn run(timer: &Timer) -> Result<()> {
    let kernels = Kernels::selected();
    let factors = [factor(7), factor(29)];
    let expected = packed(&from_fn(|k| {
        (0..=k).map(|i| factors[0][i] * factors[1][k - i]).sum()
    }));

    let ([mut a, mut b], [mut a_hat, mut b_hat]) = ([Poly::ZERO; 2], [NttPoly::ZERO; 2]);
    kernels.unpack(&mut a, &packed(&factors[0]), None);
    kernels.unpack(&mut b, &packed(&factors[1]), None);
    kernels.ntt(&mut a_hat, &a);
    kernels.ntt(&mut b_hat, &b);
    let times_b = |a_hat: &NttPoly| {
        let mut product = Product::ZERO;
        kernels.multiply(&mut product, a_hat, &b_hat);
        product
    };
    let product = times_b(&a_hat);

    let check_poly = |poly: &Poly| {
        let mut bytes = vec![0; expected.len()];
        kernels.pack(&mut bytes, poly, None);
        ensure!(bytes == expected, "the product is not the schoolbook's");
        Ok(())
    };
    let check_product = |product: &Product| {
        let mut poly = Poly::ZERO;
        kernels.inverse_ntt(&mut poly, product);
        check_poly(&poly)
    };
    let check_ntt = |a_hat: &NttPoly| check_product(&times_b(a_hat));

    let forward = |out: &mut NttPoly| kernels.ntt(out, &a);
    let pointwise = |out: &mut Product| kernels.multiply(out, &a_hat, &b_hat);
    let inverse = |out: &mut Poly| kernels.inverse_ntt(out, &product);
    time_kernel(timer, "forward", NttPoly::ZERO, forward, check_ntt)?;
    time_kernel(timer, "pointwise", Product::ZERO, pointwise, check_product)?;
    time_kernel(timer, "inverse", Poly::ZERO, inverse, check_poly)
}
