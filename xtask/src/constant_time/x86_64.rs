//! Runs the checks on x86-64: on this CPU, or under Bochs for a back end that it lacks.

use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use xtask_support::cpu::best_native;

use super::{Arguments, explain_with_log, valgrind_options, workspace};
use crate::shell::{self, cargo};
use crate::{emulate, tools};

const EMULATOR_TIMEOUT: Duration = Duration::from_secs(4 * 3600);

pub fn run(arguments: &Arguments) -> Result<()> {
    tools::ensure_program("valgrind", "valgrind")?;
    let checker = shell::timed("building the constant-time checker", build)?;
    let on = |backend: &str| {
        let mut command = Command::new(&checker);
        command.env("QUINCUNX_BACKEND", backend);
        command.args(["--backend", backend]);
        command
    };
    let check = |method: &str, backend: &str| {
        let mut command = on(backend);
        arguments.select(&mut command, method);
        command
    };

    let check_narrower = || {
        // The scan reads the code of all back ends, whichever one runs.
        shell::run(&mut check("divisions", "portable"))?;
        for backend in ["portable", "avx2"] {
            let log = checker.with_file_name("valgrind.log");
            let mut valgrind = Command::new("valgrind");
            valgrind.env("QUINCUNX_BACKEND", backend);
            valgrind.args(valgrind_options(&log)).arg(&checker);
            valgrind.args(check("memcheck", backend).get_args());
            explain_with_log(&mut valgrind, &log)?;
            shell::run(&mut check("residue", backend))?;
            // Tracing adds little to memcheck, and on `portable` all subjects would take hours.
            if arguments.full && (!arguments.prefixes.is_empty() || backend == best_native()) {
                shell::run(&mut check("trace", backend))?;
            }
        }
        Ok(())
    };
    let check_avx512 = || {
        let [residue, trace] = ["residue", "trace"];
        if on("avx512").output()?.status.success() {
            return [residue, trace]
                .iter()
                .try_for_each(|method| shell::run(&mut check(method, "avx512")));
        }
        eprintln!("This CPU cannot run the avx512 back end, so it is checked under Bochs.");
        let mut checks = vec![check(residue, "avx512"), check(trace, "avx512")];
        if arguments.full && arguments.prefixes.is_empty() {
            // Tracing every subject there would take days.
            eprintln!(
                "SAMPLED the constant-time checks of avx512, which this CPU lacks, under Bochs"
            );
            checks = [residue, trace]
                .map(|method| {
                    let mut sampled = on("avx512");
                    sampled.arg(method);
                    sampled
                })
                .into();
        } else if arguments.full {
            // The C library copies through other registers on such a CPU, whatever the back end.
            checks.push(check(residue, "avx2"));
        }
        emulate::run_all(&checks, EMULATOR_TIMEOUT)
    };

    thread::scope(|scope| {
        let avx512 = scope.spawn(|| shell::timed("constant-time on avx512", check_avx512));
        let narrower: Result<()> =
            shell::timed("constant-time on portable and avx2", check_narrower);
        narrower.and(avx512.join().expect("the avx512 checks panicked"))
    })
}

pub fn build() -> Result<PathBuf> {
    let mut build = cargo("build --release --locked --target-dir target");
    shell::run(build.current_dir(workspace()))?;
    Ok(workspace().join("target/release/quincunx-checks"))
}
