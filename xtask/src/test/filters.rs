//! A test program passes when a filter selects nothing, as it would after a renaming.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell;

/// The tests that `program` would run, with the arguments that it has.
pub fn list(program: &mut Command) -> Result<Vec<String>> {
    let listing = shell::capture(program.args(["--list", "--format=terse"]))?;
    let names = listing
        .lines()
        .filter_map(|line| line.strip_suffix(": test"));
    Ok(names.map(String::from).collect())
}

/// Fails unless each of `filters` selects one of `tests`.
pub fn check(tests: &[String], filters: &[&str]) -> Result<()> {
    for filter in filters {
        ensure!(
            tests.iter().any(|test| test.contains(filter)),
            "no test has {filter:?} in its name; expected at least one"
        );
    }
    Ok(())
}

#[test]
fn each_filter_must_select_a_test() {
    let tests = list(&mut Command::new(std::env::current_exe().unwrap())).unwrap();
    check(&tests, &["filters::", "each_filter_must"]).unwrap();
    for nothing in ["kyber::", ": test"] {
        assert!(check(&tests, &["filters::", nothing]).is_err());
    }
}
