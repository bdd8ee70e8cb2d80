//! Building the programs that are compared, and finding the figures that they offer.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xtask_support::cpu::{backends, best_native};

use super::heat::Entrant;
use super::peers::{FLINT, PYCA, PYTHON_RINGS};
use super::scheme::{Origin, Peer, Program, Scheme};
use super::{SCHEMES, openssl, side};
use crate::paths;
use crate::shell::{self, cargo};

/// Whose times those of `speed --threads 2` are.
pub const TWO_THREADS: &str = "two threads";

/// Everything that takes part, and why the rest does not.
#[derive(Default)]
pub struct Field {
    pub entrants: Vec<Entrant>,
    pub absences: Vec<String>,
}

impl Field {
    /// Each program gets only the `chosen` names of the schemes that it takes part in.
    pub fn build(peers: &[Peer], chosen: &[String]) -> Result<Self> {
        let names = |takes_part: &dyn Fn(&Scheme) -> bool| -> Vec<&str> {
            let is_wanted = |name: &&str| SCHEMES.iter().any(|x| takes_part(x) && x.has(name));
            chosen
                .iter()
                .map(String::as_str)
                .filter(is_wanted)
                .collect()
        };
        let mut field = Self::default();
        let is_kernels = |scheme: &Scheme| matches!(scheme.program, Program::Kernels { .. });
        let threaded = names(&|scheme| scheme.program == Program::SpeedWithThreads);
        let speed =
            names(&|scheme| matches!(scheme.program, Program::Speed | Program::SpeedWithThreads));
        field.add_speed(&speed, &threaded)?;
        field.add_kernels(&names(&is_kernels))?;
        let tls = names(&|scheme| scheme.program == Program::Tls);
        if !tls.is_empty() {
            field.add_backends(&tls_program()?, &["quincunx"], &tls)?;
        }
        let provided = names(&|scheme| scheme.program == Program::Provider);
        if !provided.is_empty() {
            field.add(best_native(), "default", &openssl::aided()?, &provided)?;
        }
        let names = |peer| names(&|scheme| scheme.rivals.iter().any(|rival| rival.peer == peer));
        let mut crates = Vec::new();
        for &peer in peers {
            match peer.origin {
                Origin::Script => field.add_script(peer.name, &names(peer))?,
                Origin::Python => field.add_python(peer, &names(peer))?,
                Origin::OpenSsl => {
                    field.add(peer.name, "default", &openssl::unaided()?, &names(peer))?
                }
                Origin::Tls => {
                    let mut command = Command::new(tls_program()?);
                    field.add(peer.name, "default", command.arg(peer.name), &names(peer))?;
                }
                _ => crates.push(peer),
            }
        }
        field.add_crates(&crates, names)?;
        Ok(field)
    }

    /// Enters each figure that `command` offers under `names`, which become its last arguments.
    pub fn add(
        &mut self,
        who: &str,
        build: &'static str,
        command: &Command,
        names: &[&str],
    ) -> Result<()> {
        let offers = side::offers(copy(command).args(names));
        let mut offers = offers.with_context(|| format!("cannot list {who}'s figures"))?;
        offers.retain(|(name, _)| names.iter().any(|start| name.starts_with(start)));
        if who == TWO_THREADS {
            offers.retain(|(_, op)| op.ends_with("-parallel") || op.ends_with("-batch"));
        }
        if offers.is_empty() {
            let absence = format!("`{who}` has nothing to time for these names on this CPU.");
            self.absences.push(absence);
        }
        for (name, op) in offers {
            let (who, mut command) = (who.into(), copy(command));
            command.arg(&name);
            self.entrants.push(Entrant {
                who,
                build,
                name,
                op,
                command,
            });
        }
        Ok(())
    }

    /// Enters every figure a second time, with `suffix` after the name of its side.
    pub fn double(&mut self, suffix: &str) {
        let twins = Vec::from_iter(self.entrants.iter().map(|entrant| Entrant {
            who: format!("{}{suffix}", entrant.who),
            build: entrant.build,
            name: entrant.name.clone(),
            op: entrant.op.clone(),
            command: copy(&entrant.command),
        }));
        self.entrants.extend(twins);
    }

    fn add_speed(&mut self, names: &[&str], threaded: &[&str]) -> Result<()> {
        if !names.is_empty() {
            let program = build(&mut release("--package quincunx-cli"), "target", "quincunx")?;
            self.add_backends(&program, &["speed", "--turns"], names)?;
            if !threaded.is_empty() {
                let mut command = Command::new(program);
                command.env_remove("QUINCUNX_BACKEND");
                command.args(["speed", "--turns", "--threads", "2"]);
                self.add(TWO_THREADS, "default", &command, threaded)?;
            }
        }
        Ok(())
    }

