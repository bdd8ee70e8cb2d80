//! The identity-based KEM.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use quincunx::{Algorithm, ibe_2048, keyfile};

use super::classes::ask_for_a_key;
use super::kem::KemPrivateKey;
use super::keys::{Holds, PrivateKey, PublicKey, extends};
use super::results::Sent;
use crate::bytes::Bytes;
use crate::errors::OrRaise;

/// The master key of ibe-2048, an identity-based KEM. It is no standard, and has had no outside review.
#[pyclass(module = "quincunx", name = "IBE2048MasterKey", frozen, extends = PrivateKey)]
pub struct Master(keyfile::PrivateKey);
extends!(Master: PrivateKey);

#[pymethods]
impl Master {
    /// Derives the user key of `identity`, which is its exact bytes. It is the same every time.
    fn extract<'py>(&self, py: Python<'py>, identity: Bytes) -> PyResult<Bound<'py, PyAny>> {
        ask_for_a_key(Algorithm::Ibe2048)?;
        UserKey::object(py, py.detach(|| self.0.extract(&identity)).or_raise()?)
    }
}

/// The public key of ibe-2048, which serves every identity.
#[pyclass(module = "quincunx", name = "IBE2048PublicKey", frozen, extends = PublicKey)]
pub struct MasterPublic(keyfile::PublicKey);
extends!(MasterPublic: PublicKey);

#[pymethods]
impl MasterPublic {
    /// Makes a fresh secret for `identity`, whose key need not have been extracted yet, and returns
    /// the named tuple `(shared_secret, ciphertext)`.
    fn encapsulate<'py>(&self, py: Python<'py>, identity: Bytes) -> PyResult<Bound<'py, PyAny>> {
        let sent = py.detach(|| self.0.encapsulate_to(&identity)).or_raise()?;
        Sent::from(sent).to_encapsulation(py)
    }
}

/// The key of one identity in ibe-2048, from `IBE2048MasterKey.extract`.
#[pyclass(module = "quincunx", name = "IBE2048UserKey", frozen, extends = KemPrivateKey)]
pub struct UserKey(keyfile::PrivateKey);
extends!(UserKey: KemPrivateKey);

#[pymethods]
impl UserKey {
    /// Reads and checks what `private_bytes_raw` gives.
    #[classmethod]
    fn from_private_bytes<'py>(
        class: &Bound<'py, PyType>,
        data: Bytes,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = class.py();
        ask_for_a_key(Algorithm::Ibe2048)?;
        let key = py.detach(|| ibe_2048::UserKey::from_bytes(&data).map(|key| (&key).into()));
        Self::object(py, key.or_raise()?)
    }

    /// The identity whose secrets this key recovers.
    #[getter]
    fn identity<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.identity().unwrap_or_default())
    }
}
