//! What only ML-DSA has: deterministic signing, HashML-DSA, and the message representative μ.
//!
//! Keys and signatures are in [`ml_dsa_44`](crate::ml_dsa_44), [`ml_dsa_65`](crate::ml_dsa_65) and
//! [`ml_dsa_87`](crate::ml_dsa_87). It needs the feature `ml-dsa`, or `ml-dsa-pure`, which lacks only
//! [`Digest::of`].

// The scheme is written once, for a matrix of `K` rows and `L` columns. Algorithm and section
// numbers are those of FIPS 204.

#[cfg(feature = "alloc")]
mod batch;
mod encoding;
#[cfg(feature = "ml-dsa")]
mod hash_functions;
mod key_gen;
mod message;
mod methods;
mod one_shot;
mod parameters;
mod pre_hash;
mod scheme;
mod sign;
mod streams;
#[cfg(test)]
mod tests;
mod verify;

#[cfg(feature = "ml-dsa")]
pub use hash_functions::PreHasher;
pub use message::MuHasher;
#[cfg(feature = "keyfile")]
pub(crate) use message::prehashed_mu;
pub use pre_hash::{Digest, PreHash};
pub(super) use scheme::Scheme;

use crate::Error;
use crate::signature::internal::Core;

/// A parameter set of ML-DSA. Its keys have more methods than other schemes' do.
pub trait MlDsa: crate::SignatureScheme {
    /// Starts μ from the bytes of a verifying key, for a message that arrives in pieces.
    ///
    /// With [`verify_mu`](Self::verify_mu), it verifies that message without a key object, and so
    /// never holds the whole matrix.
    ///
    /// ```
    /// use quincunx::ml_dsa_65 as ml_dsa;
    ///
    /// let pair = ml_dsa::generate()?;
    /// let signature = ml_dsa::sign(&pair.signing_key, b"an image", b"boot")?;
    ///
    /// let mut hasher = ml_dsa::mu_hasher(&pair.verifying_key, b"boot")?;
    /// hasher.update(b"an ");
    /// hasher.update(b"image");
    /// ml_dsa::verify_mu(&pair.verifying_key, &hasher.finish(), &signature)?;
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the key's length is wrong, or the context is over 255 bytes.
    fn mu_hasher(verifying_key: &[u8], context: &[u8]) -> Result<MuHasher, Error> {
        MuHasher::new(&Self::Core::tr_of_bytes(verifying_key)?, context)
    }

    /// Checks a signature on a message representative, with the bytes of a verifying key. Only a μ
    /// that you computed from the message, for this key, says anything about that message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] for any fault of the signature, its length included. Another error
    /// if the key's length is wrong.
    fn verify_mu(verifying_key: &[u8], mu: &[u8; 64], signature: &[u8]) -> Result<(), Error> {
        Self::Core::verify_mu_bytes(verifying_key, mu, signature)
    }
}
