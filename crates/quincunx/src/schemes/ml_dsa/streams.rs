//! The samplers of section 7.3, as hash jobs and what is made of their output.

use super::parameters::Set;
use crate::hash::{Function, Job, Schedule};
use crate::kernel::ct::declassify_bit;
use crate::kernel::q8380417::{BOUNDED_STREAM_LEN, Kernels, NttPoly, Poly, UNIFORM_STREAM_LEN};
use crate::retries::Retries;

/// The standard's H and G.
pub const H: Function = Function::SHAKE256;
const G: Function = Function::SHAKE128;

/// Â.
pub type Matrix<const K: usize, const L: usize> = [[NttPoly; L]; K];

/// ExpandA (Algorithm 32), a row at a time. The next row rides beside the one that is due, so the
/// lanes stay full and only two rows' streams exist at once.
pub struct Rows<const K: usize, const L: usize> {
    streams: [[Job<'static, { G.job_size(5) }>; L]; 2],
    rho: [u8; 32],
    next: usize,
}

impl<const K: usize, const L: usize> Rows<K, L> {
    pub const BLANK: Self = Self {
        streams: [[Job::BLANK; L]; 2],
        rho: [0; 32],
        next: 0,
    };

    pub fn start(&mut self, rho: &[u8; 32]) {
        (self.rho, self.next) = (*rho, 0);
        self.start_row(0);
        self.start_row(1);
    }

    fn start_row(&mut self, r: usize) {
        for (s, stream) in (0..).zip(&mut self.streams[r % 2]) {
            stream.restart(G, &[&self.rho, &[s, r as u8]], 5);
        }
    }

    /// Has `schedule` finish the streams of the next row.
    #[inline]
    pub fn add_to<'s, 'r>(&'s mut self, schedule: &'r mut Schedule<'s>) -> &'r mut Schedule<'s> {
        let [even, odd] = &mut self.streams;
        let (due, later) = if self.next.is_multiple_of(2) {
            (even, odd)
        } else {
            (odd, even)
        };
        schedule.finish(due).ride(later)
    }

    /// Algorithm 30 on those streams.
    pub fn take(&mut self, row: &mut [NttPoly; L]) {
        for (entry, stream) in row.iter_mut().zip(&self.streams[self.next % 2]) {
            let mut found = Kernels::selected().sample_uniform(entry, stream.output());
            found = entry.continue_uniform(found, &stream.blocks()[UNIFORM_STREAM_LEN..]);
            if found < 256 {
                let (mut rest, mut block) = (stream.rest(), [0; G.rate()]);
                let mut retries = Retries::NEW;
                while found < 256 {
                    retries.spend_or_panic();
                    rest.squeeze(&mut block);
                    found = entry.continue_uniform(found, &block);
                }
            }
        }
        if self.next + 2 < K {
            self.start_row(self.next + 2);
        }
        self.next += 1;
    }
}

/// The whole of ExpandA, with `riders` in the spare lanes.
pub fn expand_a<const K: usize, const L: usize>(
    a_hat: &mut Matrix<K, L>,
    rho: &[u8; 32],
    riders: &mut [Job],
) {
    let mut rows = Rows::<K, L>::BLANK;
    rows.start(rho);
    for row in a_hat {
        rows.add_to(&mut Schedule::new()).ride(riders).run();
        rows.take(row);
    }
}

/// The stream of one polynomial of ExpandS (Algorithm 33).
pub type BoundedStream = Job<'static, { H.job_size(2) }>;

/// Starts the streams numbered from `first`.
pub fn start_bounded(streams: &mut [BoundedStream], rho_prime: &[u8; 64], first: usize) {
    for (r, stream) in (first as u16..).zip(streams) {
        stream.start(H, &[rho_prime, &r.to_le_bytes()], 2);
    }
}

/// Algorithm 31 on a finished stream.
pub fn sample_bounded(out: &mut Poly, eta: i32, stream: &BoundedStream) {
    let kernels = Kernels::selected();
    let mut found = kernels.sample_bounded(out, 0, eta, stream.output());
    if found < 256 {
        let (mut rest, mut blocks) = (stream.rest(), [0; BOUNDED_STREAM_LEN]);
        let mut retries = Retries::NEW;
        while found < 256 {
            retries.spend_or_panic();
            rest.squeeze(&mut blocks);
            found = kernels.sample_bounded(out, found, eta, &blocks);
        }
    }
}

/// The streams of ExpandMask (Algorithm 34).
pub struct Mask<const K: usize, const L: usize>(pub [Job<'static, { H.job_size(5) }>; L]);

impl<const K: usize, const L: usize> Mask<K, L> {
    pub const BLANK: Self = Self([Job::BLANK; L]);

    pub fn start(&mut self, rho_double_prime: &[u8; 64], kappa: usize) {
        for (counter, stream) in (kappa as u16..).zip(&mut self.0) {
            stream.restart(H, &[rho_double_prime, &counter.to_le_bytes()], 5);
        }
    }

    /// y\[r\], once finished.
    pub fn unpack(&self, y: &mut Poly, r: usize) {
        let bytes = &self.0[r].blocks()[..Set::<K, L>::Z_LEN];
        Kernels::selected().unpack(y, bytes, Some(Set::<K, L>::GAMMA1));
    }
}

/// The stream of SampleInBall (Algorithm 29, lines 2-3).
#[inline(always)]
pub fn ball_stream(c_tilde: &[u8]) -> Job<'static> {
    let mut job = Job::BLANK;
    job.start(H, &[c_tilde], 1);
    job
}

/// The NTT of SampleInBall, from a finished stream. `place` gets the accepted values of j and the signs.
pub fn challenge(
    c_hat: &mut NttPoly,
    stream: &Job,
    tau: usize,
    place: impl FnOnce(&mut Poly, &[u8], u64),
) {
    let signs = u64::from_le_bytes(*stream.output()); // lines 4-5
    let (mut choices, mut found) = ([0; 64], 0);
    let mut accept_from = |bytes: &[u8]| {
        for &j in bytes {
            choices[found] = j;
            // Line 8. The bit is independent of the value that is kept in the end.
            found += usize::from(declassify_bit(usize::from(j) <= 256 - tau + found));
            if found == tau {
                return true;
            }
        }
        false
    };
    if !accept_from(&stream.blocks()[8..]) {
        let (mut rest, mut block) = (stream.rest(), [0; H.rate()]);
        rest.squeeze(&mut block);
        let mut retries = Retries::NEW;
        while !accept_from(&block) {
            retries.spend_or_panic();
            rest.squeeze(&mut block);
        }
    }
    let mut c = Poly::ZERO;
    place(&mut c, &choices[..tau], signs);
    Kernels::selected().ntt(c_hat, &c);
}
