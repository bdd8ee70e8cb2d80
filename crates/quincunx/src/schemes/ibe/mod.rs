//! `ibe-2048`: an identity-based KEM, on a gadget trapdoor.
//!
//! Anyone with the public key can encapsulate to an identity, which is its exact bytes. The holder
//! of the master key extracts that identity's key, which is the same for ever.
//!
//! **This is no standard, and its parameters have had no outside review.** `docs/formats.md`
//! specifies it. It needs the feature `ibe`.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use quincunx::ibe_2048::MasterKey;
//!
//! let master = MasterKey::generate()?;
//! let sent = master.public_key().encapsulate(b"device 17")?;
//!
//! let key = master.extract(b"device 17")?;
//! assert_eq!(key.decapsulate(&sent.ciphertext), sent.shared_secret);
//! # }
//! # Ok::<(), quincunx::Error>(())
//! ```

mod master;
mod pke;
mod public;
mod sampler;
mod user;

pub use master::MasterKey;
pub use public::PublicKey;
#[cfg(feature = "keyfile")]
pub(crate) use user::FIXED_LEN as MIN_USER_KEY_LEN;
pub use user::UserKey;

use crate::kernel::wipe::scope;
use crate::schemes::trapdoor_set::{Public, Set};
use crate::{Error, Secret, SecretBytes};

const N: usize = 2048;
const K: usize = 4;
const Q: u32 = 268_369_921;
const Q_BITS: usize = 28;

pub(crate) static SET: Set<Q_BITS> = Set {
    name: "quincunx ibe-2048",
    n: N,
    q: Q,
    base: 128,
    k: K,
    eta: 2,
    sigma: 33_600.0,
    norm_bound: 4_097_062,
    ring: crate::support::once::Once::new(),
};

/// The bytes in a seed.
pub const SEED_LEN: usize = 32;
/// The bytes in a master key: the sampler's version, then the seed.
pub const MASTER_KEY_LEN: usize = 1 + SEED_LEN;
/// The bytes in a public key.
pub const PUBLIC_KEY_LEN: usize = Public::<Q_BITS>::encoded_len(N, K);
/// The bytes in a ciphertext.
pub const CIPHERTEXT_LEN: usize = pke::V_START + pke::V_LEN;
/// The most bytes in an identity.
pub const MAX_IDENTITY_LEN: usize = 65_535;

/// The stack that the moved copies of a [`KeyPair`] take.
const KEY_PAIR_STACK: usize = 2 * size_of::<KeyPair>() + 2048;

/// For the list of sets.
pub(super) const LENS: [usize; 4] = [SEED_LEN, MASTER_KEY_LEN, PUBLIC_KEY_LEN, CIPHERTEXT_LEN];

/// The bytes in a shared secret.
pub const SHARED_SECRET_LEN: usize = 32;

/// A ciphertext. Any bytes of this length are one.
pub type Ciphertext = [u8; CIPHERTEXT_LEN];

/// The result of encapsulating.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Encapsulation {
    /// What to send to the holder of the identity's key.
    pub ciphertext: Ciphertext,
    /// What both sides then know.
    pub shared_secret: Secret<SHARED_SECRET_LEN>,
}

/// Both keys, as the bytes that the one-shot functions take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeyPair {
    /// The public key.
    pub public_key: [u8; PUBLIC_KEY_LEN],
    /// The private key.
    pub master_key: Secret<MASTER_KEY_LEN>,
}

fn key_pair(key: &MasterKey) -> KeyPair {
    KeyPair {
        public_key: key.public_key().to_bytes(),
        master_key: key.to_bytes(),
    }
}

/// Makes a fresh pair of keys, as bytes.
///
/// # Errors
///
/// If the system gives no randomness.
#[cfg(feature = "getrandom")]
pub fn generate() -> Result<KeyPair, Error> {
    scope::<KEY_PAIR_STACK, _>(|| Ok(key_pair(&MasterKey::generate()?)))
}

/// The keys of [`MasterKey::from_seed`], as bytes.
pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair {
    scope::<KEY_PAIR_STACK, _>(|| key_pair(&MasterKey::from_seed(seed)))
}

/// The bytes of the user key of `identity`.
///
/// # Errors
///
/// Those of [`MasterKey::from_bytes`] and [`MasterKey::extract`].
pub fn extract(master_key: &[u8], identity: &[u8]) -> Result<SecretBytes, Error> {
    Ok(MasterKey::from_bytes(master_key)?
        .extract(identity)?
        .to_bytes())
}

/// Makes a secret, and its ciphertext for `identity`.
///
/// # Errors
///
/// Those of [`PublicKey::from_bytes`] and [`PublicKey::encapsulate`].
#[cfg(feature = "getrandom")]
pub fn encapsulate(public_key: &[u8], identity: &[u8]) -> Result<Encapsulation, Error> {
    PublicKey::from_bytes(public_key)?.encapsulate(identity)
}

/// The ciphertext's secret; see [`UserKey::decapsulate`].
///
/// # Errors
///
/// Those of [`UserKey::from_bytes`], or if the ciphertext has the wrong length.
pub fn decapsulate(user_key: &[u8], ciphertext: &[u8]) -> Result<Secret<32>, Error> {
    Error::check_length("ibe-2048 ciphertext", ciphertext, CIPHERTEXT_LEN)?;
    let ciphertext = ciphertext.try_into().expect("the length is checked");
    Ok(UserKey::from_bytes(user_key)?.decapsulate(ciphertext))
}

/// Encapsulation with the caller's randomness.
///
/// The shared secret follows from `m`, which must be secret, uniformly random and used once.
pub mod hazmat {
    use super::{Encapsulation, Error, PublicKey};

    /// Encapsulates under an encoded key.
    ///
    /// # Errors
    ///
    /// If the key is malformed, or the identity is over 65,535 bytes.
    pub fn encapsulate(
        public_key: &[u8],
        identity: &[u8],
        m: &[u8; 32],
    ) -> Result<Encapsulation, Error> {
        encapsulate_prepared(&PublicKey::from_bytes(public_key)?, identity, m)
    }

    /// Encapsulates under a prepared key.
    ///
    /// # Errors
    ///
    /// If the identity is over 65,535 bytes.
    pub fn encapsulate_prepared(
        key: &PublicKey,
        identity: &[u8],
        m: &[u8; 32],
    ) -> Result<Encapsulation, Error> {
        PublicKey::by_value(|ciphertext| key.encapsulate_from(identity, ciphertext, m))
    }
}

debug_by_name!(MasterKey, UserKey);
