//! Each stored key opens, is written back as it was, and does its work.

use quincunx::falcon::Format;
use quincunx::keyfile::{PrivateForm, PrivateKey, PublicKey};
use quincunx::{Algorithm, Error};

use super::{CONTEXT, Folder, IDENTITY};

#[test]
fn every_algorithms_files_open_and_work() {
    let check = |&algorithm: &Algorithm| {
        Folder::check(algorithm.name(), |folder| {
            let (private, public) = (
                private_keys(folder, algorithm, "private"),
                public_keys(folder, algorithm),
            );
            assert!(public.iter().all(|key| key == private[0].public_key()));
            match algorithm.ciphertext_len() {
                _ if algorithm == Algorithm::Ibe2048 => check_identity(folder, &private, &public),
                Some(_) => check_exchange(folder, &private, &public),
                None => check_signatures(folder, &private, &public),
            }
        })
    };
    assert_eq!(Algorithm::ALL.iter().map(check).sum::<usize>(), 173);
}

/// The key of each file that holds it.
fn private_keys(folder: &Folder, algorithm: Algorithm, stem: &str) -> Vec<PrivateKey> {
    let [pem, raw] = ["pem", "raw"].map(|encoding| folder.read(&format!("{stem}.{encoding}")));
    let key = PrivateKey::parse(&pem).unwrap();
    assert_eq!(key.algorithm(), algorithm);
    assert!(key.to_pem(key.form()).unwrap()[..] == pem && key.as_raw() == raw);
    let mut keys = vec![PrivateKey::parse_as(algorithm, &raw).unwrap()];

    for form in [PrivateForm::Seed, PrivateForm::Expanded, PrivateForm::Both] {
        if let Ok(written) = key.to_der(form) {
            let der = folder.read(&format!("{stem}-{form}.der"));
            assert!(written[..] == der, "{form}");
            keys.push(PrivateKey::parse(&der).unwrap());
        }
    }
    for encoding in ["pem", "der"] {
        if let Some(file) = folder.read_if_there(&format!("{stem}-encrypted.{encoding}")) {
            let line = folder.read("../passphrase");
            keys.push(PrivateKey::parse_encrypted(&file, line.trim_ascii_end()).unwrap());
        }
    }
    assert!(keys.iter().all(|other| *other == key));
    keys.push(key);
    keys
}

fn public_keys(folder: &Folder, algorithm: Algorithm) -> Vec<PublicKey> {
    let (pem, raw) = (folder.read("public.pem"), folder.read("public.raw"));
    let key = PublicKey::parse(&pem).unwrap();
    assert!(key.to_pem().as_bytes() == pem && key.as_raw() == raw);
    let mut keys = vec![PublicKey::parse_as(algorithm, &raw).unwrap()];
    if let Ok(written) = key.to_der() {
        assert!(written == folder.read("public.der"));
        keys.push(PublicKey::parse(&written).unwrap());
    }
    keys.push(key);
    keys
}

fn check_decapsulation(folder: &Folder, private: &[PrivateKey]) {
    for key in private {
        let secret = key.decapsulate(&folder.read("ciphertext")).unwrap();
        assert_eq!(secret[..], folder.read("secret"));
    }
}

fn check_exchange(folder: &Folder, private: &[PrivateKey], public: &[PublicKey]) {
    check_decapsulation(folder, private);
    for key in public {
        let sent = key.encapsulate().unwrap();
        assert_eq!(
            private[0].decapsulate(&sent.ciphertext),
            Ok(sent.shared_secret)
        );
    }
}

fn check_identity(folder: &Folder, masters: &[PrivateKey], public: &[PublicKey]) {
    let users = private_keys(folder, Algorithm::Ibe2048, "user");
    check_decapsulation(folder, &users);
    for master in masters {
        let extracted = master.extract(IDENTITY.as_bytes());
        assert_eq!(
            extracted.as_ref(),
            Ok(&users[0]),
            "an identity got a second key"
        );
    }
    for key in public {
        let sent = key.encapsulate_to(IDENTITY.as_bytes()).unwrap();
        assert_eq!(
            users[0].decapsulate(&sent.ciphertext),
            Ok(sent.shared_secret)
        );
    }
}

fn check_signatures(folder: &Folder, private: &[PrivateKey], public: &[PublicKey]) {
    let message = folder.read("../message");
    let check = |key: &PublicKey, context: &[u8], signature: &[u8]| {
        assert_eq!(key.verify(&message, context, signature), Ok(()));
        let verdict = key.verify(&message[1..], context, signature);
        assert!(matches!(verdict, Err(Error::InvalidSignature { .. })));
    };
    for key in private {
        check(&public[0], b"", &key.sign(&message, b"").unwrap());
    }
    for key in public {
        check(key, b"", &folder.read("signature"));
        if let Some(signature) = folder.read_if_there("signature-context") {
            check(key, CONTEXT.as_bytes(), &signature);
        }
        if let Some(signature) = folder.read_if_there("signature-padded") {
            let mut verifier = key.verifier_as(b"", &signature, Format::Padded).unwrap();
            verifier.update(&message);
            assert_eq!(verifier.finish(), Ok(()));
        }
    }
}
