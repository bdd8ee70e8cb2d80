//! Signatures.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple, PyType};
use quincunx::keyfile::{self, SignOptions};
use quincunx::signature::{Format, ToVerify};
use quincunx::{Algorithm, Error, Kem, SignatureScheme, Visitor};

use super::batch::{self, Batch, Budget, Key};
use super::classes::algorithm_of;
use super::keys::{PrivateKey, PublicKey, extends};
use super::pieces::{read_file, read_message};
use super::results;
use crate::bytes::{self, Bytes, wrong_type};
use crate::errors::OrRaise;

fn options<'a>(
    context: &'a Option<Bytes>,
    deterministic: bool,
    format: Option<&str>,
) -> PyResult<SignOptions<'a>> {
    let format = match format {
        None => None,
        Some("compressed") => Some(Format::Compressed),
        Some("padded") => Some(Format::Padded),
        Some(other) => {
            let cause = format!("unknown format {other:?}; expected \"compressed\" or \"padded\"");
            return Err(PyValueError::new_err(cause));
        }
    };
    let options = SignOptions::new().context(Bytes::or_empty(context));
    Ok(options.deterministic(deterministic).format(format))
}

/// The private key of any signature scheme.
#[pyclass(module = "quincunx", name = "SignaturePrivateKey", frozen, subclass, extends = PrivateKey)]
pub struct SigningKey(keyfile::PrivateKey);
extends!(SigningKey: PrivateKey);

impl SigningKey {
    fn sign_in_pieces(
        &self,
        py: Python<'_>,
        message: &[u8],
        options: SignOptions,
    ) -> PyResult<Vec<u8>> {
        let mut signer = self.0.signer_with(options).or_raise()?;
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
        let options = options(&context, deterministic, format)?;
        let signature = if data.len() <= bytes::LONG {
            py.detach(|| self.0.sign_with(&data, options)).or_raise()
        } else {
            self.sign_in_pieces(py, &data, options)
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
        let (py, options) = (file.py(), options(&context, deterministic, format)?);
        let mut signer = self.0.signer_with(options).or_raise()?;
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
        let (py, options) = (messages.py(), options(&context, deterministic, format)?);
        let signature_len = self.0.algorithm().max_signature_len().unwrap_or_default();
        let messages = Batch::read(messages, signature_len, Budget::bytes)?;
        if messages.is_empty() {
            // No signature will check the options.
            self.0.signer_with(options).map(drop).or_raise()?;
        }
        let sign_group = |group: &[Bytes]| {
            let group: Vec<&[u8]> = group.iter().map(|message| &message[..]).collect();
            match self.0.sign_batch(&group, options).or_raise() {
                Ok(signatures) => signatures.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            }
        };
        let signatures = messages.with_messages(
            |message| message.len(),
            sign_group,
            |message| self.sign_in_pieces(py, message, options),
        )?;
        batch::to_list(py, signatures, |signature| bytes::to_python(py, &signature))
    }
}

/// The public key of any signature scheme.
#[pyclass(module = "quincunx", name = "SignaturePublicKey", frozen, subclass, extends = PublicKey)]
pub struct VerifyingKey(keyfile::PublicKey);
extends!(VerifyingKey: PublicKey);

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
        let options = options(&context, false, format)?;
        if data.len() <= bytes::LONG {
            return py
                .detach(|| self.0.verify_with(&data, &signature, options))
                .or_raise();
        }
        let mut verifier = self.0.verifier_with(&signature, options).or_raise()?;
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
        let (py, options) = (file.py(), options(&context, false, format)?);
        let mut verifier = self.0.verifier_with(&signature, options).or_raise()?;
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
        let (py, algorithm) = (class.py(), algorithm_of(class)?);
        let claims = Batch::read(items, 0, |budget, item| Claim::new(class, item, budget))?;
        let verify_group = |group: &[Claim]| {
            let raw: Vec<_> = group.iter().filter_map(Claim::with_raw_key).collect();
            let mut from_raw = algorithm.visit(VerifyRaw(&raw)).into_iter();
            let results = group.iter().map(|claim| match &claim.key {
                Key::Object(key) => key.verify(&claim.data, claim.context(), &claim.signature),
                Key::Raw(_) => from_raw.next().expect("one result per claim"),
            });
            results.map(verdict).collect()
        };
        let verdicts = claims.with_messages(
            |claim| claim.data.len(),
            verify_group,
            |claim| claim.verify_in_pieces(py, algorithm),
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

/// The library's batch on public keys' bytes.
struct VerifyRaw<'a>(&'a [ToVerify<'a>]);

impl Visitor for VerifyRaw<'_> {
    type Output = Vec<Result<(), Error>>;

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        S::verify_batch(self.0)
    }

    fn kem<K: Kem>(self) -> Self::Output {
        self.ibe()
    }

    fn ibe(self) -> Self::Output {
        unreachable!("every subclass is a signature scheme's")
    }
}

/// An item of `verify_batch`.
struct Claim {
    key: Key,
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

    fn verify_in_pieces(&self, py: Python<'_>, algorithm: Algorithm) -> PyResult<bool> {
        let key = match &self.key {
            Key::Object(key) => key.clone(),
            Key::Raw(raw) => py
                .detach(|| keyfile::PublicKey::from_raw(algorithm, raw))
                .or_raise()?,
        };
        let mut verifier = match py.detach(|| key.verifier(self.context(), &self.signature)) {
            Ok(verifier) => verifier,
            Err(error) => return verdict(Err(error)),
        };
        read_message(py, &self.data, |piece| verifier.update(piece))?;
        verdict(py.detach(|| verifier.finish()))
    }

    fn with_raw_key(&self) -> Option<ToVerify<'_>> {
        Some((self.key.raw()?, &self.data, self.context(), &self.signature))
    }

    fn context(&self) -> &[u8] {
        Bytes::or_empty(&self.context)
    }
}
