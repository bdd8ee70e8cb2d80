//! Finds an OpenSSL command that has the post-quantum algorithms.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::{shell, tools};

const OLDEST: (u32, u32) = (3, 5);

/// The one that `QUINCUNX_OPENSSL` names, or a recent one on `PATH`, or conda-forge's.
pub fn locate() -> Result<PathBuf> {
    let chosen = env::var_os("QUINCUNX_OPENSSL").map(PathBuf::from);
    if let Some(openssl) = chosen.or_else(|| shell::which("openssl").filter(|path| is_recent(path)))
    {
        return Ok(openssl);
    }
    let spec = format!("openssl>={}.{}", OLDEST.0, OLDEST.1);
    Ok(tools::conda_environment("openssl", &[&spec])?.join("openssl"))
}

fn is_recent(openssl: &Path) -> bool {
    let banner = shell::capture(Command::new(openssl).arg("version"));
    banner.is_ok_and(|banner| version(&banner) >= Some(OLDEST))
}

pub fn version(banner: &str) -> Option<(u32, u32)> {
    let mut numbers = banner.strip_prefix("OpenSSL ")?.split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

#[test]
fn versions_compare_as_numbers_and_forks_do_not_count() {
    assert!(version("OpenSSL 3.10.1 1 Jan 2030") > Some(OLDEST));
    assert!(version("OpenSSL 3.0.19 27 Jan 2026") < Some(OLDEST));
    assert_eq!(version("LibreSSL 4.1.0"), None);
}
