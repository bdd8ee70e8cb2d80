//! What `quincunx.hpke` is made of.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quincunx::Error;
use quincunx::hpke::{Psk, TAG_LEN};
use zeroize::Zeroizing;

use super::hpke_suites::{Context, Functions};
use super::kem::{KemPrivateKey, KemPublicKey};
use crate::bytes::{self, Bytes};
use crate::errors::{InvalidTag, OrRaise};

#[pyclass(frozen, module = "quincunx.hpke")]
struct Suite(Functions);

#[pyclass(frozen, module = "quincunx.hpke")]
struct Series {
    context: Mutex<Box<dyn Context>>,
    process: u32,
}

/// As in pyca/cryptography, a key of another KEM is a `TypeError`.
fn raise<T>(result: Result<T, Error>) -> PyResult<T> {
    match result {
        Err(error @ Error::KeyFile(_)) => Err(PyTypeError::new_err(error.to_string())),
        result => result.or_raise(),
    }
}

fn psk<'a>(key: &'a Option<Bytes>, id: &'a Option<Bytes>) -> PyResult<Option<Psk<'a>>> {
    let psk = (key.is_some() || id.is_some())
        .then(|| Psk::new(Bytes::or_empty(key), Bytes::or_empty(id)));
    psk.transpose().or_raise()
}

#[pymethods]
impl Suite {
    #[new]
    fn new(kem: u16, kdf: u16, aead: u16) -> PyResult<Self> {
        Functions::find(kem, kdf, aead)
            .map(Self)
            .ok_or_else(|| PyValueError::new_err("unknown suite"))
    }

    fn encrypt<'py>(
        &self,
        py: Python<'py>,
        plaintext: Bytes,
        key: &KemPublicKey,
        info: Option<Bytes>,
        aad: Option<Bytes>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (enc, ciphertext) = raise(py.detach(|| {
            let (enc, mut sender) = (self.0.sender)(&key.0, Bytes::or_empty(&info), None)?;
            Ok((enc, sender.next(Bytes::or_empty(&aad), &plaintext)?))
        }))?;
        PyBytes::new_with(py, enc.len() + ciphertext.len(), |out| {
            out[..enc.len()].copy_from_slice(&enc);
            out[enc.len()..].copy_from_slice(&ciphertext);
            Ok(())
        })
    }

    fn decrypt<'py>(
        &self,
        py: Python<'py>,
        sealed: Bytes,
        key: &KemPrivateKey,
        info: Option<Bytes>,
        aad: Option<Bytes>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (len, least) = (sealed.len(), self.0.enc_len + TAG_LEN);
        if len < least {
            return Err(InvalidTag::new_err(format!(
                "the message is too short: {len} bytes, expected at least {least}"
            )));
        }
        let (enc, ciphertext) = sealed.split_at(self.0.enc_len);
        let open = || {
            (self.0.receiver)(&key.0, enc, Bytes::or_empty(&info), None)?
                .next(Bytes::or_empty(&aad), ciphertext)
        };
        bytes::to_python(py, &Zeroizing::new(raise(py.detach(open))?))
    }

    fn sender<'py>(
        &self,
        py: Python<'py>,
        key: &KemPublicKey,
        info: Option<Bytes>,
        psk_key: Option<Bytes>,
        psk_id: Option<Bytes>,
    ) -> PyResult<(Bound<'py, PyBytes>, Series)> {
        let psk = psk(&psk_key, &psk_id)?;
        let (enc, sender) =
            raise(py.detach(|| (self.0.sender)(&key.0, Bytes::or_empty(&info), psk)))?;
        Ok((bytes::to_python(py, &enc)?, Series::new(sender)))
    }

    fn receiver(
        &self,
        py: Python<'_>,
        enc: Bytes,
        key: &KemPrivateKey,
        info: Option<Bytes>,
        psk_key: Option<Bytes>,
        psk_id: Option<Bytes>,
    ) -> PyResult<Series> {
        let psk = psk(&psk_key, &psk_id)?;
        raise(py.detach(|| (self.0.receiver)(&key.0, &enc, Bytes::or_empty(&info), psk)))
            .map(Series::new)
    }
}

impl Series {
    fn new(context: Box<dyn Context>) -> Self {
        Self {
            context: Mutex::new(context),
            process: std::process::id(),
        }
    }

    /// Call it without the GIL.
    fn lock(&self) -> PyResult<MutexGuard<'_, Box<dyn Context>>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err(
                "the context was made before a fork, and would repeat its nonces; make a new one",
            ));
        }
        Ok(self.context.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[pymethods]
impl Series {
    fn next<'py>(
        &self,
        py: Python<'py>,
        input: Bytes,
        aad: Option<Bytes>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let output = py.detach(|| self.lock()?.next(Bytes::or_empty(&aad), &input).or_raise())?;
        bytes::to_python(py, &Zeroizing::new(output))
    }

    fn export<'py>(
        &self,
        py: Python<'py>,
        context: Bytes,
        length: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let length = length.extract().map_err(|error: PyErr| {
            match error.is_instance_of::<PyTypeError>(py) {
                true => error,
                false => PyValueError::new_err("length must be from 0 to 65535"),
            }
        })?;
        bytes::to_python(
            py,
            &py.detach(|| self.lock()?.secret(&context, length).or_raise())?,
        )
    }
}

/// It is no part of `__all__`.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.setattr("_HpkeSuite", module.py().get_type::<Suite>())
}
