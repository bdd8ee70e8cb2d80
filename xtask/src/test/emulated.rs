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

/// The runs of `programs` under an emulator. `launch` gives the command that starts one of them.
pub fn runs(
    session: &mut Session,
    programs: &[Program],
    launch: impl Fn(&Path) -> Command,
) -> Result<Vec<Command>> {
    let mut runs = Vec::new();
    for program in programs {
        if NATIVE_ONLY.contains(&program.name.as_str()) {
            continue;
        }
        let (chosen, rest) = split(&program.name, program.tests(launch(&program.path))?)?;
        let mut add = |tests: Vec<String>, variables| {
            if !tests.is_empty() {
                let mut run = launch(&program.path);
                run.args(["--quiet", "--exact"]).args(tests);
                run.envs::<Vec<_>, _, _>(variables);
                runs.push(run);
            }
        };
        match session.thoroughness {
            Thoroughness::Quick => add(chosen, session.sample_variables()?),
            Thoroughness::Full => {
                add(chosen, session.ordinary_variables());
                add(rest, session.sample_variables()?);
            }
        }
    }
    Ok(runs)
}

/// The `tests` that are about a back end, and the rest.
fn split(program: &str, tests: Vec<String>) -> Result<(Vec<String>, Vec<String>)> {
    let (chosen, rest): (Vec<_>, Vec<_>) = tests
        .into_iter()
        .partition(|name| is_about_a_back_end(name));
    ensure!(
        !chosen.is_empty(),
        "no test of `{program}` would be emulated; expected a name with one of {ABOUT_A_BACK_END:?}"
    );
    Ok((chosen, rest))
}

#[test]
fn names_choose_the_tests_and_choosing_none_is_an_error() {
    let (chosen, rest) = split(
        "kem",
        vec!["vectors::keys".into(), "bad_input::keys".into()],
    )
    .unwrap();
    assert_eq!([chosen, rest], [["vectors::keys"], ["bad_input::keys"]]);
    assert!(split("kem", vec!["bad_input::keys".into()]).is_err());
}
