//! The paper's ring, Z_7681[X]/(X^256 + 1), on the kernels that `quincunx::Ring` runs.

use std::array::from_fn;
use std::hint::black_box;

use anyhow::{Result, ensure};
use bytemuck::cast;
use quincunx::internals::kernel::cpu::Backend;
use quincunx::internals::kernel::residues::{Kernels, Line, Plan, Width};

use crate::{inputs, meter};

pub const Q: u64 = 7681;
pub const N: usize = 256;

/// The paper's root of X^256 + 1.
const PSI: u64 = 62;

pub type Coefficients = [u16; N];
type Row = [Line; 8];

pub fn polynomial(seed: usize) -> Coefficients {
    cast::<[u8; 2 * N], Coefficients>(inputs::bytes(seed)).map(|x| x % Q as u16)
}

pub fn power_of_psi(exponent: usize) -> u64 {
    (0..exponent).fold(1, |power, _| power * PSI % Q)
}

/// The values at every root, in bit-reversed order.
pub fn evaluations(a: &Coefficients) -> Coefficients {
    from_fn(|i| {
        let root = power_of_psi(2 * usize::from((i as u8).reverse_bits()) + 1);
        a.iter().rfold(0, |sum, &c| (sum * root + u64::from(c)) % Q) as u16
    })
}

/// Each back end keeps a transform in an order of its own, which this forgets.
pub fn sorted(mut values: Coefficients) -> Coefficients {
    values.sort_unstable();
    values
}

pub fn shipped_transform(a: &Coefficients) -> Coefficients {
    let mut row: Row = cast(*a);
    plan().forward(&mut row, None);
    cast(row)
}

fn plan() -> Plan {
    black_box(Plan::on(Backend::selected(), N, Q, Width::Bits16))
}

fn schoolbook(a: &Coefficients, b: &Coefficients) -> Coefficients {
    from_fn(|k| {
        let terms = (0..N).map(|i| {
            let term = u64::from(a[i]) * u64::from(b[(N + k - i) % N]);
            if i <= k { term } else { Q * Q - term }
        });
        (terms.sum::<u64>() % Q) as u16
    })
}

pub fn run() -> Result<()> {
    let (plan, kernels) = (plan(), black_box(Kernels::selected()));
    let (a, b) = (polynomial(1), polynomial(2));
    let (mut row, b_hat): (Row, Row) = (cast(a), cast(shipped_transform(&b)));

    meter::kernel("forward", || plan.forward(&mut row, None));
    ensure!(
        sorted(cast(row)) == sorted(evaluations(&a)),
        "the transform is not the values at the roots"
    );
    meter::kernel("product", || {
        kernels.multiply(&plan.modulus, &mut row, &b_hat)
    });
    meter::kernel("inverse", || plan.inverse(&mut row, None));
    ensure!(
        cast::<Row, Coefficients>(row) == schoolbook(&a, &b),
        "the product is not the schoolbook's"
    );
    Ok(())
}
