//! `gpv-1024` and `ibe-2048`.

use serde_json::Value;

use crate::support::*;

/// With a `master` key, its `pub`, the user key `alice`, and a `ct` that carries `ss` to her.
fn with_master() -> Scratch {
    let dir = Scratch::new();
    dir.run("ibe setup -o master");
    dir.run("pubkey master -o pub");
    dir.run("ibe encap pub alice -c ct -o ss");
    dir.run("ibe extract master alice -o alice");
    dir
}

fn inspect(dir: &Scratch, file: &str) -> Value {
    serde_json::from_slice(&dir.run(&format!("inspect {file} --json"))).unwrap()
}

#[test]
fn gpv_signs_with_a_fresh_salt() {
    let dir = Scratch::new();
    dir.write("message", vec![1; 1 << 20]);
    dir.run("keygen GPV-1024 -o key");
    dir.run("pubkey key -o pub");
    dir.run("sign key message -o sig --context v2");
    let first = dir.read("sig");
    dir.run("sign key message -o sig --force --context v2");
    assert_ne!(dir.read("sig"), first);
    dir.run("verify pub message sig --context v2");
    dir.write("short", &first[..first.len() - 1]);
    for wrong in [
        "message sig",
        "pub sig --context v2",
        "message short --context v2",
    ] {
        let output = dir
            .command(&format!("verify pub {wrong}"))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{wrong}");
    }
    dir.refuses("sign key message -o new --deterministic", "fresh salt");
    dir.refuses("decap key sig", "signature key (gpv-1024)");
    dir.refuses("ibe extract key alice", "not identity-based");
    dir.refuses("ibe encap pub alice -c ct", "not identity-based");
}

#[test]
fn only_the_identitys_key_recovers_the_secret() {
    let dir = with_master();
    assert_eq!(dir.text("decap alice ct").trim(), hex(&dir.read("ss")));
    assert_eq!(dir.run("ibe extract master alice"), dir.read("alice"));
    assert_eq!(dir.run("pubkey alice"), dir.read("pub"));
    dir.run("ibe extract master Alice -o other");
    assert_ne!(dir.run("decap other ct -o -"), dir.read("ss"));
    let sent = dir.run("ibe encap alice Alice -c ct --force");
    assert_eq!(dir.run("decap other ct"), sent);

    let fingerprint = &inspect(&dir, "pub")["fingerprint"];
    for (file, kind) in [("master", "master key"), ("alice", "user key")] {
        let report = inspect(&dir, file);
        assert_eq!(report["type"], kind);
        assert_eq!(&report["fingerprint"], fingerprint);
    }
}

#[cfg(unix)]
#[test]
fn an_identity_is_its_exact_bytes() {
    use std::os::unix::{ffi::OsStrExt, fs::PermissionsExt};

    let dir = with_master();
    let with = |args, id: &[u8]| stdout_of(dir.command(args).arg(std::ffi::OsStr::from_bytes(id)));
    let ids: [&[u8]; 4] = [
        b"",
        b"\xfe\x1b\xc3\xa9",
        b"\xff\x1b\xc3\xa9",
        &[b'a'; 65535],
    ];
    for id in ids {
        with("ibe extract master -o key --force", id);
        let sent = with("ibe encap pub -c ct --force", id);
        assert_eq!(dir.run("decap key ct"), sent);
        assert_eq!(inspect(&dir, "key")["identity_hex"], hex(id));
    }
    with("ibe extract master -o odd", ids[2]);
    assert_eq!(inspect(&dir, "odd")["identity"], r"\xff\u{1b}é");
    for file in ["master", "odd"] {
        let permissions = dir.open(file).metadata().unwrap().permissions();
        assert_eq!(permissions.mode() & 0o777, 0o600);
    }
    let too_long = format!("ibe encap pub {} -c ct", "a".repeat(65536));
    dir.refuses(&too_long, "65536 bytes, expected at most 65535");
}

#[test]
fn the_wrong_kind_of_key_is_explained() {
    let dir = with_master();
    dir.refuses("decap master ct", "master: this is a master key");
    dir.refuses("decap alice ss", "expected 36032");
    dir.refuses("ibe extract alice bob", "expected the master key");
    dir.refuses("ibe extract pub bob", "expected a private key");
    dir.refuses("encap pub -c new", "quincunx ibe encap");
    dir.refuses("sign alice ct -o sig", "cannot sign");
}

#[test]
fn keys_convert_to_raw_and_are_never_lost() {
    let dir = with_master();
    dir.run("keygen gpv-1024 -o signer");
    for key in ["master", "pub", "alice", "signer"] {
        let algorithm = if key == "signer" {
            "gpv-1024"
        } else {
            "ibe-2048"
        };
        dir.run(&format!("convert {key} --to raw -o raw --force"));
        assert_eq!(
            dir.run(&format!("convert raw --alg {algorithm}")),
            dir.read(key)
        );
        dir.refuses("inspect raw", "a raw key needs --alg");
        dir.refuses(&format!("convert {key} --der"), "no OID");
        dir.refuses(&format!("convert {key} --to seed"), "seed");
        dir.run("pubkey pub -o copy --force");
        for file in [key, "raw"] {
            dir.refuses(&format!("ibe setup -o {file}"), "--force");
            dir.refuses(&format!("ibe encap copy bob -c {file}"), "is not empty");
        }
    }
    dir.refuses("ibe extract master bob -o alice", "--force");
    dir.refuses(
        "ibe extract master bob -o master --force",
        "never overwritten",
    );
}
