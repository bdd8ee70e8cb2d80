//! What a signature scheme supplies. The types and functions of this module's parent do the rest,
//! wiping included.

use super::{Format, SEED_LEN, SignatureScheme, SigningKey, ToVerify};
use crate::Error;
use crate::hash::Sponge;
use crate::kernel::heap::Heap;
use crate::schemes::{Listed, Shareable};
#[cfg(feature = "alloc")]
use {super::hazmat::ToSign, alloc::vec::Vec};

pub trait Sealed: Listed {
    type Core: Core;
}

pub type Public<S> = <<S as Sealed>::Core as Core>::Public;
pub type Private<S> = <<S as Sealed>::Core as Core>::Private;
pub type Keys<C> = (<C as Core>::Private, <C as Core>::Public);
pub type Key<'a, C> = (&'a <C as Core>::Private, &'a <C as Core>::Public);
/// The length of the signature that was written.
pub type Written = Result<usize, Error>;
pub type Hashing = Result<Sponge, Error>;
#[cfg(feature = "alloc")]
pub type Many = Result<Vec<Vec<u8>>, Error>;
pub type Verdict = Result<(), Error>;
pub type Signed<S> = Result<<S as SignatureScheme>::Signature, Error>;
/// A signing key's bytes, a message, a context and the coins.
pub type OneShot<'a> = (&'a [u8], &'a [u8], &'a [u8], Coins<'a>);

/// In bytes.
pub struct Sizes {
    pub verifying_key: usize,
    pub signing_key: usize,
    /// What tells a file of this length for a signature.
    pub usual_signature: usize,
    pub max_signature: usize,
    /// At least what a signing key holds on the heap.
    pub key_memory: usize,
}

/// The stack that each kind of operation uses for secrets in an optimised build, and so wipes.
pub struct Stack {
    /// Making or reading a key.
    pub generation: usize,
    /// Drawing a salt, or encoding a key.
    pub starting: usize,
    pub signing: usize,
}

/// Where a signature's randomness comes from.
#[derive(Clone, Copy)]
pub enum Coins<'a> {
    System,
    Given(&'a [u8; 32]),
}

impl Coins<'_> {
    /// ML-DSA's deterministic variant (FIPS 204, Algorithm 2, line 5).
    pub const NONE: Self = Self::Given(&[0; 32]);

    /// Inside a scope.
    pub fn draw(self) -> Result<[u8; 32], Error> {
        match self {
            #[cfg(feature = "getrandom")]
            Self::System => crate::schemes::arrays::random(),
            #[cfg(not(feature = "getrandom"))]
            Self::System => Err(Error::Randomness { os_error: None }),
            Self::Given(coins) => Ok(*coins),
        }
    }
}

/// A signature that waits for the rest of its message.
#[derive(Clone)]
pub struct Pending<'a> {
    pub hash: Sponge,
    pub coins: Coins<'a>,
    pub format: Format,
    /// A scheme that salts its hash draws all its randomness first.
    pub salted: Option<Heap<Salted>>,
}

#[derive(Clone, Copy)]
pub struct Salted {
    pub salt: [u8; 40],
    pub coins: [u8; 32],
}

impl Salted {
    pub const BLANK: Self = Self {
        salt: [0; _],
        coins: [0; _],
    };
}

/// A signature, and the format that it must be in. Without one, either is valid.
pub type Claim<'a> = (&'a [u8], Option<Format>);

/// Where a signature goes.
pub trait Output: AsRef<[u8]> + Clone + core::fmt::Debug + Eq + Shareable {
    /// `sign` gets `room` bytes, and says how many of them it wrote.
    fn write(room: usize, sign: impl FnOnce(&mut [u8]) -> Written) -> Result<Self, Error>;
}

impl<const N: usize> Output for [u8; N] {
    #[inline(always)]
    fn write(_: usize, sign: impl FnOnce(&mut [u8]) -> Written) -> Result<Self, Error> {
        let mut signature = [0; N];
        sign(&mut signature)?;
        Ok(signature)
    }
}

#[cfg(feature = "alloc")]
impl Output for Vec<u8> {
    #[inline(always)]
    fn write(room: usize, sign: impl FnOnce(&mut [u8]) -> Written) -> Result<Self, Error> {
        let mut signature = alloc::vec![0; room];
        let len = sign(&mut signature)?;
        signature.truncate(len);
        Ok(signature)
    }
}

