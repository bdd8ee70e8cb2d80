//! The library's one error type.

use core::fmt;

/// Why an operation was refused. The message names the cause and what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A byte string has the wrong length.
    #[non_exhaustive]
    Length {
        /// What the string should have been.
        what: &'static str,
        /// The right length, in bytes.
        expected: usize,
        /// The length given.
        actual: usize,
    },
    /// A coefficient of a scheme's key is not below the scheme's modulus.
    #[non_exhaustive]
    OutOfRange {
        /// What holds the coefficient.
        what: &'static str,
        /// The modulus.
        modulus: u32,
    },
    /// A key, or another encoding, breaks a rule of its format.
    #[non_exhaustive]
    Malformed {
        /// What the bytes should have been.
        what: &'static str,
        /// Which rule they break.
        cause: &'static str,
    },
    /// The parts of a private key do not belong together.
    #[non_exhaustive]
    InconsistentKey {
        /// Which parts disagree.
        cause: &'static str,
    },
    /// A signature does not verify.
    #[non_exhaustive]
    InvalidSignature {
        /// Which check it fails.
        cause: &'static str,
    },
    /// An encrypted message does not open: it was altered, or is for another key.
    #[non_exhaustive]
    InvalidCiphertext {
        /// Which check it fails.
        cause: &'static str,
    },
    /// An argument is not one that the operation takes.
    #[non_exhaustive]
    Parameter {
        /// What it should have been.
        cause: &'static str,
    },
    /// A list has the wrong number of items.
    #[non_exhaustive]
    Count {
        /// What the items are.
        what: &'static str,
        /// The right number.
        expected: usize,
        /// The number given.
        actual: usize,
    },
    /// The operands belong to different rings.
    DifferentRings,
    /// Two matrices' shapes do not fit the operation.
    #[non_exhaustive]
    Shapes {
        /// What the operation expects.
        cause: &'static str,
        /// The rows and columns of each. A vector has `u32::MAX` in place of its columns.
        shapes: [[u32; 2]; 2],
    },
    /// A preimage's deviation does not suit its trapdoor.
    #[non_exhaustive]
    Width {
        /// Which limit it breaks.
        cause: &'static str,
        /// A deviation that is wide enough for the trapdoor.
        least: u64,
        /// The widest that the modulus and the precision of doubles allow.
        most: u64,
    },
    /// A ring element, or a matrix, has no inverse.
    #[non_exhaustive]
    NotInvertible {
        /// Which of them.
        what: &'static str,
        /// Why not.
        cause: &'static str,
    },
    /// A count or size is past a stated limit.
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The largest value allowed.
        limit: usize,
        /// The value given.
        actual: usize,
    },
    /// The memory that an input calls for is not to be had.
    #[non_exhaustive]
    OutOfMemory {
        /// What needs it.
        what: &'static str,
        /// How much, in bytes.
        bytes: usize,
    },
    /// A loop that draws until it succeeds has failed more often than chance allows. The CPU or its
    /// memory is at fault, and not the input.
    Fault,
    /// The operating system gave no randomness.
    #[non_exhaustive]
    Randomness {
        /// The system's error number, if it gave one.
        os_error: Option<i32>,
    },
    /// `QUINCUNX_BACKEND` cannot be followed.
    #[non_exhaustive]
    Backend {
        /// What is wrong with it.
        cause: &'static str,
    },
    /// A key file, or an algorithm's name, cannot be used.
    #[cfg(feature = "keyfile")]
    KeyFile(crate::keyfile::KeyFileError),
}

impl Error {
    /// `Ok` if `bytes` has the length `expected`.
    pub(crate) fn check_length(
        what: &'static str,
        bytes: &[u8],
        expected: usize,
    ) -> Result<(), Self> {
        match bytes.len() {
            actual if actual == expected => Ok(()),
            actual => Err(Self::Length {
                what,
                expected,
                actual,
            }),
        }
    }

