//! Signing (Algorithm 7). Callers provide the `wipe::scope`.
//!
//! Each attempt waits on a chain of eight to ten hashes, its commitment and its challenge. The next
//! attempt's mask rides beside that chain and fills four lanes, so on eight lanes two attempts run
//! side by side: consecutive ones of one signature, or those of two items of a batch.

use super::encoding::{SecretFields, T0_TOP, array, entry, entry_mut, pack_hints, unpack_small};
use super::message::Mu;
use super::parameters::{MAX_W1_LEN, Set, T0_LEN};
use super::streams::{H, Mask, Matrix, ball_stream, challenge};
use crate::Error;
use crate::hash::{Job, Schedule, Sponge};
use crate::kernel::ct::{declassify, declassify_bit};
use crate::kernel::keccak;
use crate::kernel::q8380417::{Kernels, NttPoly, Poly, Product};
use arrayvec::ArrayVec;

/// The most attempts that run side by side.
pub const MAX_WIDTH: usize = keccak::MAX_LANES / 4;

/// A real key needs this many attempts with probability below 2^-256 (Appendix C).
const MAX_ATTEMPTS: usize = 1000;

/// How many attempts fill this back end's lanes.
pub fn width() -> usize {
    keccak::Kernels::selected().lanes().div_ceil(4)
}

/// The results of lines 2-4.
#[derive(Clone, Copy)]
pub struct Secrets<const K: usize, const L: usize> {
    /// The NTT of s₂\[i\] paired with s₁\[i\], if there is one.
    pub pairs_hat: [NttPoly; K],
    pub t0_hat: [NttPoly; K],
}

impl<const K: usize, const L: usize> Secrets<K, L> {
    pub const ZERO: Self = Self {
        pairs_hat: [NttPoly::ZERO; K],
        t0_hat: [NttPoly::ZERO; K],
    };

    pub fn load(&mut self, sk: &SecretFields<&[u8]>) -> Result<(), Error> {
        const { assert!(Set::<K, L>::BETA < 256, "a pair has nine bits for c s₁") };
        let kernels = Kernels::selected();
        let (mut s1, mut poly) = (Poly::ZERO, Poly::ZERO);
        // The last rows have no entry of s₁, and pair with zero.
        for i in (0..K).rev() {
            if i < L {
                unpack_small::<K, L>(&mut s1, sk.s1, i)?;
            }
            unpack_small::<K, L>(&mut poly, sk.s2, i)?;
            poly.pair_with(&s1);
            kernels.ntt(&mut self.pairs_hat[i], &poly);
            kernels.unpack(&mut poly, entry(sk.t0, T0_LEN, i), T0_TOP);
            kernels.ntt(&mut self.t0_hat[i], &poly);
        }
        Ok(())
    }
}

/// What every attempt at one signature shares: μ, and ρ″ (line 7).
#[derive(Clone, Copy)]
pub struct Seeds {
    mu: Mu,
    rho_double_prime: [u8; 64],
}

impl Seeds {
    pub fn new(sk: &SecretFields<&[u8]>, mu: &Mu, rnd: &[u8; 32]) -> Self {
        Self {
            mu: *mu,
            rho_double_prime: Sponge::digest(H, &[array::<32>(sk.key), rnd, mu]),
        }
    }
}

/// One run of lines 11-31, and the mask of the run after it.
pub struct Attempt<const K: usize, const L: usize> {
    y: [Poly; L],
    w: [Poly; K],
    w1: [u8; MAX_W1_LEN],
    c_tilde: [u8; 64],
    ball: Job<'static>,
    mask: Mask<K, L>,
    seeds: Seeds,
    /// κ / ℓ for `mask`, and how far that moves each time.
    number: usize,
    stride: usize,
}

impl<const K: usize, const L: usize> Attempt<K, L> {
    pub const BLANK: Self = Self {
        y: [Poly::ZERO; L],
        w: [Poly::ZERO; K],
        w1: [0; MAX_W1_LEN],
        c_tilde: [0; 64],
        ball: Job::BLANK,
        mask: Mask::BLANK,
        seeds: Seeds {
            mu: [0; 64],
            rho_double_prime: [0; 64],
        },
        number: 0,
        stride: 0,
    };

