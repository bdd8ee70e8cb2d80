//! The operations that every check examines. `docs/checks.md` says how to add some.

mod cache;
#[cfg(feature = "everything")]
mod falcon;
mod fixed_weight;
mod gaussian;
#[cfg(feature = "everything")]
mod hpke;
mod hybrid;
#[cfg(feature = "everything")]
mod ibe;
mod kem;
#[cfg(feature = "everything")]
mod keyfile;
mod matrix;
mod ml_dsa;
#[cfg(feature = "everything")]
mod module;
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
    pub body: Box<dyn Fn(&mut Probe)>,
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
        Self::boxed(name, Box::new(body))
    }

    fn boxed(name: impl Into<String>, body: Box<dyn Fn(&mut Probe)>) -> Self {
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

#[derive(Clone, Copy, PartialEq)]
enum Family {
    MlKem,
    XWing,
    Streamlined,
    LPrime,
    MlDsa,
    Falcon,
    Gpv,
}

impl Family {
    fn of(algorithm: Algorithm) -> Self {
        match algorithm.name().trim_end_matches(char::is_numeric) {
            "ml-kem-" => Self::MlKem,
            "x-wing" => Self::XWing,
            "sntrup" => Self::Streamlined,
            "ntrulpr" => Self::LPrime,
            "ml-dsa-" => Self::MlDsa,
            "falcon-" => Self::Falcon,
            "gpv-" => Self::Gpv,
            _ => panic!("{algorithm} has no `Family`; add one that says where its secrets lie"),
        }
    }

    fn is_ntru_prime(self) -> bool {
        matches!(self, Self::Streamlined | Self::LPrime)
    }
}

/// The secret parts of a private key.
fn secret_parts(algorithm: Algorithm) -> [std::ops::Range<usize>; 2] {
    let (len, public) = (algorithm.private_key_len(), algorithm.public_key_len());
    let around_public = |small: usize| [0..small, small + public..len - 32];
    match Family::of(algorithm) {
        // The vector, and z.
        Family::MlKem => [0..public - 32, len - 32..len],
        Family::XWing => [0..len, 0..0],
        // f and 1/g, and a ρ as long as either. A 32-byte hash comes last.
        Family::Streamlined => around_public((len - public - 32) / 3 * 2),
        // a, and a ρ of 32 bytes.
        Family::LPrime => around_public(len - public - 64),
        // A key is ρ, K, tr, and then s₁, s₂ and t₀.
        Family::MlDsa => [32..64, 128..len],
        Family::Falcon => [1..len, 0..0],
        Family::Gpv => [32..len, 0..0],
    }
}

fn expect_secret_key(probe: &Probe, algorithm: Algorithm, key: &[u8]) {
    for part in secret_parts(algorithm) {
        probe.expect_secret(&key[part]);
    }
}

/// The subjects of one row of the library's list.
struct OfAlgorithm;

impl Visitor for OfAlgorithm {
    type Output = Vec<Subject>;

    fn kem<K: Kem>(self) -> Vec<Subject> {
        kem::subjects::<K>()
    }

    fn signature_scheme<S: SignatureScheme>(self) -> Vec<Subject> {
        signature::subjects::<S>()
    }

    fn ibe(self) -> Vec<Subject> {
        #[cfg(feature = "everything")]
        return ibe::subjects();
        #[cfg(not(feature = "everything"))]
        unreachable!("the list has no such row")
    }
}

fn all() -> Vec<Subject> {
    let listed = Algorithm::ALL.iter().flat_map(|row| row.visit(OfAlgorithm));
    let sampled = [kem::SAMPLED, signature::SAMPLED].concat();
    let groups: [(Vec<Subject>, &[&str]); _] = [
        (listed.collect(), &sampled),
        (ml_dsa::subjects(), &[]),
        #[cfg(feature = "everything")]
        (falcon::subjects(), falcon::SAMPLED),
        (sample::subjects(), sample::SAMPLED),
        (ring::subjects(), ring::SAMPLED),
        (matrix::subjects(), matrix::SAMPLED),
        #[cfg(feature = "everything")]
        (newhope::subjects(), newhope::SAMPLED),
        (fixed_weight::subjects(), fixed_weight::SAMPLED),
        #[cfg(feature = "everything")]
        (ntru_prime::subjects(), ntru_prime::SAMPLED),
        (gaussian::subjects(), gaussian::SAMPLED),
        #[cfg(feature = "everything")]
        (trapdoor::subjects(), trapdoor::SAMPLED),
        #[cfg(feature = "everything")]
        (module::subjects(), module::SAMPLED),
        (hybrid::subjects(), &[]),
        #[cfg(feature = "everything")]
        (keyfile::subjects(), &[]),
        #[cfg(feature = "everything")]
        (hpke::subjects(), &[]),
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
