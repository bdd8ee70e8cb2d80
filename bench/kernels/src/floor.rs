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

/// An operation, its permutations, and its calls of each kernel. The permutations are: all, those of
/// the longest chain, and those at its start that every other one waits for. A batch has no chain.
type Budget<const N: usize> = (&'static str, [f64; 3], [f64; N]);

/// The permutations that SHA3-256 or SHAKE-256 takes to absorb this much.
fn blocks(bytes: f64) -> f64 {
    ((bytes + 1.0) / 136.0).ceil()
}

fn repeat(count: f64, mut work: impl FnMut()) {
    (0..(count * ITEMS as f64).round() as usize).for_each(|_| work());
}

fn time<const N: usize>(
    timer: &Timer,
    (op, [permutations, chain, first], counts): Budget<N>,
    arithmetic: impl Fn([f64; N]) + Sync,
) -> Result<()> {
    let kernels = keccak::Kernels::selected();
    let lanes = kernels.lanes();
    let (permutations, chain) = (permutations - first, chain - first);
    // Each step of the chain that has nothing left to run beside it takes one lane.
    let beside_chain = (permutations - chain) / (lanes - 1).max(1) as f64;
    let (full, lone) = match lanes > 1 && beside_chain < chain {
        true => (beside_chain.ceil(), chain - beside_chain.ceil()),
        false if chain > 0.0 => ((permutations / lanes as f64).ceil(), 0.0),
        false => (permutations / lanes as f64, 0.0),
    };
    let work = |_| {
        let mut states = [[0; STATE_LEN]; MAX_LANES];
        let mut windows = states.each_mut().map(|state| &mut state[..]);
        repeat(full, || kernels.permute(&mut windows[..lanes]));
        repeat(first + lone, || kernels.permute(&mut windows[..1]));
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
    let (encapsulation, noise) = (h + matrix + encryption, 1.0 + wide_noise);
    let budgets = [
        ("keygen", [generation, 4.0 + h, 1.0], keygen),
        ("encap", [encapsulation, h + noise, 0.0], encap),
        ("decap", [j + encapsulation, h.max(j), 0.0], decap),
        ("encap-prepared", [encryption, noise, 1.0], encap),
        ("decap-prepared", [j + encryption, j, 0.0], decap),
        ("keygen-batch", [generation, 0.0, 0.0], keygen),
        ("encap-batch", [encapsulation, 0.0, 0.0], encap),
        ("decap-batch", [j + encapsulation, 0.0, 0.0], decap),
    ];
    budgets
        .into_iter()
        .try_for_each(|budget| time(timer, budget, arithmetic))
}

fn ml_dsa<const L: usize>(timer: &Timer, k: f64, w1_len: f64, attempts: f64) -> Result<()> {
    use q8380417::{Kernels, NttPoly, Poly, Product};
    let arithmetic = |[transforms, rows, longer_rows, products]: [f64; 4]| {
        let (kernels, mut poly, mut product) = (Kernels::selected(), Poly::ZERO, Product::ZERO);
        let [row, mut column] = black_box([[NttPoly::ZERO; L]; 2]);
        repeat(transforms, || kernels.ntt(&mut column[0], &poly));
        repeat(rows, || {
            kernels.inner_product(&mut product, &row, &column, None)
        });
        repeat(longer_rows, || {
            kernels.inner_product(&mut product, &row, &column, Some([&row[0], &column[0]]))
        });
        repeat(products, || {
            kernels.multiply(&mut product, &row[0], &column[0])
        });
        repeat(rows + longer_rows + products, || {
            kernels.inverse_ntt(&mut poly, &product)
        });
    };
    let l = L as f64;
    let (tr, commitment, matrix) = (
        blocks(32.0 + 320.0 * k),
        blocks(64.0 + k * w1_len),
        5.0 * k * l,
    );
    // μ and ρ″, then each attempt's mask, commitment and challenge.
    let signing = 2.0 + attempts * (5.0 * l + commitment + 1.0);
    // An attempt stops at the first row that fails, and each row passes about as often as another.
    let row_passes = attempts.powf(-1.0 / k);
    let rows_checked = (attempts - 1.0) / (1.0 - row_passes);
    let (transforms, products) = (attempts * (l + 1.0), rows_checked + k);
    let (prepared, from_bytes) = (
        [transforms, attempts * k, 0.0, products],
        [
            transforms + l + 2.0 * k,
            (attempts + 1.0) * k,
            0.0,
            products,
        ],
    );
    // Two attempts can run side by side, so half of their chains is the least.
    let chain = 7.0 + attempts / 2.0 * (commitment + 1.0);
    let (verifying, verify) = (matrix + tr + 2.0 + commitment, [l + 1.0 + k, 0.0, k, 0.0]);
    let (generation, with_key) = (1.0 + matrix + 2.0 * (k + l) + tr, signing + matrix + tr);
    let prepared_steps = [2.0 + commitment, 1.0 + commitment, 0.0];
    let budgets = [
        ("keygen", [generation, 6.0 + tr, 1.0], [l, k, 0.0, 0.0]),
        ("sign", [with_key, chain, 0.0], from_bytes),
        ("verify", [verifying, tr + 1.0 + commitment, 0.0], verify),
        ("sign-prepared", [signing, chain, 2.0], prepared),
        ("verify-prepared", prepared_steps, [l + 1.0, 0.0, k, 0.0]),
        ("sign-batch", [with_key, 0.0, 0.0], from_bytes),
        ("verify-batch", [verifying, 0.0, 0.0], verify),
    ];
    budgets
        .into_iter()
        .try_for_each(|budget| time(timer, budget, arithmetic))
}
