//! Which of the library's tests an emulator runs, and how hard. `docs/testing.md` gives the rule.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::artifacts::Program;
use super::{Session, Thoroughness};
use crate::shell;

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
const NATIVE_ONLY: [&str; 7] = [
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
        let (chosen, rest) = split(&program.name, &list(program, launch(&program.path))?)?;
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

fn list(program: &Program, mut list: Command) -> Result<String> {
    shell::capture(
        list.args(["--list", "--format=terse"])
            .args(&program.filters),
    )
}

/// The tests in `listing` that are about a back end, and the rest.
fn split(program: &str, listing: &str) -> Result<(Vec<String>, Vec<String>)> {
    let (chosen, rest): (Vec<_>, Vec<_>) = listing
        .lines()
        .filter_map(|line| Some(line.strip_suffix(": test")?.to_owned()))
        .partition(|name| is_about_a_back_end(name));
    ensure!(
        !chosen.is_empty(),
        "no test of `{program}` would be emulated; expected a name with one of {ABOUT_A_BACK_END:?}"
    );
    Ok((chosen, rest))
}

#[test]
fn names_choose_the_tests_and_choosing_none_is_an_error() {
    let (chosen, rest) = split("kem", "vectors::keys: test\nbad_input::keys: test\n").unwrap();
    assert_eq!([chosen, rest], [["vectors::keys"], ["bad_input::keys"]]);
    assert!(split("kem", "bad_input::keys: test\n").is_err());
}
