//! The versions of what turns a master seed and an identity into a user key.
//!
//! Two keys for one identity reveal part of the master key, so a released version's output never
//! changes by one bit. A master key names its version. To change code that says that a version depends
//! on it, first give that version a copy here; then add a variant for new master keys.

use super::{Q_BITS, SET};
use crate::schemes::trapdoor_set::{Public, short};
use crate::toolkit::buffers::Wiped;
use crate::{Error, Poly, Trapdoor};

/// The first byte of a master key. It is hashed into every stream.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Version {
    One = 1,
}

impl Version {
    pub fn from_byte(byte: u8) -> Result<Self, Error> {
        match byte {
            1 => Ok(Self::One),
            _ => Err(Error::Malformed {
                what: "ibe-2048 master key",
                cause: "it is for an unknown sampler version; expected version 1",
            }),
        }
    }

    /// Inside a scope.
    pub fn derive_keys(self, seed: &[u8; 32]) -> (Trapdoor, Public<Q_BITS>) {
        match self {
            Self::One => SET.derive_keys(self as u8, seed),
        }
    }

    /// The one short preimage of an identity's `u`. Inside a scope.
    pub fn preimage(self, trapdoor: &Trapdoor, u: &Poly) -> Result<Wiped<i64>, Error> {
        match self {
            Self::One => short::preimage(trapdoor, u, self as u8, &[0; 32], SET.norm_bound),
        }
    }
}
