//! ML-KEM as a [`Core`].

use super::kem::{self, PrivateKey, PublicKey};
use super::parameters::Set;
use crate::schemes::arrays::array;
use crate::schemes::kem::internal::*;
use crate::{Error, Secret};
#[cfg(feature = "alloc")]
use {
    super::batch,
    crate::kem::{Encapsulation, Kem, KeyPair},
    crate::schemes::{Blank, ByteArray},
    alloc::vec::Vec,
};

/// The set of rank `K`.
pub struct Scheme<const K: usize>;

impl<const K: usize> Core for Scheme<K> {
    type Public = PublicKey<K>;
    type Private = PrivateKey<K>;
    const BLANK_PUBLIC: Self::Public = PublicKey::ZERO;
    const BLANK_PRIVATE: Self::Private = PrivateKey::ZERO;
    const SIZES: Sizes = Sizes {
        seed: 64,
        coins: 32,
        encapsulation_key: Set::<K>::EK_LEN,
        decapsulation_key: Set::<K>::DK_LEN,
        ciphertext: Set::<K>::CIPHERTEXT_LEN,
    };
    const STACK: Stack = Set::<K>::TABLE.stack;
    const HAS_FAST_BATCHES: bool = true;

    #[inline(never)]
    fn key_gen(ek: &mut [u8], dk: &mut [u8], seed: &[u8]) {
        kem::key_gen::<K>(dk, array(seed), |_, _| {});
        ek.copy_from_slice(kem::fields_mut::<K>(dk)[1]);
    }

    #[inline(never)]
    fn expand_seed(private: &mut Self::Private, public: &mut Self::Public, seed: &[u8]) {
        let dk = &mut [0; Set::<4>::DK_LEN][..Set::<K>::DK_LEN];
        private.generate(public, array(seed), dk);
    }

    #[inline(never)]
    fn load_public(public: &mut Self::Public, ek: &[u8]) -> Result<(), Error> {
        public.load(ek, Set::<K>::EK_NAME)
    }

    #[inline(never)]
    fn load_private((private, public): Keys<Self>, dk: &[u8]) -> Result<(), Error> {
        private.load(public, dk)
    }

    #[inline(never)]
    fn encode_public(public: &Self::Public, ek: &mut [u8]) {
        public.encode(ek);
    }

    #[inline(never)]
    fn encode_private(private: &Self::Private, public: &Self::Public, dk: &mut [u8]) {
        private.encode(public, dk);
    }

    fn seed(private: &Self::Private) -> Option<&[u8]> {
        private.seed()
    }

    #[inline(never)]
    fn encaps(public: &Self::Public, c: &mut [u8], m: &[u8]) -> Secret<32> {
        public.encaps(&mut c[..Set::<K>::CIPHERTEXT_LEN], array(m))
    }

    #[inline(never)]
    fn decaps(private: &Self::Private, public: &Self::Public, c: &[u8]) -> Secret<32> {
        private.decaps(public, &c[..Set::<K>::CIPHERTEXT_LEN])
    }

    #[inline(never)]
    fn decaps_bytes(dk: &[u8], c: &[u8]) -> Result<Secret<32>, Error> {
        kem::decaps::<K>(dk, c)
    }

    #[cfg(feature = "alloc")]
    fn key_gen_batch<S: Kem<Core = Self>>(seeds: &[S::Seed]) -> Vec<KeyPair<S>> {
        let mut pairs: Vec<_> = seeds.iter().map(|_| KeyPair::<S>::BLANK).collect();
        batch::key_gen::<K, _>(
            &mut pairs,
            seeds,
            |pair| pair.decapsulation_key.bytes_mut(),
            |_, _, _| {},
        );
        for pair in &mut pairs {
            let [_, ek, ..] = kem::fields_mut::<K>(pair.decapsulation_key.bytes_mut());
            pair.encapsulation_key.as_mut().copy_from_slice(ek);
        }
        pairs
    }

    #[cfg(feature = "alloc")]
    fn encaps_batch<S: Kem<Core = Self>>(items: &[(&[u8], &S::Coins)]) -> Vec<Sent<S>> {
        let items: Vec<_> = items
            .iter()
            .map(|&(ek, m)| (ek, array(m.as_ref())))
            .collect();
        let mut results = Vec::with_capacity(items.len());
        batch::encaps::<K>(&items, |result| {
            results.push(result.map(|(c, shared_secret)| Encapsulation {
                ciphertext: *ByteArray::from_slice(c).expect("a ciphertext of this set"),
                shared_secret,
            }));
        });
        results
    }

    #[cfg(feature = "alloc")]
    fn decaps_batch<S: Kem<Core = Self>>(items: &[(&[u8], &[u8])]) -> Vec<Received> {
        let mut results = Vec::with_capacity(items.len());
        batch::decaps::<K>(items, |result| results.push(result));
        results
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn expand_seeds(keys: &mut [Keys<Self>], seeds: &[&[u8]]) {
        batch::expand(keys, seeds);
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn decaps_prepared_batch(items: &[ToOpen<Self>]) -> Vec<Secret<32>> {
        let mut results = Vec::with_capacity(items.len());
        batch::decaps_prepared(items, |secret| results.push(secret));
        results
    }
}