    fn add_kernels(&mut self, names: &[&str]) -> Result<()> {
        if !names.is_empty() {
            // The folder's own configuration opens the library's internals, and sets no other flag.
            let mut cargo = release("--package quincunx-kernel-bench");
            cargo.current_dir(paths::root().join("bench/kernels"));
            let program = build(&mut cargo, "bench/kernels/target", "quincunx-kernel-bench")?;
            self.add_backends(&program, &[], names)?;
        }
        Ok(())
    }

    fn add_backends(&mut self, program: &Path, arguments: &[&str], names: &[&str]) -> Result<()> {
        for (backend, is_native) in backends() {
            if is_native {
                let mut command = Command::new(program);
                command.env("QUINCUNX_BACKEND", backend).args(arguments);
                self.add(backend, "default", &command, names)?;
            } else {
                self.absences.push(format!(
                    "`{backend}` cannot run: this CPU lacks its instructions."
                ));
            }
        }
        Ok(())
    }

    fn add_crates<'a>(
        &mut self,
        peers: &[Peer],
        names: impl Fn(Peer) -> Vec<&'a str>,
    ) -> Result<()> {
        for flavour in ["default", "native"] {
            let mut peers = peers.to_vec();
            peers.retain(|peer| flavour == "default" || peer.origin != Origin::SlowCrateBuiltOnce);
            if peers.is_empty() {
                continue;
            }
            let mut cargo = release("--manifest-path bench/Cargo.toml");
            for peer in peers.iter().filter(|peer| peer.origin != Origin::Crate) {
                cargo.args(["--features", peer.name]);
            }
            if flavour == "native" {
                cargo
                    .env("RUSTFLAGS", "-C target-cpu=native")
                    .env("CFLAGS", "-march=native");
            }
            let program = build(
                &mut cargo,
                &format!("bench/target/{flavour}"),
                "quincunx-bench",
            )?;
            for peer in peers {
                let mut command = Command::new(&program);
                self.add(peer.name, flavour, command.arg(peer.name), &names(peer))?;
            }
        }
        Ok(())
    }

    fn add_script(&mut self, name: &str, names: &[&str]) -> Result<()> {
        if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
            let script = paths::root().join(format!("bench/peers/{name}/run"));
            self.add(name, "native", &Command::new(script), names)?;
        } else {
            self.absences.push(format!(
                "`{name}` cannot run: its script needs x86-64 Linux."
            ));
        }
        Ok(())
    }

    fn add_python(&mut self, peer: Peer, names: &[&str]) -> Result<()> {
        const SCHEMES_SCRIPT: &str = "bindings/python/examples/benchmark.py";
        let (packages, script): (&[&str], _) = match peer {
            PYCA => (&["cryptography==51.0.1"], SCHEMES_SCRIPT),
            FLINT => (&["python-flint==0.9.0", "numpy"], "bench/rings.py"),
            PYTHON_RINGS => (&["."], "bench/rings.py"),
            _ => (&["."], SCHEMES_SCRIPT),
        };
        let folder = paths::root().join("bench/target/python");
        let python = folder.join("bin/python");
        if !python.exists() {
            shell::run(shell::command("python3 -m venv").arg(&folder))?;
        }
        let mut pip = Command::new(&python);
        pip.args(["-m", "pip", "--quiet", "install"]);
        pip.args(packages);
        shell::run(without_flags(&mut pip).current_dir(paths::root()))?;
        let mut command = Command::new(python);
        command.env_remove("QUINCUNX_BACKEND");
        command.arg(paths::root().join(script));
        self.add(peer.name, "default", command.arg(peer.name), names)
    }
}

fn tls_program() -> Result<PathBuf> {
    let mut cargo = release("--manifest-path bench/tls/Cargo.toml --features aws-lc-rs");
    build(&mut cargo, "bench/tls/target", "handshake")
}

fn copy(command: &Command) -> Command {
    let mut copy = Command::new(command.get_program());
    copy.args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => copy.env(name, value),
            None => copy.env_remove(name),
        };
    }
    copy
}

/// A release build that none of the caller's compiler flags reach.
pub fn release(what: &str) -> Command {
    let mut command = cargo(&format!("build --release --locked {what}"));
    without_flags(&mut command);
    command
}

pub fn without_flags(command: &mut Command) -> &mut Command {
    for flags in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CFLAGS"] {
        command.env_remove(flags);
    }
    command
}

/// Runs the build in `target_dir`, and returns the path of its `program`.
pub fn build(cargo: &mut Command, target_dir: &str, program: &str) -> Result<PathBuf> {
    let target_dir = paths::root().join(target_dir);
    shell::run(cargo.arg("--target-dir").arg(&target_dir))?;
    Ok(target_dir.join(format!("release/{program}{EXE_SUFFIX}")))
}
