//! The operations that every check examines. `docs/checks.md` says how to add some.

mod cache;
#[cfg(feature = "everything")]
mod falcon;
mod fixed_weight;
mod gaussian;
#[cfg(feature = "everything")]
mod hybrid;
#[cfg(feature = "everything")]
mod ibe;
mod kem;
#[cfg(feature = "everything")]
mod keyfile;
mod ml_dsa;
#[cfg(feature = "everything")]
mod newhope;
#[cfg(feature = "everything")]
mod ntru_prime;
mod ring;
mod sample;
mod signature;
#[cfg(feature = "everything")]
mod trapdoor;

use anyhow::{Result, ensure};
use quincunx::{Algorithm, Kem, SignatureScheme, Visitor};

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
    /// The checks that cannot take it. `docs/checks.md` says why.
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

    fn extra_if(mut self, is_extra: bool) -> Self {
        self.is_extra |= is_extra;
        self
    }

    fn skipped_by(self, skipped_by: &'static [Method]) -> Self {
        Self { skipped_by, ..self }
    }
}

/// The subjects of one row of the library's list.
struct OfAlgorithm;

impl Visitor for OfAlgorithm {
    type Output = Vec<Subject>;

    fn kem<K: Kem>(self) -> Vec<Subject> {
        let subjects = kem::subjects::<K>().into_iter();
        #[cfg(feature = "everything")]
        let subjects =
            subjects.chain(keyfile::of_algorithm::<quincunx::kem::DecapsulationKey<K>>());
        subjects.collect()
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Vec<Subject> {
        let subjects = signature::subjects::<S>().into_iter();
        #[cfg(feature = "everything")]
        let subjects =
            subjects.chain(keyfile::of_algorithm::<quincunx::signature::SigningKey<S>>());
        subjects.collect()
    }

    fn ibe(self) -> Vec<Subject> {
        #[cfg(feature = "everything")]
        return Vec::from_iter(
            ibe::subjects()
                .into_iter()
                .chain(keyfile::of_algorithm::<quincunx::ibe_2048::MasterKey>()),
        );
        #[cfg(not(feature = "everything"))]
        unreachable!("the list has no such row")
    }
}

fn all() -> Vec<Subject> {
    let listed = Algorithm::ALL.iter().flat_map(|row| row.visit(OfAlgorithm));
    let groups: [(Vec<Subject>, &[&str]); _] = [
        (
            listed.collect(),
            &[kem::SAMPLED, signature::SAMPLED].concat(),
        ),
        (ml_dsa::subjects(), &[]),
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
        (hybrid::subjects(), &[]),
        #[cfg(feature = "everything")]
        (keyfile::subjects(), &[]),
    ];
    let mut all = Vec::new();
    for (subjects, sampled) in groups {
        for name in sampled {
            let exists = subjects.iter().any(|subject| subject.name == *name);
            assert!(
                exists || !cfg!(feature = "everything"),
                "{name} is sampled, but is no subject"
            );
        }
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
