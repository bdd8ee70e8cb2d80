//! The floor of each operation of ML-KEM and ML-DSA: its Keccak steps, transforms and products, run
//! back to back with nothing between them.

use std::hint::black_box;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::keccak::{self, MAX_LANES, STATE_LEN};
use quincunx::internals::kernel::{q3329, q8380417};
use quincunx_timing::{Suite, Timer};

pub const SUITES: &[Suite] = &[
    Suite {
        name: "ml-kem-512",
        run: |timer| ml_kem::<2>(timer, 768),
    },
    Suite {
        name: "ml-kem-768",
        run: |timer| ml_kem::<3>(timer, 1088),
    },
    Suite {
        name: "ml-kem-1024",
        run: |timer| ml_kem::<4>(timer, 1568),
    },
    // The mean numbers of attempts are those of FIPS 204's Table 1.
    Suite {
        name: "ml-dsa-44",
        run: |timer| ml_dsa::<4>(timer, 4.0, 192.0, 4.25),
    },
    Suite {
        name: "ml-dsa-65",
        run: |timer| ml_dsa::<5>(timer, 6.0, 128.0, 5.1),
    },
    Suite {
        name: "ml-dsa-87",
        run: |timer| ml_dsa::<7>(timer, 8.0, 128.0, 3.85),
    },
];

/// A call does the work of this many operations, so that a count may be a fraction.
const ITEMS: usize = 20;

