//! What the keys of every scheme can do: be made, read, written and compared.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::PyClass;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyType};
use quincunx::{Algorithm, Error, keyfile};

use super::batch::{self, Batch};
use super::classes::{self, algorithm_of, ask_for_a_key};
use super::kem::Generate;
use super::serialization;
use crate::bytes::Bytes;
use crate::errors::OrRaise;

/// A class that shares one key of the library with its bases.
pub trait Holds: PyClass {
    type Key;

    fn layers(key: Self::Key) -> PyClassInitializer<Self>;

    fn object(py: Python<'_>, key: Self::Key) -> PyResult<Bound<'_, PyAny>> {
        Ok(Bound::new(py, Self::layers(key))?.into_any())
    }
}

/// [`Holds`], for a class whose one field is the key of its base.
macro_rules! extends {
    ($Class:ident: $Base:ident) => {
        impl $crate::schemes::keys::Holds for $Class {
            type Key = <$Base as $crate::schemes::keys::Holds>::Key;

            fn layers(key: Self::Key) -> PyClassInitializer<Self> {
                $Base::layers(key.clone()).add_subclass(Self(key))
            }
        }
    };
}
pub(super) use extends;

/// Makes a private key of the algorithm of `class`, without the GIL.
fn make<'py>(
    class: &Bound<'py, PyType>,
    make: impl FnOnce(Algorithm) -> Result<keyfile::PrivateKey, Error> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, algorithm) = (class.py(), algorithm_of(class)?);
    ask_for_a_key(algorithm)?;
    let key = py.detach(|| make(algorithm)).or_raise()?;
    if key.identity().is_some() {
        let cause = "this is a user key; expected a master key. IBE2048UserKey reads it";
        return Err(PyValueError::new_err(cause));
    }
    classes::private_object(py, key)
}

/// A private key of any scheme. It is immutable, can be compared and hashed, and is wiped when
/// it is freed.
#[pyclass(module = "quincunx", frozen, subclass)]
pub struct PrivateKey {
    key: keyfile::PrivateKey,
    public: PyOnceLock<Py<PyAny>>,
}

impl Holds for PrivateKey {
    type Key = keyfile::PrivateKey;

    fn layers(key: Self::Key) -> PyClassInitializer<Self> {
        let public = PyOnceLock::new();
        Self { key, public }.into()
    }
}

#[pymethods]
impl PrivateKey {
    /// Makes a key from the system's randomness.
    #[classmethod]
    fn generate<'py>(class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        make(class, keyfile::PrivateKey::generate)
    }

    /// Makes a list of `count` keys, without holding the GIL: at most 65,536, and at most 2 GiB.
    #[classmethod]
    fn generate_batch<'py>(
        class: &Bound<'py, PyType>,
        count: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (py, algorithm) = (class.py(), algorithm_of(class)?);
        let count = match count.extract::<usize>() {
            Ok(count) if count <= 1 << 16 => count,
            Err(error) if error.is_instance_of::<PyTypeError>(py) => return Err(error),
            _ => return Err(PyValueError::new_err("count must be from 0 to 65536")),
        };
        let keys = Batch::of_count(py, count, algorithm.key_memory())?
            .in_groups(|group| algorithm.visit(Generate(algorithm, group.len())))?;
        batch::to_list(py, keys, |key| classes::private_object(py, key))
    }

    /// Derives a key from a secret, uniformly random seed: 64 bytes for ML-KEM, and otherwise 32.
    ///
    /// For Falcon, NTRU Prime and GPV, a later release may make another key of the same seed.
    #[classmethod]
    fn from_seed_bytes<'py>(
        class: &Bound<'py, PyType>,
        data: Bytes,
    ) -> PyResult<Bound<'py, PyAny>> {
        make(class, |algorithm| {
            keyfile::PrivateKey::from_seed(algorithm, &data)
        })
    }

    /// Reads and checks what `private_bytes_raw` gives, or the expanded key of the scheme's spec.
    #[classmethod]
    fn from_private_bytes<'py>(
        class: &Bound<'py, PyType>,
        data: Bytes,
    ) -> PyResult<Bound<'py, PyAny>> {
        make(class, |algorithm| {
            keyfile::PrivateKey::parse_as(algorithm, &data)
        })
    }

    /// The name of the scheme and its parameter set, such as "ml-kem-768".
    #[getter]
    fn algorithm(&self) -> &'static str {
        self.key.algorithm().name()
    }

    /// The matching public key.
    fn public_key(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        let make = || {
            ask_for_a_key(self.key.algorithm())?;
            classes::public_object(py, self.key.public_key().clone()).map(Bound::unbind)
        };
        self.public.get_or_try_init(py, make)
    }

    /// The seed, if the key has one, and otherwise the private key of the scheme's spec.
    fn private_bytes_raw<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.key.seed().unwrap_or_else(|| self.key.as_raw()))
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
        let write = || serialization::write_private(&self.key, encoding, form, password.as_deref());
        crate::bytes::to_python(py, &py.detach(write)?)
    }

    /// In constant time.
    fn __eq__(&self, other: &Self) -> bool {
        self.key == other.key
    }

    /// Of what is public.
    fn __hash__(&self) -> PyResult<u64> {
        ask_for_a_key(self.key.algorithm())?;
        let (key, mut hasher) = (&self.key, DefaultHasher::new());
        (key.public_key(), key.identity()).hash(&mut hasher);
        Ok(hasher.finish())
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
#[pyclass(module = "quincunx", frozen, subclass, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PublicKey {
    key: keyfile::PublicKey,
}

impl Holds for PublicKey {
    type Key = keyfile::PublicKey;

    fn layers(key: Self::Key) -> PyClassInitializer<Self> {
        Self { key }.into()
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
        let (py, algorithm) = (class.py(), algorithm_of(class)?);
        ask_for_a_key(algorithm)?;
        let key = py.detach(|| keyfile::PublicKey::from_raw(algorithm, &data));
        classes::public_object(py, key.or_raise()?)
    }

    /// The name of the scheme and its parameter set, such as "ml-kem-768".
    #[getter]
    fn algorithm(&self) -> &'static str {
        self.key.algorithm().name()
    }

    /// The public key of the scheme's spec.
    fn public_bytes_raw<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.key.as_raw())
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
        crate::bytes::to_python(py, &serialization::write_public(&self.key, encoding)?)
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let key = &this.get().key;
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