/// Each function that touches a secret is called inside a scope, up to [`sign_bytes`](Self::sign_bytes).
/// Keys, contexts and signatures come unchecked; slices to write have their lengths.
///
/// Generic implementations are `#[inline(never)]`, so that other crates use the library's compiled copies.
pub trait Core: Sized + 'static {
    /// Expanded keys, which keep their contents on the heap.
    type Public: Clone + Shareable;
    type Private: Clone + Shareable;
    const SIZES: Sizes;
    const STACK: Stack;
    /// Two signatures under one salt would reveal the key, so it has no deterministic variant.
    const IS_SALTED: bool;
    const HAS_FORMATS: bool = false;
    const HAS_FAST_BATCHES: bool = false;

    fn key_gen(vk: &mut [u8], sk: &mut [u8], seed: &[u8; SEED_LEN]) -> Result<(), Error>;
    fn expand_seed(seed: &[u8; SEED_LEN]) -> Result<Keys<Self>, Error>;
    fn load_public(vk: &[u8]) -> Result<Self::Public, Error>;
    fn load_private(sk: &[u8]) -> Result<Keys<Self>, Error>;
    fn encode_public(public: &Self::Public, vk: &mut [u8]);
    fn encode_private(private: &Self::Private, public: &Self::Public, sk: &mut [u8]);
    /// A scheme that [salts](Self::IS_SALTED) its hash draws all its randomness here.
    fn salt(_: &Self::Private, _: &mut Salted, _coins: &[u8; 32]) {}
    /// It sees nothing secret, and runs outside any scope. The salt is empty if the scheme has none.
    fn start_signing(public: &Self::Public, context: &[u8], salt: &[u8]) -> Result<Sponge, Error>;
    fn finish_signing(key: Key<Self>, pending: &mut Pending, out: &mut [u8]) -> Written;
    fn start_verifying(_: &Self::Public, context: &[u8], signature: &[u8]) -> Hashing;
    fn finish_verifying(public: &Self::Public, hash: &mut Sponge, claim: Claim) -> Verdict;

    /// The seed, if the key has it and it gives the same key in every release.
    fn seed(_: &Self::Private) -> Option<&[u8; SEED_LEN]> {
        None
    }

    // Only ML-DSA has a message representative μ, which is a hash of the key's tr and the message.

    fn tr(_: &Self::Public) -> Result<&[u8; 64], Error> {
        Err(NO_MU)
    }

    fn sign_mu(_: Key<Self>, _mu: &[u8; 64], _: Coins, _out: &mut [u8]) -> Written {
        Err(NO_MU)
    }

    fn verify_mu(_: &Self::Public, _mu: &[u8; 64], _signature: &[u8]) -> Result<(), Error> {
        Err(NO_MU)
    }

    fn tr_of_bytes(_vk: &[u8]) -> Result<[u8; 64], Error> {
        Err(NO_MU)
    }

    fn verify_mu_bytes(_vk: &[u8], _mu: &[u8; 64], _signature: &[u8]) -> Result<(), Error> {
        Err(NO_MU)
    }

    // A scheme overrides these where it has a shorter way. They open their own scopes.

    #[inline(never)]
    fn sign_bytes<S: SignatureScheme<Core = Self>>(item: OneShot) -> Signed<S> {
        let (sk, message, context, coins) = item;
        SigningKey::<S>::from_bytes(sk)?.sign_whole(message, context, coins)
    }

    #[inline(never)]
    fn verify_bytes((vk, message, context, signature): ToVerify) -> Result<(), Error> {
        let public = Self::load_public(vk)?;
        let mut hash = Self::start_verifying(&public, context, signature)?;
        hash.absorb(message);
        Self::finish_verifying(&public, &mut hash, (signature, None))
    }

    #[cfg(feature = "alloc")]
    fn sign_batch<S: SignatureScheme<Core = Self>>(items: &[ToSign]) -> Vec<Signed<S>> {
        let sign = |&(sk, message, context, coins): &ToSign| {
            Self::sign_bytes::<S>((sk, message, context, Coins::Given(coins)))
        };
        items.iter().map(sign).collect()
    }

    /// Many messages side by side under one key, if the scheme can. `coins` are [`Coins::System`] or
    /// [`Coins::NONE`].
    #[cfg(feature = "alloc")]
    fn sign_messages(_: Key<Self>, _messages: &[&[u8]], _context: &[u8], _: Coins) -> Many {
        unreachable!("only for a scheme that has fast batches")
    }

    #[cfg(feature = "alloc")]
    fn verify_batch(items: &[ToVerify]) -> Vec<Result<(), Error>> {
        items.iter().copied().map(Self::verify_bytes).collect()
    }
}

const NO_MU: Error = Error::Parameter {
    cause: "this scheme has no message representative; expected an ML-DSA key",
};
