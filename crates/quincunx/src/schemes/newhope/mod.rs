//! NewHope, the Ring-LWE key exchange of Alkim, Ducas, Pöppelmann and Schwabe (USENIX 2016).
//!
//! **The exchange is unauthenticated**: whoever can alter the messages can share a key with each
//! side. It is also no standard. New systems should use ML-KEM.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use quincunx::newhope::{self, Generator, Server};
//!
//! let server = Server::new(Generator::Shake128)?;
//! let client = newhope::respond(Generator::Shake128, server.message())?;
//! assert_eq!(server.finish(&client.message)?, client.shared_secret);
//! # }
//! # Ok::<(), quincunx::Error>(())
//! ```
//!
//! With the feature `alloc` a server's secret is on the heap, so that a move leaves no copy of it.

pub(crate) mod exchange;
mod generator;

use crate::kernel::heap::Heap;
use crate::kernel::q12289::{ENCODED_LEN, HINTS_LEN, NttPoly};
use crate::{Error, Secret};

pub use generator::{Generator, parse};

/// The bytes in the server's message.
pub const SERVER_MESSAGE_LEN: usize = ENCODED_LEN + 32;

/// The bytes in the client's message.
pub const CLIENT_MESSAGE_LEN: usize = ENCODED_LEN + HINTS_LEN;

/// The bytes in the shared secret.
pub const SHARED_SECRET_LEN: usize = 32;

/// The side that speaks first, for one exchange. Its secret is wiped when it is dropped.
///
/// A client that could try many replies on one secret would learn it. So a server cannot be cloned
/// or stored, and finishing consumes it:
///
/// ```compile_fail,E0382
/// fn twice(server: quincunx::newhope::Server, reply: &[u8]) {
///     let _ = (server.finish(reply), server.finish(reply));
/// }
/// ```
///
/// A fork does copy it. Make a server after the fork, or finish it in one process only.
pub struct Server {
    s_hat: Heap<NttPoly>,
    message: [u8; SERVER_MESSAGE_LEN],
}

impl Server {
    /// Starts an exchange.
    ///
    /// # Errors
    ///
    /// If the system gives no randomness.
    #[cfg(feature = "getrandom")]
    #[inline]
    pub fn new(generator: Generator) -> Result<Self, Error> {
        exchange::offer_at_random(generator.expander())
    }

    /// What to send to the client.
    pub fn message(&self) -> &[u8; SERVER_MESSAGE_LEN] {
        &self.message
    }

    /// The shared secret, from the client's message. An altered message goes unnoticed.
    ///
    /// # Errors
    ///
    /// If the message has the wrong length. That too ends the exchange.
    #[inline]
    pub fn finish(self, message: &[u8]) -> Result<Secret<SHARED_SECRET_LEN>, Error> {
        exchange::finish(&self, message)
    }
}

debug_by_name!(Server);

/// The client's half of an exchange.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// What to send to the server.
    pub message: [u8; CLIENT_MESSAGE_LEN],
    /// What the server will derive from it.
    pub shared_secret: Secret<SHARED_SECRET_LEN>,
}

/// Answers a server's message. Under another generator than the server's, the secrets will differ.
///
/// # Errors
///
/// If the message has the wrong length, or the system gives no randomness.
#[cfg(feature = "getrandom")]
#[inline]
pub fn respond(generator: Generator, message: &[u8]) -> Result<Response, Error> {
    exchange::respond_at_random(generator.expander(), message)
}

/// Both sides on the caller's randomness, which they expand as the authors' code does.
///
/// Each seed must be uniformly random, secret, and used once. Repeating a server's `noise_seed`
/// reuses its secret, which gives that secret away.
pub mod hazmat {
    use super::{Error, Generator, Response, Server, exchange};

    /// Starts an exchange. The message holds the SHA3-256 of `seed`.
    #[inline]
    pub fn server(generator: Generator, seed: &[u8; 32], noise_seed: &[u8; 32]) -> Server {
        exchange::offer_from_seeds(generator.expander(), seed, noise_seed)
    }

    /// Answers a server's message.
    ///
    /// # Errors
    ///
    /// If the message has the wrong length.
    #[inline]
    pub fn respond(
        generator: Generator,
        message: &[u8],
        noise_seed: &[u8; 32],
    ) -> Result<Response, Error> {
        exchange::respond_from_seed(generator.expander(), message, noise_seed)
    }
}
