//! The NTTs of Falcon's solver, modulo sixteen primes at once.

use std::hint::black_box;

use anyhow::{Result, ensure};
use quincunx::internals::kernel::falcon::{Kernels, PRIMES, Row, Twiddles};
use quincunx_timing::{Suite, Timer};

pub const SUITES: &[Suite] = &[
    Suite {
        name: "solver-512",
        run: run::<512>,
    },
    Suite {
        name: "solver-1024",
        run: run::<1024>,
    },
];

/// The input is copied once for this many calls, which hides that cost.
const REPEATS: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Residues<const N: usize>([Row; N]);

/// How many transforms run each way on a polynomial of one degree.
#[derive(Clone, Copy)]
struct Work {
    degree: usize,
    forward: usize,
    inverse: usize,
}

impl Work {
    fn new(degree: usize, forward: usize, inverse: usize) -> Self {
        Self {
            degree,
            forward,
            inverse,
        }
    }

    fn apply(self, rows: &mut [Row], twiddles: &Twiddles) {
        let (kernels, words) = (Kernels::selected(), rows[..self.degree].as_flattened_mut());
        for _ in 0..REPEATS {
            (0..self.forward).for_each(|_| kernels.residue_ntt(black_box(words), twiddles));
            (0..self.inverse).for_each(|_| kernels.residue_inverse_ntt(black_box(words), twiddles));
        }
    }

    /// Undoing the work must give the input, times the degree for each round trip.
    fn check(self, rows: &mut [Row], input: &[Row], twiddles: &Twiddles) -> Result<()> {
        Self::new(self.degree, self.inverse, self.forward).apply(rows, twiddles);
        let round_trips = REPEATS * (self.forward + self.inverse);
        for (lane, p) in PRIMES.map(u64::from).into_iter().enumerate() {
            let scale = (0..round_trips).fold(1, |x, _| x * self.degree as u64 % p);
            for (row, input) in rows[..self.degree].iter().zip(input) {
                let expected = u64::from(input[lane]) * scale % p;
                ensure!(u64::from(row[lane]) == expected, "a round trip fails");
            }
        }
        Ok(())
    }
}

fn time<const N: usize, const K: usize>(timer: &Timer, op: &str, work: [Work; K]) -> Result<()> {
    let twiddles = Twiddles::new();
    let row = |i: usize| PRIMES.map(|p| (i as u32 + 1).wrapping_mul(0x9e37_79b9) % p);
    let input = Residues::<N>(std::array::from_fn(row));
    let timed = |_| {
        work.map(|work| {
            let mut residues = Box::new(input);
            work.apply(&mut residues.0, &twiddles);
            residues
        })
    };
    timer.time(op, REPEATS, timed, |_, results| {
        let mut pairs = work.into_iter().zip(results);
        pairs.try_for_each(|(work, mut result)| work.check(&mut result.0, &input.0, &twiddles))
    })
}

fn run<const N: usize>(timer: &Timer) -> Result<()> {
    time::<N, _>(timer, "forward", [Work::new(N, 1, 0)])?;
    time::<N, _>(timer, "inverse", [Work::new(N, 0, 1)])?;
    // All that `falcon/solver/tower.rs` transforms in one run of the solver.
    time::<N, _>(
        timer,
        "attempt",
        [Work::new(N, 2, 1), Work::new(N / 16, 1, 2)],
    )
}
