//! The LAMPS examples, and three vendors' keys.

use quincunx::keyfile::{Key, PrivateKey, PublicKey};
use quincunx::{Algorithm, Error};
use testdata::{path, read};

use super::support::*;

#[test]
fn lamps_examples_are_read_and_reproduced() {
    if path("ml-kem/lamps").and(path("ml-dsa/lamps")).is_none() {
        return;
    }
    let mut count = 0;
    for (sets, seed_len) in [(ML_KEM, 64), (ML_DSA, 32)] {
        for algorithm in sets {
            let mut file = |suffix: &str| {
                count += 1;
                lamps(algorithm, suffix)
            };
            let key = PrivateKey::from_seed(algorithm, &Vec::from_iter(0..seed_len)).unwrap();
            let public = key.public_key().clone();
            for form in FORMS {
                let pem = file(&format!("-{form}.priv"));
                assert_eq!(PrivateKey::parse(&pem).as_ref(), Ok(&key));
                assert_eq!(PublicKey::parse(&pem).as_ref(), Ok(&public));
                assert_eq!(&key.to_pem(form).unwrap()[..], pem);
            }
            let pem = file(".pub");
            assert_eq!(PublicKey::parse(&pem).as_ref(), Ok(&public));
            assert_eq!(public.to_pem().as_bytes(), pem);
            assert_eq!(Key::parse(&file(".crt")), Ok(Key::Certificate(public)));
        }
    }
    assert_eq!(count, 30);
}

#[test]
fn lamps_inconsistent_keys_are_refused() {
    for (name, cause) in [
        ("ml-kem/lamps/bad-ML-KEM-512-1", "seed"),
        ("ml-kem/lamps/bad-ML-KEM-512-2", "pairwise"),
        ("ml-kem/lamps/bad-ML-KEM-512-3", "hash"),
        ("ml-kem/lamps/bad-ML-KEM-512-4", "seed"),
        ("ml-dsa/lamps/bad-ML-DSA-44-1", "seed"),
        ("ml-dsa/lamps/bad-ML-DSA-44-2", " tr"),
        ("ml-dsa/lamps/bad-ML-DSA-44-3", " t0"),
    ] {
        let Some(file) = read(&format!("{name}.priv")) else {
            return;
        };
        assert!(matches!(
            PrivateKey::parse(&file),
            Err(Error::InconsistentKey { .. })
        ));
        assert_refused(PublicKey::parse(&file), cause);
    }
}

/// Checks each form of each vendor's keys against its certificate, then passes it to `check`.
fn check_vendors_keys(sets: [Algorithm; 3], certificate: &str, check: fn(&str, &PrivateKey)) {
    if path("interop").is_none() {
        return;
    }
    let mut count = 0;
    for vendor in VENDORS {
        for algorithm in sets {
            let public = PublicKey::parse(&vendor_file(vendor, algorithm, certificate)).unwrap();
            for (form, name) in FORMS.into_iter().zip(["seed", "expandedkey", "both"]) {
                let der = vendor_file(vendor, algorithm, &format!("{name}_priv.der"));
                let key = PrivateKey::parse(&der).unwrap();
                assert_eq!((key.form(), key.public_key()), (form, &public), "{vendor}");
                assert_eq!(&key.to_der(form).unwrap()[..], der, "{vendor} {algorithm}");
                check(vendor, &key);
                count += 1;
            }
        }
    }
    assert_eq!(count, 27);
}

#[test]
fn vendors_kem_keys_match_their_certificates_and_decapsulate() {
    check_vendors_keys(ML_KEM, "ee.der", |vendor, key| {
        let file = |suffix| vendor_file(vendor, key.algorithm(), suffix);
        let secret = key.decapsulate(&file("ciphertext.bin")).unwrap();
        assert_eq!(&secret[..], file("ss.bin"), "{vendor}");
    });
}

#[test]
fn vendors_signature_keys_match_their_certificates_and_sign() {
    check_vendors_keys(ML_DSA, "ta.der", |vendor, key| {
        let signature = key.sign(b"message", b"").unwrap();
        let verdict = key.public_key().verify(b"message", b"", &signature);
        assert_eq!(verdict, Ok(()), "{vendor}");
    });
}
