//! `cargo xtask install-openssl`: the provider, and a configuration that loads it.

pub mod configuration;
mod hello;
mod host;

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::paths;
use crate::test::artifacts;

const MODULE: &str = "lib/ossl-modules/quincunx.so";
const CONFIGURATION: &str = "share/quincunx/openssl.cnf";

#[derive(clap::Args)]
pub struct Arguments {
    /// Install into lib/ossl-modules/ and share/quincunx/ of this folder, replacing an earlier installation
    #[arg(long, value_name = "DIR", default_value = "/usr/local")]
    prefix: PathBuf,
    /// The command of the OpenSSL that the configuration is for
    #[arg(long, value_name = "COMMAND", default_value = "openssl")]
    openssl: PathBuf,
    /// Put the files under this staging folder, as packagers do
    #[arg(long, value_name = "DIR")]
    destdir: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!(
        cfg!(target_os = "linux"),
        "this installs only on Linux; elsewhere, use `cargo build --release -p quincunx-openssl`"
    );
    let prefix = path::absolute(&arguments.prefix)?;
    let folder = match &arguments.destdir {
        Some(stage) => stage.join(prefix.strip_prefix("/")?),
        None => prefix.clone(),
    };
    // A prefix that cannot be used is found before the long build.
    let text = configure(&arguments.openssl, &prefix)?;
    create_folders(&folder)?;
    eprintln!("Building the provider, which takes a few minutes the first time.");
    install(&build_release()?, &text, &folder)?;
    print!("{text}");
    eprintln!(
        "\nInstalled {}. Set OPENSSL_CONF={} to use the configuration above; see docs/openssl.md.",
        folder.join(MODULE).display(),
        prefix.join(CONFIGURATION).display(),
    );
    Ok(())
}

pub fn build_release() -> Result<Vec<Value>> {
    artifacts::build("build --release --locked --package quincunx-openssl")
}

pub fn source() -> PathBuf {
    paths::root().join("bindings/openssl")
}

pub fn module_among(messages: &[Value]) -> Result<PathBuf> {
    artifacts::file(messages, "quincunx_openssl", "so")
}

/// The configuration with which the OpenSSL of the command `host` loads the module under `prefix`.
pub fn configure(host: &Path, prefix: &Path) -> Result<String> {
    configuration::for_host(host, &prefix.join(MODULE))
}

/// Installs the module that cargo's `messages` name, and the configuration `text`, into `folder`.
pub fn install(messages: &[Value], text: &str, folder: &Path) -> Result<()> {
    create_folders(folder)?;
    let module = fs::read(module_among(messages)?)?;
    for (name, contents) in [(MODULE, &module[..]), (CONFIGURATION, text.as_bytes())] {
        // Each file is finished and then renamed, so a running server keeps its old module.
        let destination = folder.join(name);
        let stage = tempfile::tempdir_in(destination.with_file_name(""))?;
        let staged = stage.path().join("new");
        let written = fs::write(&staged, contents).and_then(|()| fs::rename(&staged, &destination));
        written.with_context(|| format!("cannot write {}", destination.display()))?;
    }
    Ok(())
}

fn create_folders(folder: &Path) -> Result<()> {
    [MODULE, CONFIGURATION].iter().try_for_each(|name| {
        let path = folder.join(name).with_file_name("");
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))
    })
}
