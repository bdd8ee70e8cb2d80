//! What `gpv-1024` and `ibe-2048` share: a trapdoor with fixed parameters, its keys and its hashes.
//!
//! `docs/formats.md` gives every hash and layout.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

pub mod packing;
mod public;
pub mod short;

pub use public::Public;

use crate::hash::{Function, Sponge};
use crate::kernel::ct::declassify;
use crate::retries::Retries;
use crate::sample::draw;
use crate::support::once::Once;
use crate::trapdoor::{Noise, Parameters, Workers};
use crate::{Gadget, Poly, Ring, Trapdoor};
use alloc::vec::Vec;

/// The stack that a scheme uses outside the scopes of rings and trapdoors, and so wipes.
pub const STACK: usize = draw::STACK + (2 << 10);

/// The bytes in the seed of a.
pub const A_SEED_LEN: usize = 32;

/// A parameter set whose modulus has `BITS` bits.
pub struct Set<const BITS: usize> {
    pub name: &'static str,
    pub n: usize,
    pub q: u32,
    pub base: u64,
    pub k: usize,
    /// Of T's binomial coefficients.
    pub eta: u32,
    pub sigma: f64,
    pub norm_bound: u64,
    pub ring: Once<Ring>,
}

impl<const BITS: usize> Set<BITS> {
    pub fn ring(&self) -> Ring {
        let build = || Ring::new(self.n, self.q.into()).expect("a set's ring is valid");
        self.ring.get_or_init(build).clone()
    }

    pub fn gadget(&self) -> Gadget {
        Gadget::new(self.q.into(), self.base).expect("a set's gadget is valid")
    }

    /// SHAKE-256 of the set's name and `purpose`, each after its length, and then `fields`.
    pub fn hash(&self, purpose: &str, fields: &[&[u8]]) -> Sponge {
        let mut sponge = Sponge::new(Function::SHAKE256);
        for label in [self.name, purpose] {
            sponge.absorb(&[label.len() as u8]);
            sponge.absorb(label.as_bytes());
        }
        fields.iter().for_each(|field| sponge.absorb(field));
        sponge
    }

    /// The first `n` fields below q in the output of a public hash.
    pub fn hash_to_ring(&self, mut sponge: Sponge) -> Poly {
        let (mut bytes, mut candidates) = ([[0; BITS]; 8], [0; 64]);
        let mut accepted = Vec::with_capacity(self.n + candidates.len());
        let mut retries = Retries::NEW;
        while accepted.len() < self.n {
            retries.spend_or_panic();
            sponge.squeeze(bytes.as_flattened_mut());
            packing::unpack::<BITS>(&mut candidates, bytes.as_flattened());
            accepted.extend(candidates.iter().filter(|&&x| x < self.q.into()));
        }
        self.element(&accepted[..self.n])
    }

    /// The element with these coefficients, each below q in size.
    pub fn element(&self, coefficients: &[i64]) -> Poly {
        self.ring().small_poly(coefficients, (self.q - 1).into())
    }

    /// The public element a.
    pub fn expand_a(&self, a_seed: &[u8]) -> Poly {
        self.hash_to_ring(self.hash("a", &[a_seed]))
    }

    /// The keys of `seed`, under the label `streams`. Inside a scope.
    pub fn derive_keys(&'static self, streams: u8, seed: &[u8; 32]) -> (Trapdoor, Public<BITS>) {
        let mut sponge = self.hash("keys", &[&[streams], seed]);
        let (mut a_seed, mut t_key) = ([0; A_SEED_LEN], [0; 32]);
        sponge.squeeze(&mut a_seed);
        sponge.squeeze(&mut t_key);
        declassify(&mut a_seed);
        let parameters = Parameters::new(self.base)
            .with_noise(Noise::Binomial { eta: self.eta })
            .with_sigma(self.sigma);
        let trapdoor = Trapdoor::from_key(
            self.expand_a(&a_seed).into(),
            &parameters,
            &t_key,
            Workers::One,
        )
        .expect("over half of all T fit a set");
        let public = Public::of_trapdoor(self, &a_seed, &trapdoor);
        (trapdoor, public)
    }
}
