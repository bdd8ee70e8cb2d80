//! Key encapsulation.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyType};
use quincunx::{Error, Kem, SignatureScheme, Visitor, keyfile};

use super::batch::{self, Batch, Budget, Key};
use super::classes::algorithm_of;
use super::keys::{PrivateKey, PublicKey, extends};
use super::results::Sent;
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;

/// The private key of any key-encapsulation mechanism.
#[pyclass(module = "quincunx", name = "KEMPrivateKey", frozen, subclass, extends = PrivateKey)]
pub struct KemPrivateKey(keyfile::PrivateKey);
extends!(KemPrivateKey: PrivateKey);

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
        crate::bytes::to_python(
            py,
            &py.detach(|| self.0.decapsulate(&ciphertext)).or_raise()?,
        )
    }

    /// Decapsulates each of `ciphertexts`, without holding the GIL, and returns a list of secrets.
    fn decapsulate_batch<'py>(
        &self,
        ciphertexts: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = ciphertexts.py();
        let ciphertexts =
            Batch::read(ciphertexts, quincunx::kem::SHARED_SECRET_LEN, Budget::bytes)?;
        let secrets = ciphertexts.each(|ciphertext| self.0.decapsulate(ciphertext).or_raise())?;
        batch::to_list(py, secrets, |secret| bytes::to_python(py, &secret))
    }
}

/// The public key of any key-encapsulation mechanism.
#[pyclass(module = "quincunx", name = "KEMPublicKey", frozen, subclass, extends = PublicKey)]
pub struct KemPublicKey(keyfile::PublicKey);
extends!(KemPublicKey: PublicKey);

#[pymethods]
impl KemPublicKey {
    /// Makes a fresh secret, and returns the named tuple `(shared_secret, ciphertext)`.
    fn encapsulate<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Sent::from(py.detach(|| self.0.encapsulate()).or_raise()?).to_encapsulation(py)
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
        let algorithm = algorithm_of(class)?;
        let ciphertext_len = algorithm.ciphertext_len().unwrap_or_default();
        let unwrap = |key: &Bound<'py, PyAny>| Ok(key.cast::<Self>()?.get().0.clone());
        let keys = Batch::read(keys, ciphertext_len, |budget, key| {
            Key::new(class, key, budget, unwrap)
        })?;
        let sent = keys.in_groups(|group| {
            let raw: Vec<_> = group.iter().filter_map(Key::raw).collect();
            let mut from_raw = algorithm.visit(EncapsulateRaw(&raw)).into_iter();
            let results = group.iter().map(|key| match key {
                Key::Object(key) => key.encapsulate().map(Sent::from).or_raise(),
                Key::Raw(_) => from_raw.next().expect("one result per key").or_raise(),
            });
            results.collect()
        })?;
        batch::to_list(py, sent, |sent| sent.to_encapsulation(py))
    }
}

/// The library's batch on public keys' bytes.
struct EncapsulateRaw<'a>(&'a [&'a [u8]]);

impl Visitor for EncapsulateRaw<'_> {
    type Output = Vec<Result<Sent, Error>>;

    fn kem<K: Kem>(self) -> Self::Output {
        // By reference, so that the vector wipes its own secrets.
        let results = K::encapsulate_batch(self.0);
        let copies = results.iter().map(|result| {
            let sent = result.as_ref().map_err(Error::clone)?;
            Ok(Sent::new(&sent.shared_secret, sent.ciphertext.as_ref()))
        });
        copies.collect()
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        self.ibe()
    }

    fn ibe(self) -> Self::Output {
        unreachable!("every subclass is a KEM's")
    }
}
