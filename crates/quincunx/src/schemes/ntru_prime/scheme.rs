//! Any set of NTRU Prime as a [`Core`].

use super::Set;
use super::coins::{self, Coins, Purpose};
use super::kem::{self, Core as _, PrivateKey, PublicKey};
use crate::kem::{Encapsulation, Kem, KeyPair};
use crate::kernel::ntru_prime::MAX_LEN;
use crate::kernel::wipe::scope_of;
use crate::schemes::ByteArray;
use crate::schemes::arrays::array;
use crate::schemes::kem::internal::*;
use crate::{Error, Secret};
use core::marker::PhantomData;

pub struct Scheme<S>(PhantomData<S>);

/// An expanded key, and room for any set's encoding of it.
#[derive(Clone, Copy)]
pub struct WithBytes<Key, const ROOM: usize> {
    key: Key,
    bytes: [u8; ROOM],
}

const EK_ROOM: usize = 13 * MAX_LEN / 8;
const DK_ROOM: usize = EK_ROOM + 3 * MAX_LEN / 4 + 32;

impl<S: Set> Scheme<S> {
    /// `private` holds the key's bytes.
    fn expand(private: &mut <Self as Core>::Private, public: &mut <Self as Core>::Public) {
        let (set, dk) = (S::PARAMETERS, &private.bytes[..S::PARAMETERS.dk_len]);
        private.key.load(&mut public.key, dk, set);
        public.bytes[..set.ek_len].copy_from_slice(set.fields(dk)[1]);
    }
}

impl<S: Set> Core for Scheme<S> {
    type Public = WithBytes<PublicKey<S::Core>, EK_ROOM>;
    type Private = WithBytes<PrivateKey<S::Core>, DK_ROOM>;
    const BLANK_PUBLIC: Self::Public = WithBytes {
        key: PublicKey::ZERO,
        bytes: [0; _],
    };
    const BLANK_PRIVATE: Self::Private = WithBytes {
        key: PrivateKey::ZERO,
        bytes: [0; _],
    };
    const SIZES: Sizes = Sizes {
        seed: 32,
        coins: 32,
        encapsulation_key: S::PARAMETERS.ek_len,
        decapsulation_key: S::PARAMETERS.dk_len,
        ciphertext: S::PARAMETERS.ciphertext_len,
    };
    const STACK: Stack = Stack {
        generation: S::Core::GENERATION_STACK,
        prepared: S::Core::STACK,
        one_shot: S::Core::DECAP_FROM_BYTES_STACK,
        batch: LOOP_STACK,
    };

    #[inline(never)]
    fn key_gen(ek: &mut [u8], dk: &mut [u8], seed: &[u8]) {
        let stream = &mut coins::stream(S::PARAMETERS, Purpose::KeyGeneration, array(seed));
        kem::key_gen::<S::Core>(dk, ek, S::PARAMETERS, &mut Coins::Seeded(stream))
            .expect("no seed is known that fails 128 draws");
    }

    #[inline(never)]
    fn expand_seed(private: &mut Self::Private, public: &mut Self::Public, seed: &[u8]) {
        let set = S::PARAMETERS;
        let dk = &mut private.bytes[..set.dk_len];
        Self::key_gen(&mut public.bytes[..set.ek_len], dk, seed);
        Self::expand(private, public);
    }

    #[inline(never)]
    fn load_public(public: &mut Self::Public, ek: &[u8]) -> Result<(), Error> {
        S::LISTING.public.check(ek)?;
        public.key.load(ek, S::PARAMETERS);
        public.bytes[..ek.len()].copy_from_slice(ek);
        Ok(())
    }

    #[inline(never)]
    fn load_private((private, public): Keys<Self>, dk: &[u8]) -> Result<(), Error> {
        S::LISTING.private.check(dk)?;
        kem::check_fields(dk, S::PARAMETERS)?;
        private.bytes[..dk.len()].copy_from_slice(dk);
        Self::expand(private, public);
        Ok(())
    }

    fn encode_public(public: &Self::Public, ek: &mut [u8]) {
        ek.copy_from_slice(&public.bytes[..ek.len()]);
    }

    fn encode_private(private: &Self::Private, _: &Self::Public, dk: &mut [u8]) {
        dk.copy_from_slice(&private.bytes[..dk.len()]);
    }

    /// The spec defines none.
    fn seed(_: &Self::Private) -> Option<&[u8]> {
        None
    }

    #[inline(never)]
    fn encaps(public: &Self::Public, ciphertext: &mut [u8], coins: &[u8]) -> Secret<32> {
        public
            .key
            .encap_from_seed(ciphertext, array(coins), S::PARAMETERS)
    }

    #[inline(never)]
    fn decaps(private: &Self::Private, public: &Self::Public, ciphertext: &[u8]) -> Secret<32> {
        private.key.decap(&public.key, ciphertext, S::PARAMETERS)
    }

    #[inline(never)]
    fn decaps_bytes(dk: &[u8], ciphertext: &[u8]) -> Result<Secret<32>, Error> {
        S::LISTING.output.check(ciphertext)?;
        S::LISTING.private.check(dk)?;
        let set = S::PARAMETERS;
        kem::check_fields(dk, set).map(|()| kem::decap_from_bytes::<S::Core>(dk, ciphertext, set))
    }
}

/// What sorting adds to an operation's stack.
const SORTING_STACK: usize = 16 << 10;

#[inline(never)]
pub fn generate_as_specified<S: Set + Kem>(
    random: &mut dyn FnMut(&mut [u8]),
) -> Result<KeyPair<S>, Error> {
    scope_of(Scheme::<S>::STACK.generation + SORTING_STACK, || {
        let mut pair = KeyPair::<S>::BLANK;
        let (ek, dk) = pair.buffers();
        kem::key_gen::<<S as Set>::Core>(dk, ek, S::PARAMETERS, &mut Coins::Specified(random))?;
        Ok(pair)
    })
}

#[inline(never)]
pub fn encapsulate_as_specified<S: Set + Kem>(
    ek: &[u8],
    random: &mut dyn FnMut(&mut [u8]),
) -> Result<Encapsulation<S>, Error> {
    let mut public = Scheme::<S>::BLANK_PUBLIC;
    Scheme::<S>::load_public(&mut public, ek)?;
    scope_of(Scheme::<S>::STACK.prepared + SORTING_STACK, || {
        let mut ciphertext = S::Ciphertext::ZERO;
        let shared_secret =
            public
                .key
                .encap_as_specified(ciphertext.as_mut(), random, S::PARAMETERS);
        Ok(Encapsulation {
            ciphertext,
            shared_secret,
        })
    })
}
