//! `cargo xtask test`: the workspace's tests, then every configuration that they do not reach.

mod age;
mod arm_cpus;
pub mod artifacts;
pub mod backends;
mod bare_metal;
pub mod bouncy_castle;
pub mod c;
mod emulated;
mod features;
pub mod filters;
mod inlining;
mod old_cpus;
mod one_program;
pub mod openssl;
pub mod packages;
mod provider;
pub mod python;
mod session;
mod stack;
mod wasm;

use anyhow::Result;
use clap::ValueEnum;
use xtask_support::cpu::best_native;

use crate::shell::{self, cargo};
use crate::{bench, docs, oldest_rust, proof, surface};
use artifacts::LibraryTests;
use session::Session;
pub use session::Thoroughness;

/// Every step builds the same packages and features, so that cargo compiles them once.
const CARGO_TEST: &str = "test --workspace --all-features";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Step {
    // The steps that start an emulator come first, so that it works beside the others.
    /// The library's tests on each back end, under Bochs where need be
    Backends,
    /// ML-DSA-87 on a 512 KiB thread, with the library unoptimised
    Stack,
    /// The library's tests on emulated Arm CPUs: NEON, and SVE at each vector length
    Arm,
    /// Every test of the workspace, on the back end that this CPU selects
    Workspace,
    /// The Python package's tests, with the exchanges with pyca/cryptography
    Python,
    /// The command and the library's tests on emulated Nehalem and Haswell
    OldCpus,
    /// No vector intrinsic is left as a call in the release build
    Inlining,
    /// Features build alone, on the oldest supported Rust
    Features,
    /// The library builds for x86-64 without SSE, and runs as firmware on an emulated Cortex-M4
    BareMetal,
    /// The public interface is that of the listings in surface/
    Surface,
    /// The commands and examples of every Markdown page
    Docs,
    /// The installed C libraries, from C and C++ under the sanitizers
    C,
    /// The OpenSSL provider, in each version of OpenSSL and under the sanitizers
    Openssl,
    /// ML-KEM's and ML-DSA's known answers as WebAssembly, under Node
    Wasm,
    /// The published crates' packages hold every source file
    Packages,
    /// The unit tests of the benchmarks' driver, which times nothing in them
    Bench,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only these steps
    #[arg(value_name = "STEP")]
    steps: Vec<Step>,
    /// Run the longest tests too, on release builds where there is a choice, and skip nothing
    #[arg(long)]
    full: bool,
}

impl Step {
    fn name(self) -> String {
        let value = self.to_possible_value().expect("no step is hidden");
        value.get_name().into()
    }
}

/// The name of each step, and whether it reads the docs or the benchmarks.
pub fn steps() -> impl Iterator<Item = (String, bool)> {
    use Step::{Bench, Docs, Packages, Python};
    let reads_docs = |step| matches!(step, Python | Docs | Packages | Bench);
    (Step::value_variants().iter()).map(move |&step| (step.name(), reads_docs(step)))
}

pub fn run(arguments: Arguments) -> Result<()> {
    let thoroughness = match arguments.full {
        true => Thoroughness::Full,
        false => Thoroughness::Quick,
    };
    let mut session = Session::new(thoroughness);
    let mut steps = Step::value_variants().to_vec();
    steps.retain(|step| arguments.steps.is_empty() || arguments.steps.contains(step));
    // The proof takes the steps one at a time, and always has that of the workspace.
    let has_workspace = arguments.full || steps.contains(&Step::Workspace);
    let tested = has_workspace.then(best_native);
    let outcome = steps.iter().try_for_each(|step| {
        shell::timed(&format!("test {}", step.name()), || match step {
            Step::Backends => {
                let tests = shell::timed("building the tests", LibraryTests::build)?;
                tests.check_unit_filters(&proof::unit_filters())?;
                backends::test_each(&mut session, &tests, tested)
            }
            Step::Stack => stack::test_unoptimised(&mut session),
            Step::Arm => arm_cpus::test_each(&mut session),
            Step::Workspace => test_workspace(&mut session),
            Step::Python => python::test(&mut session),
            Step::OldCpus => old_cpus::test_each(&mut session),
            Step::Inlining => inlining::check(&mut session),
            Step::Features => features::check(&mut session),
            Step::BareMetal => bare_metal::build(&mut session),
            Step::Surface => check_surface(&mut session),
            Step::Docs => test_docs(&mut session),
            Step::C => c::test(&mut session),
            Step::Openssl => provider::test(&mut session, thoroughness),
            Step::Wasm => wasm::test(&mut session),
            Step::Packages => packages::test(),
            Step::Bench => bench::test(),
        })
    });
    session.finish(outcome)
}

/// Runs the tests of one scheme in full, on each back end.
pub fn prove(scheme: &str, unit_filters: &[&'static str]) -> Result<()> {
    let tests = LibraryTests::build()?.of_scheme(scheme, unit_filters)?;
    tests.check_unit_filters(unit_filters)?;
    let mut session = Session::new(Thoroughness::Full);
    let outcome = backends::prove(&mut session, &tests)
        .and_then(|()| arm_cpus::prove(&mut session, scheme, unit_filters));
    session.finish(outcome)
}

fn check_surface(session: &mut Session) -> Result<()> {
    let tools = oldest_rust::cargo("").and(python::base_interpreter());
    match session.need("the comparison of the surface", tools)? {
        Some(_) => surface::run(&surface::Arguments::default()),
        None => Ok(()),
    }
}

fn test_docs(session: &mut Session) -> Result<()> {
    // These read the docs too, and the proof does not repeat `workspace` for a change of prose.
    shell::run(cargo(CARGO_TEST).args(["--bin", "xtask", "--", "docs::", "layers::"]))?;
    match session.need("the examples of the docs", docs::install_tools())? {
        Some(()) => docs::test(),
        None => Ok(()),
    }
}

fn test_workspace(session: &mut Session) -> Result<()> {
    let mut tests = cargo(CARGO_TEST);
    tests.envs(session.native_variables());
    tests.env_remove("QUINCUNX_BACKEND");
    tests.env("QUINCUNX_EXPECT_BACKEND", best_native());
    if let Some(openssl) = session.need("the exchanges with OpenSSL", openssl::locate())? {
        tests.env("QUINCUNX_OPENSSL", openssl);
    }
    if let Some(jar) = session.need("the exchanges with BouncyCastle", bouncy_castle::locate())? {
        tests.env("QUINCUNX_BOUNCY_CASTLE", jar);
    }
    if let Some(folder) = session.need("the exchanges with age and Go", age::locate())? {
        tests.env("QUINCUNX_AGE", folder);
    }
    let groff = crate::tools::ensure_program("groff", "groff-base");
    session.need("the typesetting of the manual page", groff)?;
    let strace = crate::tools::ensure_program("strace", "strace");
    session.need("the kills in mid-write", strace)?;
    session.need("the published vectors", session::vectors_are_present())?;
    shell::run(&mut tests)
}
