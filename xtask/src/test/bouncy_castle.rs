//! Finds BouncyCastle's jar, and the JDK that runs it.

use std::env;
use std::path::{self, PathBuf};

use anyhow::Result;

use crate::{paths, shell, tools};

const VERSION: &str = "1.81";

/// The jar that `QUINCUNX_BOUNCY_CASTLE` names, or Maven Central's.
pub fn locate() -> Result<PathBuf> {
    tools::ensure_program("javac", "default-jdk-headless")?;
    if let Some(jar) = env::var_os("QUINCUNX_BOUNCY_CASTLE") {
        return Ok(path::absolute(jar)?);
    }
    let name = format!("bcprov-jdk18on-{VERSION}");
    let folder = paths::cached(&name, |folder| {
        tools::ensure_program("mvn", "maven")?;
        let mut mvn = shell::command("mvn --quiet --batch-mode");
        mvn.arg("org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy");
        mvn.arg(format!(
            "-Dartifact=org.bouncycastle:bcprov-jdk18on:{VERSION}"
        ));
        shell::run(mvn.arg(format!("-DoutputDirectory={}", folder.display())))
    })?;
    Ok(folder.join(name + ".jar"))
}
