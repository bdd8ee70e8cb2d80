//! A configuration that adds the provider to that of one OpenSSL, and allows nothing else that is new.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::host::{Host, quoted};

const HYBRID: &str = "X25519MLKEM768";
/// The groups of RFC 8446, section 4.2.7, by their codes.
const GROUPS: [(u16, &str); 10] = [
    (23, "P-256"),
    (24, "P-384"),
    (25, "P-521"),
    (29, "X25519"),
    (30, "X448"),
    (256, "ffdhe2048"),
    (257, "ffdhe3072"),
    (258, "ffdhe4096"),
    (259, "ffdhe6144"),
    (260, "ffdhe8192"),
];

/// The text that makes the OpenSSL of the command `program` load `module`.
pub fn for_host(program: &Path, module: &Path) -> Result<String> {
    let host = Host::of(program)?;
    Ok(host.include()? + &addition(&host, &quoted(module)?)?)
}

/// It extends the sections that the host's configuration has, so that their settings stay.
fn addition(host: &Host, module: &str) -> Result<String> {
    let section = |parent: &str, name, usual: &str| {
        anyhow::Ok(host.setting(parent, name)?.unwrap_or(usual.into()))
    };
    let init = section("default", "openssl_conf", "openssl_init")?;
    let providers = section(&init, "providers", "provider_sect")?;
    let (link, use_it) = if host.version >= (3, 5) {
        // Its own list of groups prefers the hybrid, and is better than any flat one.
        let algorithms = section(&init, "alg_section", "algorithm_sect")?;
        let own = host.setting(&algorithms, "default_properties")?;
        let own = own.map_or_else(String::new, |own| own + ",");
        (
            format!("alg_section = {algorithms}"),
            format!(
                "# Without this, OpenSSL runs its own code.\n\
                 [{algorithms}]\ndefault_properties = {own}?provider=quincunx"
            ),
        )
    } else {
        let ssl = section(&init, "ssl_conf", "ssl_sect")?;
        let tls = section(&ssl, "system_default", "system_default_sect")?;
        (
            format!("ssl_conf = {ssl}"),
            format!(
                "[{ssl}]\nsystem_default = {tls}\n\n\
                 # Without this, TLS stays classical. Do not use it from OpenSSL 3.5.\n[{tls}]\n{}",
                groups(host, &tls)?
            ),
        )
    };
    // Once any provider is activated, the default one is no longer implied.
    let mut default = String::new();
    if host.loads_default_provider()? {
        let name = section(&providers, "default", "default_sect")?;
        default = format!("default = {name}\n\n[{name}]\nactivate = 1\n");
    }
    Ok(format!(
        "[default]\nopenssl_conf = {init}\n\n[{init}]\nproviders = {providers}\n{link}\n\n\
         [{providers}]\nquincunx = quincunx_sect\n{default}\n\
         [quincunx_sect]\nmodule = {module}\nactivate = 1\n\n{use_it}\n"
    ))
}

/// The setting that puts the hybrid before the groups that the host allows.
fn groups(host: &Host, tls: &str) -> Result<String> {
    for name in ["Groups", "groups", "Curves", "curves"] {
        if let Some(own) = host.setting(tls, name)? {
            return Ok(format!("{name} = {}", hybrid_before(own.split(':'))));
        }
    }
    // A name such as `2.Groups` may limit them too, and no command lists a section's names.
    let (offered, names) = (host.offered_groups()?, HashMap::from(GROUPS));
    let others = offered.iter().filter_map(|code| names.get(code).copied());
    Ok(format!("Groups = {}", hybrid_before(others)))
}

fn hybrid_before<'a>(groups: impl Iterator<Item = &'a str>) -> String {
    let others = groups.filter(|group| group.trim_start_matches('?') != HYBRID);
    Vec::from_iter([HYBRID].into_iter().chain(others)).join(":")
}

#[test]
fn the_hosts_own_policy_stays() {
    let Ok(mut host) = Host::of(Path::new("openssl")) else {
        return testdata::note("there is no OpenSSL 3 on the PATH, so no configuration is read");
    };
    let folder = tempfile::tempdir().unwrap();
    let [own, policy] = ["own", "policy"].map(|name| folder.path().join(name));
    let sections = "[start]\nssl_conf = tls\nalg_section = evp\nproviders = list\n\
        [tls]\nsystem_default = strict # ours\n[evp]\ndefault_properties = \"a=b\"\n\
        [list]\nbase = on\n[on]\nactivate = 1\n";
    std::fs::write(&policy, "curve = P-384\nstrict::Groups = $curve:P-521\n").unwrap();
    let text = format!(
        ".include {}\nopenssl_conf = start\n{sections}",
        policy.display()
    );
    std::fs::write(&own, text).unwrap();

    let mut added = |version, file| {
        (host.version, host.file) = (version, file);
        addition(&host, "module").unwrap()
    };
    let [old, new] = [(3, 4), (3, 10)].map(|version| added(version, Some(own.clone())));
    assert!(
        old.ends_with("[strict]\nGroups = X25519MLKEM768:P-384:P-521\n"),
        "{old}"
    );
    assert!(new.contains("default_properties = a=b,?provider=quincunx") && !new.contains("Groups"));
    assert!(new.contains("[list]\nquincunx =") && !new.contains("default_sect"));
    let bare = added((3, 4), None);
    assert!(bare.contains("[default_sect]\nactivate = 1") && bare.contains(":X25519:P-256:"));

    let text = "openssl_conf = a\n[a]\nssl_conf = b\n[b]\nsystem_default = c\n[c]\n";
    std::fs::write(&own, format!("{text}site.GROUPS = P-521:P-384\n")).unwrap();
    let prefixed = added((3, 4), Some(own));
    assert!(
        prefixed.ends_with("[c]\nGroups = X25519MLKEM768:P-521:P-384\n"),
        "{prefixed}"
    );
}
