//! X25519MLKEM768 (draft-ietf-tls-ecdhe-mlkem): the hybrid key exchange of TLS 1.3.
//!
//! The two messages are TLS's key shares. The shared secret is the two parts' secrets side by side.
//! It is not hashed, so it is safe only as the input of a key schedule that binds both messages, as
//! TLS's does. Elsewhere use [X-Wing](crate::x_wing).
//!
//! ```
//! use quincunx::x25519_ml_kem_768::{Client, respond};
//!
//! let client = Client::new()?;
//! let server = respond(client.message())?;
//! assert_eq!(client.finish(&server.message)?, server.shared_secret);
//! # Ok::<(), quincunx::Error>(())
//! ```

pub mod hazmat;

use super::{join, split, x25519};
use crate::kernel::ct::Mask;
use crate::kernel::heap::Heap;
use crate::kernel::wipe::scope;
use crate::{Error, Secret, ml_kem_768 as ml_kem};

// ML-KEM's own scopes cover its frames, so these depths are for X25519 and for the copies of keys.

/// The stack that an operation on a loaded key uses in an optimised build, and so wipes.
const PREPARED_STACK: usize = x25519::STACK + (6 << 10);
/// The same for one that makes an ML-KEM key, which without `alloc` lies in its frame.
const LOADING_STACK: usize = if cfg!(feature = "alloc") {
    x25519::STACK + (8 << 10)
} else {
    48 << 10
};

/// The bytes in the client's message: an ML-KEM encapsulation key, then an X25519 key.
pub const CLIENT_MESSAGE_LEN: usize = ml_kem::ENCAPSULATION_KEY_LEN + x25519::LEN;
/// The bytes in the server's message: an ML-KEM ciphertext, then an X25519 key.
pub const SERVER_MESSAGE_LEN: usize = ml_kem::CIPHERTEXT_LEN + x25519::LEN;
/// The bytes in the shared secret: ML-KEM's, then X25519's.
pub const SHARED_SECRET_LEN: usize = 32 + x25519::LEN;

/// The side that speaks first, for one exchange. Its secrets are wiped when it is dropped.
///
/// It cannot be cloned or stored, and finishing consumes it:
///
/// ```compile_fail,E0382
/// fn twice(client: quincunx::x25519_ml_kem_768::Client, reply: &[u8]) {
///     let _ = (client.finish(reply), client.finish(reply));
/// }
/// ```
///
/// With the feature `alloc` its secrets are on the heap, so moving it leaves no copy of them.
pub struct Client {
    dk: ml_kem::DecapsulationKey,
    scalar: Heap<Secret<{ x25519::LEN }>>,
    message: [u8; CLIENT_MESSAGE_LEN],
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
        Self::of(ml_kem::DecapsulationKey::from_seed(seed), scalar)
    }

    fn of(dk: ml_kem::DecapsulationKey, scalar: &[u8; x25519::LEN]) -> Self {
        let ek = dk.encapsulation_key().to_bytes();
        let mut client = Self {
            dk,
            scalar: Heap::new(|| Secret::ZERO),
            message: join(&ek, &x25519::public_key(scalar)),
        };
        client.scalar.0 = *scalar;
        client
    }

    /// What to send to the server.
    pub fn message(&self) -> &[u8; CLIENT_MESSAGE_LEN] {
        &self.message
    }

    /// The shared secret. An altered ML-KEM ciphertext is no error: it gives a different secret.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the X25519 key has small order. That too ends the exchange.
    pub fn finish(self, message: &[u8]) -> Result<Secret<SHARED_SECRET_LEN>, Error> {
        self.open(message)
    }

    fn open(&self, message: &[u8]) -> Result<Secret<SHARED_SECRET_LEN>, Error> {
        Error::check_length("X25519MLKEM768 server share", message, SERVER_MESSAGE_LEN)?;
        let (ciphertext, point) = split(message);
        scope::<PREPARED_STACK, _>(|| {
            let second = contributory(x25519::shared_secret(&self.scalar.0, point))?;
            Ok(Secret(join(&self.dk.decapsulate(ciphertext), &second.0)))
        })
    }

    /// The X25519 part of the message. A client may offer it for the group `x25519` too, which saves
    /// a round trip to a server that has no hybrid.
    pub fn x25519_message(&self) -> &[u8; 32] {
        split::<{ ml_kem::ENCAPSULATION_KEY_LEN }>(&self.message).1
    }

    /// The shared secret if the server chose [`x25519_message`](Self::x25519_message). It is not
    /// post-quantum.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the key has small order.
    pub fn finish_x25519(self, message: &[u8]) -> Result<Secret<32>, Error> {
        Error::check_length("X25519 share", message, x25519::LEN)?;
        let point = message.try_into().expect("the length was checked");
        scope::<PREPARED_STACK, _>(|| contributory(x25519::shared_secret(&self.scalar.0, point)))
    }
}

/// The server's result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// What to send to the client.
    pub message: [u8; SERVER_MESSAGE_LEN],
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
pub fn respond(message: &[u8]) -> Result<Response, Error> {
    scope::<PREPARED_STACK, _>(|| {
        let coins = Secret::<64>::random()?;
        let (m, scalar) = split(&coins);
        response(message, m, scalar)
    })
}

fn response(message: &[u8], m: &[u8; 32], scalar: &[u8; 32]) -> Result<Response, Error> {
    Error::check_length("X25519MLKEM768 client share", message, CLIENT_MESSAGE_LEN)?;
    let (ek, point) = split::<{ ml_kem::ENCAPSULATION_KEY_LEN }>(message);
    complete(&ml_kem::hazmat::encapsulate(ek, m)?, point, scalar)
}

/// Adds X25519's half to ML-KEM's.
fn complete(
    sent: &ml_kem::Encapsulation,
    point: &[u8; 32],
    scalar: &[u8; 32],
) -> Result<Response, Error> {
    let (share, second) = x25519::public_key_and_secret(scalar, point);
    let second = contributory(second)?;
    Ok(Response {
        message: join(&sent.ciphertext, &share),
        shared_secret: Secret(join(&sent.shared_secret, &second.0)),
    })
}

/// The check of RFC 8446, section 7.4.2.
fn contributory(secret: Secret<32>) -> Result<Secret<32>, Error> {
    // A clamped scalar gives zero just when the public point has small order.
    if Mask::equal(&secret, &[0; 32]).declassify() {
        return Err(Error::Malformed {
            what: "X25519 share",
            cause: "it gives an all-zero secret; expected a point of large order",
        });
    }
    Ok(secret)
}
