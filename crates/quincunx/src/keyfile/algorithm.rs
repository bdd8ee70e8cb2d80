//! The table of algorithms. Everything else in `keyfile`, and the command line, is driven by it.

use core::fmt;
use core::str::FromStr;

use der::oid::ObjectIdentifier;

use super::error::Cause;
use super::scheme::{Ibe, Kem, Operations, Scheme, Signatures};
use crate::Error;

macro_rules! algorithms {
    ($($(#[$doc:meta])* $variant:ident if $feature:literal => $scheme:expr;)*) => {
        /// A scheme and its parameter set.
        ///
        /// ```
        /// use quincunx::Algorithm;
        ///
        /// let algorithm: Algorithm = "ML-KEM-768".parse()?;
        /// assert_eq!(algorithm, Algorithm::MlKem768);
        /// assert_eq!(algorithm.to_string(), "ml-kem-768");
        /// # Ok::<(), quincunx::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Algorithm {
            $($(#[$doc])* #[cfg(feature = $feature)] $variant,)*
        }

        impl Algorithm {
            /// Every algorithm that this build's features enable.
            pub const ALL: &[Self] = &[$(#[cfg(feature = $feature)] Self::$variant,)*];

            pub(super) fn scheme(self) -> &'static Scheme {
                match self {
                    $(#[cfg(feature = $feature)] Self::$variant => &$scheme,)*
                }
            }
        }
    };
}

algorithms! {
    /// ML-KEM-512 (FIPS 203).
    MlKem512 if "ml-kem" => super::ml_kem::ml_kem_512::SCHEME;
    /// ML-KEM-768 (FIPS 203).
    MlKem768 if "ml-kem" => super::ml_kem::ml_kem_768::SCHEME;
    /// ML-KEM-1024 (FIPS 203).
    MlKem1024 if "ml-kem" => super::ml_kem::ml_kem_1024::SCHEME;
    /// ML-DSA-44 (FIPS 204).
    MlDsa44 if "ml-dsa" => super::ml_dsa::ml_dsa_44::SCHEME;
    /// ML-DSA-65 (FIPS 204).
    MlDsa65 if "ml-dsa" => super::ml_dsa::ml_dsa_65::SCHEME;
    /// ML-DSA-87 (FIPS 204).
    MlDsa87 if "ml-dsa" => super::ml_dsa::ml_dsa_87::SCHEME;
    /// Falcon-512 (round 3), which is not FN-DSA.
    Falcon512 if "falcon" => super::falcon::falcon_512::SCHEME;
    /// Falcon-1024 (round 3), which is not FN-DSA.
    Falcon1024 if "falcon" => super::falcon::falcon_1024::SCHEME;
    /// X-Wing, the hybrid of ML-KEM-768 and X25519.
    XWing if "hybrid" => super::x_wing::SCHEME;
    /// GPV signatures. They have no standard, and no OID.
    Gpv1024 if "gpv" => super::gpv::SCHEME;
    /// The identity-based KEM. It has no standard, and no OID.
    Ibe2048 if "ibe" => super::ibe::SCHEME;
    /// Streamlined NTRU Prime (round 3) with p = 653. It has no OID.
    Sntrup653 if "ntru-prime" => super::ntru_prime::sntrup653::SCHEME;
    /// Streamlined NTRU Prime (round 3) with p = 761. It has no OID.
    Sntrup761 if "ntru-prime" => super::ntru_prime::sntrup761::SCHEME;
    /// Streamlined NTRU Prime (round 3) with p = 857. It has no OID.
    Sntrup857 if "ntru-prime" => super::ntru_prime::sntrup857::SCHEME;
    /// Streamlined NTRU Prime (round 3) with p = 953. It has no OID.
    Sntrup953 if "ntru-prime" => super::ntru_prime::sntrup953::SCHEME;
    /// Streamlined NTRU Prime (round 3) with p = 1013. It has no OID.
    Sntrup1013 if "ntru-prime" => super::ntru_prime::sntrup1013::SCHEME;
    /// Streamlined NTRU Prime (round 3) with p = 1277. It has no OID.
    Sntrup1277 if "ntru-prime" => super::ntru_prime::sntrup1277::SCHEME;
    /// NTRU LPRime (round 3) with p = 653. It has no OID.
    Ntrulpr653 if "ntru-prime" => super::ntru_prime::ntrulpr653::SCHEME;
    /// NTRU LPRime (round 3) with p = 761. It has no OID.
    Ntrulpr761 if "ntru-prime" => super::ntru_prime::ntrulpr761::SCHEME;
    /// NTRU LPRime (round 3) with p = 857. It has no OID.
    Ntrulpr857 if "ntru-prime" => super::ntru_prime::ntrulpr857::SCHEME;
    /// NTRU LPRime (round 3) with p = 953. It has no OID.
    Ntrulpr953 if "ntru-prime" => super::ntru_prime::ntrulpr953::SCHEME;
    /// NTRU LPRime (round 3) with p = 1013. It has no OID.
    Ntrulpr1013 if "ntru-prime" => super::ntru_prime::ntrulpr1013::SCHEME;
    /// NTRU LPRime (round 3) with p = 1277. It has no OID.
    Ntrulpr1277 if "ntru-prime" => super::ntru_prime::ntrulpr1277::SCHEME;
}

impl Algorithm {
    /// The name in lower case, such as `ml-kem-768`.
    pub fn name(self) -> &'static str {
        self.scheme().name
    }

    /// The length of a ciphertext, in bytes. A signature scheme has none.
    pub fn ciphertext_len(self) -> Option<usize> {
        self.signatures().err().map(|_| self.scheme().output().len)
    }

    pub(super) fn find(matches: impl Fn(&Scheme) -> bool) -> Option<Self> {
        Self::ALL.iter().copied().find(|a| matches(a.scheme()))
    }

    pub(super) fn kem(self) -> Result<&'static Kem, Cause> {
        match &self.scheme().operations {
            Operations::Kem(kem) => Ok(kem),
            Operations::Ibe(_) => Err(Cause::NeedsIdentity(self)),
            Operations::Signatures(_) => Err(Cause::NotKem(self)),
        }
    }

    pub(super) fn signatures(self) -> Result<&'static Signatures, Cause> {
        match &self.scheme().operations {
            Operations::Signatures(signatures) => Ok(signatures),
            Operations::Kem(_) | Operations::Ibe(_) => Err(Cause::NotSignature(self)),
        }
    }

    pub(super) fn ibe(self) -> Result<&'static Ibe, Cause> {
        match &self.scheme().operations {
            Operations::Ibe(ibe) => Ok(ibe),
            _ => Err(Cause::NotIbe(self)),
        }
    }

    /// Only an algorithm with an OID has DER.
    pub(super) fn oid(self) -> Result<ObjectIdentifier, Cause> {
        self.scheme().oid.ok_or(Cause::NoDer(self))
    }

    /// Fails unless a key of this algorithm serves where one of `expected` is wanted.
    pub(super) fn require(self, expected: Self) -> Result<(), Error> {
        if self == expected {
            return Ok(());
        }
        let actual = self;
        Err(Cause::WrongAlgorithm { expected, actual }.into())
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    /// Reads a [name](Algorithm::name) in any letter case.
    fn from_str(name: &str) -> Result<Self, Error> {
        Self::find(|scheme| scheme.name.eq_ignore_ascii_case(name)).ok_or(Cause::UnknownName.into())
    }
}
