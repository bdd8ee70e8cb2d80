//! `cargo xtask test`: the workspace's tests, then every configuration that they do not reach.

mod artifacts;
pub mod backends;
mod bouncy_castle;
mod builds;
mod old_cpus;
mod openssl;
mod session;
mod stack;

use anyhow::Result;

use crate::shell::{self, cargo};
use session::Session;
pub use session::Thoroughness;

/// The library's scheme features.
const SCHEMES: &[&str] = &[
    "ml-kem",
    "ml-dsa",
    "ring",
    "newhope",
    "ntru-prime",
    "trapdoor",
    "gpv",
    "ibe",
];

/// Every step builds the same packages and features, so that cargo compiles them once.
const CARGO_TEST: &str = "test --workspace --all-features";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Step {
    /// Every test of the workspace, on the back end that this CPU selects
    Workspace,
    /// The library's tests on each back end, under Bochs where need be
    Backends,
    /// ML-DSA-87 on a 512 KiB thread, with the library unoptimised
    Stack,
    /// The release build and the library's tests on emulated Nehalem and Haswell
    OldCpus,
    /// No vector intrinsic is left as a call in the release build
    Inlining,
    /// The library builds without default features, and with each scheme alone
    Features,
}

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// Run only these steps
    #[arg(value_name = "STEP")]
    steps: Vec<Step>,
}

pub fn run(arguments: Arguments, thoroughness: Thoroughness) -> Result<()> {
    let mut session = Session::new(thoroughness);
    let is_wanted = |step: &&Step| arguments.steps.is_empty() || arguments.steps.contains(step);
    let mut steps = <Step as clap::ValueEnum>::value_variants()
        .iter()
        .filter(is_wanted);
    let outcome = steps.try_for_each(|step| match step {
        Step::Workspace => test_workspace(&mut session),
        Step::Backends => backends::test_each(&mut session),
        Step::Stack => stack::test_unoptimised(&mut session),
        Step::OldCpus => old_cpus::test_each(&mut session),
        Step::Inlining => builds::check_inlining(&mut session),
        Step::Features => builds::check_features(),
    });
    // Even after a failure, no emulator is left running.
    outcome.and(session.wait())?;
    session.summarise();
    Ok(())
}

fn test_workspace(session: &mut Session) -> Result<()> {
    let mut tests = cargo(CARGO_TEST);
    tests.envs(session.native_variables());
    tests.env_remove("QUINCUNX_BACKEND");
    tests.env("QUINCUNX_EXPECT_BACKEND", backends::best_native());
    if let Some(openssl) = session.need("the exchanges with OpenSSL", openssl::locate())? {
        tests.env("QUINCUNX_OPENSSL", openssl);
    }
    if let Some(jar) = session.need("the exchanges with BouncyCastle", bouncy_castle::locate())? {
        tests.env("QUINCUNX_BOUNCY_CASTLE", jar);
    }
    session.need("the published vectors", session::vectors_are_present())?;
    shell::run(&mut tests)
}
