//! What the keys of every scheme can do: be made, read, written and compared.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyType};
use quincunx::{Algorithm, keyfile};

use super::batch::{self, Batch};
use super::serialization;
use super::sets::Set;
use crate::bytes::Bytes;
use crate::errors::OrRaise;

/// A key of the library that has a Python class.
pub trait IntoObject: Send + Sync {
    fn into_object(self: Arc<Self>, py: Python<'_>) -> PyResult<Bound<'_, PyAny>>;
}

pub trait Private: IntoObject {
    fn to_file(&self) -> keyfile::PrivateKey;
    fn public(&self) -> Arc<dyn Public>;
}

pub trait Public: IntoObject {
    fn to_file(&self) -> keyfile::PublicKey;
}

/// A private key of any scheme. It is immutable, can be compared and hashed, and is wiped when
/// it is freed.
#[pyclass(module = "quincunx", frozen, subclass)]
pub struct PrivateKey {
    algorithm: Algorithm,
    key: Arc<dyn Private>,
    public: PyOnceLock<Py<PyAny>>,
}

impl PrivateKey {
    pub fn layer(algorithm: Algorithm, key: Arc<dyn Private>) -> PyClassInitializer<Self> {
        let public = PyOnceLock::new();
        Self {
            algorithm,
            key,
            public,
        }
        .into()
    }

    pub fn to_file(&self) -> keyfile::PrivateKey {
        self.key.to_file()
    }
}

#[pymethods]
impl PrivateKey {
    /// Makes a key from the system's randomness.
    #[classmethod]
    fn generate<'py>(class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        let (py, set) = (class.py(), Set::of_class(class)?);
        set.ask_for_a_key()?;
        py.detach(set.generate)?.into_object(py)
    }

    /// Makes a list of `count` keys, without holding the GIL: at most 65,536, and at most 2 GiB.
    #[classmethod]
    fn generate_batch<'py>(
        class: &Bound<'py, PyType>,
        count: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (py, set) = (class.py(), Set::of_class(class)?);
        let count = match count.extract::<usize>() {
            Ok(count) if count <= 1 << 16 => count,
            Err(error) if error.is_instance_of::<PyTypeError>(py) => return Err(error),
            _ => return Err(PyValueError::new_err("count must be from 0 to 65536")),
        };
        let keys = Batch::of_count(py, count, set.key_size)?.each(|()| (set.generate)())?;
        batch::to_list(py, keys, |key| key.into_object(py))
    }

    /// Derives a key from a secret, uniformly random seed: 64 bytes for ML-KEM, and otherwise 32.
    ///
    /// For Falcon, NTRU Prime and GPV, a later release may make another key of the same seed.
    #[classmethod]
    fn from_seed_bytes<'py>(
        class: &Bound<'py, PyType>,
        data: Bytes,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, set) = (class.py(), Set::of_class(class)?);
        set.ask_for_a_key()?;
        py.detach(|| (set.from_seed)(&data))?.into_object(py)
    }

    /// Reads and checks what `private_bytes_raw` gives, or the expanded key of the scheme's spec.
    #[classmethod]
    fn from_private_bytes<'py>(
        class: &Bound<'py, PyType>,
        data: Bytes,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, set) = (class.py(), Set::of_class(class)?);
        let read =
            || (set.from_file)(&keyfile::PrivateKey::parse_as(set.algorithm, &data).or_raise()?);
        set.ask_for_a_key()?;
        py.detach(read)?.into_object(py)
    }

    /// The name of the scheme and its parameter set, such as "ml-kem-768".
    #[getter]
    fn algorithm(&self) -> &'static str {
        self.algorithm.name()
    }

    /// The matching public key.
    fn public_key(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        let make = || {
            Set::of(self.algorithm)?.ask_for_a_key()?;
            self.key.public().into_object(py).map(Bound::unbind)
        };
        self.public.get_or_try_init(py, make)
    }

    /// The seed, if the key has one, and otherwise the private key of the scheme's spec.
    fn private_bytes_raw<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        let key = self.to_file();
        PyBytes::new(py, key.seed().unwrap_or(key.as_raw()))
    }

    /// Encodes the key: by default as PEM, not encrypted.
    ///
    /// The first three arguments are this package's objects or pyca/cryptography's. For ML-KEM and
    /// ML-DSA, `form` picks what is stored: "seed", "expanded" or "both".
    #[pyo3(signature = (encoding=None, format=None, encryption_algorithm=None, *, form=None))]
    fn private_bytes<'py>(
        &self,
        py: Python<'py>,
        encoding: Option<&Bound<'py, PyAny>>,
        format: Option<&Bound<'py, PyAny>>,
        encryption_algorithm: Option<&Bound<'py, PyAny>>,
        form: Option<&str>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let encoding = serialization::encoding(encoding, format, "PKCS8")?;
        let password = serialization::password(encryption_algorithm)?;
        let write =
            || serialization::write_private(&self.to_file(), encoding, form, password.as_deref());
        crate::bytes::to_python(py, &py.detach(write)?)
    }

    /// In constant time.
    fn __eq__(&self, other: &Self) -> bool {
        self.to_file() == other.to_file()
    }

    /// Of what is public.
    fn __hash__(&self) -> u64 {
        let (key, mut hasher) = (self.to_file(), DefaultHasher::new());
        (key.public_key(), key.identity()).hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("<quincunx.{}>", this.get_type().name()?))
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "a private key is not pickled, lest it leave the process unnoticed; use private_bytes()",
        ))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}

/// A validated public key of any scheme. It is immutable, and can be compared, hashed and pickled.
#[pyclass(module = "quincunx", frozen, subclass)]
pub struct PublicKey {
    algorithm: Algorithm,
    key: Arc<dyn Public>,
}

impl PublicKey {
    pub fn layer(algorithm: Algorithm, key: Arc<dyn Public>) -> PyClassInitializer<Self> {
        Self { algorithm, key }.into()
    }

    pub fn to_file(&self) -> keyfile::PublicKey {
        self.key.to_file()
    }
}

#[pymethods]
impl PublicKey {
    /// Reads and checks the public key of the scheme's spec.
    #[classmethod]
    fn from_public_bytes<'py>(
        class: &Bound<'py, PyType>,
        data: Bytes,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, set) = (class.py(), Set::of_class(class)?);
        set.ask_for_a_key()?;
        py.detach(|| (set.from_public)(&data))?.into_object(py)
    }

    /// The name of the scheme and its parameter set, such as "ml-kem-768".
    #[getter]
    fn algorithm(&self) -> &'static str {
        self.algorithm.name()
    }

    /// The public key of the scheme's spec.
    fn public_bytes_raw<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.to_file().as_raw())
    }

    /// Encodes the key, by default as PEM. The arguments are this package's or pyca/cryptography's.
    #[pyo3(signature = (encoding=None, format=None))]
    fn public_bytes<'py>(
        &self,
        py: Python<'py>,
        encoding: Option<&Bound<'py, PyAny>>,
        format: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let encoding = serialization::encoding(encoding, format, "SubjectPublicKeyInfo")?;
        crate::bytes::to_python(py, &serialization::write_public(&self.to_file(), encoding)?)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.to_file() == other.to_file()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.to_file().hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let key = this.get().to_file();
        let start = u64::from_be_bytes(std::array::from_fn(|i| key.as_raw()[i]));
        Ok(format!(
            "<quincunx.{} {start:016x}...>",
            this.get_type().name()?
        ))
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        let read = this.get_type().getattr("from_public_bytes")?;
        Ok((read, (this.get().public_bytes_raw(this.py()),)))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}
