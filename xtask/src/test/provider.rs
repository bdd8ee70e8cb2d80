//! The OpenSSL provider, loaded by each version of OpenSSL.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Session, Thoroughness, artifacts, c, openssl, python};
use crate::install_openssl::{self, source};
use crate::{paths, shell, tools};

/// 3.0 takes groups, 3.4 also signatures in TLS, and the later ones have code of their own.
const HOSTS: [&str; 4] = ["3.0", "3.4", "3.6", "4.0"];
const HANDSHAKES: usize = 1000;
const SANITIZERS: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all";

pub fn test(session: &mut Session, thoroughness: Thoroughness) -> Result<()> {
    let Some(hosts) = session.need("the provider's tests", install_hosts())? else {
        return Ok(());
    };
    let (built, folder) = (python::build_workspace()?, tempfile::tempdir()?);
    let (module, most_handshakes) = match thoroughness {
        Thoroughness::Quick => (install_openssl::module_among(&built)?, HANDSHAKES),
        Thoroughness::Full => (
            install_openssl::module_among(&install_openssl::build_release()?)?,
            100_000,
        ),
    };
    let instrumented = build_instrumented(&built, folder.path())?;
    for (version, prefix) in HOSTS.into_iter().zip(&hosts) {
        let host = Host {
            prefix,
            folder: &folder.path().join(version),
        };
        fs::create_dir(host.folder)?;
        let certificate = if version == "3.0" {
            "P-256"
        } else {
            "ML-DSA-65"
        };
        // Our code is the same in each, so one long run serves.
        let handshakes = if version == "4.0" {
            most_handshakes
        } else {
            HANDSHAKES
        };
        let outcome = host.run_commands(&module).and_then(|()| {
            host.run_program("api", SANITIZERS, &instrumented, &[])?;
            host.shake_hands(SANITIZERS, &instrumented, 100, certificate)?;
            host.shake_hands("-O2", &module, handshakes, certificate)
        });
        outcome.with_context(|| format!("the provider fails in OpenSSL {version}"))?;
    }
    Ok(())
}

/// Their prefixes.
fn install_hosts() -> Result<Vec<PathBuf>> {
    c::install_tools()?;
    openssl::locate()?;
    let install = |version| {
        let (name, spec) = (format!("openssl-{version}"), format!("openssl={version}"));
        Ok(tools::conda_environment(&name, &[&spec])?.with_file_name(""))
    };
    HOSTS.into_iter().map(install).collect()
}

/// The provider's own code under AddressSanitizer, over the libraries that the tests have built.
fn build_instrumented(built: &[Value], folder: &Path) -> Result<PathBuf> {
    let module = folder.join("instrumented.so");
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.current_dir(paths::root()).env("RUSTC_BOOTSTRAP", "1");
    rustc.env("CARGO_PKG_VERSION", env!("CARGO_PKG_VERSION"));
    rustc.args("--edition=2024 --crate-type=cdylib -Copt-level=1 -Zsanitizer=address -Cunsafe-allow-abi-mismatch=sanitizer".split(' '));
    // The tests of rustls build an older getrandom too.
    let is_old = |message: &&Value| {
        message["package_id"]
            .as_str()
            .is_some_and(|id| id.contains("getrandom@0.2"))
    };
    let built = Vec::from_iter(built.iter().filter(|message| !is_old(message)).cloned());
    for name in ["quincunx", "getrandom", "zeroize"] {
        let library = artifacts::file(&built, name, "rlib")?;
        rustc.arg(format!("--extern={name}={}", library.display()));
        rustc.arg("-L").arg(library.with_file_name(""));
    }
    shell::run(
        rustc
            .arg(source().join("src/lib.rs"))
            .arg("-o")
            .arg(&module),
    )?;
    Ok(module)
}

struct Host<'a> {
    prefix: &'a Path,
    /// Where its tests write.
    folder: &'a Path,
}

impl Host<'_> {
    /// Writes the installed configuration with an empty trace, and gives the paths of both.
    fn configure(&self, module: &Path) -> Result<[PathBuf; 2]> {
        let [configuration, trace] = ["openssl.cnf", "trace"].map(|name| self.folder.join(name));
        let text =
            install_openssl::configuration::for_host(&self.prefix.join("bin/openssl"), module)?;
        fs::write(
            &configuration,
            format!("{text}\n[quincunx_sect]\ntrace = \"{}\"\n", trace.display()),
        )?;
        fs::write(&trace, "")?;
        Ok([configuration, trace])
    }

    /// It leaves keys and certificates in the folder.
    fn run_commands(&self, module: &Path) -> Result<()> {
        let mut script = Command::new(source().join("tests/commands.sh"));
        script
            .arg(self.prefix.join("bin/openssl"))
            .arg(openssl::locate()?);
        shell::run(
            script
                .args(self.configure(module)?)
                .current_dir(self.folder),
        )
    }

    /// Gives the trace.
    fn run_program(
        &self,
        name: &str,
        flags: &str,
        module: &Path,
        arguments: &[String],
    ) -> Result<String> {
        let (program, libraries) = (self.folder.join(name), self.prefix.join("lib"));
        let mut cc = shell::command(&format!(
            "gcc -std=c99 -pthread -Wall -Wextra -Werror {flags}"
        ));
        cc.arg(source().join(format!("tests/{name}.c")))
            .arg("-o")
            .arg(&program);
        cc.arg("-I")
            .arg(self.prefix.join("include"))
            .arg("-L")
            .arg(&libraries);
        shell::run(
            cc.args(["-lssl", "-lcrypto", "-Xlinker", "-rpath", "-Xlinker"])
                .arg(&libraries),
        )?;
        let [configuration, trace] = self.configure(module)?;
        let mut run = Command::new(program);
        shell::run(
            run.args(arguments)
                .env("OPENSSL_CONF", configuration)
                .current_dir(self.folder),
        )?;
        Ok(fs::read_to_string(trace)?)
    }

    fn shake_hands(
        &self,
        flags: &str,
        module: &Path,
        count: usize,
        certificate: &str,
    ) -> Result<()> {
        let arguments = [
            count.to_string(),
            format!("{certificate}.crt"),
            format!("{certificate}.key"),
        ];
        let trace = self.run_program("handshakes", flags, module, &arguments)?;
        let times = |work: &str| trace.lines().filter(|line| line.ends_with(work)).count();
        ensure!(
            times(" decapsulate") >= count,
            "our code did not run in every handshake"
        );
        if certificate != "P-256" {
            let [signatures, checks, loads] =
                ["sign", "verify", "load"].map(|work| times(&format!("{certificate} {work}")));
            ensure!(
                signatures.min(checks) >= count,
                "our code did not sign and verify in every handshake"
            );
            // A client loads the certificate that it is sent. The server's key is loaded once.
            ensure!(
                loads <= checks + 10,
                "{loads} keys were expanded for {checks} handshakes"
            );
        }
        Ok(())
    }
}
