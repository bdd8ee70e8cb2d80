//! The long checks of some schemes.

use anyhow::{Result, ensure};

use crate::{constant_time, test};

/// Where the checks of one scheme are.
pub struct Scheme {
    /// Also the name of its integration test. Those whose names start with it are its too.
    name: &'static str,
    /// Parts of the names of its unit tests, and of those of the kernels that it uses.
    unit_tests: &'static [&'static str],
    /// The starts of the names of its constant-time subjects.
    subjects: &'static [&'static str],
}

const SCHEMES: &[Scheme] = &[
    Scheme {
        name: "ml_kem",
        unit_tests: &["ml_kem::", "q3329::", "hash::"],
        subjects: &["ml-kem"],
    },
    Scheme {
        name: "ml_dsa",
        unit_tests: &["ml_dsa::", "q8380417::", "hash::"],
        subjects: &["ml-dsa"],
    },
    Scheme {
        name: "falcon",
        unit_tests: &["falcon::", "q12289::", "reals::", "hash::"],
        subjects: &["falcon"],
    },
    Scheme {
        name: "newhope",
        unit_tests: &["q12289::", "aes::", "hash::"],
        subjects: &["newhope"],
    },
    Scheme {
        name: "ntru_prime",
        unit_tests: &["ntru_prime::", "sort::", "weight::"],
        subjects: &["sntrup", "ntrulpr"],
    },
    Scheme {
        name: "hybrid",
        unit_tests: &["x25519::", "q3329::", "hash::"],
        subjects: &["x-wing", "x25519mlkem768"],
    },
    Scheme {
        name: "ring",
        unit_tests: &["residues::"],
        subjects: &["ring"],
    },
    Scheme {
        name: "sample",
        unit_tests: &[
            "uniform::",
            "noise::",
            "reals::",
            "stream::",
            "sort::",
            "weight::",
        ],
        subjects: &["rng", "gaussian", "reals", "weight", "sort"],
    },
    Scheme {
        name: "trapdoor",
        unit_tests: &["trapdoor::", "reals::"],
        subjects: &["trapdoor", "gadget"],
    },
    Scheme {
        name: "gpv_ibe",
        unit_tests: &["gpv::", "frozen_tests::", "reals::"],
        subjects: &["gpv", "ibe"],
    },
];

/// A quick run checks that each selects a test, since proofs are seldom run.
pub fn unit_filters() -> Vec<&'static str> {
    SCHEMES
        .iter()
        .flat_map(|scheme| scheme.unit_tests)
        .copied()
        .collect()
}

pub fn prove(prefix: &str) -> Result<()> {
    for scheme in matching(prefix)? {
        test::prove(scheme.name, scheme.unit_tests)?;
        constant_time::run(constant_time::Arguments::full(scheme.subjects))?;
    }
    Ok(())
}

pub fn matching(prefix: &str) -> Result<Vec<&'static Scheme>> {
    let start = prefix.replace('-', "_");
    let mut schemes = Vec::from_iter(SCHEMES);
    schemes.retain(|scheme| scheme.name.starts_with(&start));
    ensure!(
        !schemes.is_empty(),
        "no scheme starts with {prefix:?}; expected the start of one of {:?}",
        Vec::from_iter(SCHEMES.iter().map(|scheme| scheme.name))
    );
    Ok(schemes)
}

#[test]
fn a_prefix_picks_schemes_or_is_an_error() {
    let names = Vec::from_iter(matching("ml-").unwrap().iter().map(|scheme| scheme.name));
    assert_eq!(names, ["ml_kem", "ml_dsa"]);
    assert!(matching("kem").is_err());
}
