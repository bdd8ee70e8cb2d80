//! The three steps of the exchange, with the names of the paper's Protocol 2.

use super::{CLIENT_MESSAGE_LEN, Response, SERVER_MESSAGE_LEN, Server};
use crate::hash::stream::{Cipher, Stream};
use crate::hash::{Function, Sponge};
#[cfg(feature = "getrandom")]
use crate::kernel::aes::Aes256Ctr;
use crate::kernel::aes::BATCH_LEN;
use crate::kernel::heap::Heap;
use crate::kernel::q12289::{
    ENCODED_LEN, HINTS_LEN, Kernels, NOISE_LEN, NttPoly, Poly, PublicPoly,
};
use crate::kernel::{ct, wipe};
use crate::{Error, Secret};

pub use super::generator::Expander;

/// The stack to wipe after each step.
const OFFER_DEPTH: usize = 20 << 10;
const RESPOND_DEPTH: usize = 25 << 10;
const FINISH_DEPTH: usize = 11 << 10;

/// One side's randomness: a stream for each thing that it draws.
#[derive(Clone, Copy)]
enum Coins<'a> {
    /// The authors' cipher, under this seed.
    ChaCha20(&'a [u8; 32]),
    /// The other side cannot tell which cipher was used, so a seed that nobody will replay keys
    /// this faster one.
    #[cfg(feature = "getrandom")]
    Aes(&'a Aes256Ctr),
}

impl Coins<'_> {
    /// Overwrites `out`, which is whole batches of AES.
    fn fill(self, out: &mut [u8], nonce: u64) {
        #[inline(never)]
        fn chacha20(out: &mut [u8], seed: &[u8; 32], nonce: u64) {
            Stream::with_nonce(Cipher::ChaCha20, seed, nonce).fill(out);
        }
        match self {
            Self::ChaCha20(seed) => chacha20(out, seed, nonce),
            #[cfg(feature = "getrandom")]
            Self::Aes(cipher) => cipher.generate(nonce, 0, out.as_chunks_mut().0),
        }
    }

    #[inline(never)]
    fn bits(self) -> [u8; 32] {
        let mut batch = [0; BATCH_LEN];
        self.fill(&mut batch, 3 << 56);
        batch.as_chunks().0[0]
    }

    /// Draws `s` and `e`, and the client's `e''` too.
    #[inline(never)]
    fn noise(self, s_hat: &mut NttPoly, e_hat: &mut NttPoly, e2: Option<&mut Poly>) {
        #[repr(align(64))]
        struct Bytes([u8; NOISE_LEN]);

        let (kernels, mut bytes, mut noise) = (Kernels::selected(), Bytes([0; _]), Poly::ZERO);
        let mut draw = |out: &mut Poly, nonce| {
            self.fill(&mut bytes.0, nonce);
            kernels.sample_noise(out, &bytes.0);
        };
        draw(&mut noise, 0);
        kernels.ntt(s_hat, &noise);
        draw(&mut noise, 1);
        kernels.ntt(e_hat, &noise);
        if let Some(e2) = e2 {
            draw(e2, 2);
        }
    }
}

/// Encodes `a s + e`, for the `a` of `seed`.
#[inline(never)]
fn encode_sample(
    out: &mut [u8; ENCODED_LEN],
    expand: Expander,
    seed: &[u8; 32],
    s_hat: &NttPoly,
    e_hat: &NttPoly,
) {
    let mut a_hat = PublicPoly::ZERO;
    expand(&mut a_hat, seed);
    Kernels::selected().encode_sample(out, &a_hat, s_hat, e_hat);
}

#[cfg(feature = "getrandom")]
pub fn offer_at_random(expand: Expander) -> Result<Server, Error> {
    wipe::scope::<OFFER_DEPTH, _>(|| {
        let cipher = Aes256Ctr::new(Secret::random()?.as_bytes());
        let coins = Coins::Aes(&cipher);
        // Like the authors' hash, the cipher keeps the system's own output off the wire.
        Ok(offer(expand, coins.bits(), coins))
    })
}

pub fn offer_from_seeds(expand: Expander, seed: &[u8; 32], noise_seed: &[u8; 32]) -> Server {
    wipe::scope::<OFFER_DEPTH, _>(|| {
        let seed = Sponge::digest(Function::SHA3_256, &[seed]);
        offer(expand, seed, Coins::ChaCha20(noise_seed))
    })
}

