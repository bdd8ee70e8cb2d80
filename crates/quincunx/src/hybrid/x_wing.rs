//! X-Wing (draft-connolly-cfrg-xwing-kem): a general-purpose KEM from ML-KEM-768 and X25519.
//!
//! The private key is a 32-byte seed. A key object keeps what the seed expands to, so it pays when
//! a key is used more than once:
//!
//! ```
//! use quincunx::x_wing::{DecapsulationKey, EncapsulationKey};
//!
//! let dk = DecapsulationKey::generate()?;
//! let ek = EncapsulationKey::from_bytes(&dk.encapsulation_key().to_bytes())?;
//! let sent = ek.encapsulate()?;
//! assert_eq!(dk.decapsulate(&sent.ciphertext), sent.shared_secret);
//! # Ok::<(), quincunx::Error>(())
//! ```
//!
//! The one-shot functions take the draft's bytes:
//!
//! ```
//! use quincunx::x_wing;
//!
//! let pair = x_wing::generate()?;
//! let sent = x_wing::encapsulate(&pair.encapsulation_key)?;
//! let secret = x_wing::decapsulate(&pair.decapsulation_key, &sent.ciphertext)?;
//! assert_eq!(secret, sent.shared_secret);
//! # Ok::<(), quincunx::Error>(())
//! ```

use super::{LOADING_STACK, PREPARED_STACK, join, split, x25519};
use crate::hash::{Function, Sponge};
use crate::kernel::heap::Heap;
use crate::kernel::wipe::{Padding, scope};
use crate::{Error, Secret, ml_kem_768 as ml_kem};

/// The bytes in an encapsulation key.
pub const ENCAPSULATION_KEY_LEN: usize = ml_kem::ENCAPSULATION_KEY_LEN + x25519::LEN;
/// The bytes in a decapsulation key, which is the seed.
pub const DECAPSULATION_KEY_LEN: usize = SEED_LEN;
/// The bytes in a ciphertext.
pub const CIPHERTEXT_LEN: usize = ml_kem::CIPHERTEXT_LEN + x25519::LEN;
/// The bytes in a seed.
pub const SEED_LEN: usize = 32;

const LABEL: &[u8] = br"\.//^\";

declare_encapsulation!();
declare_key_pair!(encapsulation_key: ENCAPSULATION_KEY_LEN, decapsulation_key: DECAPSULATION_KEY_LEN);

/// A public key, checked and expanded.
#[derive(Clone, PartialEq, Eq)]
pub struct EncapsulationKey {
    pk_m: ml_kem::EncapsulationKey,
    pk_x: [u8; x25519::LEN],
    _padding: Padding<32>,
}

impl EncapsulationKey {
    /// Reads the draft's bytes. Any 32 bytes are an X25519 key.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or a coefficient of the ML-KEM key is out of range.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length("X-Wing encapsulation key", bytes, ENCAPSULATION_KEY_LEN)?;
        let (pk_m, &pk_x) = split::<{ ml_kem::ENCAPSULATION_KEY_LEN }>(bytes);
        let pk_m = ml_kem::EncapsulationKey::from_bytes(pk_m)?;
        Ok(Self {
            pk_m,
            pk_x,
            _padding: Padding::ZERO,
        })
    }

    /// The draft's bytes.
    pub fn to_bytes(&self) -> [u8; ENCAPSULATION_KEY_LEN] {
        join(&self.pk_m.to_bytes(), &self.pk_x)
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it.
    ///
    /// # Errors
    ///
    /// If the system gives no randomness.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<Encapsulation, Error> {
        scope::<PREPARED_STACK, _>(|| Ok(self.encapsulate_derand(&Secret::random()?.0)))
    }

    fn encapsulate_derand(&self, eseed: &[u8; 64]) -> Encapsulation {
        let (m, ek_x) = split(eseed);
        let ct_x = x25519::public_key(ek_x);
        let ss_x = x25519::shared_secret(ek_x, &self.pk_x);
        let sent_m = ml_kem::hazmat::encapsulate_prepared(&self.pk_m, m);
        Encapsulation {
            ciphertext: join(&sent_m.ciphertext, &ct_x),
            shared_secret: combiner(&sent_m.shared_secret, &ss_x, &ct_x, &self.pk_x),
        }
    }
}

/// A private key, expanded. It is wiped when dropped.
///
/// Without the feature `alloc`, moving it can leave a copy on the stack that is never wiped.
#[derive(Clone)]
pub struct DecapsulationKey {
    sk_m: ml_kem::DecapsulationKey,
    /// The seed, and sk_X.
    secrets: Heap<[Secret<32>; 2]>,
    public: EncapsulationKey,
}

