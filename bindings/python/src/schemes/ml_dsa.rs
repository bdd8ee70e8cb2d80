//! ML-DSA's external μ: a signature on a message that the signer never sees.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quincunx::keyfile::{self, SignOptions};
use quincunx::ml_dsa::Digest;

use super::keys::extends;
use super::pieces::read_message;
use super::signature::{SigningKey, VerifyingKey};
use crate::bytes::{self, Bytes, exactly};
use crate::errors::OrRaise;

/// The private key of any ML-DSA parameter set.
#[pyclass(module = "quincunx", name = "MLDSAPrivateKey", frozen, subclass, extends = SigningKey)]
pub struct MlDsaPrivateKey(keyfile::PrivateKey);
extends!(MlDsaPrivateKey: SigningKey);

#[pymethods]
impl MlDsaPrivateKey {
    /// Signs the 64 bytes from an MLDSAMuHasher. The result is an ordinary signature on the message.
    #[pyo3(signature = (mu, *, deterministic=false))]
    fn sign_mu<'py>(
        &self,
        py: Python<'py>,
        mu: Bytes,
        deterministic: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let mu = exactly("message representative mu", &mu)?;
        let options = SignOptions::new().deterministic(deterministic);
        bytes::to_python(py, &py.detach(|| self.0.sign_mu(mu, options)).or_raise()?)
    }

    /// HashML-DSA: signs a message's `digest` under the hash of that name, such as "sha512".
    ///
    /// The result verifies only with `verify_prehashed`.
    #[pyo3(signature = (digest, hash, context=None, *, deterministic=false))]
    fn sign_prehashed<'py>(
        &self,
        py: Python<'py>,
        digest: Bytes,
        hash: &str,
        context: Option<Bytes>,
        deterministic: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let mu = prehashed_mu(self.0.public_key(), &digest, hash, &context)?;
        let options = SignOptions::new().deterministic(deterministic);
        bytes::to_python(py, &py.detach(|| self.0.sign_mu(&mu, options)).or_raise()?)
    }
}

fn prehashed_mu(
    key: &keyfile::PublicKey,
    digest: &[u8],
    hash: &str,
    context: &Option<Bytes>,
) -> PyResult<[u8; 64]> {
    let digest = Digest::from_bytes(hash.parse().or_raise()?, digest).or_raise()?;
    key.prehashed_mu(&digest, Bytes::or_empty(context))
        .or_raise()
}

/// The public key of any ML-DSA parameter set.
#[pyclass(module = "quincunx", name = "MLDSAPublicKey", frozen, subclass, extends = VerifyingKey)]
pub struct MlDsaPublicKey(keyfile::PublicKey);
extends!(MlDsaPublicKey: VerifyingKey);

#[pymethods]
impl MlDsaPublicKey {
    /// Like `verify`, for the 64 bytes from an MLDSAMuHasher. Only a `mu` that you computed yourself
    /// says anything about a message.
    fn verify_mu(&self, py: Python<'_>, signature: Bytes, mu: Bytes) -> PyResult<()> {
        let mu = exactly("message representative mu", &mu)?;
        py.detach(|| self.0.verify_mu(mu, &signature)).or_raise()
    }

    /// Like `verify`, for a signature of `sign_prehashed`.
    #[pyo3(signature = (signature, digest, hash, context=None))]
    fn verify_prehashed(
        &self,
        py: Python<'_>,
        signature: Bytes,
        digest: Bytes,
        hash: &str,
        context: Option<Bytes>,
    ) -> PyResult<()> {
        let mu = prehashed_mu(&self.0, &digest, hash, &context)?;
        py.detach(|| self.0.verify_mu(&mu, &signature)).or_raise()
    }
}

/// Hashes a message that arrives in pieces, for `sign_mu` and `verify_mu`.
#[pyclass(module = "quincunx", name = "MLDSAMuHasher")]
// Boxed, because Python does not align its objects as a sponge needs.
pub struct MuHasher(Option<Box<quincunx::ml_dsa::MuHasher>>);

fn finalized() -> PyErr {
    PyValueError::new_err("the hasher was finalized; make a new one, or copy it first")
}

#[pymethods]
impl MuHasher {
    #[new]
    #[pyo3(signature = (public_key, context=None))]
    fn new(public_key: &MlDsaPublicKey, context: Option<Bytes>) -> PyResult<Self> {
        crate::memory::ask("a hasher", 1 << 10)?;
        let hasher = public_key.0.mu_hasher(Bytes::or_empty(&context));
        Ok(Self(Some(Box::new(hasher.or_raise()?))))
    }

    /// Takes in the next piece: all of it, or after Ctrl-C none of it.
    fn update(&mut self, py: Python<'_>, data: Bytes) -> PyResult<()> {
        let hasher = self.0.as_mut().ok_or_else(finalized)?;
        if data.len() <= bytes::LONG {
            py.detach(|| hasher.update(&data));
        } else {
            let mut advanced = hasher.clone();
            read_message(py, &data, |piece| advanced.update(piece))?;
            *hasher = advanced;
        }
        Ok(())
    }

    /// An independent hasher that has taken in the same pieces.
    fn copy(&self) -> PyResult<Self> {
        Ok(Self(Some(self.0.as_ref().ok_or_else(finalized)?.clone())))
    }

    /// Returns the 64 bytes of mu, and ends the hasher.
    fn finalize<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        crate::bytes::to_python(py, &self.0.take().ok_or_else(finalized)?.finish())
    }
}
