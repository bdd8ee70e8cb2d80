//! HPKE on a short message, beside the `hpke` crate and pyca/cryptography.

use super::grid::{Grid, US, timed_by};
use super::peers::{HPKE, PYCA, PYTHON};
use super::ratio::Ratio;
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;

pub const SCHEME: Scheme = Scheme {
    title: "HPKE",
    names: &["hpke-ml-kem-768", "hpke-x-wing"],
    program: Program::Speed,
    rivals: &[
        Rival {
            peer: HPKE,
            differences: "has its own KEMs, and the same key schedule and cipher as we have.",
        },
        super::python::SCHEME.rivals[0],
        super::python::SCHEME.rivals[1],
    ],
};

pub fn table(times: &Times) -> Option<String> {
    Grid::new(times, timed_by(times, times.best_backend(), SCHEME.names))
        .best(US)
        .over(&[HPKE])
        .figures("From Python, µs", |name, op| {
            Some(times.ns(PYTHON.name, name, op)? / 1e3)
        })
        .column(&format!("Python over {}", PYCA.title), |name, op| {
            times
                .speed_up(PYTHON.name, PYCA, name, op)
                .map(Ratio::judged)
        })
        .finish(&["Name", "Operation"])
}
