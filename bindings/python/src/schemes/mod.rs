//! The schemes, under pyca/cryptography's names.
//!
//! Each method is written once, on a base class that holds the library's key of any algorithm.
//! `sets` declares a subclass for each parameter set, which adds only a name.

mod batch;
mod classes;
mod hpke;
mod hpke_suites;
mod ibe;
mod kem;
mod keys;
mod ml_dsa;
mod newhope;
mod pieces;
mod results;
mod serialization;
mod sets;
mod signature;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<keys::PrivateKey>()?;
    module.add_class::<keys::PublicKey>()?;
    module.add_class::<kem::KemPrivateKey>()?;
    module.add_class::<kem::KemPublicKey>()?;
    module.add_class::<signature::SigningKey>()?;
    module.add_class::<signature::VerifyingKey>()?;
    module.add_class::<ml_dsa::MlDsaPrivateKey>()?;
    module.add_class::<ml_dsa::MlDsaPublicKey>()?;
    module.add_class::<ml_dsa::MuHasher>()?;
    module.add_class::<ibe::UserKey>()?;
    module.add_class::<newhope::Server>()?;
    hpke::register(module)?;
    sets::register(module)?;
    module.add_function(wrap_pyfunction!(newhope::newhope_respond, module)?)?;
    module.add_function(wrap_pyfunction!(serialization::load_private_key, module)?)?;
    module.add_function(wrap_pyfunction!(serialization::load_public_key, module)?)
}
