//! X25519MLKEM768 (draft-ietf-tls-ecdhe-mlkem): the hybrid key exchange of TLS 1.3.
//!
//! The shared secret is the two parts' secrets side by side. It is not hashed, so it is safe only
//! as the input of a key schedule that binds both shares, as TLS's does. Elsewhere use
//! [X-Wing](crate::x_wing).
//!
//! ```
//! use quincunx::x25519_ml_kem_768::{Client, respond};
//!
//! let client = Client::new()?;
//! let server = respond(client.share())?;
//! assert_eq!(client.finish(&server.share)?, server.shared_secret);
//! # Ok::<(), quincunx::Error>(())
//! ```

use super::{LOADING_STACK, PREPARED_STACK, join, split, x25519};
use crate::kernel::ct::Mask;
use crate::kernel::wipe::scope;
use crate::{Error, Secret, ml_kem_768 as ml_kem};

/// The bytes in the client's share: an ML-KEM encapsulation key, then an X25519 key.
pub const CLIENT_SHARE_LEN: usize = ml_kem::ENCAPSULATION_KEY_LEN + x25519::LEN;
/// The bytes in the server's share: an ML-KEM ciphertext, then an X25519 key.
pub const SERVER_SHARE_LEN: usize = ml_kem::CIPHERTEXT_LEN + x25519::LEN;
/// The bytes in the shared secret: ML-KEM's, then X25519's.
pub const SHARED_SECRET_LEN: usize = 32 + x25519::LEN;

/// The client's state between its share and the server's. It is for one exchange, and is wiped
/// when dropped.
///
/// Moving it, even out of a `Result`, can leave a copy on the stack that is never wiped. So it is
/// finished by reference, and can stay in one place.
pub struct Client {
    dk: ml_kem::DecapsulationKey,
    scalar: Secret<{ x25519::LEN }>,
    share: [u8; CLIENT_SHARE_LEN],
}

debug_by_name!(Client);

impl Client {
    /// Starts an exchange.
    ///
    /// # Errors
    ///
    /// If the system gives no randomness.
    #[cfg(feature = "getrandom")]
    pub fn new() -> Result<Self, Error> {
        scope::<LOADING_STACK, _>(|| {
            let coins = Secret::<{ ml_kem::SEED_LEN + x25519::LEN }>::random()?;
            let (seed, scalar) = split(&coins);
            Ok(Self::start(seed, scalar))
        })
    }

    fn start(seed: &[u8; ml_kem::SEED_LEN], scalar: &[u8; x25519::LEN]) -> Self {
        let dk = ml_kem::DecapsulationKey::from_seed(seed);
        let ek = dk.encapsulation_key().to_bytes();
        Self {
            dk,
            scalar: Secret(*scalar),
            share: join(&ek, &x25519::public_key(scalar)),
        }
    }

    /// What to send to the server.
    pub fn share(&self) -> &[u8; CLIENT_SHARE_LEN] {
        &self.share
    }

    /// The shared secret. An altered ML-KEM ciphertext is no error: it gives a different secret.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the X25519 key has small order.
    pub fn finish(&self, server_share: &[u8]) -> Result<Secret<SHARED_SECRET_LEN>, Error> {
        Error::check_length(
            "X25519MLKEM768 server share",
            server_share,
            SERVER_SHARE_LEN,
        )?;
        let (ciphertext, point) = split(server_share);
        scope::<PREPARED_STACK, _>(|| {
            let second = contributory_secret(&self.scalar.0, point)?;
            Ok(Secret(join(&self.dk.decapsulate(ciphertext), &second.0)))
        })
    }

    /// The X25519 part of the share. A client may offer it for the group `x25519` too, which saves
    /// a round trip to a server that has no hybrid.
    pub fn x25519_share(&self) -> &[u8; 32] {
        split::<{ ml_kem::ENCAPSULATION_KEY_LEN }>(&self.share).1
    }

    /// The shared secret if the server chose [`x25519_share`](Self::x25519_share). It is not
    /// post-quantum.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the key has small order.
    pub fn finish_x25519(&self, server_share: &[u8]) -> Result<Secret<32>, Error> {
        Error::check_length("X25519 share", server_share, x25519::LEN)?;
        let point = server_share.try_into().expect("the length was checked");
        scope::<PREPARED_STACK, _>(|| contributory_secret(&self.scalar.0, point))
    }
}

/// The server's result.
#[derive(Clone, Debug)]
pub struct Response {
    /// What to send to the client.
    pub share: [u8; SERVER_SHARE_LEN],
    /// What both sides then know.
    pub shared_secret: Secret<SHARED_SECRET_LEN>,
}

/// The server's side of the exchange.
///
/// # Errors
///
/// If the length is wrong, a coefficient of the ML-KEM key is out of range, the X25519 key has
/// small order, or the system gives no randomness.
#[cfg(feature = "getrandom")]
pub fn respond(client_share: &[u8]) -> Result<Response, Error> {
    scope::<PREPARED_STACK, _>(|| {
        let coins = Secret::<64>::random()?;
        let (m, scalar) = split(&coins);
        response(client_share, m, scalar)
    })
}

fn response(client_share: &[u8], m: &[u8; 32], scalar: &[u8; 32]) -> Result<Response, Error> {
    Error::check_length(
        "X25519MLKEM768 client share",
        client_share,
        CLIENT_SHARE_LEN,
    )?;
    let (ek, point) = split::<{ ml_kem::ENCAPSULATION_KEY_LEN }>(client_share);
    let sent = ml_kem::hazmat::encapsulate(ek, m)?;
    let second = contributory_secret(scalar, point)?;
    Ok(Response {
        share: join(&sent.ciphertext, &x25519::public_key(scalar)),
        shared_secret: Secret(join(&sent.shared_secret, &second.0)),
    })
}

/// X25519 with the check of RFC 8446, section 7.4.2.
fn contributory_secret(scalar: &[u8; 32], point: &[u8; 32]) -> Result<Secret<32>, Error> {
    let secret = x25519::shared_secret(scalar, point);
    // A clamped scalar gives zero just when the public point has small order.
    if Mask::equal(&secret, &[0; 32]).declassify() {
        let cause = "the X25519 share gives an all-zero secret; expected a point of large order";
        return Err(Error::Parameter { cause });
    }
    Ok(secret)
}

/// Both sides with the caller's randomness, for known-answer tests and for platforms without
/// `getrandom`. Every seed and scalar must be uniform, secret and used once.
pub mod hazmat {
    use super::{Client, Error, LOADING_STACK, PREPARED_STACK, Response, response, scope};

    /// [`Client::new`], from ML-KEM's seed `d ‖ z` and X25519's scalar.
    pub fn client(seed: &[u8; 64], scalar: &[u8; 32]) -> Client {
        scope::<LOADING_STACK, _>(|| Client::start(seed, scalar))
    }

    /// [`respond`](super::respond), from ML-KEM's `m` and X25519's scalar.
    ///
    /// # Errors
    ///
    /// If the share is not valid.
    pub fn respond(
        client_share: &[u8],
        m: &[u8; 32],
        scalar: &[u8; 32],
    ) -> Result<Response, Error> {
        scope::<PREPARED_STACK, _>(|| response(client_share, m, scalar))
    }
}
