//! Signatures.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple, PyType};
use quincunx::falcon::Format;
use quincunx::keyfile::{Signer, Verifier};
use quincunx::{Algorithm, Error};

use super::batch::{self, Batch, Budget, Key};
use super::keys::{Private, PrivateKey, Public, PublicKey};
use super::pieces::{read_file, read_message};
use super::results;
use super::sets::{OnRawKeys, Set};
use crate::bytes::{self, Bytes, wrong_type};
use crate::errors::OrRaise;

#[derive(Clone, Copy)]
pub enum Mode {
    Randomized,
    Deterministic,
    In(Format),
}

impl Mode {
    fn new(deterministic: bool, format: Option<&str>) -> PyResult<Self> {
        match (deterministic, parse_format(format)?) {
            (false, None) => Ok(Self::Randomized),
            (true, None) => Ok(Self::Deterministic),
            (false, Some(format)) => Ok(Self::In(format)),
            (true, Some(_)) => Err(PyValueError::new_err(
                "deterministic is for ML-DSA and format is for Falcon; give at most one",
            )),
        }
    }
}

fn parse_format(name: Option<&str>) -> PyResult<Option<Format>> {
    match name {
        None => Ok(None),
        Some("compressed") => Ok(Some(Format::Compressed)),
        Some("padded") => Ok(Some(Format::Padded)),
        Some(other) => Err(PyValueError::new_err(format!(
            "unknown format {other:?}; expected \"compressed\" or \"padded\""
        ))),
    }
}

pub trait Sign: Private {
    fn max_signature_len(&self) -> usize;

    fn sign(&self, message: &[u8], context: &[u8], mode: Mode) -> Result<Vec<u8>, Error>;

    /// Expands the key again, which is little beside reading a file. It refuses a mode that the
    /// scheme lacks.
    fn signer(&self, context: &[u8], mode: Mode) -> Result<Signer, Error> {
        let key = self.to_file();
        match mode {
            Mode::Randomized => key.signer(context),
            Mode::Deterministic => key.deterministic_signer(context),
            Mode::In(format) => key.signer_as(context, format),
        }
    }

    /// For a mode that the scheme's key object has no method for.
    fn sign_by_signer(&self, message: &[u8], context: &[u8], mode: Mode) -> Result<Vec<u8>, Error> {
        let mut signer = self.signer(context, mode)?;
        signer.update(message);
        signer.finish()
    }
}

pub trait Verify: Public {
    fn verify(&self, message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error>;

    fn verifier(
        &self,
        context: &[u8],
        signature: &[u8],
        format: Option<Format>,
    ) -> Result<Verifier, Error> {
        let key = self.to_file();
        match format {
            None => key.verifier(context, signature),
            Some(format) => key.verifier_as(context, signature, format),
        }
    }
}

/// The private key of any signature scheme.
#[pyclass(module = "quincunx", name = "SignaturePrivateKey", frozen, subclass, extends = PrivateKey)]
pub struct SigningKey(Arc<dyn Sign>);

impl SigningKey {
    pub fn layer(algorithm: Algorithm, key: Arc<dyn Sign>) -> PyClassInitializer<Self> {
        PrivateKey::layer(algorithm, key.clone()).add_subclass(Self(key))
    }

    fn sign_in_pieces(
        &self,
        py: Python<'_>,
        message: &[u8],
        context: &[u8],
        mode: Mode,
    ) -> PyResult<Vec<u8>> {
        let mut signer = py.detach(|| self.0.signer(context, mode)).or_raise()?;
        read_message(py, message, |piece| signer.update(piece))?;
        py.detach(|| signer.finish()).or_raise()
    }
}

#[pymethods]
impl SigningKey {
    /// Signs `data`, with fresh randomness.
    ///
    /// The signature verifies only with the same `context`, which has up to 255 bytes; Falcon has
    /// none. `deterministic` is for ML-DSA. `format="padded"` gives Falcon's a fixed length.
    #[pyo3(signature = (data, context=None, *, deterministic=false, format=None))]
    fn sign<'py>(
        &self,
        py: Python<'py>,
        data: Bytes,
        context: Option<Bytes>,
        deterministic: bool,
        format: Option<&str>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let mode = Mode::new(deterministic, format)?;
        let context = Bytes::or_empty(&context);
        let signature = if data.len() <= bytes::LONG {
            py.detach(|| self.0.sign(&data, context, mode)).or_raise()
        } else {
            self.sign_in_pieces(py, &data, context, mode)
        };
        crate::bytes::to_python(py, &signature?)
    }

