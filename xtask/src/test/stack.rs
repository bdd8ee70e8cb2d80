//! Runs the small-stack test against an unoptimised library, whose frames are the largest.

use anyhow::Result;

use super::{Session, artifacts, backends};

pub fn test_unoptimised(session: &mut Session) -> Result<()> {
    let tests = [artifacts::unoptimised_test(
        "ml_dsa_stack",
        "std,getrandom,ml-dsa",
    )?];
    let runs = backends::lacking().map(|backend| backends::on(backend, &tests[0].path));
    backends::start_bochs(session, "test stack, under Bochs", runs.collect())?;
    let variables = session.native_variables();
    backends::native()
        .try_for_each(|backend| backends::run_natively(backend, &tests, &[], &variables))
}
