//! Finds the real age, and Go, which builds it.

use std::env;
use std::path::{self, PathBuf};

use anyhow::{Context, Result};

use crate::{paths, shell};

const VERSION: &str = "1.4.0";

/// The folder that `QUINCUNX_AGE` names, or a cached one with `age` and `age-keygen`.
pub fn locate() -> Result<PathBuf> {
    shell::which("go").context("expected Go 1.26 or newer on the PATH")?;
    if let Some(folder) = env::var_os("QUINCUNX_AGE") {
        return Ok(path::absolute(folder)?);
    }
    paths::cached(&format!("age-{VERSION}"), |folder| {
        let programs =
            ["age", "age-keygen"].map(|name| format!("filippo.io/age/cmd/{name}@v{VERSION}"));
        shell::run(
            shell::command("go install")
                .args(programs)
                .env("GOBIN", folder),
        )
    })
}