    /// Makes this run attempts `first`, `first + stride` and so on.
    pub fn start(&mut self, seeds: &Seeds, first: usize, stride: usize) {
        (self.seeds, self.number, self.stride) = (*seeds, first, stride);
        self.mask.start(&seeds.rho_double_prime, first * L);
    }

    /// Lines 11-13, from a finished mask. Starts the next one.
    fn commit(&mut self, a_hat: &Matrix<K, L>, y_hat: &mut [NttPoly; L]) {
        let kernels = Kernels::selected();
        let (mut product, mut w1) = (Product::ZERO, Poly::ZERO);
        for (r, (y, y_hat)) in self.y.iter_mut().zip(&mut *y_hat).enumerate() {
            self.mask.unpack(y, r); // line 11
            kernels.ntt(y_hat, y);
        }
        for (i, w) in self.w.iter_mut().enumerate() {
            kernels.inner_product(&mut product, &a_hat[i], y_hat, None);
            kernels.inverse_ntt(w, &product); // line 12
            kernels.high_bits(&mut w1, w, &Set::<K, L>::ROUNDING); // line 13
            kernels.pack(entry_mut(&mut self.w1, Set::<K, L>::W1_LEN, i), &w1, None);
        }
        self.number += self.stride; // line 31
        self.mask
            .start(&self.seeds.rho_double_prime, self.number * L);
    }

    /// Lines 16-33, after `commit_and_challenge`. Returns whether it wrote a signature.
    ///
    /// It stops at the first check that fails. Each check's bit is declassified: it concerns an
    /// attempt that is thrown away, or is true for every signature.
    pub fn respond(
        &mut self,
        signature: &mut [u8],
        secrets: &Secrets<K, L>,
    ) -> Result<bool, Error> {
        if self.number - self.stride >= MAX_ATTEMPTS {
            return Err(Error::Fault);
        }
        let (kernels, rounding, beta) = (
            Kernels::selected(),
            &Set::<K, L>::ROUNDING,
            Set::<K, L>::BETA,
        );
        let (mut c_hat, mut product, mut multiple) = (NttPoly::ZERO, Product::ZERO, Poly::ZERO);
        let place = |c: &mut Poly, choices: &[u8], signs| kernels.place_ball(c, choices, signs);
        challenge(&mut c_hat, &self.ball, Set::<K, L>::TAU, place); // lines 16-17

        for (i, w) in self.w.iter_mut().enumerate() {
            kernels.multiply(&mut product, &c_hat, &secrets.pairs_hat[i]);
            kernels.inverse_ntt(&mut multiple, &product); // lines 18-19
            let mut small =
                kernels.subtract_second(w, &multiple, rounding, Set::<K, L>::GAMMA2 - beta); // line 21
            if let Some(y) = self.y.get_mut(i) {
                small &= kernels.add_first(y, &multiple, Set::<K, L>::GAMMA1 - beta); // line 20
            }
            if !declassify_bit(small) {
                return Ok(false); // line 23
            }
        }

        let (mut h, mut small) = ([[0; 32]; K], true);
        for (i, r) in self.w.iter_mut().enumerate() {
            kernels.multiply(&mut product, &c_hat, &secrets.t0_hat[i]);
            kernels.inverse_ntt(&mut multiple, &product); // line 25
            small &= kernels.make_hint(r, &multiple, rounding); // line 26
            kernels.pack(&mut h[i], r, None);
        }
        let words = h.as_flattened().as_chunks().0.iter();
        let ones: u32 = words
            .map(|word| u64::from_le_bytes(*word).count_ones())
            .sum();
        if !declassify_bit(small & (ones as usize <= Set::<K, L>::OMEGA)) {
            return Ok(false); // line 28
        }

        declassify(&mut h); // part of the signature
        let (c_tilde, rest) = signature.split_at_mut(Set::<K, L>::C_TILDE_LEN); // line 33
        let (z, hints) = rest.split_at_mut(L * Set::<K, L>::Z_LEN);
        c_tilde.copy_from_slice(&self.c_tilde[..Set::<K, L>::C_TILDE_LEN]);
        for (r, y) in self.y.iter().enumerate() {
            kernels.pack(
                entry_mut(z, Set::<K, L>::Z_LEN, r),
                y,
                Some(Set::<K, L>::GAMMA1),
            );
        }
        pack_hints(hints, &h);
        Ok(true)
    }
}

