//! An identity's key, its bytes, and decapsulation.

use super::{CIPHERTEXT_LEN, Ciphertext, K, N, PUBLIC_KEY_LEN, PublicKey, SET, pke};
use crate::kernel::ct::Mask;
use crate::kernel::wipe::scope;
use crate::schemes::trapdoor_set::STACK;
use crate::schemes::trapdoor_set::packing::{pack, unpack_signed};
use crate::schemes::trapdoor_set::short::{X_BITS, X_BOUND};
use crate::toolkit::buffers::Wiped;
use crate::{Error, NttPoly, Poly, Secret, SecretBytes};
use alloc::vec::Vec;

/// The bytes of x_1 to x_(k+1). A variable-length code would leak them by its timing.
const X_LEN: usize = (K + 1) * N * X_BITS / 8;
/// Those, and the rejection key.
const SECRET_LEN: usize = X_LEN + 32;
/// Those, and the public key. The identity follows.
pub(crate) const FIXED_LEN: usize = SECRET_LEN + PUBLIC_KEY_LEN;

/// The private key of one identity, checked and expanded. It is wiped when dropped.
#[derive(Clone)]
pub struct UserKey {
    /// The first `SECRET_LEN` bytes of its encoding.
    secret: Wiped<u8>,
    x_hat: Vec<NttPoly>,
    u_hat: NttPoly,
    public: PublicKey,
    identity: Vec<u8>,
}

impl UserKey {
    /// The key with `tail` for x_1 to x_(k+1), if that ends a short preimage of `u`. Inside a scope.
    pub(super) fn new(
        public: PublicKey,
        identity: &[u8],
        u: &Poly,
        tail: &[i64],
        rejection_key: &[u8],
    ) -> Result<Self, Error> {
        if !public.0.is_short_preimage(u, tail)? {
            return Err(Error::InconsistentKey {
                cause: "its vector is no short preimage of its identity under its public key",
            });
        }
        let mut secret = Wiped::zeros(SECRET_LEN);
        pack::<X_BITS>(&mut secret, tail);
        secret[X_LEN..].copy_from_slice(rejection_key);
        let transform = |x: &[i64; N]| {
            let mut x_hat = NttPoly::zero(u.ring());
            x_hat.assign_small(x, X_BOUND);
            x_hat
        };
        Ok(Self {
            secret,
            x_hat: tail.as_chunks().0.iter().map(transform).collect(),
            u_hat: u.ntt(),
            public,
            identity: identity.to_vec(),
        })
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If it is too short or too long, its public key is malformed, or its x is not a short
    /// preimage of its identity's hash.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (fixed, identity) = bytes.split_at(bytes.len().min(FIXED_LEN));
        Error::check_length("ibe-2048 user key, before its identity,", fixed, FIXED_LEN)?;
        let public = PublicKey::from_bytes(&fixed[SECRET_LEN..])?;
        let u = public.target(identity)?;
        scope::<STACK, _>(|| {
            let mut tail = Wiped::zeros((K + 1) * N);
            unpack_signed::<X_BITS>(&mut tail, fixed);
            Self::new(public, identity, &u, &tail, &fixed[X_LEN..SECRET_LEN])
        })
    }

    /// x, the rejection key, the public key and the identity: 54,336 bytes, and the identity's.
    pub fn to_bytes(&self) -> SecretBytes {
        let fields = [&self.secret[..], &self.public.0.bytes, &self.identity];
        scope::<STACK, _>(|| SecretBytes::concat(&fields))
    }

    /// Whose key it is.
    pub fn identity(&self) -> &[u8] {
        &self.identity
    }

    /// The public key of the master key that extracted it.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The ciphertext's secret. One that was altered, or made for another identity, gives an
    /// unrelated secret in the same time, and no error.
    pub fn decapsulate(&self, ciphertext: &Ciphertext) -> Secret<32> {
        scope::<STACK, _>(|| {
            let m = pke::decrypt(&self.x_hat, ciphertext);
            let (mut expected, mut rejected) = (Wiped::zeros(CIPHERTEXT_LEN), [0; 32]);
            let accepted = self
                .public
                .encrypt(&mut expected, &self.identity, &self.u_hat, &m);
            SET.hash("rejection", &[&self.secret[X_LEN..], ciphertext])
                .squeeze(&mut rejected);
            Secret(Mask::equal(&expected, ciphertext).select(&accepted.0, &rejected))
        })
    }
}