    /// Like `sign`, for the rest of a binary file object of any size.
    #[pyo3(signature = (file, context=None, *, deterministic=false, format=None))]
    fn sign_file<'py>(
        &self,
        file: &Bound<'py, PyAny>,
        context: Option<Bytes>,
        deterministic: bool,
        format: Option<&str>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (py, mode) = (file.py(), Mode::new(deterministic, format)?);
        let mut signer = py
            .detach(|| self.0.signer(Bytes::or_empty(&context), mode))
            .or_raise()?;
        read_file(file, |piece| signer.update(piece))?;
        crate::bytes::to_python(py, &py.detach(|| signer.finish()).or_raise()?)
    }

    /// Signs each of `messages`, without holding the GIL, and returns a list of signatures.
    #[pyo3(signature = (messages, context=None, *, deterministic=false, format=None))]
    fn sign_batch<'py>(
        &self,
        messages: &Bound<'py, PyAny>,
        context: Option<Bytes>,
        deterministic: bool,
        format: Option<&str>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (py, mode) = (messages.py(), Mode::new(deterministic, format)?);
        let (messages, context) = (
            Batch::read(messages, self.0.max_signature_len(), Budget::bytes)?,
            Bytes::or_empty(&context),
        );
        if messages.is_empty() {
            // No signature will check the options.
            py.detach(|| self.0.signer(context, mode).map(drop))
                .or_raise()?;
        }
        let sign = |message: &Bytes| self.0.sign(message, context, mode).or_raise();
        let signatures = messages.with_messages(
            |message| message.len(),
            |group| group.iter().map(sign).collect(),
            |message| self.sign_in_pieces(py, message, context, mode),
        )?;
        batch::to_list(py, signatures, |signature| bytes::to_python(py, &signature))
    }
}

/// The public key of any signature scheme.
#[pyclass(module = "quincunx", name = "SignaturePublicKey", frozen, subclass, extends = PublicKey)]
pub struct VerifyingKey(Arc<dyn Verify>);

impl VerifyingKey {
    pub fn layer(algorithm: Algorithm, key: Arc<dyn Verify>) -> PyClassInitializer<Self> {
        PublicKey::layer(algorithm, key.clone()).add_subclass(Self(key))
    }
}

#[pymethods]
impl VerifyingKey {
    /// Returns None if the signature is valid, and otherwise raises InvalidSignature.
    ///
    /// Falcon takes both of its formats, unless `format` is "compressed" or "padded".
    #[pyo3(signature = (signature, data, context=None, *, format=None))]
    fn verify(
        &self,
        py: Python<'_>,
        signature: Bytes,
        data: Bytes,
        context: Option<Bytes>,
        format: Option<&str>,
    ) -> PyResult<()> {
        let (context, format) = (Bytes::or_empty(&context), parse_format(format)?);
        if format.is_none() && data.len() <= bytes::LONG {
            return py
                .detach(|| self.0.verify(&data, context, &signature))
                .or_raise();
        }
        let mut verifier = py
            .detach(|| self.0.verifier(context, &signature, format))
            .or_raise()?;
        read_message(py, &data, |piece| verifier.update(piece))?;
        py.detach(|| verifier.finish()).or_raise()
    }

    /// Like `verify`, for the rest of a binary file object of any size.
    #[pyo3(signature = (signature, file, context=None, *, format=None))]
    fn verify_file(
        &self,
        signature: Bytes,
        file: &Bound<'_, PyAny>,
        context: Option<Bytes>,
        format: Option<&str>,
    ) -> PyResult<()> {
        let (py, format) = (file.py(), parse_format(format)?);
        let mut verifier = py
            .detach(|| {
                self.0
                    .verifier(Bytes::or_empty(&context), &signature, format)
            })
            .or_raise()?;
        read_file(file, |piece| verifier.update(piece))?;
        py.detach(|| verifier.finish()).or_raise()
    }

