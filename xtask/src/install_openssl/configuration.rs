//! A configuration that adds the provider to that of one OpenSSL, and allows nothing else that is new.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::host::{Host, quoted};

const HYBRID: (u16, &str) = (4588, "X25519MLKEM768");
/// The groups that OpenSSL may offer, by their codes in IANA's registry.
const GROUPS: [(u16, &str); 25] = [
    (21, "P-224"),
    (22, "secp256k1"),
    (23, "P-256"),
    (24, "P-384"),
    (25, "P-521"),
    (26, "brainpoolP256r1"),
    (27, "brainpoolP384r1"),
    (28, "brainpoolP512r1"),
    (29, "X25519"),
    (30, "X448"),
    (31, "brainpoolP256r1tls13"),
    (32, "brainpoolP384r1tls13"),
    (33, "brainpoolP512r1tls13"),
    (41, "curveSM2"),
    (256, "ffdhe2048"),
    (257, "ffdhe3072"),
    (258, "ffdhe4096"),
    (259, "ffdhe6144"),
    (260, "ffdhe8192"),
    (512, "MLKEM512"),
    (513, "MLKEM768"),
    (514, "MLKEM1024"),
    (4587, "SecP256r1MLKEM768"),
    (4589, "SecP384r1MLKEM1024"),
    (4590, "curveSM2MLKEM768"),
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

/// The setting that puts the hybrid before the groups that the host allows. Several names set those,
/// under any prefix, and the last one wins; so the host's client is asked.
fn groups(host: &Host, tls: &str) -> Result<String> {
    // Only a server obeys this one, and a later list would undo it.
    let curve = host.setting(tls, "ECDHParameters")?;
    ensure!(
        curve.is_none_or(|curve| curve.to_lowercase().contains("auto")),
        "this OpenSSL's configuration limits servers by ECDHParameters; expected a list in Groups"
    );
    let (names, mut list) = (HashMap::from(GROUPS), vec![HYBRID.1]);
    for code in host.offered_groups()? {
        if code != HYBRID.0 {
            list.push(names.get(&code).with_context(|| {
                format!("this OpenSSL offers TLS group {code}, which the installer cannot name; expected the usual curves, ffdhe or ML-KEM")
            })?);
        }
    }
    Ok(format!("Groups = {}", list.join(":")))
}

#[test]
fn the_hosts_own_policy_stays() {
    let Ok(mut host) = Host::of(Path::new("openssl")) else {
        return testdata::note("there is no OpenSSL 3 on the PATH, so no configuration is read");
    };
    let folder = tempfile::tempdir().unwrap();
    let [own, policy] = ["own", "policy"].map(|name| folder.path().join(name));
    let sections = "[start]\nssl_conf = tls\nalg_section = evp\nproviders = list\n\
        [tls]\nsystem_default = strict # ours\n[evp]\ndefault_properties = \"?a=b\"\n\
        [list]\nbase = on\n[on]\nactivate = 1\n";
    let has_binary_curves = host.version < (4, 0);
    let mut added = |version, settings: Option<&str>| {
        let text = format!(
            ".include {}\nopenssl_conf = start\n{sections}",
            policy.display()
        );
        std::fs::write(&own, text).unwrap();
        std::fs::write(&policy, settings.unwrap_or_default()).unwrap();
        (host.version, host.file) = (version, settings.map(|_| own.clone()));
        addition(&host, "module").unwrap_or_else(|error| error.to_string())
    };
    let new = added((3, 10), Some("strict::Groups = P-384\n"));
    assert!(
        new.contains("default_properties = ?a=b,?provider=quincunx") && !new.contains("Groups")
    );
    assert!(new.contains("[list]\nquincunx =") && !new.contains("default_sect"));
    let bare = added((3, 4), None);
    assert!(bare.contains("[default_sect]\nactivate = 1") && bare.contains(":X25519:P-256:"));

    for (settings, end) in [
        ("Groups = P-384:P-521", "768:P-384:P-521\n"),
        ("Groups = X25519:P-384\nCurves = P-384", "768:P-384\n"),
        (
            "Groups = P-256\nsite.GROUPS = P-521:brainpoolP384r1",
            "768:P-521:brainpoolP384r1\n",
        ),
        ("ECDHParameters = secp384r1", "expected a list in Groups"),
    ]
    .into_iter()
    .chain(has_binary_curves.then_some(("Groups = P-384:sect571r1", "ffdhe or ML-KEM")))
    {
        // The default provider comes too, since the client needs it.
        let policy = format!("list::default = on\n[strict]\n{settings}\n[default]\n");
        let old = added((3, 4), Some(&policy));
        assert!(old.ends_with(end), "{settings}: {old}");
    }
}
