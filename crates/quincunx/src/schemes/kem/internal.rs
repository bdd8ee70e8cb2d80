//! What a KEM supplies. The types and functions of this module's parent do the rest, wiping included.

use super::Encapsulation;
#[cfg(feature = "alloc")]
use super::{Kem, KeyPair, hazmat};
use crate::schemes::{Listed, Shareable};
use crate::{Error, Secret};
#[cfg(feature = "alloc")]
use alloc::vec::Vec;

pub trait Sealed: Listed {
    type Core: Core;
}

pub type Public<K> = <<K as Sealed>::Core as Core>::Public;
pub type Keys<'a, C> = (&'a mut <C as Core>::Private, &'a mut <C as Core>::Public);
/// A key and a ciphertext of its length.
#[cfg(feature = "alloc")]
pub type ToOpen<'a, C> = (&'a <C as Core>::Private, &'a <C as Core>::Public, &'a [u8]);
pub type Sent<K> = Result<Encapsulation<K>, Error>;
pub type Received = Result<Secret<32>, Error>;
pub type Private<K> = <<K as Sealed>::Core as Core>::Private;

/// In bytes.
pub struct Sizes {
    pub seed: usize,
    pub coins: usize,
    pub encapsulation_key: usize,
    pub decapsulation_key: usize,
    pub ciphertext: usize,
}

/// The stack that each kind of operation uses in an optimised build, and so wipes.
pub struct Stack {
    pub generation: usize,
    /// An operation on a key object.
    pub prepared: usize,
    /// Decapsulation from bytes.
    pub one_shot: usize,
    pub batch: usize,
}

#[cfg(feature = "alloc")]
impl Stack {
    /// A batch on key objects, which opens no scope for each item.
    pub const fn prepared_batch(&self) -> usize {
        if self.batch > self.prepared + LOOP_STACK {
            self.batch
        } else {
            self.prepared + LOOP_STACK
        }
    }
}

/// Each function that touches a secret is called inside a scope. A `load` function or a `_bytes` one
/// checks its input; all other slices have their lengths.
///
/// Implementations are `#[inline(never)]`, so that other crates use the library's compiled copies.
pub trait Core: Sized + 'static {
    /// Expanded keys, which are filled in place.
    type Public: Copy + Shareable;
    type Private: Copy + Shareable;
    const BLANK_PUBLIC: Self::Public;
    const BLANK_PRIVATE: Self::Private;
    const SIZES: Sizes;
    const STACK: Stack;
    const HAS_FAST_BATCHES: bool = false;

    fn key_gen(ek: &mut [u8], dk: &mut [u8], seed: &[u8]);
    fn expand_seed(private: &mut Self::Private, public: &mut Self::Public, seed: &[u8]);
    fn load_public(public: &mut Self::Public, ek: &[u8]) -> Result<(), Error>;
    fn load_private(keys: Keys<Self>, dk: &[u8]) -> Result<(), Error>;
    fn encode_public(public: &Self::Public, ek: &mut [u8]);
    fn encode_private(private: &Self::Private, public: &Self::Public, dk: &mut [u8]);
    /// The seed, if the key has it and it gives the same key in every release.
    fn seed(private: &Self::Private) -> Option<&[u8]>;
    fn encaps(public: &Self::Public, ciphertext: &mut [u8], coins: &[u8]) -> Secret<32>;
    fn decaps(private: &Self::Private, public: &Self::Public, ciphertext: &[u8]) -> Secret<32>;
    fn decaps_bytes(dk: &[u8], ciphertext: &[u8]) -> Result<Secret<32>, Error>;

    // A scheme overrides these if it can run items side by side.

    #[cfg(feature = "alloc")]
    fn key_gen_batch<K: Kem<Core = Self>>(seeds: &[K::Seed]) -> Vec<KeyPair<K>> {
        seeds.iter().map(K::generate_from_seed).collect()
    }

    #[cfg(feature = "alloc")]
    fn encaps_batch<K: Kem<Core = Self>>(items: &[(&[u8], &K::Coins)]) -> Vec<Sent<K>> {
        items
            .iter()
            .map(|(ek, coins)| hazmat::encapsulate(ek, *coins))
            .collect()
    }

    #[cfg(feature = "alloc")]
    fn decaps_batch<K: Kem<Core = Self>>(items: &[(&[u8], &[u8])]) -> Vec<Received> {
        items
            .iter()
            .map(|(dk, ciphertext)| K::decapsulate(dk, ciphertext))
            .collect()
    }

    #[cfg(feature = "alloc")]
    fn encaps_prepared_batch<K: Kem<Core = Self>>(
        items: &[(&Self::Public, &K::Coins)],
    ) -> Vec<Encapsulation<K>> {
        let encaps = |&(public, coins)| Encapsulation::of(public, coins);
        items.iter().map(encaps).collect()
    }

    #[cfg(feature = "alloc")]
    fn decaps_prepared_batch(items: &[ToOpen<Self>]) -> Vec<Secret<32>> {
        let decaps = |&(private, public, ciphertext)| Self::decaps(private, public, ciphertext);
        items.iter().map(decaps).collect()
    }

    #[cfg(feature = "alloc")]
    fn expand_seeds(keys: &mut [Keys<Self>], seeds: &[&[u8]]) {
        for ((private, public), seed) in keys.iter_mut().zip(seeds) {
            Self::expand_seed(private, public, seed);
        }
    }
}

/// The `batch` stack of a scheme that keeps those loops: room for the moved copies of one result.
pub const LOOP_STACK: usize = 16 << 10;
