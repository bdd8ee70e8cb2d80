//! The operations that start from a key's bytes.
//!
//! A result that holds a secret is only borrowed: moving out of it could leave an unwiped copy.
//! No set's code is inlined into the dispatch, where their stack frames would add up.

use quincunx::{Kem, SignatureScheme, Visitor, kem, signature};

use crate::algorithms::{ciphertext_len as ciphertext_len_of, max_signature_len, set_of};
use crate::buffers::{Output, SignatureOutput, exact, input};
use crate::constants::*;
use crate::failure::{Outcome, boundary};
use crate::visit::{self, OnKem, OnSignatures};

/// Generates a key pair from the system's randomness.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_generate(
    algorithm: Algorithm,
    public_key: *mut u8,
    public_key_len: usize,
    private_key: *mut u8,
    private_key_len: usize,
) -> Status {
    boundary(|| {
        let set = set_of(algorithm)?;
        let (public, private) = ((public_key, public_key_len), (private_key, private_key_len));
        // SAFETY: the header's contract covers each buffer.
        set.visit(unsafe { Generate::new(set, None, public, private) }?)
    })
}

/// Derives a key pair from a secret, uniformly random seed.
///
/// For ML-KEM, ML-DSA and X-Wing, a seed gives the same keys in every release. For the others it
/// may not, so store the keys.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_generate_from_seed(
    algorithm: Algorithm,
    seed: *const u8,
    seed_len: usize,
    public_key: *mut u8,
    public_key_len: usize,
    private_key: *mut u8,
    private_key_len: usize,
) -> Status {
    boundary(|| {
        let set = set_of(algorithm)?;
        let (public, private) = ((public_key, public_key_len), (private_key, private_key_len));
        // SAFETY: the header's contract covers each buffer.
        set.visit(unsafe {
            Generate::new(set, Some(input("seed", seed, seed_len)?), public, private)?
        })
    })
}

struct Generate<'a> {
    seed: Option<&'a [u8]>,
    public: Output<'a>,
    private: Output<'a>,
}

impl<'a> Generate<'a> {
    /// Checks the pointer and the length of each key's buffer, under the contract of [`Output::new`].
    unsafe fn new(
        set: quincunx::Algorithm,
        seed: Option<&'a [u8]>,
        public: (*mut u8, usize),
        private: (*mut u8, usize),
    ) -> Outcome<Self> {
        // SAFETY: the caller's promise is passed on.
        unsafe {
            Ok(Self {
                seed,
                public: Output::new("public key", public.0, public.1, set.public_key_len())?,
                private: Output::new("private key", private.0, private.1, set.private_key_len())?,
            })
        }
    }
}

/// Without this, an unoptimised build has room for two key pairs on the stack.
fn in_own_frame(work: impl FnOnce() -> Outcome) -> Outcome {
    work()
}

impl Visitor for Generate<'_> {
    type Output = Outcome;

    #[inline(never)]
    fn kem<K: Kem>(self) -> Outcome {
        let write = |pair: &kem::KeyPair<K>| {
            self.public.write(pair.encapsulation_key.as_ref());
            self.private.write(&pair.decapsulation_key);
        };
        match self.seed {
            Some(seed) => exact("seed", seed).map(|seed| write(&K::generate_from_seed(seed))),
            None => in_own_frame(|| Ok(K::generate().as_ref().map(write)?)),
        }
    }

    #[inline(never)]
    fn signature_scheme<S: SignatureScheme>(self) -> Outcome {
        let write = |pair: &signature::KeyPair<S>| {
            self.public.write(pair.verifying_key.as_ref());
            self.private.write(&pair.signing_key);
        };
        match self.seed {
            Some(seed) => exact("seed", seed).map(|seed| write(&S::generate_from_seed(seed))),
            None => in_own_frame(|| Ok(S::generate().as_ref().map(write)?)),
        }
    }

    fn ibe(self) -> Outcome {
        visit::no_number()
    }
}

/// Checks a public key, and makes a fresh shared secret and the ciphertext that carries it.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_encapsulate(
    algorithm: Algorithm,
    public_key: *const u8,
    public_key_len: usize,
    ciphertext: *mut u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> Status {
    boundary(|| {
        let set = set_of(algorithm)?;
        let expected = ciphertext_len_of(set)?;
        // SAFETY: the header's contract covers each buffer.
        let operation = unsafe {
            Encapsulate {
                key: input("public key", public_key, public_key_len)?,
                ciphertext: Output::new("ciphertext", ciphertext, ciphertext_len, expected)?,
                secret: Output::shared_secret(shared_secret, shared_secret_len)?,
            }
        };
        visit::kem(set, operation)
    })
}

