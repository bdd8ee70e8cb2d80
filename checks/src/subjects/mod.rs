//! The operations that every check examines. A scheme adds one file, and one line to `all`.

#[cfg(feature = "everything")]
mod falcon;
mod fixed_weight;
mod gaussian;
#[cfg(feature = "everything")]
mod gpv;
#[cfg(feature = "everything")]
mod hybrid;
#[cfg(feature = "everything")]
mod ibe;
#[cfg(feature = "everything")]
mod keyfile;
mod ml_dsa;
mod ml_kem;
#[cfg(feature = "everything")]
mod newhope;
#[cfg(feature = "everything")]
mod ntru_prime;
mod ring;
mod sample;
#[cfg(feature = "everything")]
mod trapdoor;

use anyhow::{Result, ensure};

use crate::check::Method;
use crate::probe::Probe;

pub struct Subject {
    pub name: String,
    /// Sets up inputs, then calls `Probe::observe` once. Public inputs, and the sizes of all
    /// allocations, must be the same in every run.
    pub body: fn(&mut Probe),
    /// Whether the tracer takes it without `--full`.
    pub sampled: bool,
    /// Whether `memcheck` and `residue` need `--full` to take it.
    pub is_extra: bool,
    pub secrets: Secrets,
    /// The checks that cannot take it. `SECURITY.md` says why.
    pub skipped_by: &'static [Method],
}

/// Where a subject's secrets come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Secrets {
    /// The probe.
    Given,
    /// The system, where valgrind cannot mark them.
    Drawn,
    /// Anywhere. The subject names them, and only `residue` runs it, to search for copies.
    Named,
    /// It has none. Only `residue` runs it, to measure its stack.
    None,
}

impl Subject {
    pub fn new(name: impl Into<String>, body: fn(&mut Probe)) -> Self {
        Self {
            name: name.into(),
            body,
            sampled: false,
            is_extra: false,
            secrets: Secrets::Given,
            skipped_by: &[],
        }
    }

    pub fn with(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    fn skipped_by(self, skipped_by: &'static [Method]) -> Self {
        Self { skipped_by, ..self }
    }
}

fn all() -> Vec<Subject> {
    let schemes = [
        (ml_kem::subjects(), ml_kem::SAMPLED),
        (ml_dsa::subjects(), ml_dsa::SAMPLED),
        #[cfg(feature = "everything")]
        (falcon::subjects(), falcon::SAMPLED),
        (sample::subjects(), sample::SAMPLED),
        (ring::subjects(), ring::SAMPLED),
        #[cfg(feature = "everything")]
        (newhope::subjects(), newhope::SAMPLED),
        (fixed_weight::subjects(), fixed_weight::SAMPLED),
        #[cfg(feature = "everything")]
        (ntru_prime::subjects(), ntru_prime::SAMPLED),
        (gaussian::subjects(), gaussian::SAMPLED),
        #[cfg(feature = "everything")]
        (trapdoor::subjects(), trapdoor::SAMPLED),
        #[cfg(feature = "everything")]
        (gpv::subjects(), gpv::SAMPLED),
        #[cfg(feature = "everything")]
        (ibe::subjects(), ibe::SAMPLED),
        #[cfg(feature = "everything")]
        (hybrid::subjects(), hybrid::SAMPLED),
        #[cfg(feature = "everything")]
        (keyfile::subjects(), &[]),
    ];
    let mut all = Vec::new();
    for (subjects, sampled) in schemes {
        all.extend(subjects.into_iter().map(|subject| Subject {
            sampled: sampled.contains(&subject.name.as_str()),
            ..subject
        }));
    }
    all
}

/// The subjects whose names start with one of `prefixes`; all of them if there is no prefix.
pub fn matching(prefixes: &[String]) -> Result<Vec<Subject>> {
    let mut subjects = all();
    for prefix in prefixes {
        ensure!(
            subjects
                .iter()
                .any(|subject| subject.name.starts_with(prefix)),
            "no subject starts with {prefix:?}; expected the start of a name such as {}",
            subjects[0].name
        );
    }
    if !prefixes.is_empty() {
        subjects.retain(|subject| {
            prefixes
                .iter()
                .any(|prefix| subject.name.starts_with(prefix))
        });
    }
    Ok(subjects)
}
