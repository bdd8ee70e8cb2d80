//! The NewHope key exchange.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use quincunx::newhope::{self, Generator};

use super::results::Sent;
use crate::bytes::Bytes;
use crate::errors::OrRaise;

fn generator_named(name: &str) -> PyResult<Generator> {
    match name {
        "shake128" => Ok(Generator::Shake128),
        "sha256" => Ok(Generator::Sha256),
        "aes256" => Ok(Generator::Aes256),
        _ => Err(PyValueError::new_err(
            r#"generator must be "shake128", "sha256" or "aes256""#,
        )),
    }
}

/// The side that speaks first in NewHope, for one exchange. The exchange is unauthenticated.
///
/// Send `message`, and give the reply to `finish`. Both sides must use the same `generator`:
/// "shake128" (as published), "sha256" or "aes256".
#[pyclass(module = "quincunx", name = "NewHopeServer")]
pub struct Server {
    /// What to send to the client.
    #[pyo3(get)]
    message: Py<PyBytes>,
    waiting: Option<Box<newhope::Server>>,
    process: u32,
}

#[pymethods]
impl Server {
    #[new]
    #[pyo3(signature = (generator="shake128"))]
    fn new(py: Python<'_>, generator: &str) -> PyResult<Self> {
        let generator = generator_named(generator)?;
        crate::memory::ask("a server", 8 << 10)?;
        let server = py.detach(|| newhope::Server::new(generator)).or_raise()?;
        let message = crate::bytes::to_python(py, server.message())?.unbind();
        Ok(Self {
            message,
            waiting: Some(Box::new(server)),
            process: std::process::id(),
        })
    }

    /// Returns the 32-byte shared secret. It works once, and only in the process that made the
    /// server: a client that could try many replies would learn the server's secret.
    fn finish<'py>(&mut self, py: Python<'py>, reply: Bytes) -> PyResult<Bound<'py, PyBytes>> {
        if self.process != std::process::id() {
            return Err(PyValueError::new_err(
                "the server was made before a fork; make a new NewHopeServer in this process",
            ));
        }
        let secret = self.waiting.take().map(|server| server.finish(&reply));
        let secret = secret.ok_or_else(|| {
            PyValueError::new_err("the exchange is over; make a new NewHopeServer for each one")
        })?;
        crate::bytes::to_python(py, &secret.or_raise()?)
    }
}

/// Answers a NewHopeServer's message, and returns the named tuple `(shared_secret, reply)`.
#[pyfunction]
#[pyo3(signature = (message, generator="shake128"))]
pub fn newhope_respond<'py>(
    py: Python<'py>,
    message: Bytes,
    generator: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let generator = generator_named(generator)?;
    let response = py
        .detach(|| newhope::respond(generator, &message))
        .or_raise()?;
    Sent::new(&response.shared_secret, &response.message[..]).to_newhope_response(py)
}
