//! Every parameter set, and every route to its three operations, behind one interface on bytes.

use quincunx::Error;
use reference::ml_kem::{Encapsulation, KeyPair, Parameters};

use super::common::each;

pub type Outcomes<T> = Vec<Result<T, Error>>;
type KeyAndMessage<'a> = (&'a [u8], &'a [u8; 32]);
type KeyAndCiphertext<'a> = (&'a [u8], &'a [u8]);

/// One way to reach the operations. Each maps a list of inputs to a list of outputs.
pub struct Route {
    pub name: &'static str,
    pub keygen: fn(&[[u8; 64]]) -> Vec<KeyPair>,
    pub encaps: fn(&[KeyAndMessage]) -> Outcomes<Encapsulation>,
    pub decaps: fn(&[KeyAndCiphertext]) -> Outcomes<Vec<u8>>,
}

pub struct Set {
    pub name: &'static str,
    pub parameters: Parameters,
    pub ciphertext_len: usize,
    pub one_shot: Route,
    /// Its `decaps` takes only ciphertexts of the right length, since the method takes an array.
    pub object: Route,
    pub batch: Route,
}

impl Set {
    pub fn routes(&self) -> [&Route; 3] {
        [&self.one_shot, &self.object, &self.batch]
    }

    /// The length of an encoded vector, with which both kinds of key begin.
    pub fn vector_len(&self) -> usize {
        384 * self.parameters.k
    }
}

macro_rules! set {
    ($name:literal, $module:ident, $parameters:ident) => {{
        use quincunx::$module::{self as kem, DecapsulationKey, EncapsulationKey, hazmat};

        fn plain_keys(keys: kem::KeyPair) -> KeyPair {
            KeyPair {
                ek: keys.encapsulation_key.to_vec(),
                dk: keys.decapsulation_key.to_vec(),
            }
        }

        fn plain(sent: kem::Encapsulation) -> Encapsulation {
            Encapsulation {
                shared_secret: sent.shared_secret.to_vec(),
                ciphertext: sent.ciphertext.to_vec(),
            }
        }

        Set {
            name: $name,
            parameters: reference::ml_kem::$parameters,
            ciphertext_len: kem::CIPHERTEXT_LEN,
            one_shot: Route {
                name: concat!($name, ", one-shot"),
                keygen: |seeds| each(seeds, |seed| plain_keys(kem::generate_from_seed(seed))),
                encaps: |items| each(items, |(ek, m)| hazmat::encapsulate(ek, m).map(plain)),
                decaps: |items| each(items, |(dk, c)| Ok(kem::decapsulate(dk, c)?.to_vec())),
            },
            object: Route {
                name: concat!($name, ", key object"),
                keygen: |seeds| {
                    each(seeds, |seed| {
                        let key = DecapsulationKey::from_seed(seed);
                        KeyPair {
                            ek: key.encapsulation_key().to_bytes().to_vec(),
                            dk: key.to_bytes().to_vec(),
                        }
                    })
                },
                encaps: |items| {
                    each(items, |(ek, m)| {
                        let key = EncapsulationKey::from_bytes(ek)?;
                        Ok(plain(hazmat::encapsulate_prepared(&key, m)))
                    })
                },
                decaps: |items| {
                    each(items, |&(dk, c)| {
                        let key = DecapsulationKey::from_bytes(dk)?;
                        Ok(key.decapsulate(c.try_into().unwrap()).to_vec())
                    })
                },
            },
            batch: Route {
                name: concat!($name, ", batch"),
                keygen: |seeds| each(kem::generate_batch_from_seeds(seeds), plain_keys),
                encaps: |items| each(hazmat::encapsulate_batch(items), |sent| sent.map(plain)),
                decaps: |items| each(kem::decapsulate_batch(items), |key| Ok(key?.to_vec())),
            },
        }
    }};
}

pub static SETS: [Set; 3] = [
    set!("ML-KEM-512", ml_kem_512, ML_KEM_512),
    set!("ML-KEM-768", ml_kem_768, ML_KEM_768),
    set!("ML-KEM-1024", ml_kem_1024, ML_KEM_1024),
];

impl Route {
    pub fn encaps_one(&self, ek: &[u8], m: &[u8; 32]) -> Result<Encapsulation, Error> {
        (self.encaps)(&[(ek, m)]).remove(0)
    }

    pub fn decaps_one(&self, dk: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
        (self.decaps)(&[(dk, ciphertext)]).remove(0)
    }

    /// Compares item by item, so that a failure names the item and prints no other.
    #[track_caller]
    pub fn assert_outputs<'a, T: std::fmt::Debug + PartialEq + 'a>(
        &self,
        actual: impl IntoIterator<Item = Result<T, Error>>,
        expected: impl IntoIterator<Item = &'a T>,
    ) {
        let (actual, expected) = (Vec::from_iter(actual), Vec::from_iter(expected));
        let (name, count) = (self.name, expected.len());
        assert_eq!(actual.len(), count, "{name}");
        for (i, (actual, expected)) in actual.iter().zip(expected).enumerate() {
            assert_eq!(actual.as_ref(), Ok(expected), "{name}, item {i} of {count}");
        }
    }
}