    /// Checks each `(key, signature, data)` or `(key, signature, data, context)` of `items`, without
    /// holding the GIL. A key is an object of this class, or raw bytes.
    ///
    /// Returns a Verdicts: a list with True for each valid signature and False for each other, which
    /// is itself true only if it is not empty and every signature is valid.
    #[classmethod]
    fn verify_batch<'py>(
        class: &Bound<'py, PyType>,
        items: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, set) = (class.py(), Set::of_class(class)?);
        let OnRawKeys::Verify(verify_raw) = set.on_raw_keys else {
            unreachable!("every subclass is a signature scheme's");
        };
        let claims = Batch::read(items, 0, |budget, item| Claim::new(class, item, budget))?;
        let verify_group = |group: &[Claim]| {
            let raw: Vec<_> = group.iter().filter_map(Claim::with_raw_key).collect();
            let mut from_raw = verify_raw(&raw).into_iter();
            let results = group.iter().map(|claim| match &claim.key {
                Key::Object(key) => key.verify(
                    &claim.data,
                    Bytes::or_empty(&claim.context),
                    &claim.signature,
                ),
                Key::Raw(_) => from_raw.next().expect("one result per claim"),
            });
            results.map(verdict).collect()
        };
        let verdicts = claims.with_messages(
            |claim| claim.data.len(),
            verify_group,
            |claim| claim.verify_in_pieces(py, set),
        )?;
        results::to_verdicts(batch::to_list(py, verdicts, Ok)?)
    }
}

/// A bad signature is an answer. A key or a context that cannot be used is an error.
fn verdict(result: Result<(), Error>) -> PyResult<bool> {
    match result {
        Err(Error::InvalidSignature { .. }) => Ok(false),
        result => result.map(|()| true).or_raise(),
    }
}

/// The library's order: key, message, context, signature.
pub type RawClaim<'a> = (&'a [u8], &'a [u8], &'a [u8], &'a [u8]);

/// An item of `verify_batch`.
struct Claim {
    key: Key<Arc<dyn Verify>>,
    signature: Bytes,
    data: Bytes,
    context: Option<Bytes>,
}

impl Claim {
    fn new<'py>(
        class: &Bound<'py, PyType>,
        item: &Bound<'py, PyAny>,
        budget: &Budget,
    ) -> PyResult<Self> {
        const SHAPE: &str = "a tuple (key, signature, data) or (key, signature, data, context)";
        if !item.is_instance_of::<PyTuple>() && !item.is_instance_of::<PyList>() {
            return Err(wrong_type(SHAPE, item));
        }
        let context = match item.len()? {
            3 => None,
            4 => Some(item.get_item(3)?).filter(|context| !context.is_none()),
            len => {
                return Err(PyValueError::new_err(format!(
                    "expected {SHAPE}, not {len} values"
                )));
            }
        };
        let unwrap = |key: &Bound<'py, PyAny>| Ok(key.cast::<VerifyingKey>()?.get().0.clone());
        Ok(Self {
            key: Key::new(class, &item.get_item(0)?, budget, unwrap)?,
            signature: budget.bytes(&item.get_item(1)?)?,
            data: budget.bytes(&item.get_item(2)?)?,
            context: context.map(|context| budget.bytes(&context)).transpose()?,
        })
    }

    fn verify_in_pieces(&self, py: Python<'_>, set: &Set) -> PyResult<bool> {
        let key = match &self.key {
            Key::Object(key) => key.to_file(),
            Key::Raw(raw) => py.detach(|| (set.from_public)(raw))?.to_file(),
        };
        let context = Bytes::or_empty(&self.context);
        let mut verifier = match py.detach(|| key.verifier(context, &self.signature)) {
            Ok(verifier) => verifier,
            Err(error) => return verdict(Err(error)),
        };
        read_message(py, &self.data, |piece| verifier.update(piece))?;
        verdict(py.detach(|| verifier.finish()))
    }

    fn with_raw_key(&self) -> Option<RawClaim<'_>> {
        Some((
            self.key.raw()?,
            &self.data,
            Bytes::or_empty(&self.context),
            &self.signature,
        ))
    }
}