/// Attempts that run side by side, each with its matrix.
pub type Group<'a, const K: usize, const L: usize> =
    ArrayVec<(&'a mut Attempt<K, L>, &'a Matrix<K, L>), MAX_WIDTH>;

/// Lines 11-15, and the stream of line 16, for each attempt.
pub fn commit_and_challenge<const K: usize, const L: usize>(group: &mut Group<K, L>) {
    run_with(|schedule| {
        for (attempt, _) in group.iter_mut() {
            schedule.finish(&mut attempt.mask.0);
        }
    });
    let mut y_hat = [NttPoly::ZERO; L];
    for (attempt, a_hat) in group.iter_mut() {
        attempt.commit(a_hat, &mut y_hat);
    }

    let (mut hashes, mut rest) = (
        ArrayVec::<_, MAX_WIDTH>::new(),
        ArrayVec::<_, MAX_WIDTH>::new(),
    );
    for (
        Attempt {
            w1,
            c_tilde,
            ball,
            mask,
            seeds,
            ..
        },
        _,
    ) in group.iter_mut()
    {
        hashes.push(<Job>::new(H, &[&seeds.mu], &w1[..K * Set::<K, L>::W1_LEN])); // line 15
        rest.push((c_tilde, ball, mask));
    }
    run_with(|schedule| {
        schedule.finish(&mut hashes);
        for (_, _, mask) in &mut rest {
            schedule.ride(&mut mask.0);
        }
    });
    run_with(|schedule| {
        for ((c_tilde, ball, mask), hash) in rest.iter_mut().zip(&hashes) {
            **c_tilde = *hash.output();
            **ball = ball_stream(&c_tilde[..Set::<K, L>::C_TILDE_LEN]);
            schedule
                .finish(core::slice::from_mut(ball))
                .ride(&mut mask.0);
        }
    });
}

#[inline(always)]
fn run_with<'s>(add: impl FnOnce(&mut Schedule<'s>)) {
    let mut schedule = Schedule::new();
    add(&mut schedule);
    schedule.run();
}

/// Lines 8-33.
pub fn sign<const K: usize, const L: usize>(
    signature: &mut [u8],
    a_hat: &Matrix<K, L>,
    secrets: &Secrets<K, L>,
    seeds: &Seeds,
) -> Result<(), Error> {
    // The second attempt is not even initialised on a back end that has no use for it.
    let (mut first, mut second) = (Attempt::BLANK, None);
    let mut group = Group::new();
    group.push((&mut first, a_hat));
    if width() > 1 {
        group.push((second.insert(Attempt::BLANK), a_hat));
    }
    for (number, (attempt, _)) in group.iter_mut().enumerate() {
        attempt.start(seeds, number, width());
    }
    loop {
        commit_and_challenge(&mut group);
        // In the order of κ, so that every back end gives the standard's signature.
        for (attempt, _) in &mut group {
            if attempt.respond(signature, secrets)? {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attempts_that_never_succeed_end_in_an_error() {
        let (mut secrets, mut huge) = (Secrets::<4, 4>::ZERO, Poly::ZERO);
        Kernels::selected().unpack(&mut huge, &[0x5a; 32 * 20], Some(1 << 19));
        Kernels::selected().ntt(&mut secrets.t0_hat[0], &huge);
        let seeds = Attempt::<4, 4>::BLANK.seeds;
        let outcome = sign(&mut [], &[[NttPoly::ZERO; 4]; 4], &secrets, &seeds);
        assert_eq!(outcome, Err(Error::Fault));
    }
}
