//! The table from an algorithm's number to the library's one-shot functions.
//!
//! A result that holds a secret is only borrowed: moving out of it could leave an unwiped copy.

use crate::buffers::Output;
use crate::constants::*;
use crate::failure::Failure;

type Outcome<T = ()> = Result<T, Failure>;
type Bytes<'a> = &'a [u8];

pub struct Scheme {
    name: &'static str,
    pub public_key_len: usize,
    pub private_key_len: usize,
    seed_len: usize,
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

macro_rules! scheme {
    ($module:ident, $public:ident: $public_len:ident, $private:ident: $private_len:ident, $operations:expr) => {{
        use quincunx::$module as set;

        fn write(pair: &set::KeyPair, [public, private]: [Output; 2]) {
            public.write(&pair.$public);
            private.write(&pair.$private);
        }

        &Scheme {
            name: stringify!($module),
            public_key_len: set::$public_len,
            private_key_len: set::$private_len,
            seed_len: set::SEED_LEN,
            generate: |outputs| {
                write(set::generate().as_ref()?, outputs);
                Ok(())
            },
            generate_from_seed: |seed, outputs| {
                let wrong = |_| Failure::length("seed", seed.len(), set::SEED_LEN);
                let seed = seed.try_into().map_err(wrong)?;
                write(&set::generate_from_seed(seed), outputs);
                Ok(())
            },
            operations: $operations,
        }
    }};
}

macro_rules! kem {
    ($module:ident) => {
        scheme!(
            $module,
            encapsulation_key: ENCAPSULATION_KEY_LEN,
            decapsulation_key: DECAPSULATION_KEY_LEN,
            Operations::Kem(Kem {
                ciphertext_len: quincunx::$module::CIPHERTEXT_LEN,
                encapsulate: |key, ciphertext, secret| {
                    let result = quincunx::$module::encapsulate(key);
                    let sent = result.as_ref()?;
                    ciphertext.write(&sent.ciphertext);
                    secret.write(sent.shared_secret.as_bytes());
                    Ok(())
                },
                decapsulate: |key, ciphertext, secret| {
                    let result = quincunx::$module::decapsulate(key, ciphertext);
                    secret.write(result.as_ref()?.as_bytes());
                    Ok(())
                },
            })
        )
    };
}

macro_rules! signatures {
    ($module:ident, $max_len:ident) => {
        scheme!(
            $module,
            verifying_key: VERIFYING_KEY_LEN,
            signing_key: SIGNING_KEY_LEN,
            Operations::Signatures(Signatures {
                max_len: quincunx::$module::$max_len,
                sign: |key, message, context, output| {
                    let result = quincunx::$module::sign(key, message, context);
                    let signature = result.as_ref()?;
                    output.write(signature);
                    Ok(signature.len())
                },
                verify: quincunx::$module::verify,
            })
        )
    };
}

impl Scheme {
    pub fn of(algorithm: Algorithm) -> Outcome<&'static Self> {
        Ok(match algorithm {
            QUINCUNX_ML_KEM_512 => kem!(ml_kem_512),
            QUINCUNX_ML_KEM_768 => kem!(ml_kem_768),
            QUINCUNX_ML_KEM_1024 => kem!(ml_kem_1024),
            QUINCUNX_X_WING => kem!(x_wing),
            QUINCUNX_SNTRUP653 => kem!(sntrup653),
            QUINCUNX_SNTRUP761 => kem!(sntrup761),
            QUINCUNX_SNTRUP857 => kem!(sntrup857),
            QUINCUNX_SNTRUP953 => kem!(sntrup953),
            QUINCUNX_SNTRUP1013 => kem!(sntrup1013),
            QUINCUNX_SNTRUP1277 => kem!(sntrup1277),
            QUINCUNX_NTRULPR653 => kem!(ntrulpr653),
            QUINCUNX_NTRULPR761 => kem!(ntrulpr761),
            QUINCUNX_NTRULPR857 => kem!(ntrulpr857),
            QUINCUNX_NTRULPR953 => kem!(ntrulpr953),
            QUINCUNX_NTRULPR1013 => kem!(ntrulpr1013),
            QUINCUNX_NTRULPR1277 => kem!(ntrulpr1277),
            QUINCUNX_ML_DSA_44 => signatures!(ml_dsa_44, SIGNATURE_LEN),
            QUINCUNX_ML_DSA_65 => signatures!(ml_dsa_65, SIGNATURE_LEN),
            QUINCUNX_ML_DSA_87 => signatures!(ml_dsa_87, SIGNATURE_LEN),
            QUINCUNX_FALCON_512 => signatures!(falcon_512, MAX_SIGNATURE_LEN),
            QUINCUNX_FALCON_1024 => signatures!(falcon_1024, MAX_SIGNATURE_LEN),
            QUINCUNX_GPV_1024 => signatures!(gpv_1024, MAX_SIGNATURE_LEN),
            _ => {
                return Err(Failure::argument(format!(
                    "unknown algorithm {algorithm}; expected a constant such as QUINCUNX_ML_KEM_768"
                )));
            }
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
            QUINCUNX_PUBLIC_KEY => Ok(self.public_key_len),
            QUINCUNX_PRIVATE_KEY => Ok(self.private_key_len),
            QUINCUNX_SEED => Ok(self.seed_len),
            QUINCUNX_CIPHERTEXT => Ok(self.kem()?.ciphertext_len),
            QUINCUNX_SHARED_SECRET => self.kem().map(|_| QUINCUNX_SHARED_SECRET_LEN),
            QUINCUNX_SIGNATURE => Ok(self.signatures()?.max_len),
            _ => Err(Failure::argument(format!(
                "unknown part {part}; expected a constant such as QUINCUNX_PUBLIC_KEY"
            ))),
        }
    }

    fn wrong_kind(&self, kind: &str) -> Failure {
        Failure::argument(format!("QUINCUNX_{} is {kind}", self.name.to_uppercase()))
    }
}
