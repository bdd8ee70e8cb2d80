//! From an algorithm's number to the library's one-shot functions.
//!
//! A result that holds a secret is only borrowed: moving out of it could leave an unwiped copy.

use quincunx::{Algorithm as Set, ByteArray, SignatureScheme, Visitor, kem, signature};

use crate::buffers::Output;
use crate::constants::*;
use crate::failure::Failure;

type Outcome<T = ()> = Result<T, Failure>;
type Bytes<'a> = &'a [u8];

pub struct Scheme {
    pub set: Set,
    /// Writes the public key, then the private key.
    pub generate: fn([Output; 2]) -> Outcome,
    pub generate_from_seed: fn(Bytes, [Output; 2]) -> Outcome,
    operations: Operations,
}

enum Operations {
    Kem(Kem),
    Signatures(Signatures),
}

pub struct Kem {
    pub ciphertext_len: usize,
    /// Writes the ciphertext, then the shared secret.
    pub encapsulate: fn(Bytes, Output, Output) -> Outcome,
    pub decapsulate: fn(Bytes, Bytes, Output) -> Outcome,
}

pub struct Signatures {
    pub max_len: usize,
    /// Takes the key, the message and the context, and returns the signature's length.
    pub sign: fn(Bytes, Bytes, Bytes, Output) -> Outcome<usize>,
    pub verify: fn(Bytes, Bytes, Bytes, Bytes) -> Result<(), quincunx::Error>,
}

struct Describe;

impl Visitor for Describe {
    type Output = Option<&'static Scheme>;

    fn kem<K: quincunx::Kem>(self) -> Self::Output {
        fn write<K: quincunx::Kem>(pair: &kem::KeyPair<K>, [public, private]: [Output; 2]) {
            public.write(pair.encapsulation_key.as_ref());
            private.write(&pair.decapsulation_key);
        }

        Some(&Scheme {
            set: K::ALGORITHM,
            generate: |outputs| Ok(K::generate().as_ref().map(|pair| write(pair, outputs))?),
            generate_from_seed: |bytes, outputs| {
                write(&K::generate_from_seed(seed(bytes)?), outputs);
                Ok(())
            },
            operations: Operations::Kem(Kem {
                ciphertext_len: K::CIPHERTEXT_LEN,
                encapsulate: |key, ciphertext, secret| {
                    let result = K::encapsulate(key);
                    let sent = result.as_ref()?;
                    ciphertext.write(sent.ciphertext.as_ref());
                    secret.write(sent.shared_secret.as_bytes());
                    Ok(())
                },
                decapsulate: |key, ciphertext, secret| {
                    secret.write(K::decapsulate(key, ciphertext).as_ref()?.as_bytes());
                    Ok(())
                },
            }),
        })
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        fn write<S: SignatureScheme>(pair: &signature::KeyPair<S>, [public, private]: [Output; 2]) {
            public.write(pair.verifying_key.as_ref());
            private.write(&pair.signing_key);
        }

        Some(&Scheme {
            set: S::ALGORITHM,
            generate: |outputs| Ok(S::generate().as_ref().map(|pair| write(pair, outputs))?),
            generate_from_seed: |bytes, outputs| {
                write(&S::generate_from_seed(seed(bytes)?), outputs);
                Ok(())
            },
            operations: Operations::Signatures(Signatures {
                max_len: S::MAX_SIGNATURE_LEN,
                sign: |key, message, context, output| {
                    let result = S::sign(key, message, context);
                    let signature = result.as_ref()?.as_ref();
                    output.write(signature);
                    Ok(signature.len())
                },
                verify: S::verify,
            }),
        })
    }

    fn ibe(self) -> Self::Output {
        None
    }
}

fn seed<A: ByteArray>(bytes: &[u8]) -> Outcome<&A> {
    A::from_slice(bytes).ok_or_else(|| Failure::length("seed", bytes.len(), size_of::<A>()))
}

/// A number is its set's index in `Set::ALL`, except the first 22, which go in runs of their own.
fn listed(number: Algorithm) -> Option<Set> {
    let (first_index, first_number) = match number {
        0 => return None,
        QUINCUNX_ML_KEM_512..QUINCUNX_X_WING => (Set::MlKem512 as usize, QUINCUNX_ML_KEM_512),
        QUINCUNX_X_WING => (Set::XWing as usize, number),
        QUINCUNX_SNTRUP653..QUINCUNX_ML_DSA_44 => (Set::Sntrup653 as usize, QUINCUNX_SNTRUP653),
        QUINCUNX_ML_DSA_44..QUINCUNX_GPV_1024 => (Set::MlDsa44 as usize, QUINCUNX_ML_DSA_44),
        QUINCUNX_GPV_1024 => (Set::Gpv1024 as usize, number),
        _ => (0, 0),
    };
    let index = first_index + (number - first_number) as usize;
    Set::ALL.get(index).copied()
}

impl Scheme {
    pub fn of(algorithm: Algorithm) -> Outcome<&'static Self> {
        let scheme = listed(algorithm).and_then(|set| set.visit(Describe));
        scheme.ok_or_else(|| {
            Failure::argument(format!(
                "unknown algorithm {algorithm}; expected a constant such as QUINCUNX_ML_KEM_768"
            ))
        })
    }

    pub fn kem(&self) -> Outcome<&Kem> {
        match &self.operations {
            Operations::Kem(kem) => Ok(kem),
            Operations::Signatures(_) => Err(self.wrong_kind("a signature scheme; expected a KEM")),
        }
    }

    pub fn signatures(&self) -> Outcome<&Signatures> {
        match &self.operations {
            Operations::Signatures(signatures) => Ok(signatures),
            Operations::Kem(_) => Err(self.wrong_kind("a KEM; expected a signature scheme")),
        }
    }

    pub fn length(&self, part: Part) -> Outcome<usize> {
        match part {
            QUINCUNX_PUBLIC_KEY => Ok(self.set.public_key_len()),
            QUINCUNX_PRIVATE_KEY => Ok(self.set.private_key_len()),
            QUINCUNX_SEED => Ok(self.set.seed_len()),
            QUINCUNX_CIPHERTEXT => Ok(self.kem()?.ciphertext_len),
            QUINCUNX_SHARED_SECRET => self.kem().map(|_| QUINCUNX_SHARED_SECRET_LEN),
            QUINCUNX_SIGNATURE => Ok(self.signatures()?.max_len),
            _ => Err(Failure::argument(format!(
                "unknown part {part}; expected a constant such as QUINCUNX_PUBLIC_KEY"
            ))),
        }
    }

    fn wrong_kind(&self, kind: &str) -> Failure {
        let name = self.set.name().to_uppercase().replace('-', "_");
        Failure::argument(format!("QUINCUNX_{name} is {kind}"))
    }
}
