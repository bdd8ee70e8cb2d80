//! Two classes for each row of the library's list.

use pyo3::prelude::*;
use pyo3::{PyClass, PyTypeInfo};
use quincunx::{Algorithm, keyfile};

use super::classes::{self, Class, Set};
use super::ibe::{Master, MasterPublic, UserKey};
use super::kem::{KemPrivateKey, KemPublicKey};
use super::keys::Holds;
use super::ml_dsa::{MlDsaPrivateKey, MlDsaPublicKey};
use super::signature::{SigningKey, VerifyingKey};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    let declare_all = || {
        Algorithm::ALL
            .iter()
            .map(|&algorithm| declare(py, algorithm))
            .collect()
    };
    for set in classes::SETS.get_or_try_init::<_, PyErr>(py, declare_all)? {
        for class in [&set.private.class, &set.public.class] {
            module.add(class.bind(py).name()?, class)?;
        }
    }
    Ok(())
}

fn declare(py: Python<'_>, algorithm: Algorithm) -> PyResult<Set> {
    if algorithm == Algorithm::Ibe2048 {
        let private = Class {
            class: Master::type_object(py).unbind(),
            wrap: |py, key: keyfile::PrivateKey| match key.identity() {
                Some(_) => UserKey::object(py, key),
                None => Master::object(py, key),
            },
        };
        let public = Class {
            class: MasterPublic::type_object(py).unbind(),
            wrap: MasterPublic::object,
        };
        Ok(Set {
            algorithm,
            private,
            public,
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
    Private: PyClass + Holds<Key = keyfile::PrivateKey>,
    Public: PyClass + Holds<Key = keyfile::PublicKey>,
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
    let subclass = |base, half: &str| {
        let doc = format!(
            "A {} key of {algorithm}.{warning}",
            half.to_ascii_lowercase()
        );
        classes::subclass(&base, &format!("{stem}{half}Key"), &doc)
    };
    Ok(Set {
        algorithm,
        private: Class {
            class: subclass(Private::type_object(py), "Private")?,
            wrap: Private::object,
        },
        public: Class {
            class: subclass(Public::type_object(py), "Public")?,
            wrap: Public::object,
        },
    })
}
