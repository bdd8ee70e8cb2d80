//! What all schemes share: a row of the table, and conversions to and from their key types.

/// Expands inside a parameter set's module, which names the library's own as `set`.
macro_rules! seeded_scheme {
    (
        $variant:ident, $name:expr, $oid:expr,
        private: $Private:ident of $private_len:ident bytes,
        public: $Public:ident of $public_len:ident bytes from $public_half:ident,
        stored_seed: $stored_seed:expr,
        check_loaded: $check_loaded:expr,
        operations: $operations:expr,
        $(pair_form: $pair_form:expr,)?
    ) => {
        use crate::keyfile::scheme::{Material, Operations, Part, Scheme};
        use crate::keyfile::{PrivateKey, PublicKey};
use crate::{Algorithm, Error, SecretBytes};
        use set::$Private;

        /// Moving a key or a secret out of a `Result` leaves a copy on the stack, above the part
        /// that the scheme wipes. The depth has room for a few keys' bytes.
        fn wiped<R>(work: impl FnOnce() -> R) -> R {
            crate::kernel::wipe::scope::<{ 4 * set::$private_len + (8 << 10) }, _>(work)
        }

        fn from_seed(seed: &[u8]) -> $Private {
            $Private::from_seed(seed.try_into().expect("the length was checked"))
        }

        /// Never inlined, or a large key would lie on the stack above the secrets.
        #[inline(never)]
        fn public_bytes(key: &set::$Public) -> alloc::vec::Vec<u8> {
            key.to_bytes().to_vec()
        }

        fn material(key: &$Private) -> Material {
            let stored_seed: fn(&$Private) -> Option<&[u8]> = $stored_seed;
            Material {
                seed: stored_seed(key).map(SecretBytes::from),
                expanded: SecretBytes::from(&key.to_bytes()[..]),
                public: public_bytes(key.$public_half()),
                identity: None,
            }
        }

        impl From<&$Private> for PrivateKey {
            fn from(key: &$Private) -> Self {
                Self::new(Algorithm::$variant, wiped(|| material(key)))
            }
        }

        impl From<&set::$Public> for PublicKey {
            fn from(key: &set::$Public) -> Self {
                Self::new(Algorithm::$variant, public_bytes(key))
            }
        }

        impl TryFrom<&PrivateKey> for $Private {
            type Error = Error;

            fn try_from(key: &PrivateKey) -> Result<Self, Error> {
                key.algorithm().require(Algorithm::$variant)?;
                key.require_owner()?;
                wiped(|| match key.seed() {
                    Some(seed) => Ok(from_seed(seed)),
                    None => Self::from_bytes(key.as_raw()),
                })
            }
        }

        impl TryFrom<&PublicKey> for set::$Public {
            type Error = Error;

            fn try_from(key: &PublicKey) -> Result<Self, Error> {
                key.algorithm().require(Algorithm::$variant)?;
                Self::from_bytes(key.as_raw())
            }
        }

        pub(in crate::keyfile) const SCHEME: Scheme = Scheme {
            name: $name,
            oid: $oid,
            pair_form: crate::keyfile::seeded::optional!($($pair_form)?),
            seed: Part::new(concat!($name, " seed"), set::SEED_LEN),
            expanded: Part::new(concat!($name, " expanded key"), set::$private_len),
            public: Part::new(concat!($name, " public key"), set::$public_len),
            expand_seed: |seed| wiped(|| material(&from_seed(seed))),
            load_expanded: |expanded| {
                let check: fn(&$Private) -> Result<(), Error> = $check_loaded;
                wiped(|| {
                    let key = $Private::from_bytes(expanded)?;
                    check(&key)?;
                    Ok(material(&key))
                })
            },
            check_public: |public| set::$Public::from_bytes(public).map(drop),
            #[cfg(feature = "getrandom")]
            generate: || wiped(|| Ok(material(&$Private::generate()?))),
            operations: $operations,
        };
    };
}

macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

/// A KEM's `operations`, from the one-shot functions of `set`.
macro_rules! kem_operations {
    ($name:expr) => {
        Operations::Kem(crate::keyfile::scheme::Kem {
            ciphertext: Part::new(concat!($name, " ciphertext"), set::CIPHERTEXT_LEN),
            #[cfg(feature = "getrandom")]
            encapsulate: |public| {
                wiped(|| {
                    let sent = set::encapsulate(public)?;
                    Ok(crate::keyfile::Encapsulation {
                        ciphertext: sent.ciphertext.to_vec(),
                        shared_secret: SecretBytes::from(&sent.shared_secret[..]),
                    })
                })
            },
            decapsulate: |expanded, ciphertext| {
                wiped(|| {
                    let secret = set::decapsulate(expanded, ciphertext)?;
                    Ok(SecretBytes::from(&secret[..]))
                })
            },
        })
    };
}

pub(super) use {kem_operations, optional, seeded_scheme};
