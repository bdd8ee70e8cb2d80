//! Falcon as a [`Core`].

use super::basis::Basis;
use super::key_gen::key_gen;
use super::parameters::{FALCON_512, FALCON_1024, Parameters};
use super::verify::{Public, check_context, start_hash};
use super::{encoding, sign};
use crate::Error;
use crate::hash::Sponge;
use crate::kernel::heap::Unwiped;
use crate::signature::ToVerify;
use crate::signature::internal::*;
use crate::toolkit::buffers::Wiped;

/// The set of degree `N`.
pub struct Scheme<const N: usize>;

#[derive(Clone)]
pub struct Private {
    key: sign::Private,
    bytes: Wiped<u8>,
}

impl<const N: usize> Scheme<N> {
    const SET: &Parameters = match N {
        512 => &FALCON_512,
        1024 => &FALCON_1024,
        _ => panic!("no set has this degree"),
    };

    /// `fill` writes the key's bytes and the public key, and this derives the rest.
    fn build(
        fill: impl FnOnce(&mut [u8], &mut Public) -> Result<Basis, Error>,
    ) -> Result<Keys<Self>, Error> {
        let (mut public, mut bytes) = (
            Unwiped::new(|| Public::ZERO),
            Wiped::zeros(Self::SIZES.signing_key),
        );
        let key = sign::Private::new(fill(&mut bytes, &mut public)?, &bytes, Self::SET)?;
        Ok((Private { key, bytes }, public))
    }

    fn start_hash(context: &[u8], signature: &[u8]) -> Result<Sponge, Error> {
        check_context(context)?;
        Ok(start_hash(encoding::nonce(signature, Self::SET)?))
    }
}

impl<const N: usize> Core for Scheme<N> {
    type Public = Unwiped<Public>;
    type Private = Private;
    const SIZES: Sizes = Sizes {
        verifying_key: Self::SET.verifying_key_len(),
        signing_key: Self::SET.signing_key_len(),
        usual_signature: Self::SET.padded_len,
        max_signature: Self::SET.max_len,
        key_memory: 126 * N,
    };
    const STACK: Stack = Stack {
        generation: 32 << 10,
        starting: 8 << 10,
        signing: 32 << 10,
    };
    const IS_SALTED: bool = true;
    const HAS_FORMATS: bool = true;

    #[inline(never)]
    fn key_gen(vk: &mut [u8], sk: &mut [u8], seed: &[u8; 32]) -> Result<(), Error> {
        let mut public = Public::ZERO;
        key_gen(sk, &mut public, seed, Self::SET)?;
        public.encode(vk, Self::SET);
        Ok(())
    }

    #[inline(never)]
    fn expand_seed(seed: &[u8; 32]) -> Result<Keys<Self>, Error> {
        Self::build(|bytes, public| key_gen(bytes, public, seed, Self::SET))
    }

    #[inline(never)]
    fn load_public(vk: &[u8]) -> Result<Self::Public, Error> {
        let mut public = Unwiped::new(|| Public::ZERO);
        public.load(vk, Self::SET).map(|()| public)
    }

    #[inline(never)]
    fn load_private(sk: &[u8]) -> Result<Keys<Self>, Error> {
        Self::build(|copy, public| {
            Basis::decode(public, sk, Self::SET).inspect(|_| copy.copy_from_slice(sk))
        })
    }

    fn encode_public(public: &Self::Public, vk: &mut [u8]) {
        public.encode(vk, Self::SET);
    }

    fn encode_private(private: &Private, _: &Self::Public, sk: &mut [u8]) {
        sk.copy_from_slice(&private.bytes);
    }

    fn salt(private: &Private, salted: &mut Salted, coins: &[u8; 32]) {
        private.key.salt(salted, coins, Self::SET);
    }

    fn start_signing(_: &Self::Public, context: &[u8], salt: &[u8]) -> Result<Sponge, Error> {
        check_context(context).map(|()| start_hash(salt))
    }

    fn finish_signing(key: Key<Self>, pending: &mut Pending, out: &mut [u8]) -> Written {
        let ((private, public), format) = (key, pending.format);
        let signature = private.key.sign(public, pending, format, Self::SET)?;
        out[..signature.len()].copy_from_slice(&signature);
        Ok(signature.len())
    }

    fn start_verifying(_: &Self::Public, context: &[u8], signature: &[u8]) -> Hashing {
        Self::start_hash(context, signature)
    }

    fn finish_verifying(public: &Self::Public, hash: &mut Sponge, claim: Claim) -> Verdict {
        public.verify(hash, claim.0, claim.1, Self::SET)
    }

    /// It uses no heap.
    #[inline(never)]
    fn verify_bytes((vk, message, context, signature): ToVerify) -> Result<(), Error> {
        let mut public = Public::ZERO;
        public.load(vk, Self::SET)?;
        let mut hash = Self::start_hash(context, signature)?;
        hash.absorb(message);
        public.verify(&mut hash, signature, None, Self::SET)
    }
}
