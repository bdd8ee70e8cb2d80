//! The solver's sixteen primes, their twiddles, and the way back from residues to integers.

use super::MAX_N;
use super::residues::{Prime, montgomery};
use crate::kernel::modular::{bit_reverse, inverse_mod_word, power};
use alloc::{vec, vec::Vec};

/// One number's residue modulo each prime.
pub type Row = [u32; 16];

/// The largest primes below 2^31 that are 1 modulo `2 MAX_N`.
pub const PRIMES: Row = {
    let (mut primes, mut found, mut p) = ([0; 16], 0, (1 << 31) + 1);
    while found < primes.len() {
        p -= 2 * MAX_N as i64;
        // Fermat's test finds them, and a unit test proves them.
        if power(3, p as usize - 1, p) == 1 {
            (primes[found], found) = (p as u32, found + 1);
        }
    }
    primes
};

/// Each prime's inverse modulo 2^32.
pub(super) const INVERSES: Row = table!(i => inverse_mod_word(PRIMES[i] as u64) as u32);

const fn powers_of_two(exponent: usize) -> Row {
    table!(i => power(2, exponent, PRIMES[i] as i64) as u32)
}

/// As a factor, this gives Montgomery form.
pub const TO_MONTGOMERY: Row = powers_of_two(64);
/// As a factor, this shifts left by 30 bits.
pub const WORD_SHIFT: Row = powers_of_two(32 + 30);

/// Roots of unity of order `2 MAX_N`, in Montgomery form.
const ROOTS: Row = table!(i => {
    let (p, mut base) = (PRIMES[i] as i64, 3);
    while power(base, p as usize / 2, p) == 1 {
        base += 1;
    }
    ((power(base, p as usize / (2 * MAX_N), p) << 32) % p) as u32
});

fn product(a: &Row, b: &Row) -> Row {
    core::array::from_fn(|i| montgomery(a[i], b[i], Prime::at(i)))
}

/// A row for each group of butterflies, in Montgomery form. The widest layer is group 1.
pub struct Twiddles(pub(super) Vec<Row>);

impl Twiddles {
    pub fn new() -> Self {
        let (mut rows, mut power) = (vec![[0; 16]; MAX_N], const { powers_of_two(32) });
        for exponent in 0..MAX_N {
            rows[bit_reverse(exponent, MAX_N.ilog2())] = power;
            power = product(&power, &ROOTS);
        }
        Self(rows)
    }
}

/// The explicit Chinese remainder theorem, for 128 bits of an integer below 2^490 in size.
///
/// With M the product of the primes, and y_i the residues times `(M / p_i)^-1`, the integer is
/// `Σ y_i M / p_i - α M`, where α is `Σ y_i / p_i`, rounded.
pub struct Recombination {
    /// Those bits of each `M / p_i`, and then of M.
    weights: [u128; 17],
}

impl Recombination {
    /// For the bits from `lowest <= 128` up. Unless that is 0, the last 36 lack their carries.
    pub const fn new(lowest: u32) -> Self {
        let weights = table!(left_out => {
            let (mut low, mut high, mut i) = (1u128, 0u128, 0);
            while i < PRIMES.len() {
                let p = if i == left_out { 1 } else { PRIMES[i] as u128 };
                let carry = ((low >> 64) * p + (((low & u64::MAX as u128) * p) >> 64)) >> 64;
                (low, high, i) = (low.wrapping_mul(p), high.wrapping_mul(p).wrapping_add(carry), i + 1);
            }
            low.unbounded_shr(lowest) | high.unbounded_shl(128 - lowest)
        });
        Self { weights }
    }

    /// The factor that takes an inverse transform of degree `n`, in Montgomery form, to the y_i.
    pub fn factor(n: usize) -> Row {
        const COFACTOR_INVERSES: Row = table!(i => {
            let (p, mut cofactor, mut j) = (PRIMES[i] as i64, 1, 0);
            while j < PRIMES.len() {
                if j != i {
                    cofactor = cofactor * PRIMES[j] as i64 % p;
                }
                j += 1;
            }
            ((power(cofactor, p as usize - 2, p) << 32) % p) as u32
        });
        product(&COFACTOR_INVERSES, &PRIMES.map(|p| p - (p >> n.ilog2())))
    }

    #[inline]
    pub fn bits(&self, y: &Row) -> u128 {
        let (mut bits, mut sum) = (0u128, 1u64 << 30);
        for (&y, weight) in y.iter().zip(&self.weights) {
            bits = bits.wrapping_add(weight.wrapping_mul(y.into()));
            sum = sum.wrapping_add(y.into());
        }
        // Every prime is within 2^-11 of 2^31, so this is α.
        bits.wrapping_sub(self.weights[16].wrapping_mul((sum >> 31).into()))
    }
}

const _: () = assert!((1 << 31) - PRIMES[15] < 1 << 20);
