//! Hybrid public-key encryption (RFC 9180), over the KEMs of draft-ietf-hpke-pq.
//!
//! A [`Suite`] names a KEM, a key derivation and a cipher. It encrypts one message, or makes a
//! [`Sender`] and a [`Receiver`] for many. HPKE does not say who sent a message, unless both sides
//! hold a [`Psk`].
//!
//! ```
//! use quincunx::hpke::{Aes256Gcm, HkdfSha256, Suite};
//! use quincunx::x_wing::{DecapsulationKey, XWing};
//!
//! type Hpke = Suite<XWing, HkdfSha256, Aes256Gcm>;
//! let key = DecapsulationKey::generate()?;
//! let sealed = Hpke::seal(key.encapsulation_key(), b"my app, v1", b"", b"hello")?;
//! assert_eq!(Hpke::open(&key, b"my app, v1", b"", &sealed)?, b"hello");
//! # Ok::<(), quincunx::Error>(())
//! ```

mod agreed;
mod algorithms;
mod contexts;

pub use algorithms::*;
pub use contexts::{Receiver, Sender};

use crate::hash::{Function, Sponge};
use crate::kem::{DecapsulationKey, Encapsulation, EncapsulationKey};
use crate::kernel::wipe::scope;
use crate::{ByteArray, Error};
use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

/// The bytes that a cipher adds to each message.
pub const TAG_LEN: usize = 16;

/// The most bytes in `info`, a pre-shared key, its name, an exporter's context, or an exported secret.
pub const MAX_FIELD_LEN: usize = u16::MAX as usize;

/// The stack that the ciphers and the key schedule use in an optimised build, and so wipe.
const STACK: usize = 16 << 10;

/// A KEM, a key derivation and a cipher. It is only a name for their functions.
pub struct Suite<K, F, A>(PhantomData<(K, F, A)>);

/// A key that both sides already share, with its name. It proves that the sender holds it.
#[derive(Clone, Copy)]
pub struct Psk<'a> {
    key: &'a [u8],
    id: &'a [u8],
}

impl<'a> Psk<'a> {
    /// `key` must be random, and no passphrase.
    ///
    /// # Errors
    ///
    /// If `key` has fewer than 32 bytes, `id` is empty, or either is over [`MAX_FIELD_LEN`].
    pub fn new(key: &'a [u8], id: &'a [u8]) -> Result<Self, Error> {
        if key.len() < 32 || id.is_empty() {
            let cause =
                "a pre-shared key needs at least 32 random bytes, and a name that is not empty";
            return Err(Error::Parameter { cause });
        }
        let what = "length of a pre-shared key, or of its name";
        Error::check_limit(what, key.len().max(id.len()), MAX_FIELD_LEN)?;
        Ok(Self { key, id })
    }
}

impl fmt::Debug for Psk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Psk").finish_non_exhaustive()
    }
}

impl<K: Kem, F: Kdf, A: Aead> Suite<K, F, A> {
    /// Encrypts one message, and returns the encapsulated key followed by the ciphertext.
    ///
    /// `info` says what the message is for, and `aad` is data that travels beside it. It opens only
    /// with the same two.
    ///
    /// # Errors
    ///
    /// Those of [`sender`](Self::sender) and [`Sender::seal`].
    pub fn seal(
        key: &EncapsulationKey<K>,
        info: &[u8],
        aad: &[u8],
        plaintext: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let (enc, mut sender) = Self::sender(key, info, None)?;
        sender.seal_after(enc.as_ref(), aad, plaintext)
    }

    /// Undoes [`seal`](Self::seal). The caller wipes the plaintext, if it is a secret.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidCiphertext`] if the message was altered, or is for another key, `info` or `aad`.
    pub fn open(
        key: &DecapsulationKey<K>,
        info: &[u8],
        aad: &[u8],
        sealed: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let (enc, ciphertext) = sealed
            .split_at_checked(K::CIPHERTEXT_LEN)
            .ok_or(contexts::TOO_SHORT)?;
        Self::receiver(key, enc, info, None)?.open(aad, ciphertext)
    }

