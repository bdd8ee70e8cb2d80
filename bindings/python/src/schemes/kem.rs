//! Key encapsulation.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyType};
use quincunx::{Algorithm, Secret};

use super::batch::{self, Batch, Budget, Key};
use super::keys::{Private, PrivateKey, Public, PublicKey};
use super::results::Sent;
use super::sets::{OnRawKeys, Set};
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;

pub trait Decapsulate: Private {
    fn decapsulate(&self, ciphertext: &[u8]) -> PyResult<Secret<32>>;
}

pub trait Encapsulate: Public {
    fn encapsulate(&self) -> PyResult<Sent>;
}

/// The private key of any key-encapsulation mechanism.
#[pyclass(module = "quincunx", name = "KEMPrivateKey", frozen, subclass, extends = PrivateKey)]
pub struct KemPrivateKey(Arc<dyn Decapsulate>);

impl KemPrivateKey {
    pub fn layer(algorithm: Algorithm, key: Arc<dyn Decapsulate>) -> PyClassInitializer<Self> {
        PrivateKey::layer(algorithm, key.clone()).add_subclass(Self(key))
    }
}

#[pymethods]
impl KemPrivateKey {
    /// Recovers the 32-byte shared secret.
    ///
    /// A wrong length raises ValueError. Any other change to a ciphertext gives an unrelated secret.
    fn decapsulate<'py>(
        &self,
        py: Python<'py>,
        ciphertext: Bytes,
    ) -> PyResult<Bound<'py, PyBytes>> {
        crate::bytes::to_python(py, &py.detach(|| self.0.decapsulate(&ciphertext))?)
    }

    /// Decapsulates each of `ciphertexts`, without holding the GIL, and returns a list of secrets.
    fn decapsulate_batch<'py>(
        &self,
        ciphertexts: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = ciphertexts.py();
        let ciphertexts = Batch::read(ciphertexts, size_of::<Secret<32>>(), Budget::bytes)?;
        // A secret that is moved out of a vector would stay behind in it, so each has a box.
        let secrets =
            ciphertexts.each(|ciphertext| self.0.decapsulate(ciphertext).map(Box::new))?;
        batch::to_list(py, secrets, |secret| bytes::to_python(py, &secret))
    }
}

/// The public key of any key-encapsulation mechanism.
#[pyclass(module = "quincunx", name = "KEMPublicKey", frozen, subclass, extends = PublicKey)]
pub struct KemPublicKey(Arc<dyn Encapsulate>);

impl KemPublicKey {
    pub fn layer(algorithm: Algorithm, key: Arc<dyn Encapsulate>) -> PyClassInitializer<Self> {
        PublicKey::layer(algorithm, key.clone()).add_subclass(Self(key))
    }
}

#[pymethods]
impl KemPublicKey {
    /// Makes a fresh secret, and returns the named tuple `(shared_secret, ciphertext)`.
    fn encapsulate<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.detach(|| self.0.encapsulate())?.to_encapsulation(py)
    }

    /// Encapsulates to each of `keys`, without holding the GIL, and returns a list.
    ///
    /// A key is an object of this class, or raw bytes. For keys that are used once, bytes are faster.
    #[classmethod]
    fn encapsulate_batch<'py>(
        class: &Bound<'py, PyType>,
        keys: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = class.py();
        let set = Set::of_class(class)?;
        let OnRawKeys::Encapsulate {
            run: encapsulate_raw,
            ciphertext_len,
        } = set.on_raw_keys
        else {
            unreachable!("every subclass is a KEM's");
        };
        let unwrap = |key: &Bound<'py, PyAny>| Ok(key.cast::<Self>()?.get().0.clone());
        let keys = Batch::read(keys, ciphertext_len, |budget, key| {
            Key::new(class, key, budget, unwrap)
        })?;
        let sent = keys.in_groups(|group| {
            let raw: Vec<_> = group.iter().filter_map(Key::raw).collect();
            let mut from_raw = encapsulate_raw(&raw).into_iter();
            let results = group.iter().map(|key| match key {
                Key::Object(key) => key.encapsulate().map(Box::new),
                Key::Raw(_) => from_raw.next().expect("one result per key").or_raise(),
            });
            results.collect()
        })?;
        batch::to_list(py, sent, |sent| sent.to_encapsulation(py))
    }
}
