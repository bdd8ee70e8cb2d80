//! The hash functions of section 4.1, as jobs.

use super::parameters::Set;
use crate::hash::{Function, Job, Schedule};
use crate::kernel::q3329::{Kernels, NttPoly};
use crate::retries::Retries;

/// H(s).
#[inline(always)]
pub fn h(s: &[u8]) -> Job<'_> {
    Job::new(Function::SHA3_256, &[], s)
}

/// J(z ‖ c).
#[inline(always)]
pub fn j<'a>(z: &[u8; 32], c: &'a [u8]) -> Job<'a> {
    Job::new(Function::SHAKE256, &[z], c)
}

/// G(a ‖ b).
#[inline(always)]
pub fn g<const N: usize>(a: &[u8; 32], b: &[u8; N]) -> Job<'static> {
    let mut job = Job::BLANK;
    job.start(Function::SHA3_512, &[a, b], 1);
    job
}

/// The two halves of a seed, or of G's output.
#[inline]
pub fn halves(bytes: &[u8; 64]) -> (&[u8; 32], &[u8; 32]) {
    let halves = bytes.as_chunks().0;
    (&halves[0], &halves[1])
}

/// XOF(ρ, ·, ·) for one entry of the matrix.
pub type Xof = Job<'static, { Function::SHAKE128.job_size(3) }>;

/// The streams of Â or of its transpose, by rows.
pub struct Matrix<const K: usize>(pub [[Xof; K]; K]);

impl<const K: usize> Matrix<K> {
    pub const BLANK: Self = Self([[Xof::BLANK; K]; K]);

    /// Algorithm 13, line 5. Returns the jobs.
    pub fn start(&mut self, rho: &[u8; 32], transposed: bool) -> &mut [Xof] {
        for (i, row) in (0..).zip(&mut self.0) {
            for (j, entry) in (0..).zip(row) {
                let indices = if transposed { [i, j] } else { [j, i] };
                entry.start(Function::SHAKE128, &[rho, &indices], 3);
            }
        }
        self.0.as_flattened_mut()
    }
}

/// Algorithm 7 on finished streams.
pub fn sample_ntt(out: &mut [NttPoly], streams: &[Xof]) {
    for (out, stream) in out.iter_mut().zip(streams) {
        let mut found = Kernels::selected().sample_uniform(out, stream.output());
        if found < 256 {
            let (mut rest, mut block) = (stream.rest(), [0; Function::SHAKE128.rate()]);
            let mut retries = Retries::NEW;
            while found < 256 {
                retries.spend_or_panic();
                rest.squeeze(&mut block);
                found = out.continue_uniform(found, &block);
            }
        }
    }
}

/// PRF_η(s, ·) for one polynomial.
type Prf = Job<'static, { Function::SHAKE256.job_size(2) }>;

/// The noise streams of one operation, numbered by the counter N.
pub struct Noise<const K: usize> {
    vectors: [[Prf; K]; 2],
    last: [Prf; 1],
}

impl<const K: usize> Noise<K> {
    pub const BLANK: Self = Self {
        vectors: [[Prf::BLANK; K]; 2],
        last: [Prf::BLANK],
    };

    /// For s and e (Algorithm 13, lines 8-15).
    pub fn start_for_key(&mut self, sigma: &[u8; 32]) {
        for (n, job) in self.vectors.as_flattened_mut().iter_mut().enumerate() {
            start_prf(job, sigma, n, Set::<K>::ETA1);
        }
    }

    /// For y, e₁ and e₂ (Algorithm 14, lines 9-17).
    pub fn start_for_encryption(&mut self, r: &[u8; 32]) {
        for (n, job) in self.vectors.as_flattened_mut().iter_mut().enumerate() {
            start_prf(
                job,
                r,
                n,
                if n < K {
                    Set::<K>::ETA1
                } else {
                    Set::<K>::ETA2
                },
            );
        }
        start_prf(&mut self.last[0], r, 2 * K, Set::<K>::ETA2);
    }

    /// Has `schedule` finish every stream.
    #[inline]
    pub fn add_to<'s, 'r>(&'s mut self, schedule: &'r mut Schedule<'s>) -> &'r mut Schedule<'s> {
        schedule
            .finish(self.vectors.as_flattened_mut())
            .finish(&mut self.last)
    }

    /// PRF_η(·, n), once finished.
    #[inline]
    pub fn prf(&self, eta: usize, n: usize) -> &[u8] {
        &self
            .vectors
            .as_flattened()
            .get(n)
            .unwrap_or(&self.last[0])
            .blocks()[..64 * eta]
    }
}

#[inline(always)]
fn start_prf(job: &mut Prf, seed: &[u8; 32], n: usize, eta: usize) {
    let blocks = (64 * eta).div_ceil(Function::SHAKE256.rate());
    job.start(Function::SHAKE256, &[seed, &[n as u8]], blocks);
}
