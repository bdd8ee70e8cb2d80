//! What each command prints and refuses.

use std::fs::File;

use crate::support::*;

#[test]
fn both_sides_get_one_secret() {
    for algorithm in ML_KEM {
        let dir = Scratch::new();
        assert_eq!(
            dir.run(&format!("keygen {} -o key", algorithm.to_uppercase())),
            b""
        );
        dir.write("pub", dir.run("pubkey key"));
        for recipient in ["pub", "key"] {
            let sent = dir.text(&format!("encap {recipient} -c ct --force"));
            assert_eq!(dir.text("decap key ct"), sent);
            dir.run("decap key ct -o ss --force");
            assert_eq!((hex(&dir.read("ss")) + "\n", sent.len()), (sent, 65));
        }
    }
}

#[test]
fn a_dash_is_a_standard_stream() {
    let dir = Scratch::with_exchange();
    let piped = |args: &str, input: &str| stdout_of(dir.command(args).stdin(dir.open(input)));
    assert_eq!(piped("pubkey - -o -", "key"), dir.read("pub"));
    assert_eq!(piped("decap - ct -o -", "key"), dir.read("ss"));
    dir.write("ct", piped("encap - -c - -o ss --force", "pub"));
    assert_eq!(piped("decap key - -o -", "ct"), dir.read("ss"));
    dir.refuses_command(
        dir.command("decap - -").stdin(dir.open("key")),
        "only one of the inputs",
    );
}

#[test]
fn an_altered_ciphertext_gives_another_secret() {
    let dir = Scratch::with_exchange();
    let mut ciphertext = dir.read("ct");
    ciphertext[5] ^= 1;
    dir.write("ct", ciphertext);
    let secret = dir.run("decap key ct -o -");
    assert!(secret.len() == 32 && secret != dir.read("ss"));
    assert!(dir.text("decap --help").contains("implicit-rejection"));
}

#[test]
fn only_a_seed_repeats_a_key() {
    let dir = Scratch::new();
    let keygen = |option: &str| dir.run(&format!("keygen ml-kem-512 {option}"));
    let seed = "aB".repeat(64);
    assert_ne!(keygen(""), keygen(""));
    dir.write("seed", [0xab; 64]);
    assert_eq!(
        keygen(&format!("--seed {seed}")),
        dir.run("convert seed --alg ml-kem-512")
    );
    for (bad, cause) in [(&seed[2..], "64"), (&seed[1..], "hex"), ("aBaBzz", "hex")] {
        let message = dir.refuses(&format!("keygen ml-kem-512 -o key --seed {bad}"), cause);
        assert!(!message.contains("aBaB"), "{message}");
    }
}

#[test]
fn conversions_keep_the_key() {
    let dir = Scratch::with_exchange();
    for form in [
        "seed",
        "expanded",
        "both",
        "seed --der",
        "expanded --der",
        "both --der",
        "raw",
    ] {
        dir.write("converted", dir.run(&format!("convert key --to {form}")));
        assert_eq!(
            dir.run("decap converted ct -o - --alg ML-KEM-768"),
            dir.read("ss")
        );
    }
    for (option, len) in [
        ("--to raw", 1184),
        ("--der", 1206),
        ("--to expanded --der", 1206),
    ] {
        dir.write("converted", dir.run(&format!("convert pub {option}")));
        assert_eq!(dir.read("converted").len(), len);
        assert_eq!(
            dir.run("convert converted --alg ml-kem-768"),
            dir.read("pub")
        );
    }
}

#[test]
fn inspect_describes_and_keeps_secrets() {
    let dir = Scratch::with_exchange();
    let json = |file: &str| -> serde_json::Value {
        serde_json::from_str(&dir.text(&format!("inspect {file} --json"))).unwrap()
    };
    let fingerprint = json("pub")["fingerprint"].as_str().unwrap().to_owned();
    let expected = serde_json::json!({
        "algorithm": "ml-kem-768", "type": "private key", "form": "seed", "encrypted": false,
        "fingerprint": fingerprint,
    });
    assert_eq!(json("key"), expected);
    assert_eq!(
        dir.text("inspect pub"),
        format!("algorithm    ml-kem-768\ntype         public key\nfingerprint  {fingerprint}\n")
    );
}

#[test]
fn mistakes_are_named() {
    let dir = Scratch::with_exchange();
    dir.run("convert pub --to raw -o raw");
    dir.run("convert key --to expanded -o expanded");
    dir.write("short", &dir.read("ct")[1..]);
    for (args, cause) in [
        ("", "Usage"),
        ("keygen kyber768", "ml-kem-768"),
        ("pubkey missing -o out", "cannot read missing"),
        ("pubkey . -o out", "cannot read ."),
        ("pubkey - -o out", "standard input: the file is empty"),
        ("encap raw -c out", "needs --alg"),
        (
            "encap raw -c out --alg ml-kem-512",
            "raw ml-kem-768 public key",
        ),
        ("encap pub -c out --alg ml-kem-512", "expected ml-kem-512"),
        ("decap pub ct -o out", "expected a private key"),
        ("decap ct key -o out", "ml-kem-768 ciphertext"),
        ("decap key short -o out", "1088"),
        ("convert expanded --to seed -o out", "no seed"),
        ("convert pub --to both -o out", "no seed"),
        ("convert key --to raw --der -o out", "give one"),
    ] {
        dir.refuses(args, cause);
    }
}

#[test]
fn the_size_limit_is_16_mib() {
    let dir = Scratch::with_exchange();
    let resize = |len| {
        File::options()
            .write(true)
            .open(dir.path("key"))?
            .set_len(len)
    };
    resize(16 << 20).unwrap();
    assert_eq!(dir.run("pubkey key"), dir.read("pub"));
    resize((16 << 20) + 1).unwrap();
    dir.refuses("pubkey key", "16 MiB");
    #[cfg(unix)]
    dir.refuses("pubkey /dev/zero", "16 MiB");
}

#[test]
fn an_unknown_back_end_is_refused() {
    let dir = Scratch::with_exchange();
    let mut keygen = dir.command("keygen ml-kem-768 -o new");
    dir.refuses_command(keygen.env("QUINCUNX_BACKEND", "avx3"), "QUINCUNX_BACKEND");
    let mut decap = dir.command("decap key ct -o -");
    assert_eq!(
        stdout_of(decap.env("QUINCUNX_BACKEND", "portable")),
        dir.read("ss")
    );
}

#[test]
fn every_help_page_has_examples() {
    let dir = Scratch::new();
    for command in [
        "",
        "keygen",
        "pubkey",
        "encap",
        "decap",
        "sign",
        "verify",
        "convert",
        "inspect",
        "speed",
        "completions",
        "man",
    ] {
        let help = dir.text(&format!("{command} --help"));
        assert!(
            help.contains(&format!("Examples:\n  quincunx {command}")),
            "{help}"
        );
    }
}
