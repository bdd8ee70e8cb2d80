//! The two auxiliary primes and their twiddle factors, derived at compile time.

use super::field::{Factor, Modulus};
use super::{BLOCK, MAX_BLOCKS, RESIDUE};
use crate::kernel::modular::{bit_reverse, power};

pub const FIRST: i64 = 7681;
pub const SECOND: i64 = 3329;

pub static PRIMES: [Prime; 2] = [Prime::new(FIRST, 17), Prime::new(SECOND, 3)];

/// The residues in a block.
const RESIDUES: usize = BLOCK / RESIDUE;

pub struct Prime {
    pub modulus: Modulus,
    /// The values of x^512 are 1, -1, i, -i and t, for this square root `i` of -1.
    pub i: Factor,
    /// `1, t, t^2, t^3` and `4`, each over `t^4 - 1`.
    pub fifth_weights: [Factor; 5],
    /// `t` and `t^2`.
    pub fifth_powers: [Factor; 2],
    /// Undoes the factor `64 * 4 / 2^16` that a product gathers.
    pub unscale: Factor,
    pub twiddles: [Twiddles; MAX_BLOCKS],
}

/// What splits one block, and what joins it again.
pub struct Twiddles {
    pub forward: Direction,
    pub inverse: Direction,
}

#[repr(align(64))]
pub struct Direction {
    /// One factor for each butterfly, of the layers that join coefficients 8 and 16 apart.
    #[cfg(has_vectors)]
    pub narrow: [Factor<[i16; BLOCK / 2]>; 2],
    /// Node `n` splits `x^2m - c^2` into `x^m - c`, node `2 n`, and `x^m + c`. The root is node 1.
    /// Each number stands twice, because repeating 32 bits across a vector costs only a load.
    pub nodes: [Factor<i32>; RESIDUES],
}

impl Direction {
    /// For x^512 - s^64, where `omega` has order 64.
    const fn new(s: i64, omega: i64, q: i64) -> Self {
        let nodes: [Factor; RESIDUES] = table!(n => {
            let level = (n | 1).ilog2();
            // The node's number, less its leading bit, reversed.
            let root = s * power(omega, bit_reverse(n, level + 1) >> 1, q) % q;
            Factor::new(power(root, (RESIDUES / 2) >> level, q), q)
        });
        Self {
            #[cfg(has_vectors)]
            narrow: [
                per_butterfly(&nodes, RESIDUE),
                per_butterfly(&nodes, 2 * RESIDUE),
            ],
            nodes: table!(n => Factor { value: twice(nodes[n].value), over_q: twice(nodes[n].over_q) }),
        }
    }

    #[inline(always)]
    pub fn node(&self, n: usize) -> Factor {
        Factor {
            value: self.nodes[n].value as i16,
            over_q: self.nodes[n].over_q as i16,
        }
    }
}

const fn twice(x: i16) -> i32 {
    (x as i32) << 16 | x as u16 as i32
}

#[cfg(has_vectors)]
const fn per_butterfly(nodes: &[Factor; RESIDUES], len: usize) -> Factor<[i16; BLOCK / 2]> {
    Factor {
        value: table!(j => nodes[(BLOCK / 2 + j) / len].value),
        over_q: table!(j => nodes[(BLOCK / 2 + j) / len].over_q),
    }
}

pub const fn inverse(x: i64, q: i64) -> i64 {
    power(x.rem_euclid(q), q as usize - 2, q)
}

impl Prime {
    const fn new(q: i64, generator: i64) -> Self {
        // Each value of x^512 is a 64th power: those of `rho`, of order 256, are the roots of unity.
        let rho = power(generator, (q as usize - 1) / 256, q);
        let bases = [1, power(rho, 2, q), rho, power(rho, 3, q), generator];
        let (omega, t) = (power(rho, 4, q), power(generator, RESIDUES, q));
        let scale = inverse(power(t, 4, q) - 1, q);
        assert!(power(rho, 128, q) == q - 1 && scale != 0);
        Self {
            modulus: Modulus::new(q),
            i: Factor::new(power(rho, 64, q), q),
            fifth_weights: table!(j => Factor::new(if j < 4 { power(t, j, q) } else { 4 } * scale, q)),
            fifth_powers: [Factor::new(t, q), Factor::new(t * t, q)],
            unscale: Factor::new((1 << 16) / (4 * RESIDUES as i64), q),
            twiddles: {
                const fn of(s: i64, omega: i64, q: i64) -> Twiddles {
                    Twiddles {
                        forward: Direction::new(s, omega, q),
                        inverse: Direction::new(inverse(s, q), inverse(omega, q), q),
                    }
                }
                let [a, b, c, d, e] = bases;
                [
                    of(a, omega, q),
                    of(b, omega, q),
                    of(c, omega, q),
                    of(d, omega, q),
                    of(e, omega, q),
                ]
            },
        }
    }
}
