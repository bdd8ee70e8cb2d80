//! Which of the library's tests an emulator runs, and how hard. `docs/testing.md` gives the rule.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::artifacts::Program;
use super::{Session, Thoroughness};

/// A test says something about a back end if its full name contains one of these.
pub const ABOUT_A_BACK_END: [&str; 7] = [
    "kernel::",
    "hash::",
    "vectors::",
    "acvp::",
    "pinned",
    "products::",
    "the_back_end",
];

/// Programs that need hold no such test. QEMU could not run `fork`: it ignores `MADV_WIPEONFORK`.
/// The step `arm` gives `vector_lengths` a run of its own.
pub const NATIVE_ONLY: [&str; 7] = [
    "traits",
    "limits",
    "fork",
    "stress",
    "ml_dsa_stack",
    "ml_kem_first_call",
    "vector_lengths",
];

pub fn is_about_a_back_end(test: &str) -> bool {
    ABOUT_A_BACK_END.iter().any(|part| test.contains(part))
}

/// NIST's cases, all of which a full run gives to every emulated CPU.
pub const ACVP: &[&str] = &["acvp::"];

/// The runs of `programs` under an emulator: a sample, and in a full run also every vector of the
/// tests whose names contain one of `in_full`. `launch` gives the command that starts a program.
pub fn runs(
    session: &mut Session,
    programs: &[Program],
    in_full: &[&str],
    launch: impl Fn(&Path) -> Command,
) -> Result<Vec<Command>> {
    let mut runs = Vec::new();
    for program in programs {
        if NATIVE_ONLY.contains(&program.name.as_str()) {
            continue;
        }
        let tests = choose(&program.name, program.tests(launch(&program.path))?)?;
        let is_whole = |name: &String| {
            session.thoroughness == Thoroughness::Full
                && in_full.iter().any(|part| name.contains(part))
        };
        let (whole, sampled): (Vec<_>, Vec<_>) = tests.into_iter().partition(is_whole);
        for (tests, variables) in [
            (whole, session.ordinary_variables()),
            (sampled, session.sample_variables()?),
        ] {
            if !tests.is_empty() {
                let mut run = launch(&program.path);
                run.args(["--quiet", "--exact"]).args(tests).envs(variables);
                runs.push(run);
            }
        }
    }
    Ok(runs)
}

/// The `tests` that are about a back end.
fn choose(program: &str, mut tests: Vec<String>) -> Result<Vec<String>> {
    tests.retain(|name| is_about_a_back_end(name));
    ensure!(
        !tests.is_empty(),
        "no test of `{program}` would be emulated; expected a name with one of {ABOUT_A_BACK_END:?}"
    );
    Ok(tests)
}

#[test]
fn names_choose_the_tests_and_choosing_none_is_an_error() {
    let names = vec!["vectors::keys".into(), "bad_input::keys".into()];
    assert_eq!(choose("kem", names).unwrap(), ["vectors::keys"]);
    assert!(choose("kem", vec!["bad_input::keys".into()]).is_err());
}
