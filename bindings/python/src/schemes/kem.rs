//! Key encapsulation.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyType};
use quincunx::kem::{DecapsulationKey, EncapsulationKey};
use quincunx::{Algorithm, ByteArray, Error, Kem, SecretBytes, SignatureScheme, Visitor, keyfile};

use super::batch::{self, Batch, Budget, Key};
use super::classes::algorithm_of;
use super::keys::{PrivateKey, PublicKey, extends};
use super::results::Sent;
use crate::bytes::{self, Bytes};
use crate::errors::OrRaise;

/// The private key of any key-encapsulation mechanism.
#[pyclass(module = "quincunx", name = "KEMPrivateKey", frozen, subclass, extends = PrivateKey)]
pub struct KemPrivateKey(pub(super) keyfile::PrivateKey);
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
        let algorithm = self.0.algorithm();
        let secrets =
            ciphertexts.in_groups(|group| algorithm.visit(Decapsulate(&self.0, group)))?;
        batch::to_list(py, secrets, |secret| bytes::to_python(py, &secret))
    }
}

/// The public key of any key-encapsulation mechanism.
#[pyclass(module = "quincunx", name = "KEMPublicKey", frozen, subclass, extends = PublicKey)]
pub struct KemPublicKey(pub(super) keyfile::PublicKey);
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
        let sent = keys.in_groups(|group| algorithm.visit(Encapsulate(group)))?;
        batch::to_list(py, sent, |sent| sent.to_encapsulation(py))
    }
}

/// The library's batch for one private key.
struct Decapsulate<'a>(&'a keyfile::PrivateKey, &'a [Bytes]);

impl Decapsulate<'_> {
    fn singly(self) -> Vec<PyResult<SecretBytes>> {
        let decapsulate = |ciphertext: &Bytes| self.0.decapsulate(ciphertext).or_raise();
        self.1.iter().map(decapsulate).collect()
    }
}

impl Visitor for Decapsulate<'_> {
    type Output = Vec<PyResult<SecretBytes>>;

    fn kem<K: Kem>(self) -> Self::Output {
        let whole = self.1.iter().map(|bytes| K::Ciphertext::from_slice(bytes));
        let key = <&DecapsulationKey<K>>::try_from(self.0);
        // A single call names what is wrong.
        let (Ok(key), Some(ciphertexts)) = (key, whole.collect::<Option<Vec<_>>>()) else {
            return self.singly();
        };
        // By reference, so that the vector wipes its own secrets.
        let secrets = key.decapsulate_batch(&ciphertexts);
        secrets
            .iter()
            .map(|secret| Ok(SecretBytes::from(&secret[..])))
            .collect()
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        self.singly()
    }

    fn ibe(self) -> Self::Output {
        self.singly()
    }
}

/// The library's batches on public keys, as objects and as bytes.
struct Encapsulate<'a>(&'a [Key]);

impl Visitor for Encapsulate<'_> {
    type Output = Vec<PyResult<Sent>>;

    fn kem<K: Kem>(self) -> Self::Output {
        let raw: Vec<_> = self.0.iter().filter_map(Key::raw).collect();
        let objects = self.0.iter().filter_map(Key::object);
        let objects: Result<Vec<_>, _> = objects.map(<&EncapsulationKey<K>>::try_from).collect();
        let from_objects = match objects.and_then(|keys| EncapsulationKey::encapsulate_batch(&keys))
        {
            Ok(sent) => sent,
            Err(error) => return vec![Err(error).or_raise()],
        };
        let from_raw = K::encapsulate_batch(&raw);

        // By reference, so that the vectors wipe their own secrets.
        let (mut next_object, mut next_raw) = (from_objects.iter(), from_raw.iter());
        let results = self.0.iter().map(|key| {
            let sent = match key {
                Key::Object(_) => Ok(next_object.next().expect("one result per key")),
                Key::Raw(_) => next_raw.next().expect("one result per key").as_ref(),
            };
            let sent = sent.map_err(Error::clone).or_raise()?;
            Ok(Sent::new(&sent.shared_secret, sent.ciphertext.as_ref()))
        });
        results.collect()
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        self.ibe()
    }

    fn ibe(self) -> Self::Output {
        unreachable!("every subclass is a KEM's")
    }
}

/// Makes so many keys, by the library's batch if they are a KEM's.
pub struct Generate(pub Algorithm, pub usize);

impl Visitor for Generate {
    type Output = Vec<PyResult<keyfile::PrivateKey>>;

    fn kem<K: Kem>(self) -> Self::Output {
        match DecapsulationKey::<K>::generate_batch(self.1) {
            Ok(keys) => keys.into_iter().map(|key| Ok(key.into())).collect(),
            Err(error) => vec![Err(error).or_raise()],
        }
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Self::Output {
        self.ibe()
    }

    fn ibe(self) -> Self::Output {
        let generate = |_| keyfile::PrivateKey::generate(self.0).or_raise();
        (0..self.1).map(generate).collect()
    }
}
