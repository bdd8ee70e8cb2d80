//! OpenSSL's own jobs, with our provider and without.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::grid::{Grid, US, each_op};
use super::peers::OPENSSL;
use super::scheme::{Program, Rival, Scheme};
use super::times::Times;
use crate::shell::{self, cargo};
use crate::{paths, tools};

pub const SCHEME: Scheme = Scheme {
    title: "OpenSSL",
    names: &[
        "openssl-x25519mlkem768",
        "openssl-ml-kem-768",
        "openssl-ml-dsa-65",
    ],
    program: Program::Provider,
    rivals: &[Rival {
        peer: OPENSSL,
        differences: "is conda-forge's build of 4.0. Our side is the same program with the provider.",
    }],
};

fn program() -> Result<PathBuf> {
    Ok(tools::conda_environment("openssl-4.0", &["openssl=4.0"])?.join("openssl"))
}

/// The side without the provider.
pub fn unaided() -> Result<Command> {
    let mut command = shell::command("python3");
    command.arg(paths::root().join("bench/openssl.py"));
    command.arg("--openssl").arg(program()?);
    command.env_remove("QUINCUNX_BACKEND");
    Ok(command)
}

/// Installs the provider, and gives the side that loads it.
pub fn aided() -> Result<Command> {
    let prefix = paths::root().join("bench/target/openssl");
    let mut install = cargo("xtask install-openssl --prefix");
    install.arg(&prefix).arg("--openssl").arg(program()?);
    shell::capture(super::field::without_flags(&mut install))?;
    let mut command = unaided()?;
    command
        .arg("--configuration")
        .arg(prefix.join("share/quincunx/openssl.cnf"));
    Ok(command)
}

pub fn table(times: &Times) -> Option<String> {
    let mut rows = each_op(times, SCHEME.names, "");
    for row in &mut rows {
        row.labels[0] = row.name.replace("openssl-", "").to_uppercase();
    }
    Grid::new(times, rows)
        .best(US)
        .over(&[OPENSSL])
        .finish(&["Algorithm", "Job"])
}
