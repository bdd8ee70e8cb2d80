//! Why a key was not encrypted or decrypted.

use core::fmt;

use der::oid::ObjectIdentifier;

use super::error::Cause;

/// The most iterations of PBKDF2 that are run: a few seconds' work.
pub(super) const MAX_ITERATIONS: u64 = 10_000_000;
/// The largest 128 N r p of scrypt, which bounds both its memory and its time.
pub(super) const MAX_SCRYPT_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    WrongPassphrase,
    EmptyPassphrase,
    Unsupported(ObjectIdentifier),
    KeyLength,
    Iterations(u64),
    ScryptCost { n: u64, r: u64, p: u64 },
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        Self::Encryption(fault)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WrongPassphrase => write!(f, "wrong passphrase, or the encrypted key is damaged"),
            Self::EmptyPassphrase => {
                write!(f, "the passphrase is empty; expected at least one byte")
            }
            Self::Unsupported(oid) => write!(
                f,
                "unsupported key encryption (OID {oid}); expected PBES2 with AES-CBC, \
                 and scrypt or PBKDF2 over SHA-1 or SHA-2"
            ),
            Self::KeyLength => write!(
                f,
                "the encrypted key's parameters disagree: expected the key length of its cipher"
            ),
            Self::Iterations(count) => write!(
                f,
                "the PBKDF2 iteration count is out of range: {}, expected 1 to {MAX_ITERATIONS}",
                Saturated(count)
            ),
            Self::ScryptCost { n, r, p } => write!(
                f,
                "the scrypt cost is out of range: N = {}, r = {}, p = {}; expected N a power of \
                 two above 1, r and p above 0, and 128 N r p at most {} MiB",
                Saturated(n),
                Saturated(r),
                Saturated(p),
                MAX_SCRYPT_BYTES >> 20
            ),
        }
    }
}

/// Displays an integer that was cut to 64 bits.
struct Saturated(u64);

impl fmt::Display for Saturated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            u64::MAX => f.write_str("2^64 - 1 or more"),
            exact => exact.fmt(f),
        }
    }
}
