//! The identity-based KEM.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use quincunx::{Algorithm, Secret, ibe_2048, keyfile};

use super::kem::{Decapsulate, KemPrivateKey};
use super::keys::{IntoObject, Private, PrivateKey, Public, PublicKey};
use super::results::Sent;
use super::sets::Set;
use crate::bytes::{Bytes, exactly};
use crate::errors::OrRaise;

const ALGORITHM: Algorithm = Algorithm::Ibe2048;

/// The master key of ibe-2048, an identity-based KEM. It is no standard, and has had no outside review.
#[pyclass(module = "quincunx", name = "IBE2048MasterKey", frozen, extends = PrivateKey)]
pub struct Master(Arc<ibe_2048::MasterKey>);

#[pymethods]
impl Master {
    /// Derives the user key of `identity`, which is its exact bytes. It is the same every time.
    fn extract<'py>(&self, py: Python<'py>, identity: Bytes) -> PyResult<Bound<'py, PyAny>> {
        Set::of(ALGORITHM)?.ask_for_a_key()?;
        py.detach(|| self.0.extract(&identity).map(Arc::new))
            .or_raise()?
            .into_object(py)
    }
}

impl IntoObject for ibe_2048::MasterKey {
    fn into_object(self: Arc<Self>, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let layers = PrivateKey::layer(ALGORITHM, self.clone()).add_subclass(Master(self));
        Ok(Bound::new(py, layers)?.into_any())
    }
}

/// The public key of ibe-2048, which serves every identity.
#[pyclass(module = "quincunx", name = "IBE2048PublicKey", frozen, extends = PublicKey)]
pub struct MasterPublic(Arc<ibe_2048::PublicKey>);

#[pymethods]
impl MasterPublic {
    /// Makes a fresh secret for `identity`, whose key need not have been extracted yet, and returns
    /// the named tuple `(shared_secret, ciphertext)`.
    fn encapsulate<'py>(&self, py: Python<'py>, identity: Bytes) -> PyResult<Bound<'py, PyAny>> {
        let mut message = vec![0; ibe_2048::CIPHERTEXT_LEN];
        let ciphertext = message.first_chunk_mut().expect("it has that length");
        let shared_secret = py.detach(|| self.0.encapsulate_into(&identity, ciphertext));
        Sent {
            shared_secret: shared_secret.or_raise()?,
            message,
        }
        .to_encapsulation(py)
    }
}

impl IntoObject for ibe_2048::PublicKey {
    fn into_object(self: Arc<Self>, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let layers = PublicKey::layer(ALGORITHM, self.clone()).add_subclass(MasterPublic(self));
        Ok(Bound::new(py, layers)?.into_any())
    }
}

/// The key of one identity in ibe-2048, from `IBE2048MasterKey.extract`.
#[pyclass(module = "quincunx", name = "IBE2048UserKey", frozen, extends = KemPrivateKey)]
pub struct UserKey(Arc<ibe_2048::UserKey>);

#[pymethods]
impl UserKey {
    /// Reads and checks what `private_bytes_raw` gives.
    #[classmethod]
    fn from_private_bytes<'py>(
        class: &Bound<'py, PyType>,
        data: Bytes,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = class.py();
        Set::of(ALGORITHM)?.ask_for_a_key()?;
        py.detach(|| ibe_2048::UserKey::from_bytes(&data).map(Arc::new))
            .or_raise()?
            .into_object(py)
    }

    /// The identity whose secrets this key recovers.
    #[getter]
    fn identity<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.identity())
    }
}

pub fn user_key_from_file(key: &keyfile::PrivateKey) -> PyResult<Arc<dyn Private>> {
    Ok(Arc::new(ibe_2048::UserKey::try_from(key).or_raise()?))
}

impl IntoObject for ibe_2048::UserKey {
    fn into_object(self: Arc<Self>, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let layers = KemPrivateKey::layer(ALGORITHM, self.clone()).add_subclass(UserKey(self));
        Ok(Bound::new(py, layers)?.into_any())
    }
}

impl Private for ibe_2048::UserKey {
    fn to_file(&self) -> keyfile::PrivateKey {
        self.into()
    }

    fn public(&self) -> Arc<dyn Public> {
        Arc::new(self.public_key().clone())
    }
}

impl Decapsulate for ibe_2048::UserKey {
    fn decapsulate(&self, ciphertext: &[u8]) -> PyResult<Secret<32>> {
        Ok(self.decapsulate(exactly("ibe-2048 ciphertext", ciphertext)?))
    }
}