    /// Starts a series of messages. The receiver needs the encapsulated key, which comes first.
    ///
    /// # Errors
    ///
    /// If `info` is over [`MAX_FIELD_LEN`], an X-Wing key's point has small order, or the system gives
    /// no randomness.
    pub fn sender(
        key: &EncapsulationKey<K>,
        info: &[u8],
        psk: Option<Psk>,
    ) -> Result<Started<K, F, A>, Error> {
        scope::<STACK, _>(|| start(key, &key.encapsulate()?, info, psk))
    }

    /// The other end of [`sender`](Self::sender). A wrong key, `info` or `psk` shows only when a
    /// message fails to open.
    ///
    /// # Errors
    ///
    /// If `info` is too long, or `enc` has the wrong length or a point of small order.
    pub fn receiver(
        key: &DecapsulationKey<K>,
        enc: &[u8],
        info: &[u8],
        psk: Option<Psk>,
    ) -> Result<Receiver<K, F, A>, Error> {
        K::LISTING.output.check(enc)?;
        if K::has_small_order(enc) {
            return Err(Error::InvalidCiphertext {
                cause: "its X25519 point has small order",
            });
        }
        let enc = K::Ciphertext::from_slice(enc).expect("the length is checked");
        scope::<STACK, _>(|| Receiver::new(&key.decapsulate(enc), info, psk))
    }
}

/// An encapsulated key, and the sender that goes with it.
pub type Started<K, F, A> = (<K as crate::Kem>::Ciphertext, Sender<K, F, A>);

/// Inside a scope.
fn start<K: Kem, F: Kdf, A: Aead>(
    key: &EncapsulationKey<K>,
    sent: &Encapsulation<K>,
    info: &[u8],
    psk: Option<Psk>,
) -> Result<Started<K, F, A>, Error> {
    if K::has_small_order(key.to_bytes().as_ref()) {
        return Err(Error::Malformed {
            what: "public key",
            cause: "its X25519 point has small order",
        });
    }
    Ok((
        sent.ciphertext,
        Sender::new(&sent.shared_secret, info, psk)?,
    ))
}

/// DeriveKeyPair: the key of `ikm`, which must hold at least 32 random bytes.
pub fn derive_key<K: Kem>(ikm: &[u8]) -> DecapsulationKey<K> {
    const LABEL: &[u8] = b"DeriveKeyPair";
    scope::<STACK, _>(|| {
        let (mut seed, mut sponge) = (K::Seed::ZERO, Sponge::new(Function::SHAKE256));
        let [id, label_len, seed_len] =
            [K::ID, LABEL.len() as u16, K::SEED_LEN as u16].map(u16::to_be_bytes);
        for field in [ikm, b"HPKE-v1KEM", &id, &label_len, LABEL, &seed_len] {
            sponge.absorb(field);
        }
        sponge.squeeze(seed.as_mut());
        DecapsulationKey::from_seed(&seed)
    })
}

/// Encryption with the caller's randomness, for known-answer tests.
pub mod hazmat {
    use super::{Aead, EncapsulationKey, Error, Kdf, Kem, Psk, Started};

    /// [`Suite::sender`](super::Suite::sender). The coins must be uniform, secret and used once.
    ///
    /// # Errors
    ///
    /// Those of `sender`.
    pub fn sender<K: Kem, F: Kdf, A: Aead>(
        key: &EncapsulationKey<K>,
        info: &[u8],
        psk: Option<Psk>,
        coins: &K::Coins,
    ) -> Result<Started<K, F, A>, Error> {
        let encapsulate = crate::kem::hazmat::encapsulate_prepared;
        super::scope::<{ super::STACK }, _>(|| {
            super::start(key, &encapsulate(key, coins), info, psk)
        })
    }
}
