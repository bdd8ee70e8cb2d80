//! Times the private kernels of the back end in use, as `quincunx speed` times public
//! calls. The arguments are prefixes of names. A family of kernels adds a file, and its suite.

mod floor;
mod parse;
mod python;
mod q3329;
mod q8380417;
mod solver;
mod weight;
mod x25519;

use std::hint::black_box;

use anyhow::{Result, ensure};
use quincunx_timing::{Suite, Timer};

const SUITES: &[Suite] = &[
    q3329::SUITE,
    q8380417::SUITE,
    parse::FOURTEEN_BITS,
    parse::SIXTEEN_BITS,
    parse::VECTORISED,
    parse::SHA256,
    parse::AES,
    python::ML_KEM,
    python::ML_DSA,
    x25519::SUITE,
];

/// A kernel's output is made and moved once for this many calls, which hides that cost.
const REPEATS: usize = 1024;

/// Times `kernel`, which overwrites its argument, and has `check` judge what it wrote.
fn time_kernel<T: Copy + Sync>(
    timer: &Timer,
    op: &str,
    blank: T,
    kernel: impl Fn(&mut T) + Sync,
    check: impl Fn(&T) -> Result<()> + Sync,
) -> Result<()> {
    let repeated = |_| {
        let mut out = blank;
        for _ in 0..REPEATS {
            kernel(black_box(&mut out));
        }
        out
    };
    timer.time(op, REPEATS, repeated, |_, out| check(&out))
}

fn main() -> Result<()> {
    let prefixes: Vec<String> = std::env::args().skip(1).collect();
    quincunx::backend()?;
    let all = SUITES
        .iter()
        .chain(solver::SUITES)
        .chain(weight::SUITES)
        .chain(floor::SUITES);
    for prefix in &prefixes {
        ensure!(
            all.clone().any(|suite| suite.matches(prefix)),
            "no name starts with {prefix:?}; expected the start of one of {:?}",
            Vec::from_iter(all.map(|suite| suite.name))
        );
    }
    let mut chosen = all.filter(|suite| suite.is_chosen(&prefixes));
    chosen.try_for_each(|suite| suite.take_turns(1))
}