/// An operation, its permutations, the longest chain among them, and its calls of each kernel.
type Budget<const N: usize> = (&'static str, f64, f64, [f64; N]);

/// The permutations that SHA3-256 or SHAKE-256 takes to absorb this much.
fn blocks(bytes: f64) -> f64 {
    ((bytes + 1.0) / 136.0).ceil()
}

fn repeat(count: f64, mut work: impl FnMut()) {
    (0..(count * ITEMS as f64).round() as usize).for_each(|_| work());
}

fn time<const N: usize>(
    timer: &Timer,
    (op, permutations, chain, counts): Budget<N>,
    arithmetic: impl Fn([f64; N]) + Sync,
) -> Result<()> {
    let kernels = keccak::Kernels::selected();
    let lanes = kernels.lanes();
    // Each step of the chain that has nothing left to run beside it takes one lane.
    let beside_chain = (permutations - chain) / (lanes - 1).max(1) as f64;
    let (full, lone) = match lanes > 1 && beside_chain < chain {
        true => (beside_chain.ceil(), chain - beside_chain.ceil()),
        false => (permutations / lanes as f64, 0.0),
    };
    let work = |_| {
        let mut states = [[0; STATE_LEN]; MAX_LANES];
        let mut windows = states.each_mut().map(|state| &mut state[..]);
        repeat(full, || kernels.permute(&mut windows[..lanes]));
        repeat(lone, || kernels.permute(&mut windows[..1]));
        arithmetic(counts);
        states[0]
    };
    timer.time(&format!("{op}-floor"), ITEMS, work, |_, state| {
        ensure!(state != [0; STATE_LEN], "no permutation ran");
        Ok(())
    })
}

fn ml_kem<const K: usize>(timer: &Timer, ciphertext_len: usize) -> Result<()> {
    use q3329::{Factor, Kernels, NttPoly, Poly};
    let arithmetic = |[transforms, rows, factors, inverses]: [f64; 4]| {
        let (kernels, mut poly, mut out) = (Kernels::selected(), Poly::ZERO, NttPoly::ZERO);
        let (row, mut column) = black_box(([NttPoly::ZERO; K], [Factor::ZERO; K]));
        repeat(transforms, || kernels.ntt(&mut out, &poly));
        repeat(rows, || kernels.add_inner_product(&mut out, &row, &column));
        repeat(factors, || kernels.ntt_factor(&mut column[0], &poly));
        repeat(inverses, || {
            kernels.inverse_inner_product(&mut poly, &row, &column)
        });
    };
    let k = K as f64;
    let (h, j, matrix) = (
        blocks(384.0 * k + 32.0),
        blocks(32.0 + ciphertext_len as f64),
        3.0 * k * k,
    );
    let wide_noise = if K == 2 { 2.0 } else { 1.0 };
    let encryption = 1.0 + k * wide_noise + k + 1.0;
    let (keygen, encap, decap) = (
        [k, k, k, 0.0],
        [0.0, 0.0, k, k + 1.0],
        [0.0, 0.0, 2.0 * k, k + 2.0],
    );
    let generation = 1.0 + matrix + 2.0 * k * wide_noise + h;
    let budgets = [
        ("keygen", generation, 4.0 + h, keygen),
        (
            "encap",
            h + matrix + encryption,
            h + 1.0 + wide_noise,
            encap,
        ),
        ("decap", h + j + matrix + encryption, h.max(j), decap),
        ("encap-prepared", encryption, 1.0 + wide_noise, encap),
        ("decap-prepared", j + encryption, j, decap),
        ("keygen-batch", generation, 0.0, keygen),
        ("encap-batch", h + matrix + encryption, 0.0, encap),
        ("decap-batch", h + j + matrix + encryption, 0.0, decap),
    ];
    budgets
        .into_iter()
        .try_for_each(|budget| time(timer, budget, arithmetic))
}

fn ml_dsa<const L: usize>(timer: &Timer, k: f64, w1_len: f64, attempts: f64) -> Result<()> {
    use q8380417::{Kernels, NttPoly, Poly, Product};
    let arithmetic = |[transforms, rows, products]: [f64; 3]| {
        let (kernels, mut poly, mut product) = (Kernels::selected(), Poly::ZERO, Product::ZERO);
        let [row, mut column] = black_box([[NttPoly::ZERO; L]; 2]);
        repeat(transforms, || kernels.ntt(&mut column[0], &poly));
        repeat(rows, || {
            kernels.inner_product(&mut product, &row, &column, None)
        });
        repeat(products, || {
            kernels.multiply(&mut product, &row[0], &column[0])
        });
        repeat(rows + products, || kernels.inverse_ntt(&mut poly, &product));
    };
    let l = L as f64;
    let (tr, commitment, matrix) = (
        blocks(32.0 + 320.0 * k),
        blocks(64.0 + k * w1_len),
        5.0 * k * l,
    );
    // μ and ρ″, then each attempt's mask, commitment and challenge. A failed one checks at least one row.
    let signing = 2.0 + attempts * (5.0 * l + commitment + 1.0);
    let (transforms, products) = (attempts * (l + 1.0), 2.0 * k + attempts - 1.0);
    let (prepared, from_bytes) = (
        [transforms, attempts * k, products],
        [transforms + l + 2.0 * k, (attempts + 1.0) * k, products],
    );
    // Two attempts can run side by side, so half of their chains is the least.
    let chain = 7.0 + attempts / 2.0 * (commitment + 1.0);
    let (verifying, verify) = (matrix + tr + 2.0 + commitment, [l + 1.0 + k, k, 0.0]);
    let budgets = [
        (
            "keygen",
            1.0 + matrix + 2.0 * (k + l) + tr,
            6.0 + tr,
            [l, k, 0.0],
        ),
        ("sign", signing + matrix + tr, chain, from_bytes),
        ("verify", verifying, tr + 1.0 + commitment, verify),
        ("sign-prepared", signing, chain, prepared),
        (
            "verify-prepared",
            2.0 + commitment,
            1.0 + commitment,
            [l + 1.0, k, 0.0],
        ),
        ("sign-batch", signing + matrix + tr, 0.0, from_bytes),
        ("verify-batch", verifying, 0.0, verify),
    ];
    budgets
        .into_iter()
        .try_for_each(|budget| time(timer, budget, arithmetic))
}