#[inline(always)]
fn offer(expand: Expander, mut seed: [u8; 32], coins: Coins) -> Server {
    ct::declassify(&mut seed); // part of the message
    let mut server = Server {
        s_hat: Heap::new(|| NttPoly::ZERO),
        message: [0; SERVER_MESSAGE_LEN],
    };
    let (b_hat, sent_seed) = split_mut(&mut server.message);
    let mut e_hat = NttPoly::ZERO;
    coins.noise(&mut server.s_hat, &mut e_hat, None);
    encode_sample(b_hat, expand, &seed, &server.s_hat, &e_hat);
    *sent_seed = seed;
    server
}

#[cfg(feature = "getrandom")]
pub fn respond_at_random(expand: Expander, message: &[u8]) -> Result<Response, Error> {
    wipe::scope::<RESPOND_DEPTH, _>(|| {
        let cipher = Aes256Ctr::new(Secret::random()?.as_bytes());
        respond(expand, message, Coins::Aes(&cipher))
    })
}

pub fn respond_from_seed(
    expand: Expander,
    message: &[u8],
    seed: &[u8; 32],
) -> Result<Response, Error> {
    wipe::scope::<RESPOND_DEPTH, _>(|| respond(expand, message, Coins::ChaCha20(seed)))
}

fn respond(expand: Expander, offer: &[u8], coins: Coins) -> Result<Response, Error> {
    let (b_hat, seed) = split("NewHope server message", offer)?;
    let (mut s_hat, mut e_hat, mut v) = (NttPoly::ZERO, NttPoly::ZERO, Poly::ZERO);
    let mut message = [0; CLIENT_MESSAGE_LEN];
    let (u_hat, hints) = split_mut(&mut message);
    coins.noise(&mut s_hat, &mut e_hat, Some(&mut v));
    encode_sample(u_hat, expand, seed, &s_hat, &e_hat);
    add_product(&mut v, b_hat, &s_hat); // v = b s' + e''
    Kernels::selected().help_rec(hints, &v, &coins.bits());
    let shared_secret = shared_secret(&v, hints);
    Ok(Response {
        message,
        shared_secret,
    })
}

pub fn finish(server: &Server, message: &[u8]) -> Result<Secret<32>, Error> {
    let (u_hat, hints) = split("NewHope client message", message)?;
    Ok(wipe::scope::<FINISH_DEPTH, _>(|| {
        let mut v = Poly::ZERO;
        add_product(&mut v, u_hat, &server.s_hat); // v' = u s
        shared_secret(&v, hints)
    }))
}

/// As in the authors' code, a received coefficient of q or more stands for its residue.
#[inline(never)]
fn add_product(sum: &mut Poly, received: &[u8; ENCODED_LEN], s_hat: &NttPoly) {
    let (kernels, mut decoded) = (Kernels::selected(), PublicPoly::ZERO);
    kernels.decode(&mut decoded, received);
    kernels.add_product(sum, &decoded, s_hat);
}

fn shared_secret(v: &Poly, hints: &[u8; HINTS_LEN]) -> Secret<32> {
    let mut nu = [0; 32];
    Kernels::selected().rec(&mut nu, v, hints);
    Secret(Sponge::digest(Function::SHA3_256, &[&nu]))
}

/// A message's polynomial, and the `REST` bytes after it.
fn split<'a, const REST: usize>(
    what: &'static str,
    message: &'a [u8],
) -> Result<(&'a [u8; ENCODED_LEN], &'a [u8; REST]), Error> {
    Error::check_length(what, message, ENCODED_LEN + REST)?;
    let (poly, rest) = message.split_at(ENCODED_LEN);
    Ok((&poly.as_chunks().0[0], &rest.as_chunks().0[0]))
}

fn split_mut<const REST: usize>(message: &mut [u8]) -> (&mut [u8; ENCODED_LEN], &mut [u8; REST]) {
    let (poly, rest) = message.split_at_mut(ENCODED_LEN);
    (
        &mut poly.as_chunks_mut().0[0],
        &mut rest.as_chunks_mut().0[0],
    )
}
