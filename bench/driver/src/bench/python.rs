//! The Python package, beside pyca/cryptography and the same calls from Rust.

use super::grid::{Grid, US, timed_by};
use super::peers::{PYCA, PYTHON};
use super::ratio::Ratio;
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;

pub const SCHEME: Scheme = Scheme {
    title: "From Python",
    names: &["python-ml-kem-768", "python-ml-dsa-65"],
    program: Program::Kernels { scheme: "python" },
    rivals: &[
        Rival {
            peer: PYTHON,
            differences: "runs on the fastest back end.",
        },
        Rival {
            peer: PYCA,
            differences: "is its published wheel, with the OpenSSL that it holds.",
        },
    ],
};

pub fn table(times: &Times) -> Option<String> {
    let mut rows = timed_by(times, PYTHON.name, SCHEME.names);
    for row in &mut rows {
        row.labels[0] = row.name.replace("python-", "");
    }
    Grid::new(times, rows)
        .figures("From Python, µs", |name, op| {
            Some(times.ns(PYTHON.name, name, op)? / 1e3)
        })
        .column(&format!("Over {}", PYCA.title), |name, op| {
            times
                .speed_up(PYTHON.name, PYCA, name, op)
                .map(Ratio::judged)
        })
        .titled("From Rust", US)
        .finish(&["Set", "Operation"])
}
