//! Key files, and pyca/cryptography's way of asking for them.
//!
//! Its enums and ours are both read by name, so that neither package needs the other.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use quincunx::Error;
use quincunx::SecretBytes;
use quincunx::keyfile::{MAX_FILE_LEN, PrivateForm, PrivateKey, PublicKey};

use super::classes;
use crate::bytes::{Bytes, wrong_type};
use crate::errors::OrRaise;
use crate::memory;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Pem,
    Der,
    Raw,
}

/// The name, in capitals, of a member of an enum that is called `class`. A string names itself.
fn member(object: &Bound<'_, PyAny>, class: &str) -> PyResult<String> {
    if !object.is_instance_of::<PyString>() && object.get_type().name()? != class {
        return Err(wrong_type(
            &format!("a member of {class}, or its name"),
            object,
        ));
    }
    let text = object.str()?.to_str()?.to_ascii_uppercase();
    Ok(text.rsplit('.').next().unwrap_or_default().to_owned())
}

/// Reads an encoding, and checks that `format` fits it: `Raw` for raw bytes, and otherwise `container`.
pub fn encoding(
    encoding: Option<&Bound<'_, PyAny>>,
    format: Option<&Bound<'_, PyAny>>,
    container: &str,
) -> PyResult<Encoding> {
    let name = encoding.map(|name| member(name, "Encoding")).transpose()?;
    let (encoding, expected) = match name.as_deref() {
        None | Some("PEM") => (Encoding::Pem, container),
        Some("DER") => (Encoding::Der, container),
        Some("RAW") => (Encoding::Raw, "Raw"),
        Some(_) => {
            return Err(PyValueError::new_err(
                "the encoding must be PEM, DER or Raw",
            ));
        }
    };
    let class = if container == "PKCS8" {
        "PrivateFormat"
    } else {
        "PublicFormat"
    };
    match format.map(|name| member(name, class)).transpose()? {
        Some(name) if !name.eq_ignore_ascii_case(expected) => Err(PyValueError::new_err(format!(
            "with this encoding, the format must be {expected}"
        ))),
        _ => Ok(encoding),
    }
}

/// The password in a `BestAvailableEncryption`.
pub fn password(encryption: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Bytes>> {
    let Some(encryption) = encryption else {
        return Ok(None);
    };
    match encryption.get_type().name()?.to_str()? {
        "NoEncryption" => Ok(None),
        "BestAvailableEncryption" => Bytes::new(&encryption.getattr("password")?).map(Some),
        _ => Err(wrong_type(
            "NoEncryption() or BestAvailableEncryption(password)",
            encryption,
        )),
    }
}

pub fn write_private(
    key: &PrivateKey,
    encoding: Encoding,
    form: Option<&str>,
    password: Option<&[u8]>,
) -> PyResult<SecretBytes> {
    let refuse = |cause| Err(PyValueError::new_err(cause));
    let form = match form {
        None => key.form(),
        Some("seed") => PrivateForm::Seed,
        Some("expanded") => PrivateForm::Expanded,
        Some("both") => PrivateForm::Both,
        Some(_) => return refuse(r#"form must be "seed", "expanded" or "both""#),
    };
    match (encoding, password) {
        (Encoding::Pem, None) => key.to_pem(form).or_raise(),
        (Encoding::Der, None) => key.to_der(form).or_raise(),
        (Encoding::Pem, Some(password)) => key.to_encrypted_pem(form, password).or_raise(),
        (Encoding::Der, Some(password)) => key.to_encrypted_der(form, password).or_raise(),
        (Encoding::Raw, Some(_)) => refuse("a raw key cannot be encrypted; use PEM or DER"),
        (Encoding::Raw, None) => match (form, key.seed()) {
            (PrivateForm::Expanded, _) => Ok(key.as_raw().into()),
            (PrivateForm::Seed, Some(seed)) => Ok(seed.into()),
            (PrivateForm::Seed, None) => refuse(r#"the key has no seed; use form="expanded""#),
            _ => refuse("a raw key is the seed or the expanded key; for both, use PEM or DER"),
        },
    }
}

pub fn write_public(key: &PublicKey, encoding: Encoding) -> PyResult<Vec<u8>> {
    match encoding {
        Encoding::Pem => Ok(key.to_pem().into_bytes()),
        Encoding::Der => key.to_der().or_raise(),
        Encoding::Raw => Ok(key.as_raw().to_vec()),
    }
}

/// Asks for room for a file's decoded copies, and for the largest key. The library refuses a longer
/// file unread.
fn ask_to_parse(file: &[u8]) -> PyResult<()> {
    let copies = if file.len() <= MAX_FILE_LEN {
        4 * file.len()
    } else {
        0
    };
    memory::ask("the key file", copies + (1 << 19))
}

fn read_private(file: &[u8], password: Option<&[u8]>) -> PyResult<PrivateKey> {
    let plain = PrivateKey::parse(file);
    let is_encrypted = matches!(&plain, Err(Error::KeyFile(error)) if error.needs_passphrase());
    // As in pyca/cryptography, both mismatches are a `TypeError`.
    match password {
        Some(password) if is_encrypted => PrivateKey::parse_encrypted(file, password).or_raise(),
        None if is_encrypted => Err(PyTypeError::new_err(
            "the private key is encrypted, and no password was given",
        )),
        Some(_) if plain.is_ok() => Err(PyTypeError::new_err(
            "a password was given, but the private key is not encrypted",
        )),
        _ => plain.or_raise(),
    }
}

/// Reads and checks a private key of any scheme, from PEM or DER.
///
/// Raises ValueError for a bad file or a wrong password, and TypeError if a password is missing or
/// is not needed. The last two arguments are pyca/cryptography's, and have no effect.
#[pyfunction]
#[pyo3(signature = (data, password=None, backend=None, *, unsafe_skip_rsa_key_validation=false))]
pub fn load_private_key<'py>(
    py: Python<'py>,
    data: Bytes,
    password: Option<Bytes>,
    backend: Option<&Bound<'py, PyAny>>,
    unsafe_skip_rsa_key_validation: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let _ = (backend, unsafe_skip_rsa_key_validation);
    ask_to_parse(&data)?;
    let key = py.detach(|| read_private(&data, password.as_deref()))?;
    classes::private_object(py, key)
}

/// Reads a public key of any scheme from PEM or DER: a public key, a private key or a certificate.
///
/// A certificate is only a container here: its signature, dates and names are not checked.
/// `backend` is pyca/cryptography's, and has no effect.
#[pyfunction]
#[pyo3(signature = (data, backend=None))]
pub fn load_public_key<'py>(
    py: Python<'py>,
    data: Bytes,
    backend: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let _ = backend;
    ask_to_parse(&data)?;
    classes::public_object(py, py.detach(|| PublicKey::parse(&data)).or_raise()?)
}
