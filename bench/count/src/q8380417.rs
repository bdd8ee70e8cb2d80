//! ML-DSA's kernels, at the sizes of ML-DSA-65. Each one's output feeds a printed result.

use std::hint::black_box;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::q8380417::{Kernels, NttPoly, Poly, Product};

use crate::inputs::bytes;
use crate::meter::{kernel, result};

const GAMMA_1: Option<i32> = Some(1 << 19);

fn coefficients(poly: &Poly) -> [i32; 256] {
    // SAFETY: a `Poly` wraps this array, and `transmute` checks that it holds nothing more.
    unsafe { std::mem::transmute(*poly) }
}

pub fn run() -> Result<()> {
    let kernels = black_box(Kernels::selected());
    let (stream, packed, mut repacked) = (bytes(1), bytes::<640>(2), [0; 640]);
    let ([mut a_hat, mut y_hat], [mut y, mut w]) = ([NttPoly::ZERO; 2], [Poly::ZERO; 2]);
    let mut product = Product::ZERO;

    let found = kernel("sample-uniform", || {
        kernels.sample_uniform(&mut a_hat, &stream)
    });
    let found = a_hat.continue_uniform(found, &bytes::<72>(3));
    ensure!(found == 256, "the stream gave {found} of 256 coefficients");
    kernel("unpack", || kernels.unpack(&mut y, &packed, GAMMA_1));
    kernel("pack", || kernels.pack(&mut repacked, &y, GAMMA_1));
    ensure!(repacked == packed, "packing does not undo unpacking");

    kernel("forward", || kernels.ntt(&mut y_hat, &y));
    kernel("product", || kernels.multiply(&mut product, &a_hat, &y_hat));
    kernel("inverse", || kernels.inverse_ntt(&mut w, &product));
    result("product", coefficients(&w));

    let (row, column) = ([a_hat; 5], [y_hat; 5]);
    kernel("inner-product", || {
        kernels.inner_product(&mut product, &row, &column, None)
    });
    kernels.inverse_ntt(&mut w, &product);
    result("inner-product", coefficients(&w));
    Ok(())
}