impl DecapsulationKey {
    /// Makes a fresh key.
    ///
    /// # Errors
    ///
    /// If the system gives no randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        scope::<LOADING_STACK, _>(|| Ok(Self::expand(&Secret::random()?.0)))
    }

    /// The key of a seed, which is the same in every release.
    pub fn from_seed(seed: &[u8; SEED_LEN]) -> Self {
        scope::<LOADING_STACK, _>(|| Self::expand(seed))
    }

    /// [`from_seed`](Self::from_seed), from a slice.
    ///
    /// # Errors
    ///
    /// If the length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let seed = as_seed(bytes)?;
        scope::<LOADING_STACK, _>(|| Ok(Self::expand(seed)))
    }

    /// The draft's expandDecapsulationKey.
    fn expand(seed: &[u8; SEED_LEN]) -> Self {
        let expanded = stretch(seed);
        let (d_z, sk_x) = split(&expanded);
        let sk_m = ml_kem::DecapsulationKey::from_seed(d_z);
        let public = EncapsulationKey {
            pk_m: sk_m.encapsulation_key().clone(),
            pk_x: x25519::public_key(sk_x),
            _padding: Padding::ZERO,
        };
        let mut secrets = Heap::<_>::new(|| [Secret::ZERO; 2]);
        (secrets[0].0, secrets[1].0) = (*seed, *sk_x);
        Self {
            sk_m,
            secrets,
            public,
        }
    }

    /// The draft's bytes: a copy of the seed.
    pub fn to_bytes(&self) -> Secret<DECAPSULATION_KEY_LEN> {
        scope::<PREPARED_STACK, _>(|| self.secrets[0].clone())
    }

    /// The seed. Unlike an ML-KEM key, this one always has it.
    pub fn seed(&self) -> Option<&[u8; SEED_LEN]> {
        Some(&self.secrets[0].0)
    }

    /// The public half.
    pub fn encapsulation_key(&self) -> &EncapsulationKey {
        &self.public
    }

    /// The shared secret that `ciphertext` carries.
    ///
    /// An altered ciphertext is no error: it gives a different secret (implicit rejection).
    pub fn decapsulate(&self, ciphertext: &Ciphertext) -> Secret<32> {
        scope::<PREPARED_STACK, _>(|| self.decaps(ciphertext))
    }

    fn decaps(&self, ciphertext: &[u8]) -> Secret<32> {
        let (ct_m, ct_x) = split(ciphertext);
        let ss_m = self.sk_m.decapsulate(ct_m);
        // The draft does not refuse a zero here: the combiner binds ct_X and pk_X instead.
        let ss_x = x25519::shared_secret(&self.secrets[1].0, ct_x);
        combiner(&ss_m, &ss_x, ct_x, &self.public.pk_x)
    }
}

debug_by_name!(DecapsulationKey);
debug_public_key!(EncapsulationKey, "X-Wing");

fn as_seed(bytes: &[u8]) -> Result<&[u8; SEED_LEN], Error> {
    Error::check_length("X-Wing decapsulation key", bytes, DECAPSULATION_KEY_LEN)?;
    Ok(bytes.try_into().expect("the length was checked"))
}

/// ML-KEM's seed, then X25519's scalar.
fn stretch(seed: &[u8; SEED_LEN]) -> [u8; ml_kem::SEED_LEN + x25519::LEN] {
    Sponge::digest(Function::SHAKE256, &[seed])
}

fn combiner(ss_m: &[u8], ss_x: &[u8], ct_x: &[u8], pk_x: &[u8]) -> Secret<32> {
    let parts = [ss_m, ss_x, ct_x, pk_x, LABEL];
    Secret(Sponge::digest(Function::SHA3_256, &parts))
}

fn key_pair(seed: &[u8; SEED_LEN]) -> KeyPair {
    let expanded = stretch(seed);
    let (d_z, sk_x) = split(&expanded);
    let pair_m = ml_kem::generate_from_seed(d_z);
    KeyPair {
        encapsulation_key: join(&pair_m.encapsulation_key, &x25519::public_key(sk_x)),
        decapsulation_key: Secret(*seed),
    }
}

/// Makes a fresh pair of keys, as bytes.
///
/// # Errors
///
/// If the system gives no randomness.
#[cfg(feature = "getrandom")]
pub fn generate() -> Result<KeyPair, Error> {
    scope::<LOADING_STACK, _>(|| Ok(key_pair(&Secret::random()?.0)))
}

/// The keys of a seed, as bytes.
pub fn generate_from_seed(seed: &[u8; SEED_LEN]) -> KeyPair {
    scope::<LOADING_STACK, _>(|| key_pair(seed))
}

/// Checks the bytes of an encapsulation key, and encapsulates to it.
///
/// # Errors
///
/// Those of [`EncapsulationKey::from_bytes`] and [`EncapsulationKey::encapsulate`].
#[cfg(feature = "getrandom")]
pub fn encapsulate(encapsulation_key: &[u8]) -> Result<Encapsulation, Error> {
    EncapsulationKey::from_bytes(encapsulation_key)?.encapsulate()
}

/// Expands a decapsulation key, and decapsulates with it. An altered ciphertext is no error; see
/// [`DecapsulationKey::decapsulate`].
///
/// # Errors
///
/// If either length is wrong.
pub fn decapsulate(decapsulation_key: &[u8], ciphertext: &[u8]) -> Result<Secret<32>, Error> {
    let seed = as_seed(decapsulation_key)?;
    Error::check_length("X-Wing ciphertext", ciphertext, CIPHERTEXT_LEN)?;
    scope::<LOADING_STACK, _>(|| Ok(DecapsulationKey::expand(seed).decaps(ciphertext)))
}

/// Encapsulation with the caller's randomness, for known-answer tests and for platforms without
/// `getrandom`. `eseed` is ML-KEM's `m`, then X25519's scalar.
///
/// Whoever knows `eseed` knows the shared secret. It must be uniform, secret and used once.
pub mod hazmat {
    use super::{Encapsulation, EncapsulationKey, Error, PREPARED_STACK, scope};

    /// Checks the bytes of an encapsulation key, and encapsulates to it.
    ///
    /// # Errors
    ///
    /// Those of [`EncapsulationKey::from_bytes`].
    pub fn encapsulate(encapsulation_key: &[u8], eseed: &[u8; 64]) -> Result<Encapsulation, Error> {
        let key = EncapsulationKey::from_bytes(encapsulation_key)?;
        scope::<PREPARED_STACK, _>(|| Ok(key.encapsulate_derand(eseed)))
    }

    /// Encapsulates to a key object.
    pub fn encapsulate_prepared(key: &EncapsulationKey, eseed: &[u8; 64]) -> Encapsulation {
        scope::<PREPARED_STACK, _>(|| key.encapsulate_derand(eseed))
    }
}
