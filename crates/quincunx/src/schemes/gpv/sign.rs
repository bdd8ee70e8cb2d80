//! GPV as a [`Core`]. A signature is a salt, and a short preimage of the salted message's hash. Its
//! x_0 follows from the rest of x, so it is not sent.

use super::{
    N, NORM_BOUND, Q_BITS, SALT_LEN, SET, SIGNING_KEY_LEN, STREAMS, VERIFYING_KEY_LEN, keys, rice,
};
use crate::hash::Sponge;
use crate::kernel::ct::declassify;
use crate::schemes::arrays::array;
use crate::schemes::trapdoor_set::{Public, STACK, short};

use crate::signature::internal::*;
use crate::{Error, Poly, Trapdoor};
use alloc::{sync::Arc, vec::Vec};

pub struct Scheme;

impl Core for Scheme {
    type Public = Public<Q_BITS>;
    type Private = Arc<Trapdoor>;
    const SIZES: Sizes = Sizes {
        verifying_key: VERIFYING_KEY_LEN,
        signing_key: SIGNING_KEY_LEN,
        usual_signature: SALT_LEN + rice::MAX_LEN,
        max_signature: SALT_LEN + rice::MAX_LEN,
        key_memory: 236 << 10,
    };
    const STACK: Stack = Stack {
        generation: STACK,
        starting: STACK,
        signing: STACK,
    };
    const IS_SALTED: bool = true;

    fn key_gen(vk: &mut [u8], sk: &mut [u8], seed: &[u8; 32]) -> Result<(), Error> {
        let (trapdoor, public) = SET.derive_keys(STREAMS, seed);
        Self::encode_public(&public, vk);
        keys::encode(sk, &trapdoor, &public);
        Ok(())
    }

    fn expand_seed(seed: &[u8; 32]) -> Result<Keys<Self>, Error> {
        let (trapdoor, public) = SET.derive_keys(STREAMS, seed);
        Ok((Arc::new(trapdoor), public))
    }

    fn load_public(vk: &[u8]) -> Result<Self::Public, Error> {
        Public::from_bytes(&SET, "gpv-1024 verifying key", vk)
    }

    fn load_private(sk: &[u8]) -> Result<Keys<Self>, Error> {
        keys::decode(sk).map(|(trapdoor, public)| (Arc::new(trapdoor), public))
    }

    fn encode_public(public: &Self::Public, vk: &mut [u8]) {
        vk.copy_from_slice(&public.bytes);
    }

    fn encode_private(trapdoor: &Self::Private, public: &Self::Public, sk: &mut [u8]) {
        keys::encode(sk, trapdoor, public);
    }

    fn salt(_: &Self::Private, salted: &mut Salted, coins: &[u8; 32]) {
        let mut sponge = SET.hash("coins", &[coins]);
        sponge.squeeze(&mut salted.salt);
        sponge.squeeze(&mut salted.coins);
        declassify(&mut salted.salt);
    }

    fn start_signing(public: &Self::Public, context: &[u8], salt: &[u8]) -> Result<Sponge, Error> {
        start_target(public, array(salt), context)
    }

    fn finish_signing((trapdoor, _): Key<Self>, pending: &mut Pending, out: &mut [u8]) -> Written {
        let salted = pending.salted.as_ref().expect("signing has started");
        let u = SET.hash_to_ring(pending.hash);
        let mut x = short::preimage(trapdoor, &u, STREAMS, &salted.coins, NORM_BOUND)?;
        declassify(&mut x[N..]);
        let mut signature = Vec::with_capacity(out.len());
        signature.extend_from_slice(&salted.salt);
        rice::encode(&mut signature, &x[N..]);
        out[..signature.len()].copy_from_slice(&signature);
        Ok(signature.len())
    }

    fn start_verifying(public: &Self::Public, context: &[u8], signature: &[u8]) -> Hashing {
        check_context(context)?;
        let (salt, code) = signature
            .split_first_chunk()
            .ok_or(Error::InvalidSignature {
                cause: "it ends inside its 40-byte salt",
            })?;
        rice::check_len(code)?;
        start_target(public, salt, context)
    }

    fn finish_verifying(public: &Self::Public, hash: &mut Sponge, claim: Claim) -> Verdict {
        let tail = rice::decode(&claim.0[SALT_LEN..])?;
        check_preimage(public, &SET.hash_to_ring(*hash), &tail)
    }
}

fn check_context(context: &[u8]) -> Result<(), Error> {
    Error::check_limit("context's length in bytes", context.len(), 255)
}

/// The hash that gives u, when it has taken in all but the message.
fn start_target(public: &Public<Q_BITS>, salt: &[u8; SALT_LEN], context: &[u8]) -> Hashing {
    check_context(context)?;
    let fields = [&public.digest[..], salt, &[context.len() as u8], context];
    Ok(SET.hash("target", &fields))
}

/// `tail` is x_1 to x_(k+1).
pub fn check_preimage(public: &Public<Q_BITS>, u: &Poly, tail: &[i64]) -> Result<(), Error> {
    if !public.is_short_preimage(u, tail)? {
        return Err(Error::InvalidSignature {
            cause: "it is no short preimage for this key, context and message",
        });
    }
    Ok(())
}
