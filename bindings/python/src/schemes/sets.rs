//! The table of parameter sets.

use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use quincunx::{Algorithm, Error, Secret, keyfile};

use super::kem::{Decapsulate, Encapsulate, KemPrivateKey, KemPublicKey};
use super::keys::{IntoObject, Private, Public};
use super::ml_dsa::{HashMu, MlDsaPrivateKey, MlDsaPublicKey, Mu, SignMu, VerifyMu};
use super::results::Sent;
use super::signature::{Mode, RawClaim, Sign, SigningKey, Verify, VerifyingKey};
use crate::bytes::exactly;
use crate::errors::OrRaise;
use crate::memory;

type Made<K> = PyResult<Arc<K>>;
type Results<T> = Vec<Result<T, Error>>;

/// A parameter set's classes, and the ways to make its keys.
pub struct Set {
    pub algorithm: Algorithm,
    pub private_class: fn(Python<'_>) -> Bound<'_, PyType>,
    pub public_class: fn(Python<'_>) -> Bound<'_, PyType>,
    /// At least the memory that a private key holds.
    pub key_size: usize,
    pub generate: fn() -> Made<dyn Private>,
    pub from_seed: fn(&[u8]) -> Made<dyn Private>,
    pub from_file: fn(&keyfile::PrivateKey) -> Made<dyn Private>,
    pub from_public: fn(&[u8]) -> Made<dyn Public>,
    pub on_raw_keys: OnRawKeys,
}

/// The batch that the set runs on public keys' bytes.
#[derive(Clone, Copy)]
pub enum OnRawKeys {
    Encapsulate {
        run: fn(&[&[u8]]) -> Results<Box<Sent>>,
        ciphertext_len: usize,
    },
    Verify(fn(&[RawClaim<'_>]) -> Results<()>),
    None,
}

impl Set {
    pub fn of(algorithm: Algorithm) -> PyResult<&'static Self> {
        let set = ALL.iter().find(|set| set.algorithm == algorithm);
        set.ok_or_else(|| PyValueError::new_err(format!("{algorithm} has no Python class")))
    }

    /// Raises `MemoryError` if one more key would not fit. A public key is no larger than a private.
    pub fn ask_for_a_key(&self) -> PyResult<()> {
        memory::ask("a key", self.key_size)
    }

    pub fn of_class(class: &Bound<'_, PyType>) -> PyResult<&'static Self> {
        // Side by side, since fetching each class in turn would miss the cache.
        static CLASSES: PyOnceLock<Vec<[Py<PyType>; 2]>> = PyOnceLock::new();
        let py = class.py();
        let classes = |set: &Self| [set.private_class, set.public_class].map(|of| of(py).unbind());
        let all = CLASSES.get_or_init(py, || ALL.iter().map(classes).collect());
        match all
            .iter()
            .position(|pair| pair.iter().any(|its| its.is(class)))
        {
            Some(place) => Ok(&ALL[place]),
            None => Err(PyTypeError::new_err(format!(
                "{} is not the class of a parameter set, such as MLKEM768PrivateKey or IBE2048MasterKey",
                class.name()?
            ))),
        }
    }
}

pub static ALL: &[Set] = &[
    ml_kem_512::SET,
    ml_kem_768::SET,
    ml_kem_1024::SET,
    ml_dsa_44::SET,
    ml_dsa_65::SET,
    ml_dsa_87::SET,
    x_wing::SET,
    sntrup653::SET,
    sntrup761::SET,
    sntrup857::SET,
    sntrup953::SET,
    sntrup1013::SET,
    sntrup1277::SET,
    ntrulpr653::SET,
    ntrulpr761::SET,
    ntrulpr857::SET,
    ntrulpr953::SET,
    ntrulpr1013::SET,
    ntrulpr1277::SET,
    falcon_512::SET,
    falcon_1024::SET,
    gpv_1024::SET,
    ibe_2048::SET,
];

// The number is the KiB that a private key holds, rounded up; tests/test_memory.py measures it.
kem! { ml_kem_512, MlKem512, "MLKEM512PrivateKey", "MLKEM512PublicKey", "ML-KEM-512 (FIPS 203)", 5, encapsulate_batch }
kem! { ml_kem_768, MlKem768, "MLKEM768PrivateKey", "MLKEM768PublicKey", "ML-KEM-768 (FIPS 203)", 9, encapsulate_batch }
kem! { ml_kem_1024, MlKem1024, "MLKEM1024PrivateKey", "MLKEM1024PublicKey", "ML-KEM-1024 (FIPS 203)", 14, encapsulate_batch }
kem! { x_wing, XWing, "XWingPrivateKey", "XWingPublicKey", "X-Wing, the hybrid of ML-KEM-768 and X25519", 16 }
kem! { sntrup653, Sntrup653, "SNTRUP653PrivateKey", "SNTRUP653PublicKey", "Streamlined NTRU Prime, p = 653", 20 }
kem! { sntrup761, Sntrup761, "SNTRUP761PrivateKey", "SNTRUP761PublicKey", "Streamlined NTRU Prime, p = 761", 20 }
kem! { sntrup857, Sntrup857, "SNTRUP857PrivateKey", "SNTRUP857PublicKey", "Streamlined NTRU Prime, p = 857", 26 }
kem! { sntrup953, Sntrup953, "SNTRUP953PrivateKey", "SNTRUP953PublicKey", "Streamlined NTRU Prime, p = 953", 27 }
kem! { sntrup1013, Sntrup1013, "SNTRUP1013PrivateKey", "SNTRUP1013PublicKey", "Streamlined NTRU Prime, p = 1013", 27 }
kem! { sntrup1277, Sntrup1277, "SNTRUP1277PrivateKey", "SNTRUP1277PublicKey", "Streamlined NTRU Prime, p = 1277", 33 }
kem! { ntrulpr653, Ntrulpr653, "NTRULPR653PrivateKey", "NTRULPR653PublicKey", "NTRU LPRime, p = 653", 23 }
kem! { ntrulpr761, Ntrulpr761, "NTRULPR761PrivateKey", "NTRULPR761PublicKey", "NTRU LPRime, p = 761", 23 }
kem! { ntrulpr857, Ntrulpr857, "NTRULPR857PrivateKey", "NTRULPR857PublicKey", "NTRU LPRime, p = 857", 29 }
kem! { ntrulpr953, Ntrulpr953, "NTRULPR953PrivateKey", "NTRULPR953PublicKey", "NTRU LPRime, p = 953", 30 }
kem! { ntrulpr1013, Ntrulpr1013, "NTRULPR1013PrivateKey", "NTRULPR1013PublicKey", "NTRU LPRime, p = 1013", 30 }
kem! { ntrulpr1277, Ntrulpr1277, "NTRULPR1277PrivateKey", "NTRULPR1277PublicKey", "NTRU LPRime, p = 1277", 37 }
ml_dsa! { ml_dsa_44, MlDsa44, "MLDSA44PrivateKey", "MLDSA44PublicKey", "ML-DSA-44 (FIPS 204)", 37 }
ml_dsa! { ml_dsa_65, MlDsa65, "MLDSA65PrivateKey", "MLDSA65PublicKey", "ML-DSA-65 (FIPS 204)", 60 }
ml_dsa! { ml_dsa_87, MlDsa87, "MLDSA87PrivateKey", "MLDSA87PublicKey", "ML-DSA-87 (FIPS 204)", 96 }
falcon! { falcon_512, Falcon512, "Falcon512PrivateKey", "Falcon512PublicKey", "Falcon-512 (round 3, not FN-DSA)", 64 }
falcon! { falcon_1024, Falcon1024, "Falcon1024PrivateKey", "Falcon1024PublicKey", "Falcon-1024 (round 3, not FN-DSA)", 128 }

mod gpv_1024 {
    use super::*;
    use quincunx::gpv_1024 as set;

    signatures! {
        Gpv1024, "GPV1024PrivateKey" extends SigningKey, "GPV1024PublicKey" extends VerifyingKey,
        "gpv-1024, which is no standard and has had no outside review", 216, MAX_SIGNATURE_LEN
    }
}

mod ibe_2048 {
    use super::*;
    use crate::schemes::ibe::{Master as PrivateClass, MasterPublic as PublicClass};
    use quincunx::ibe_2048 as set;

    row! { Ibe2048, MasterKey, PublicKey, public_key, 368, OnRawKeys::None }
}