    /// A copy made field by field, for an item of a batch. A clone also copies the padding, which may
    /// hold what lay in that place before.
    #[cfg(feature = "alloc")]
    #[inline(never)]
    pub(crate) fn rebuilt(&self) -> Self {
        use core::hint::black_box as apart;
        match *self {
            Self::Length {
                what,
                expected,
                actual,
            } => Self::Length {
                what: apart(what),
                expected,
                actual,
            },
            Self::TooLarge {
                what,
                limit,
                actual,
            } => Self::TooLarge {
                what: apart(what),
                limit,
                actual,
            },
            Self::OutOfRange { what, modulus } => Self::OutOfRange {
                what: apart(what),
                modulus,
            },
            Self::Malformed { what, cause } => Self::Malformed {
                what: apart(what),
                cause,
            },
            Self::InconsistentKey { cause } => Self::InconsistentKey {
                cause: apart(cause),
            },
            Self::Parameter { cause } => Self::Parameter {
                cause: apart(cause),
            },
            Self::InvalidSignature { cause } => Self::InvalidSignature {
                cause: apart(cause),
            },
            Self::InvalidCiphertext { cause } => Self::InvalidCiphertext {
                cause: apart(cause),
            },
            Self::Backend { cause } => Self::Backend {
                cause: apart(cause),
            },
            Self::Count {
                what,
                expected,
                actual,
            } => Self::Count {
                what: apart(what),
                expected,
                actual,
            },
            Self::Shapes { cause, shapes } => Self::Shapes {
                cause: apart(cause),
                shapes,
            },
            Self::Width { cause, least, most } => Self::Width {
                cause: apart(cause),
                least,
                most,
            },
            Self::NotInvertible { what, cause } => Self::NotInvertible {
                what: apart(what),
                cause,
            },
            Self::OutOfMemory { what, bytes } => Self::OutOfMemory {
                what: apart(what),
                bytes,
            },
            Self::Randomness { os_error } => Self::Randomness {
                os_error: apart(os_error),
            },
            Self::DifferentRings => Self::DifferentRings,
            Self::Fault => Self::Fault,
            // No batch reads a key file.
            #[cfg(feature = "keyfile")]
            Self::KeyFile(_) => self.clone(),
        }
    }

    /// `Ok` if `actual` is `expected`.
    pub(crate) fn check_count(
        what: &'static str,
        actual: usize,
        expected: usize,
    ) -> Result<(), Self> {
        if actual != expected {
            return Err(Self::Count {
                what,
                expected,
                actual,
            });
        }
        Ok(())
    }

    /// `Ok` if the allocator can supply `bytes` now. Work whose own allocations abort on failure
    /// asks first.
    #[cfg(feature = "alloc")]
    pub(crate) fn check_memory(what: &'static str, bytes: usize) -> Result<(), Self> {
        let mut trial = alloc::vec::Vec::<u8>::new();
        let reserved = trial.try_reserve_exact(bytes);
        // An unused allocation may be optimised away, and then succeeds.
        core::hint::black_box(&mut trial);
        reserved.map_err(|_| Self::OutOfMemory { what, bytes })
    }

    /// `Ok` if `actual` is at most `limit`.
    pub(crate) fn check_limit(what: &'static str, actual: usize, limit: usize) -> Result<(), Self> {
        if actual > limit {
            return Err(Self::TooLarge {
                what,
                limit,
                actual,
            });
        }
        Ok(())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length {
                what,
                expected,
                actual,
            } => {
                write!(
                    f,
                    "the {what} has the wrong length: {actual} bytes, expected {expected}"
                )
            }
            Self::OutOfRange { what, modulus } => {
                write!(
                    f,
                    "the {what} has a coefficient out of range: each must be below {modulus}"
                )
            }
            Self::Malformed { what, cause } => write!(f, "the {what} is malformed: {cause}"),
            Self::InconsistentKey { cause } => {
                write!(f, "the private key is inconsistent: {cause}")
            }
            Self::TooLarge {
                what,
                limit,
                actual,
            } => {
                write!(
                    f,
                    "the {what} is too large: {actual}, expected at most {limit}"
                )
            }
            Self::InvalidSignature { cause } => write!(f, "the signature does not verify: {cause}"),
            Self::InvalidCiphertext { cause } => write!(f, "the message does not decrypt: {cause}"),
            Self::Parameter { cause } => f.write_str(cause),
            Self::Count { what, expected, actual } => write!(f, "wrong number of {what}: {actual}, expected {expected}"),
            Self::DifferentRings => f.write_str("the operands belong to different rings; their degree, modulus, polynomial and method must be the same"),
            Self::Shapes { cause, shapes } => {
                for (before, shape) in ["the shapes ", " and "].into_iter().zip(shapes) {
                    match shape {
                        [len, u32::MAX] => write!(f, "{before}({len},)")?,
                        [rows, columns] => write!(f, "{before}({rows}, {columns})")?,
                    }
                }
                write!(f, " do not fit; expected {cause}")
            }
            Self::Width { cause, least, most } if least <= most => write!(f, "{cause}; a sigma from {least} to {most} would fit"),
            Self::Width { cause, least, most } => write!(f, "{cause}; it needs a sigma of {least}, where q and doubles allow at most {most}"),
            Self::NotInvertible { what, cause } => write!(f, "the {what} has no inverse: {cause}"),
            Self::Fault => f.write_str("a sampler rejected more draws in a row than chance allows, so the CPU or its memory is faulty"),
            Self::OutOfMemory { what, bytes } => {
                write!(f, "out of memory: {what} needs {bytes} bytes")
            }
            Self::Randomness { os_error } => {
                f.write_str("the system gave no randomness")?;
                os_error.map_or(Ok(()), |number| write!(f, " (os error {number})"))
            }
            Self::Backend { cause } => write!(f, "QUINCUNX_BACKEND {cause}"),
            #[cfg(feature = "keyfile")]
            Self::KeyFile(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
