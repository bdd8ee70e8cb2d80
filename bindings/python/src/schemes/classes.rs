//! Which class a key gets. `sets` fills the table when the module loads.

use std::ffi::CString;
use std::ptr::null_mut;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use pyo3::{ffi, intern};
use quincunx::{Algorithm, keyfile};

use crate::memory;

/// Puts a key into an object of the class that has its methods.
pub type Wrap<K> = for<'py> fn(Python<'py>, K) -> PyResult<Bound<'py, PyAny>>;

pub struct Set {
    pub algorithm: Algorithm,
    /// Of its private keys, and of its public keys.
    pub classes: [Py<PyType>; 2],
    pub wrap_private: Wrap<keyfile::PrivateKey>,
    pub wrap_public: Wrap<keyfile::PublicKey>,
}

pub static SETS: PyOnceLock<Vec<Set>> = PyOnceLock::new();

fn sets(py: Python<'_>) -> impl Iterator<Item = &'static Set> {
    SETS.get(py).into_iter().flatten()
}

fn set_of(py: Python<'_>, algorithm: Algorithm) -> &'static Set {
    let set = sets(py).find(|set| set.algorithm == algorithm);
    set.expect("every algorithm has its classes")
}

pub fn algorithm_of(class: &Bound<'_, PyType>) -> PyResult<Algorithm> {
    match sets(class.py()).find(|set| set.classes.iter().any(|its| its.is(class))) {
        Some(set) => Ok(set.algorithm),
        None => Err(PyTypeError::new_err(format!(
            "{} is not the class of a parameter set, such as MLKEM768PrivateKey or IBE2048MasterKey",
            class.name()?
        ))),
    }
}

/// Raises `MemoryError` if one more key would not fit.
pub fn ask_for_a_key(algorithm: Algorithm) -> PyResult<()> {
    memory::ask("a key", algorithm.key_memory())
}

pub fn private_object(py: Python<'_>, key: keyfile::PrivateKey) -> PyResult<Bound<'_, PyAny>> {
    let set = set_of(py, key.algorithm());
    match key.identity() {
        Some(_) => (set.wrap_private)(py, key),
        None => named((set.wrap_private)(py, key)?, &set.classes[0]),
    }
}

pub fn public_object(py: Python<'_>, key: keyfile::PublicKey) -> PyResult<Bound<'_, PyAny>> {
    let set = set_of(py, key.algorithm());
    named((set.wrap_public)(py, key)?, &set.classes[1])
}

/// PyO3 builds objects only of classes that are declared in Rust. A set's class has its base's layout.
fn named<'py>(object: Bound<'py, PyAny>, class: &Py<PyType>) -> PyResult<Bound<'py, PyAny>> {
    object.setattr(intern!(object.py(), "__class__"), class)?;
    Ok(object)
}

/// A final class that adds only a name to `base`. `type()` would add the collector's header too.
#[allow(unsafe_code)]
pub fn subclass(base: &Bound<'_, PyType>, name: &str, doc: &str) -> PyResult<Py<PyType>> {
    let name = CString::new(format!("quincunx.{name}"))?;
    let doc = CString::new(doc)?;
    let slot = |slot, pfunc| ffi::PyType_Slot { slot, pfunc };
    let mut slots = [
        slot(ffi::Py_tp_doc, doc.as_ptr().cast_mut().cast()),
        slot(0, null_mut()),
    ];
    let mut spec = ffi::PyType_Spec {
        name: name.as_ptr(),
        basicsize: 0,
        itemsize: 0,
        flags: ffi::Py_TPFLAGS_DEFAULT as _,
        slots: slots.as_mut_ptr(),
    };
    // SAFETY: the thread is attached, `slots` ends in a zero, and Python copies both strings. The
    // result is a new reference, or null with an exception set.
    let class = unsafe {
        let class = ffi::PyType_FromSpecWithBases(&mut spec, base.as_ptr());
        Bound::from_owned_ptr_or_err(base.py(), class)?
    };
    Ok(class.cast_into::<PyType>()?.unbind())
}
