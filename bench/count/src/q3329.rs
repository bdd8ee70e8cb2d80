//! ML-KEM's kernels, at the sizes of ML-KEM-768. Each one's output feeds a printed result.

use std::hint::black_box;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::q3329::{ENCODED_LEN, Factor, Kernels, NttPoly, Poly};

use crate::inputs::bytes;
use crate::meter::{kernel, result};

pub fn run() -> Result<()> {
    let kernels = black_box(Kernels::selected());
    let (stream, noise, mut encoded) = (bytes(1), bytes::<128>(2), [0; ENCODED_LEN]);
    let [mut a_hat, mut s_hat, mut t_hat] = [NttPoly::ZERO; 3];
    let ([mut s, mut u], mut factor) = ([Poly::ZERO; 2], Factor::ZERO);

    let found = kernel("sample-uniform", || {
        kernels.sample_uniform(&mut a_hat, &stream)
    });
    ensure!(found == 256, "the stream gave {found} of 256 coefficients");
    kernel("sample-cbd", || kernels.sample_cbd(&mut s, &noise));
    kernel("forward", || kernels.ntt(&mut s_hat, &s));
    kernel("encode", || kernels.encode(&mut encoded, &s_hat));
    result("forward", encoded);
    let is_valid = kernel("decode", || kernels.decode(&mut t_hat, &encoded));
    ensure!(is_valid, "an encoded polynomial was refused");

    kernel("factor", || kernels.factor(&mut factor, &s_hat));
    let (row, column) = ([a_hat, s_hat, a_hat], [factor; 3]);
    kernel("inner-product", || {
        kernels.add_inner_product(&mut t_hat, &row, &column)
    });
    kernels.encode(&mut encoded, &t_hat);
    result("inner-product", encoded);

    kernel("forward-factor", || kernels.ntt_factor(&mut factor, &s));
    let (column, mut compressed) = ([factor; 3], [0; 320]);
    kernel("inverse-inner-product", || {
        kernels.inverse_inner_product(&mut u, &row, &column)
    });
    kernel("compress", || kernels.compress(&mut compressed, &u));
    result("compress", compressed);
    kernel("decompress", || kernels.decompress(&mut u, &compressed));
    kernels.ntt(&mut t_hat, &u);
    kernels.encode(&mut encoded, &t_hat);
    result("decompress", encoded);
    Ok(())
}
