//! Falcon's keys, and its two signature formats.

use serde_json::Value;

use crate::support::*;

const SETS: [(&str, usize); 2] = [("falcon-512", 666), ("falcon-1024", 1280)];

#[track_caller]
fn assert_invalid(dir: &Scratch, args: &str) {
    let output = dir.command(&format!("verify {args}")).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{args}: {output:?}");
}

#[test]
fn each_set_signs_in_both_formats() {
    let dir = Scratch::new();
    dir.write("other", "other");
    for ((name, padded_len), message) in SETS.into_iter().zip(["", "message"]) {
        dir.write("message", message);
        dir.run(&format!("keygen {} -o key --force", name.to_uppercase()));
        dir.run("pubkey key -o pub --force");
        dir.run("sign key message -o sig --force");
        dir.run("sign key message -o padded --format padded --force");
        assert_eq!(dir.read("padded").len(), padded_len);
        assert_ne!(dir.read("sig")[1..41], dir.read("padded")[1..41], "nonces");
        for args in [
            "sig",
            "sig --format compressed",
            "padded",
            "padded --format padded",
        ] {
            assert_eq!(dir.run(&format!("verify pub message {args}")), b"");
            assert_invalid(&dir, &format!("pub other {args}"));
        }

        let [private, public]: [Value; 2] = ["key", "pub"].map(|file| {
            serde_json::from_slice(&dir.run(&format!("inspect {file} --json"))).unwrap()
        });
        assert_eq!(private["algorithm"], name);
        assert_eq!(private["form"], "expanded");
        assert_eq!(private["fingerprint"], public["fingerprint"]);
    }
}

#[test]
fn verify_can_require_one_format() {
    let dir = Scratch::new();
    dir.write("message", "message");
    dir.run("keygen falcon-512 -o key");
    // A signature that needs no padding is in both formats. Most leave ten bytes.
    let signature = (0..20)
        .map(|_| dir.run("sign key message -o -"))
        .find(|signature| signature.len() < 665)
        .unwrap();
    let pad_to = |len: usize| [&signature[..], &vec![0; len - signature.len()]].concat();
    dir.write("compressed", &signature);
    dir.write("padded", pad_to(666));
    dir.write("partly", pad_to(665));
    dir.write("long", pad_to(667));
    dir.write("empty", "");
    dir.run("verify key message padded");
    for args in [
        "compressed --format padded",
        "padded --format compressed",
        "partly",
        "long",
        "empty",
    ] {
        assert_invalid(&dir, &format!("key message {args}"));
    }
}

#[test]
fn published_keys_are_read_and_written_raw() {
    let dir = Scratch::new();
    for (name, _) in SETS {
        let file = format!("falcon/{}-KAT.rsp.gz", name.replace('-', ""));
        let Some(cases) = testdata::rsp(&file) else {
            return;
        };
        assert_eq!(cases.len(), 100);
        for field in ["sk", "pk", "msg"] {
            dir.write(field, cases[0].bytes(field));
        }
        dir.run(&format!("convert --alg {name} sk --der -o key --force"));
        dir.run(&format!("convert --alg {name} pk -o pub --force"));
        assert_eq!(dir.run("pubkey key"), dir.read("pub"));
        assert_eq!(dir.run("convert key --to raw"), dir.read("sk"));
        assert_eq!(dir.run("convert pub --to raw"), dir.read("pk"));
        dir.run(&format!("sign --alg {name} sk msg -o sig --force"));
        dir.run(&format!("verify --alg {name} pk msg sig"));
    }
}

#[test]
fn a_seed_has_32_bytes_and_decides_the_key() {
    let dir = Scratch::new();
    let keygen = |seed: &[u8]| format!("keygen falcon-512 --seed {}", hex(seed));
    assert_eq!(dir.run(&keygen(&[1; 32])), dir.run(&keygen(&[1; 32])));
    assert_ne!(dir.run(&keygen(&[1; 32])), dir.run(&keygen(&[2; 32])));
    dir.refuses(&keygen(&[1; 48]), "falcon-512 seed");
}

#[test]
fn mistakes_are_named() {
    let dir = Scratch::with_exchange();
    dir.run("keygen falcon-512 -o falcon");
    dir.run("convert falcon --to raw -o raw");
    for (args, cause) in [
        ("sign raw ct -o sig", "a raw key needs --alg"),
        (
            "inspect --alg falcon-1024 raw",
            "raw falcon-512 expanded key",
        ),
        ("inspect --alg falcon-512 ss", "897 bytes (public) or 1281"),
        ("convert falcon --to seed", "expected expanded or raw"),
        ("convert falcon --to both --der", "expected expanded or raw"),
        ("encap falcon -c out", "signature key (falcon-512)"),
        ("decap falcon ct", "signature key (falcon-512)"),
        ("sign key ct -o sig --format padded", "KEM key (ml-kem-768)"),
    ] {
        dir.refuses(args, cause);
    }
}
