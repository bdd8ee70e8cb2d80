//! A configuration that adds the provider to that of one OpenSSL, and takes nothing away.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell;
use crate::test::openssl;

/// The defaults of OpenSSL 3.0, after the hybrid.
const GROUPS: &str = "X25519MLKEM768:X25519:P-256:X448:P-521:P-384:\
    ffdhe2048:ffdhe3072:ffdhe4096:ffdhe6144:ffdhe8192";

/// The text that makes the OpenSSL of the command `host` load `module`.
pub fn for_host(host: &Path, module: &Path) -> Result<String> {
    let ask = |option| {
        let mut command = Command::new(host);
        let answer = shell::capture(
            command
                .args(["version", option])
                .env("OPENSSL_CONF", "/dev/null"),
        );
        answer.context("cannot ask OpenSSL for its version; expected its command after --openssl")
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
    let path = Path::new(folder).join("openssl.cnf");
    let (include, own) = match path.exists() {
        true => (
            format!(".include {}\n", quoted(&path)?),
            fs::read_to_string(&path)?,
        ),
        false => Default::default(),
    };
    Ok(include + &addition(version, &own, &quoted(module)?))
}

fn quoted(path: &Path) -> Result<String> {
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

/// It extends the sections that the host's `own` configuration has, so that their settings stay.
fn addition(version: (u32, u32), own: &str, module: &str) -> String {
    let setting = |name: &str| {
        let pairs = own
            .lines()
            .filter_map(|line| line.split('#').next()?.split_once('='));
        pairs
            .rev()
            .find(|(key, _)| key.trim() == name)
            .map(|(_, value)| value.trim())
    };
    let section = |name, usual| setting(name).unwrap_or(usual);
    let (init, providers) = (
        section("openssl_conf", "openssl_init"),
        section("providers", "provider_sect"),
    );
    let (algorithms, ssl) = (
        section("alg_section", "algorithm_sect"),
        section("ssl_conf", "ssl_sect"),
    );
    let tls = section("system_default", "system_default_sect");
    let properties = setting("default_properties")
        .map(|own| own.trim_matches('"'))
        .filter(|own| !own.is_empty());
    let properties = properties.map_or_else(String::new, |own| format!("{own},"));
    let (link, use_it) = match version >= (3, 5) {
        // Its own list of groups prefers the hybrid, and is better than any flat one.
        true => (
            format!("alg_section = {algorithms}"),
            format!(
                "# Without this, OpenSSL runs its own code.\n[{algorithms}]\ndefault_properties = {properties}?provider=quincunx"
            ),
        ),
        false => (
            format!("ssl_conf = {ssl}"),
            format!(
                "[{ssl}]\nsystem_default = {tls}\n\n# Without this, TLS stays classical. Do not use it from OpenSSL 3.5.\n[{tls}]\nGroups = {GROUPS}"
            ),
        ),
    };
    format!(
        "[default]\nopenssl_conf = {init}\n\n[{init}]\nproviders = {providers}\n{link}\n\n\
         [{providers}]\ndefault = default_sect\nquincunx = quincunx_sect\n\n[default_sect]\nactivate = 1\n\n\
         [quincunx_sect]\nmodule = {module}\nactivate = 1\n\n{use_it}\n"
    )
}

#[test]
fn the_hosts_own_policy_stays() {
    let own = "# ssl_conf = unused\nssl_conf = tls\nsystem_default = policy # strict\ndefault_properties = \"a=b\"";
    let [old, new] = [(3, 4), (3, 10)].map(|version| addition(version, own, "module"));
    assert!(old.contains("[tls]\nsystem_default = policy\n") && old.contains("[policy]\nGroups ="));
    assert!(new.contains("default_properties = a=b,?provider=quincunx") && !new.contains("Groups"));
}
