//! A 3 by 3 matrix times a vector, on ML-KEM's own kernels.

use std::array::from_fn;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::q3329::{Factor, Kernels, NttPoly, Poly};
use quincunx_timing::{Suite, Timer};

use crate::time_kernel;

pub const SUITE: Suite = Suite {
    name: "ring-256-3329",
    run,
};

const RANK: usize = 3;

fn run(timer: &Timer) -> Result<()> {
    let kernels = Kernels::selected();
    let element = |seed: usize| {
        let mut poly = Poly::ZERO;
        kernels.sample_cbd(
            &mut poly,
            &from_fn::<u8, 128, _>(|i| (i * i * seed + i) as u8),
        );
        poly
    };
    let transformed = |poly: &Poly| {
        let mut out = NttPoly::ZERO;
        kernels.ntt(&mut out, poly);
        out
    };
    let multiply = |out: &mut [Poly], matrix: &[[NttPoly; RANK]], vector: &[Poly; RANK]| {
        let mut column = [Factor::ZERO; RANK];
        for (factor, poly) in column.iter_mut().zip(vector) {
            kernels.ntt_factor(factor, poly);
        }
        for (sum, row) in out.iter_mut().zip(matrix) {
            kernels.inverse_inner_product(sum, row, &column);
        }
    };
    let rows: [[Poly; RANK]; RANK] = from_fn(|i| from_fn(|j| element(RANK * (i + 1) + j)));
    let matrix = rows.each_ref().map(|row| row.each_ref().map(transformed));
    let vector = from_fn(element);

    // An inner product is the same with its factors exchanged.
    let check = |product: &[Poly; RANK]| {
        for (sum, row) in product.iter().zip(&rows) {
            let (mut expected, mut bytes) = ([Poly::ZERO], [[0; 352]; 2]);
            multiply(&mut expected, &[vector.each_ref().map(transformed)], row);
            kernels.compress(&mut bytes[0], sum);
            kernels.compress(&mut bytes[1], &expected[0]);
            ensure!(
                bytes[0] == bytes[1] && bytes[0] != [0; 352],
                "the product is wrong"
            );
        }
        Ok(())
    };
    let kernel = |out: &mut [Poly; RANK]| multiply(out, &matrix, &vector);
    time_kernel(
        timer,
        "matrix-vector-kernels",
        [Poly::ZERO; RANK],
        kernel,
        check,
    )
}
