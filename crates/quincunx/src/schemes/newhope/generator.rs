//! Parse: from a public seed to the uniform polynomial â.

use crate::hash::stream::{Cipher, Stream};
use crate::hash::{Function, Sponge};
use crate::kernel::q12289::{N, PublicPoly, Q};
use crate::kernel::uniform::{Kernels, Sieve};
use crate::retries::Retries;

/// The stream from which both sides derive the public polynomial. No message names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Generator {
    /// SHAKE-128 of the seed: NewHope as published, and the only one that other libraries speak.
    #[default]
    Shake128,
    /// SHA-256 of the seed and a 32-bit little-endian counter from 0.
    Sha256,
    /// AES-256 of a 128-bit big-endian counter from 0, under the key SHA3-256(seed). The fastest.
    Aes256,
}

/// Derives â from a seed.
pub type Expander = fn(&mut PublicPoly, &[u8; 32]);

/// Whole batches of a [`Stream`], which all but always complete a polynomial.
const STREAM_LEN: usize = 9 * 256;

impl Generator {
    pub(super) fn expander(self) -> Expander {
        match self {
            Self::Shake128 => from_shake128,
            Self::Sha256 => |a, seed| from_stream(a, Cipher::Sha256, seed),
            Self::Aes256 => |a, seed| {
                let key = Sponge::digest(Function::SHA3_256, &[seed]);
                from_stream(a, Cipher::Aes256Ctr, &key);
            },
        }
    }
}

/// The public polynomial, in the transformed domain, of the seed that ends a server's message.
///
/// It is the stream's first 1024 little-endian 16-bit words below 5 · 12289, each modulo 12289.
pub fn parse(generator: Generator, seed: &[u8; 32]) -> [u16; 1024] {
    let mut a = PublicPoly::ZERO;
    generator.expander()(&mut a, seed);
    a.0
}

fn from_shake128(a: &mut PublicPoly, seed: &[u8; 32]) {
    let mut sponge = Sponge::new(Function::SHAKE128);
    sponge.absorb(seed);
    // Twelve blocks hold too few words, and thirteen are enough half of the time.
    let rate = Function::SHAKE128.rate();
    sieve(a, 13 * rate, rate, |bytes| sponge.squeeze(bytes));
}

fn from_stream(a: &mut PublicPoly, cipher: Cipher, key: &[u8; 32]) {
    let mut stream = Stream::new(cipher, key);
    sieve(a, STREAM_LEN, 256, |bytes| stream.fill(bytes));
}

/// Reads `first` bytes, and then `more` at a time until `a` is full.
fn sieve(a: &mut PublicPoly, first: usize, more: usize, mut read: impl FnMut(&mut [u8])) {
    const SIEVE: Sieve<u16> = Sieve::<u16>::new(Q as u16);
    let mut buffer = [0; STREAM_LEN];
    let (mut found, mut length) = (0, first);
    let mut retries = Retries::NEW;
    while found < N {
        retries.spend_or_panic();
        read(&mut buffer[..length]);
        found += Kernels::selected()
            .sample16(&mut a.0[found..], &buffer[..length], &SIEVE)
            .0;
        length = more;
    }
}
