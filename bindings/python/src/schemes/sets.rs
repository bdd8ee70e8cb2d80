//! Two classes for each row of the library's list.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use quincunx::{Algorithm, keyfile};

use super::classes::{self, Set, subclass};
use super::ibe::{Master, MasterPublic, UserKey};
use super::kem::{KemPrivateKey, KemPublicKey};
use super::keys::Holds;
use super::ml_dsa::{MlDsaPrivateKey, MlDsaPublicKey};
use super::signature::{SigningKey, VerifyingKey};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    let all = || Algorithm::ALL.iter().map(|&set| declare(py, set)).collect();
    for set in classes::SETS.get_or_try_init::<_, PyErr>(py, all)? {
        for class in &set.classes {
            module.add(class.bind(py).name()?, class)?;
        }
    }
    Ok(())
}

fn declare(py: Python<'_>, algorithm: Algorithm) -> PyResult<Set> {
    if algorithm == Algorithm::Ibe2048 {
        Ok(Set {
            algorithm,
            classes: [Master::type_object(py), MasterPublic::type_object(py)].map(Bound::unbind),
            wrap_private: |py, key| match key.identity() {
                Some(_) => UserKey::object(py, key),
                None => Master::object(py, key),
            },
            wrap_public: MasterPublic::object,
        })
    } else if algorithm.ciphertext_len().is_some() {
        subclasses::<KemPrivateKey, KemPublicKey>(py, algorithm)
    } else if algorithm.name().starts_with("ml-dsa") {
        subclasses::<MlDsaPrivateKey, MlDsaPublicKey>(py, algorithm)
    } else {
        subclasses::<SigningKey, VerifyingKey>(py, algorithm)
    }
}

fn subclasses<Private, Public>(py: Python<'_>, algorithm: Algorithm) -> PyResult<Set>
where
    Private: Holds<Key = keyfile::PrivateKey>,
    Public: Holds<Key = keyfile::PublicKey>,
{
    let capitals = algorithm.name().replace('-', "").to_ascii_uppercase();
    let stem = capitals
        .replace("FALCON", "Falcon")
        .replace("XWING", "XWing");
    let warning = match algorithm.name().split_once('-') {
        Some(("falcon", _)) => " It is round 3's Falcon, and not FN-DSA.",
        Some(("gpv", _)) => " It is no standard, and has had no outside review.",
        _ => "",
    };
    let doc = format!("A key of {algorithm}.{warning}");
    let private = subclass(
        &Private::type_object(py),
        &format!("{stem}PrivateKey"),
        &doc,
    )?;
    let public = subclass(&Public::type_object(py), &format!("{stem}PublicKey"), &doc)?;
    Ok(Set {
        algorithm,
        classes: [private, public],
        wrap_private: Private::object,
        wrap_public: Public::object,
    })
}
