//! The digests that HashML-DSA signs (section 5.4).

use crate::Error;

/// A hash function for HashML-DSA.
///
/// The signature is no stronger than the hash's collision resistance. To keep a set's category,
/// use a digest of at least 256 bits for ML-DSA-44, 384 for ML-DSA-65, and 512 for ML-DSA-87.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(non_camel_case_types)]
pub enum PreHash {
    /// SHA-224.
    Sha224,
    /// SHA-256.
    Sha256,
    /// SHA-384.
    Sha384,
    /// SHA-512.
    Sha512,
    /// SHA-512/224.
    Sha512_224,
    /// SHA-512/256.
    Sha512_256,
    /// SHA3-224.
    Sha3_224,
    /// SHA3-256.
    Sha3_256,
    /// SHA3-384.
    Sha3_384,
    /// SHA3-512.
    Sha3_512,
    /// SHAKE128, with 32 bytes of output.
    Shake128,
    /// SHAKE256, with 64 bytes of output.
    Shake256,
}

impl PreHash {
    /// The last arc of its OID, and the bytes in its digest.
    fn row(self) -> (u8, usize) {
        match self {
            Self::Sha256 => (1, 32),
            Self::Sha384 => (2, 48),
            Self::Sha512 => (3, 64),
            Self::Sha224 => (4, 28),
            Self::Sha512_224 => (5, 28),
            Self::Sha512_256 => (6, 32),
            Self::Sha3_224 => (7, 28),
            Self::Sha3_256 => (8, 32),
            Self::Sha3_384 => (9, 48),
            Self::Sha3_512 => (10, 64),
            Self::Shake128 => (11, 32),
            Self::Shake256 => (12, 64),
        }
    }

    pub(super) fn digest_len(self) -> usize {
        self.row().1
    }

    /// 2.16.840.1.101.3.4.2.n, in DER.
    pub(super) fn oid(self) -> [u8; 11] {
        [
            0x06,
            0x09,
            0x60,
            0x86,
            0x48,
            0x01,
            0x65,
            0x03,
            0x04,
            0x02,
            self.row().0,
        ]
    }
}

/// The digest of a message, and the function that made it.
///
/// ```
/// use quincunx::ml_dsa::{Digest, PreHash};
/// use quincunx::ml_dsa_65::SigningKey;
///
/// let key = SigningKey::generate()?;
/// let digest = Digest::of(PreHash::Sha512, b"release 1.0");
/// let signature = key.sign_prehashed(&digest, b"")?;
/// key.verifying_key().verify_prehashed(&digest, b"", &signature)?;
/// // HashML-DSA and ML-DSA signatures are not interchangeable.
/// assert!(key.verifying_key().verify(b"release 1.0", b"", &signature).is_err());
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digest {
    pub(super) hash: PreHash,
    pub(super) padded: [u8; 64],
}

impl Digest {
    /// Takes a digest that was computed elsewhere.
    ///
    /// # Errors
    ///
    /// If its length is not that of `hash`.
    pub fn from_bytes(hash: PreHash, digest: &[u8]) -> Result<Self, Error> {
        Error::check_length("digest", digest, hash.digest_len())?;
        let mut padded = [0; 64];
        padded[..digest.len()].copy_from_slice(digest);
        Ok(Self { hash, padded })
    }

    /// The function that made it.
    pub fn hash(&self) -> PreHash {
        self.hash
    }

    /// The digest itself.
    pub fn as_bytes(&self) -> &[u8] {
        &self.padded[..self.hash.digest_len()]
    }
}

impl core::str::FromStr for PreHash {
    type Err = Error;

    /// Reads a name such as `sha512` or `SHA3-256`. Letter case, hyphens and underscores do not count.
    fn from_str(name: &str) -> Result<Self, Error> {
        const NAMES: [(&str, PreHash); 12] = [
            ("sha224", PreHash::Sha224),
            ("sha256", PreHash::Sha256),
            ("sha384", PreHash::Sha384),
            ("sha512", PreHash::Sha512),
            ("sha512224", PreHash::Sha512_224),
            ("sha512256", PreHash::Sha512_256),
            ("sha3224", PreHash::Sha3_224),
            ("sha3256", PreHash::Sha3_256),
            ("sha3384", PreHash::Sha3_384),
            ("sha3512", PreHash::Sha3_512),
            ("shake128", PreHash::Shake128),
            ("shake256", PreHash::Shake256),
        ];
        let letters = name
            .bytes()
            .filter(|byte| !b"-_".contains(byte))
            .map(|byte| byte.to_ascii_lowercase());
        let found = NAMES
            .into_iter()
            .find(|(known, _)| known.bytes().eq(letters.clone()));
        found.map(|(_, hash)| hash).ok_or(Error::Parameter {
            cause: "unknown hash; expected sha224, sha256, sha384, sha512, sha512-224, sha512-256, sha3-224, \
                    sha3-256, sha3-384, sha3-512, shake128 or shake256",
        })
    }
}
