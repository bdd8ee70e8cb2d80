//! Building the programs that are compared, and running them in turn.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xtask_support::cpu::backends;

use super::SCHEMES;
use super::scheme::{Origin, Peer, Program, Scheme};
use super::times::Times;
use crate::paths;
use crate::shell::{self, cargo};

/// Whose times those of `speed --threads 2` are.
pub const TWO_THREADS: &str = "two threads";

/// Everything that takes part, and why the rest does not.
#[derive(Default)]
pub struct Field {
    /// Each back end or peer, its build, and the command that prints its times.
    runners: Vec<(&'static str, &'static str, Command)>,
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
        field.add_speed(&names(&|scheme| !is_kernels(scheme)), &threaded)?;
        field.add_kernels(&names(&is_kernels))?;
        let (scripts, crates): (Vec<Peer>, Vec<Peer>) =
            peers.iter().partition(|peer| peer.origin == Origin::Script);
        field.add_crates(&crates, |peer| {
            names(&|scheme| scheme.rivals.iter().any(|rival| rival.peer == peer))
        })?;
        for peer in scripts {
            field.add_script(peer.name);
        }
        Ok(field)
    }

    /// Runs everything once. Rounds alternate in direction, so that drift favours no one.
    pub fn run_round(&mut self, times: &mut Times) -> Result<()> {
        for (who, build, command) in &mut self.runners {
            let lines = shell::capture(command)?;
            if lines.is_empty() {
                self.absences.push(format!(
                    "`{who}` has nothing to time for these names on this CPU."
                ));
            }
            times
                .record(who, build, &lines)
                .with_context(|| format!("cannot read {who}'s times"))?;
        }
        self.runners.reverse();
        Ok(())
    }

    pub fn add(&mut self, who: &'static str, build: &'static str, command: Command) {
        self.runners.push((who, build, command));
    }

    fn add_speed(&mut self, names: &[&str], threaded: &[&str]) -> Result<()> {
        if !names.is_empty() {
            let program = build(&mut release("--package quincunx-cli"), "target", "quincunx")?;
            // Only the command knows the names behind a `*`. It refuses a wrong one before a slow
            // peer is built.
            let known = Vec::from_iter(SCHEMES.iter().flat_map(|x| x.chosen_by("")));
            for name in names {
                if !known.iter().any(|own| own == name) {
                    shell::capture(Command::new(&program).args(["speed", name]))?;
                }
            }
            self.add_backends(&program, &[&["speed", "--json"], names].concat());
            if !threaded.is_empty() {
                let mut command = Command::new(program);
                command.env_remove("QUINCUNX_BACKEND");
                command
                    .args(["speed", "--json", "--threads", "2"])
                    .args(threaded);
                self.add(TWO_THREADS, "default", command);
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
            self.add_backends(&program, names);
        }
        Ok(())
    }

    fn add_backends(&mut self, program: &Path, arguments: &[&str]) {
        for (backend, is_native) in backends() {
            if is_native {
                let mut command = Command::new(program);
                command.env("QUINCUNX_BACKEND", backend).args(arguments);
                self.add(backend, "default", command);
            } else {
                self.absences.push(format!(
                    "`{backend}` cannot run: this CPU lacks its instructions."
                ));
            }
        }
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
                command
                    .args(["--allow-nothing", peer.name])
                    .args(names(peer));
                self.add(peer.name, flavour, command);
            }
        }
        Ok(())
    }

    fn add_script(&mut self, name: &'static str) {
        if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
            let script = paths::root().join(format!("bench/peers/{name}/run"));
            self.add(name, "native", Command::new(script));
        } else {
            self.absences.push(format!(
                "`{name}` cannot run: its script needs x86-64 Linux."
            ));
        }
    }
}

/// A release build that none of the caller's compiler flags reach.
pub fn release(what: &str) -> Command {
    let mut command = cargo(&format!("build --release --locked {what}"));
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
