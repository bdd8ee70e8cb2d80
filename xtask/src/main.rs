//! Development tasks: `cargo xtask --help`.

mod bench;
mod constant_time;
mod docs;
mod emulate;
mod install_c;
mod install_openssl;
mod installations;
#[cfg(test)]
mod layers;
mod lint;
mod manifests;
mod oldest_rust;
mod proof;
mod surface;
mod test;

use std::process;

use clap::Parser;
use xtask_support::{arm, paths, shell, tools};

/// Development tasks for quincunx. Each installs the tools it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting, clippy, rustdoc, Python and the dependencies, with warnings denied
    Lint,
    /// Run the tests on every back end, on older CPUs and on Arm, and check the builds
    Test(test::Arguments),
    /// Compare the public interface with the listings in surface/
    Surface(surface::Arguments),
    /// Time each back end against the peers
    Bench(bench::Arguments),
    /// Count the instructions of the Arm back ends under QEMU, and model their cycles
    Count(bench::Arguments),
    /// Redraw the plots of RepeatedAND's rounds
    Plot,
    /// Check the release machine code for timing leaks and unwiped secrets
    ConstantTime(constant_time::Arguments),
    /// Prove that the kernels keep their bounds and residues, for every input
    Bounds,
    /// Run every check in full, from where the last run stopped; or the long checks of one scheme
    Proof(proof::Arguments),
    /// Build and install the C header, libraries and pkg-config file
    InstallC(install_c::Arguments),
    /// Build and install the OpenSSL provider, and print its configuration
    InstallOpenssl(install_openssl::Arguments),
    /// Run a program under Bochs, on an emulated CPU with AVX-512
    Emulate(emulate::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Lint => lint::run(),
        Task::Test(arguments) => test::run(arguments),
        Task::Surface(arguments) => surface::run(&arguments),
        Task::Bench(arguments) => bench::hand_over("bench", &arguments),
        Task::Count(arguments) => bench::hand_over("count", &arguments),
        Task::Plot => bench::hand_over("plot", &bench::Arguments::default()),
        Task::ConstantTime(arguments) => constant_time::run(arguments),
        Task::Bounds => shell::run(&mut shell::cargo("test --package quincunx-bounds")),
        Task::Proof(arguments) => proof::run(arguments),
        Task::InstallC(arguments) => install_c::run(&arguments),
        Task::InstallOpenssl(arguments) => install_openssl::run(&arguments),
        Task::Emulate(arguments) => emulate::run(arguments).map(|code| process::exit(code.into())),
    }
}
