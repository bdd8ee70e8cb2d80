//! Encrypted private keys: the parameters around the ciphertext, and the plaintext inside it.
#![no_main]

use quincunx::keyfile::{Key, PrivateKey};
use quincunx_fuzz::encrypted::{ENVELOPES, PASSPHRASE, PLAINTEXTS, is_slow, seal};
use quincunx_fuzz::{input, properties, samples};

fn open(file: &[u8]) -> Option<PrivateKey> {
    PrivateKey::parse_encrypted(file, PASSPHRASE)
        .inspect_err(|error| assert!(!error.to_string().is_empty()))
        .ok()
}

fn check_envelope(der: &[u8]) {
    let key = open(der);
    if ENVELOPES.iter().any(|honest| honest == der) {
        assert_eq!(key, PrivateKey::parse(&PLAINTEXTS[0]).ok());
    }
    for label in ["ENCRYPTED PRIVATE KEY", "QUINCUNX ENCRYPTED PRIVATE KEY"] {
        let pem = samples::armour(label, der);
        assert!(Key::parse(&pem).is_err());
        if let (Some(armoured), Some(bare)) = (open(&pem), &key) {
            assert_eq!(armoured, *bare);
        }
    }
    if let Some(key) = key {
        properties::check_key(&Key::Private(key));
    }
}

fn check_plaintext(plaintext: &[u8]) {
    match open(&seal(plaintext)) {
        Some(key) => assert_eq!(PrivateKey::parse(plaintext), Ok(key)),
        None => assert!(PLAINTEXTS.iter().all(|honest| honest != plaintext)),
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    match data {
        [] => {}
        [layer, edits @ ..] if layer % 4 == 0 => check_plaintext(&input(edits, &PLAINTEXTS)),
        [_, edits @ ..] => {
            let der = input(edits, &ENVELOPES);
            if !is_slow(&der) {
                check_envelope(&der);
            }
        }
    }
});
