//! The message representative μ = H(tr ‖ M′, 64) (Algorithms 2, 4 and 7).

use super::pre_hash::Digest;
use super::streams::H;
use crate::Error;
use crate::hash::Sponge;

/// μ.
pub type Mu = [u8; 64];

pub fn check_context(context: &[u8]) -> Result<(), Error> {
    Error::check_limit("context's length in bytes", context.len(), 255)
}

fn start_in(domain: u8, tr: &[u8; 64], context: &[u8]) -> Result<Sponge, Error> {
    check_context(context)?;
    let mut sponge = Sponge::new(H);
    sponge.absorb(tr);
    sponge.absorb(&[domain, context.len() as u8]);
    sponge.absorb(context);
    Ok(sponge)
}

/// A hash that has taken in all that comes before the message (Algorithm 2, line 10).
pub fn start(tr: &[u8; 64], context: &[u8]) -> Result<Sponge, Error> {
    start_in(0, tr, context)
}

pub fn finish(mut sponge: Sponge, rest_of_message: &[u8]) -> Mu {
    let mut mu = [0; 64];
    sponge.absorb(rest_of_message);
    sponge.squeeze(&mut mu);
    mu
}

pub fn mu(tr: &[u8; 64], message: &[u8], context: &[u8]) -> Result<Mu, Error> {
    Ok(finish(start(tr, context)?, message))
}

/// Algorithm 4, line 23.
pub fn prehashed_mu(tr: &[u8; 64], digest: &Digest, context: &[u8]) -> Result<Mu, Error> {
    let mut sponge = start_in(1, tr, context)?;
    sponge.absorb(&digest.hash().oid());
    Ok(finish(sponge, digest.as_bytes()))
}

/// Computes the message representative μ of a message that arrives in pieces.
#[derive(Clone)]
pub struct MuHasher(Sponge);

impl MuHasher {
    pub(crate) fn new(tr: &[u8; 64], context: &[u8]) -> Result<Self, Error> {
        start(tr, context).map(Self)
    }

    pub(crate) fn internal(tr: &[u8; 64]) -> Self {
        let mut sponge = Sponge::new(H);
        sponge.absorb(tr);
        Self(sponge)
    }

    /// Takes in the next piece.
    pub fn update(&mut self, piece: &[u8]) {
        self.0.absorb(piece);
    }

    /// μ.
    pub fn finish(self) -> [u8; 64] {
        finish(self.0, &[])
    }
}

takes_pieces!(MuHasher);