struct Encapsulate<'a> {
    key: &'a [u8],
    ciphertext: Output<'a>,
    secret: Output<'a>,
}

impl OnKem for Encapsulate<'_> {
    #[inline(never)]
    fn run<K: Kem>(self) -> Outcome {
        let result = K::encapsulate(self.key);
        let sent = result.as_ref()?;
        self.ciphertext.write(sent.ciphertext.as_ref());
        self.secret.write(sent.shared_secret.as_bytes());
        Ok(())
    }
}

/// Recovers a shared secret. An altered ciphertext of the right length gives an unrelated secret,
/// not an error.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_decapsulate(
    algorithm: Algorithm,
    private_key: *const u8,
    private_key_len: usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> Status {
    boundary(|| {
        let set = set_of(algorithm)?;
        ciphertext_len_of(set)?;
        // SAFETY: the header's contract covers each buffer.
        let operation = unsafe {
            Decapsulate {
                key: input("private key", private_key, private_key_len)?,
                ciphertext: input("ciphertext", ciphertext, ciphertext_len)?,
                secret: Output::shared_secret(shared_secret, shared_secret_len)?,
            }
        };
        visit::kem(set, operation)
    })
}

struct Decapsulate<'a> {
    key: &'a [u8],
    ciphertext: &'a [u8],
    secret: Output<'a>,
}

impl OnKem for Decapsulate<'_> {
    #[inline(never)]
    fn run<K: Kem>(self) -> Outcome {
        let result = K::decapsulate(self.key, self.ciphertext);
        self.secret.write(result.as_ref()?.as_bytes());
        Ok(())
    }
}

/// Signs a message with fresh randomness, and stores the signature's length in `signature_len`.
///
/// The context has up to 255 bytes, and must be empty for Falcon. `signature_capacity` must hold
/// the algorithm's longest signature.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_sign(
    algorithm: Algorithm,
    private_key: *const u8,
    private_key_len: usize,
    message: *const u8,
    message_len: usize,
    context: *const u8,
    context_len: usize,
    signature: *mut u8,
    signature_capacity: usize,
    signature_len: *mut usize,
) -> Status {
    boundary(|| {
        let set = set_of(algorithm)?;
        // SAFETY: the header's contract covers each buffer.
        let operation = unsafe {
            Sign {
                output: SignatureOutput::new(set, signature, signature_capacity, signature_len)?,
                key: input("private key", private_key, private_key_len)?,
                message: input("message", message, message_len)?,
                context: input("context", context, context_len)?,
            }
        };
        visit::signatures(set, operation)
    })
}

struct Sign<'a> {
    key: &'a [u8],
    message: &'a [u8],
    context: &'a [u8],
    output: SignatureOutput<'a>,
}

impl OnSignatures for Sign<'_> {
    #[inline(never)]
    fn run<S: SignatureScheme>(self) -> Outcome {
        let result = S::sign(self.key, self.message, self.context);
        self.output.write(result.as_ref()?.as_ref());
        Ok(())
    }
}

/// Returns `QUINCUNX_OK` only if the signature is valid. Any fault of the signature, its length
/// included, is `QUINCUNX_INVALID_SIGNATURE`.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn quincunx_verify(
    algorithm: Algorithm,
    public_key: *const u8,
    public_key_len: usize,
    message: *const u8,
    message_len: usize,
    context: *const u8,
    context_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    boundary(|| {
        let set = set_of(algorithm)?;
        max_signature_len(set)?;
        // SAFETY: the header's contract covers each buffer.
        let item = unsafe {
            (
                input("public key", public_key, public_key_len)?,
                input("message", message, message_len)?,
                input("context", context, context_len)?,
                input("signature", signature, signature_len)?,
            )
        };
        visit::signatures(set, Verify(item))
    })
}

struct Verify<'a>(signature::ToVerify<'a>);

impl OnSignatures for Verify<'_> {
    #[inline(never)]
    fn run<S: SignatureScheme>(self) -> Outcome {
        let (key, message, context, signature) = self.0;
        Ok(S::verify(key, message, context, signature)?)
    }
}
