//! Runs the checks on aarch64, under QEMU.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{Arguments, explain_with_log, valgrind_options, workspace};
use crate::emulate::debian::Archive;
use crate::{arm, paths, shell, tools};

/// The plugin declares this version's interface. QEMU 7.2 hides SVE's addresses from plugins.
const QEMU_VERSION: &str = "10.2.2";

/// The subjects of `memcheck`, unless others are asked for.
const UNDER_VALGRIND: [&str; 3] = ["ml-kem-768", "ml-dsa-65", "x25519mlkem768"];

/// A back end, QEMU's model of a CPU, and the features that the checker must find on it.
struct Machine {
    backend: &'static str,
    model: String,
    features: String,
}

impl Machine {
    fn new(backend: &'static str, model: &str, features: &str) -> Self {
        Self {
            backend,
            model: model.into(),
            features: features.into(),
        }
    }

    /// Completes `emulator` to a command that runs one check on this machine.
    fn check(&self, mut emulator: Command, method: &str, arguments: &Arguments) -> Command {
        emulator.env("QUINCUNX_BACKEND", self.backend);
        emulator.args(["--backend", self.backend, "--cpu", &self.features]);
        arguments.select(&mut emulator, method);
        emulator
    }
}

fn without_extensions(backend: &'static str) -> Machine {
    Machine::new(backend, "neoverse-n1", "neon")
}

/// The first two run Keccak with and without SHA3.
fn machines(full: bool) -> Vec<Machine> {
    let mut machines = vec![
        Machine::new("neon", "neoverse-v1", "neon+sha3+sve256"),
        Machine::new("sve", "a64fx", "neon+sve512"),
    ];
    if full {
        machines.extend(["portable", "neon"].map(without_extensions));
        machines.extend(
            [128, 384, 2048].map(|bits| {
                Machine::new("sve", &arm::sve_cpu(bits), &format!("neon+sha3+sve{bits}"))
            }),
        );
    }
    machines
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let checker = shell::timed("building the constant-time checker for aarch64", || {
        build(arguments)
    })?;
    let plugin = checker.with_file_name("trace.so");
    arm::build_plugin(&workspace().join("qemu/trace.c"), &plugin)?;
    let specification = format!("qemu-execve-aarch64={QEMU_VERSION}");
    let qemu =
        tools::conda_environment(&format!("qemu-aarch64-{QEMU_VERSION}"), &[&specification])?
            .join("qemu-execve-aarch64");
    let emulator = |machine: &Machine, root: &Path| {
        let mut command = Command::new(&qemu);
        command.arg("-L").arg(root).args(["-cpu", &machine.model]);
        command
    };
    let check = |machine: &Machine, method: &str| {
        let mut command = emulator(machine, arm::sysroot());
        if method == "trace" {
            command.arg("-plugin").arg(&plugin);
        }
        command.arg(&checker);
        shell::run(&mut machine.check(command, method, arguments))
    };

    let machines = machines(arguments.full);
    // The scan reads the code of all back ends, but one of its planted leaks needs SVE.
    check(&machines[1], "divisions")?;
    for machine in &machines {
        check(machine, "trace")?;
        check(machine, "residue")?;
    }
    if !arguments.full {
        return Ok(());
    }

    let root = install_valgrind()?;
    let library = root.join("usr/libexec/valgrind");
    let log = checker.with_file_name("valgrind.log");
    // Two emulators, one in the other, would take hours over every subject.
    let (backends, arguments) = match arguments.prefixes.is_empty() {
        true => (&["neon"][..], &Arguments::full(&UNDER_VALGRIND)),
        false => (&["portable", "neon"][..], arguments),
    };
    for machine in backends.iter().copied().map(without_extensions) {
        // The launcher would start the tool outside QEMU, so this does its work.
        let mut command = emulator(&machine, &root);
        command.env("VALGRIND_LIB", &library);
        command.env("VALGRIND_LAUNCHER", root.join("usr/bin/valgrind.bin"));
        // At exit valgrind stops idle threads with signal 64, and waits for them for ever if it is
        // lost. QEMU has too few host signals to map them all, and by default drops the last.
        command.env("QEMU_RTSIG_MAP", "32 34 8,57 42 8");
        command.arg(library.join("memcheck-arm64-linux"));
        command.args(valgrind_options(&log)).arg(&checker);
        explain_with_log(&mut machine.check(command, "memcheck", arguments), &log)?;
    }
    Ok(())
}

fn build(arguments: &Arguments) -> Result<PathBuf> {
    let mut build = arm::cargo("build --release --locked --target-dir target")?;
    if !arguments.full && arguments.prefixes.is_empty() {
        eprintln!("On aarch64, the sample has ML-KEM, ML-DSA, rings and samplers; --full has all.");
        build.arg("--no-default-features");
    }
    shell::run(build.current_dir(workspace()))?;
    Ok(workspace().join(format!("target/{}/release/quincunx-checks", arm::TARGET)))
}

/// A root folder with arm64 valgrind, and the C library with the symbols that valgrind requires.
fn install_valgrind() -> Result<PathBuf> {
    paths::cached("valgrind-arm64", |root| {
        let archive = Archive::open("arm64")?;
        for package in ["valgrind", "libc6", "libc6-dbg", "libgcc-s1"] {
            archive.unpack(package, root)?;
        }
        Ok(symlink("usr/lib", root.join("lib"))?)
    })
}
