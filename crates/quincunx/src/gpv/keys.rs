//! The two keys, and their bytes.

use super::{K, N, Q_BITS, SEED_LEN, SET, SIGNING_KEY_LEN, T_BITS, VERIFYING_KEY_LEN};
use crate::kernel::ct::{declassify, declassify_bit};
use crate::kernel::wipe::{scope, wipe};
use crate::sample::Wiped;
use crate::trapdoor::Workers;
use crate::trapdoor_set::packing::{pack, unpack_signed};
use crate::trapdoor_set::{A_SEED_LEN, Public, STACK};
use crate::{Error, Secret, Trapdoor};

/// A public key, checked and expanded.
#[derive(Clone, PartialEq, Eq)]
pub struct VerifyingKey(pub(super) Public<Q_BITS>);

impl VerifyingKey {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or a coefficient is q or more.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Public::from_bytes(&SET, "gpv-1024 verifying key", bytes).map(Self)
    }

    /// The seed of a, and the rest of A.
    pub fn to_bytes(&self) -> [u8; VERIFYING_KEY_LEN] {
        self.0.to_array()
    }
}

/// A private key, checked and expanded. It is wiped when dropped.
pub struct SigningKey {
    pub(super) trapdoor: Trapdoor,
    public: VerifyingKey,
}

impl SigningKey {
    /// Makes a key.
    ///
    /// # Errors
    ///
    /// If the system gives no randomness.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        scope::<STACK, _>(|| Ok(Self::from_seed(Secret::random()?.as_bytes())))
    }

    /// The key of a secret, uniformly random seed, in this release. Store the key, not the seed.
    pub fn from_seed(seed: &[u8; SEED_LEN]) -> Self {
        let (trapdoor, public) = scope::<STACK, _>(|| SET.derive_keys(seed));
        Self {
            trapdoor,
            public: VerifyingKey(public),
        }
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or T is out of range or too large for the sampler.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length("gpv-1024 signing key", bytes, SIGNING_KEY_LEN)?;
        scope::<STACK, _>(|| {
            let mut a_seed = [0; A_SEED_LEN];
            a_seed.copy_from_slice(&bytes[..A_SEED_LEN]);
            declassify(&mut a_seed);
            let t = decode_t(&bytes[A_SEED_LEN..])?;
            let column = |i: usize, out: &mut [i64]| {
                out[..N].copy_from_slice(&t[i * N..][..N]);
                out[N..].copy_from_slice(&t[(K + i) * N..][..N]);
                Ok(())
            };
            let (a, gadget) = (SET.expand_a(&a_seed), SET.gadget());
            let trapdoor = Trapdoor::from_columns(
                &a,
                &gadget,
                SET.sigma,
                SET.eta.into(),
                Workers::One,
                column,
            )?
            .ok_or(Error::InconsistentKey {
                cause: "its trapdoor is too large for signatures of deviation 4600",
            })?;
            let public = VerifyingKey(Public::of_trapdoor(&SET, &a_seed, &trapdoor));
            Ok(Self { trapdoor, public })
        })
    }

    /// The seed of a, and T.
    pub fn to_bytes(&self) -> Secret<SIGNING_KEY_LEN> {
        scope::<STACK, _>(|| {
            let (mut bytes, mut t) = (Secret::ZERO, self.trapdoor.secret_coefficients());
            bytes.0[..A_SEED_LEN].copy_from_slice(&self.public.0.bytes[..A_SEED_LEN]);
            pack::<T_BITS>(&mut bytes.0[A_SEED_LEN..], &t);
            wipe(&mut t);
            bytes
        })
    }

    /// Its public key.
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.public
    }
}

impl Clone for SigningKey {
    fn clone(&self) -> Self {
        scope::<{ 2 * SIGNING_KEY_LEN }, _>(|| Self::from_bytes(&self.to_bytes()))
            .expect("a key's own bytes are valid")
    }
}

/// All of e, then all of r.
fn decode_t(bytes: &[u8]) -> Result<Wiped<i64>, Error> {
    let (mut t, eta) = (Wiped::zeros(2 * K * N), i64::from(SET.eta));
    unpack_signed::<T_BITS>(&mut t, bytes);
    let signs = t.iter().fold(0, |signs, &x| {
        signs | eta.wrapping_sub(x) | eta.wrapping_add(x)
    });
    if declassify_bit(signs < 0) {
        return Err(Error::InconsistentKey {
            cause: "each coefficient of its trapdoor must be from -4 to 4",
        });
    }
    Ok(t)
}
