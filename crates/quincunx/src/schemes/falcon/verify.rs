//! HashToPoint and Verify (Algorithms 3 and 16). Neither uses the heap.

use super::parameters::Parameters;
use super::{Format, encoding};
use crate::Error;
use crate::hash::{Function, Sponge};
use crate::kernel::falcon::{Kernels, MAX_N, Q};
use crate::kernel::uniform::{self, Sieve};
use crate::retries::Retries;

const BLOCK_LEN: usize = Function::SHAKE256.rate();

/// Room for a polynomial modulo q, and for a block of HashToPoint's past its end.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Poly(pub [i16; MAX_N + BLOCK_LEN / 2]);

impl Poly {
    pub const ZERO: Self = Self([0; _]);
}

pub fn check_context(context: &[u8]) -> Result<(), Error> {
    match context.is_empty() {
        true => Ok(()),
        false => Err(Error::Parameter {
            cause: "Falcon has no context string; expected an empty context",
        }),
    }
}

/// The hash of a message under `nonce`, before the message.
pub fn start_hash(nonce: &[u8]) -> Sponge {
    let mut hash = Sponge::new(Function::SHAKE256);
    hash.absorb(nonce);
    hash
}

pub fn hash_to_point(c: &mut Poly, hash: &mut Sponge, set: &Parameters) {
    const SIEVE: Sieve<u16> = Sieve::<u16>::new(Q as u16);
    let (kernels, mut block, mut found) = (uniform::Kernels::selected(), [0; BLOCK_LEN], 0);
    let mut retries = Retries::NEW;
    while found < set.n {
        retries.spend_or_panic();
        hash.squeeze(&mut block);
        for word in block.as_chunks_mut().0 {
            *word = u16::from_be_bytes(*word).to_le_bytes();
        }
        found += kernels
            .sample16(bytemuck::cast_slice_mut(&mut c.0[found..]), &block, &SIEVE)
            .0;
    }
}

/// A public key: the transform of h.
#[derive(Clone, Copy)]
pub struct Public(pub Poly);

impl Public {
    pub const ZERO: Self = Self(Poly::ZERO);

    pub fn load(&mut self, bytes: &[u8], set: &Parameters) -> Result<(), Error> {
        let h = &mut self.0.0[..set.n];
        encoding::decode_public(h, bytes, set)?;
        Kernels::selected().ntt(h);
        Ok(())
    }

    pub fn encode(&self, out: &mut [u8], set: &Parameters) {
        let (kernels, h) = (Kernels::selected(), &mut { self.0 }.0[..set.n]);
        kernels.centre(h);
        kernels.inverse_ntt(h);
        encoding::encode_public(out, h, set);
    }

    /// The squared norm of `(c - s2 h, s2)`, in constant time. s2 is destroyed.
    pub fn squared_norm(&self, c: &Poly, s2: &mut [i16]) -> u64 {
        let kernels = Kernels::selected();
        let second = kernels.squared_norm(s2);
        kernels.ntt(s2);
        kernels.multiply(s2, &self.0.0);
        kernels.inverse_ntt(s2);
        kernels.subtract_from(s2, &c.0);
        second.wrapping_add(kernels.squared_norm(s2))
    }

    /// `hash` has taken in the signature's nonce, and the message.
    pub fn verify(
        &self,
        hash: &mut Sponge,
        signature: &[u8],
        format: Option<Format>,
        set: &Parameters,
    ) -> Result<(), Error> {
        let (mut c, mut s2) = (Poly::ZERO, Poly::ZERO);
        encoding::decode_signature(&mut s2.0[..set.n], signature, format, set)?;
        hash_to_point(&mut c, hash, set);
        match self.squared_norm(&c, &mut s2.0[..set.n]) <= set.norm_bound {
            true => Ok(()),
            false => Err(Error::InvalidSignature {
                cause: "its norm is over the bound, so it is not this key's signature of this message",
            }),
        }
    }
}
