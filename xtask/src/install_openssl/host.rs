//! An installed OpenSSL, and what its own configuration says.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::hello;
use crate::shell;
use crate::test::openssl;

pub struct Host {
    program: PathBuf,
    pub version: (u32, u32),
    /// Its configuration, if it has one.
    pub file: Option<PathBuf>,
}

impl Host {
    pub fn of(program: &Path) -> Result<Self> {
        let ask = |option| {
            let answer = shell::capture(under(program, None).args(["version", option]));
            answer
                .context("cannot ask OpenSSL for its version; expected its command after --openssl")
        };
        let banner = ask("-v")?;
        let version = openssl::version(&banner).filter(|&version| version >= (3, 0));
        let version = version
            .with_context(|| format!("found {}; expected OpenSSL 3.0 or newer", banner.trim()))?;
        let folder = ask("-d")?;
        let folder = folder
            .split('"')
            .nth(1)
            .context("OpenSSL names no folder")?;
        let file = Some(Path::new(folder).join("openssl.cnf")).filter(|file| file.exists());
        Ok(Self {
            program: program.into(),
            version,
            file,
        })
    }

    /// The line that includes its configuration.
    pub fn include(&self) -> Result<String> {
        self.file
            .iter()
            .map(|file| Ok(format!(".include {}\n", quoted(file)?)))
            .collect()
    }

    /// A setting, through OpenSSL's own parser, which follows includes and variables. `asn1parse`
    /// is the command that prints a value, and it fails on one that is not set.
    pub fn setting(&self, section: &str, name: &str) -> Result<Option<String>> {
        let probe = tempfile::NamedTempFile::new()?;
        let include = self.include()?;
        fs::write(
            &probe,
            format!("{include}[default]\nasn1 = UTF8:${{{section}::{name}}}\n"),
        )?;
        let mut command = under(&self.program, None);
        command.args(["asn1parse", "-genconf"]).arg(probe.path());
        let printed = String::from_utf8(command.stderr(Stdio::null()).output()?.stdout)?;
        let value = printed
            .split_once("UTF8STRING")
            .and_then(|(_, rest)| rest.split_once(':'));
        Ok(value
            .map(|(_, value)| value.trim().into())
            .filter(|value: &String| !value.is_empty()))
    }

    /// The codes of the groups that TLS offers under its configuration, in their order.
    pub fn offered_groups(&self) -> Result<Vec<u16>> {
        hello::offered_groups(under(&self.program, self.file.as_deref()))
    }

    /// A configuration for FIPS alone does not.
    pub fn loads_default_provider(&self) -> Result<bool> {
        let mut command = under(&self.program, self.file.as_deref());
        let listing = shell::capture(command.args(["list", "-providers"]))?;
        Ok(listing
            .lines()
            .any(|line| line.trim() == "name: OpenSSL Default Provider"))
    }
}

fn under(program: &Path, configuration: Option<&Path>) -> Command {
    let mut command = Command::new(program);
    command.env(
        "OPENSSL_CONF",
        configuration.unwrap_or(Path::new("/dev/null")),
    );
    command
}

pub fn quoted(path: &Path) -> Result<String> {
    let text = path.to_str().context("expected a path in UTF-8")?;
    ensure!(
        !text.contains(char::is_control),
        "expected a path without control characters"
    );
    Ok(format!(
        "\"{}\"",
        text.replace('\\', r"\\").replace('"', "\\\"")
    ))
}
