//! Both sides with the caller's randomness, for known-answer tests, for platforms without
//! `getrandom`, and for TLS stacks that treat a group as a KEM.
//!
//! Every seed and scalar must be uniform, secret and used once.

use super::{
    CLIENT_MESSAGE_LEN, Client, LOADING_STACK, PREPARED_STACK, Response, SHARED_SECRET_LEN,
};
use super::{complete, join, ml_kem, response, scope, split, x25519};
use crate::{Error, Secret};

/// The bytes in a stored client: ML-KEM's decapsulation key, then X25519's scalar.
pub const CLIENT_LEN: usize = ml_kem::DECAPSULATION_KEY_LEN + x25519::LEN;

/// [`Client::new`], from ML-KEM's seed `d ‖ z` and X25519's scalar.
pub fn client(seed: &[u8; 64], scalar: &[u8; 32]) -> Client {
    scope::<LOADING_STACK, _>(|| Client::start(seed, scalar))
}

/// [`respond`](super::respond), from ML-KEM's `m` and X25519's scalar.
///
/// # Errors
///
/// If the message is not valid.
pub fn respond(message: &[u8], m: &[u8; 32], scalar: &[u8; 32]) -> Result<Response, Error> {
    scope::<PREPARED_STACK, _>(|| response(message, m, scalar))
}

/// [`Client::finish`], without ending the exchange. A client that is used twice gives up forward
/// secrecy.
///
/// # Errors
///
/// Those of [`Client::finish`].
pub fn finish(client: &Client, message: &[u8]) -> Result<Secret<SHARED_SECRET_LEN>, Error> {
    client.open(message)
}

/// The client's private keys.
pub fn client_to_bytes(client: &Client) -> Secret<CLIENT_LEN> {
    scope::<PREPARED_STACK, _>(|| Secret(join(&client.dk.to_bytes(), &client.scalar.0)))
}

/// Undoes [`client_to_bytes`].
///
/// # Errors
///
/// If the length is wrong, or the ML-KEM key fails one of its checks.
pub fn client_from_bytes(bytes: &[u8]) -> Result<Client, Error> {
    Error::check_length("X25519MLKEM768 private key", bytes, CLIENT_LEN)?;
    let (dk, scalar) = split::<{ ml_kem::DECAPSULATION_KEY_LEN }>(bytes);
    scope::<LOADING_STACK, _>(|| {
        let dk = ml_kem::DecapsulationKey::from_bytes(dk)?;
        dk.check_pair().map(|()| Client::of(dk, scalar))
    })
}

/// A client's message, checked and expanded.
#[derive(Clone, Debug)]
pub struct Offer {
    ek: ml_kem::EncapsulationKey,
    point: x25519::Bytes,
}

impl Offer {
    /// Reads the message.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or a coefficient of the ML-KEM key is out of range.
    pub fn from_bytes(message: &[u8]) -> Result<Self, Error> {
        Error::check_length("X25519MLKEM768 client share", message, CLIENT_MESSAGE_LEN)?;
        let (ek, &point) = split::<{ ml_kem::ENCAPSULATION_KEY_LEN }>(message);
        let ek = ml_kem::EncapsulationKey::from_bytes(ek)?;
        Ok(Self { ek, point })
    }

    /// The message.
    pub fn to_bytes(&self) -> [u8; CLIENT_MESSAGE_LEN] {
        join(&self.ek.to_bytes(), &self.point)
    }

    /// [`respond`] to it.
    ///
    /// # Errors
    ///
    /// If its X25519 key has small order.
    pub fn respond(&self, m: &[u8; 32], scalar: &[u8; 32]) -> Result<Response, Error> {
        scope::<PREPARED_STACK, _>(|| {
            complete(
                &ml_kem::hazmat::encapsulate_prepared(&self.ek, m),
                &self.point,
                scalar,
            )
        })
    }
}

impl From<&Client> for Offer {
    fn from(client: &Client) -> Self {
        Self {
            ek: client.dk.encapsulation_key().clone(),
            point: *client.x25519_message(),
        }
    }
}
