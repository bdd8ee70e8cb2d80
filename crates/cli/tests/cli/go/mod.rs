//! Both directions against the real age, and Go's `crypto/hpke`. `QUINCUNX_AGE` names age's folder.

use std::path::{self, PathBuf};

use quincunx::hpke::*;
use quincunx::keyfile::PrivateKey;
use quincunx::{ml_kem_768::MlKem768, ml_kem_1024::MlKem1024, x_wing::XWing};

use crate::encrypt::{CHUNK, LENGTHS};
use crate::support::*;

fn age_folder() -> Option<PathBuf> {
    let folder = std::env::var_os("QUINCUNX_AGE");
    if folder.is_none() {
        testdata::skip(
            "age and Go were not found (set QUINCUNX_AGE to the folder of age and age-keygen)",
        );
    }
    Some(path::absolute(folder?).unwrap())
}

#[test]
fn age_and_we_open_each_others_files_with_each_others_keys() {
    let Some(folder) = age_folder() else { return };
    let dir = Scratch::with_encryption(0);
    let age = |args: &str| stdout_of(&mut dir.program(folder.join("age"), args));
    let keygen = |args: &str| stdout_of(&mut dir.program(folder.join("age-keygen"), args));
    dir.write("theirs", keygen("-pq"));
    dir.run("convert key --to age -o ours");
    for key in ["theirs", "ours"] {
        dir.write("recipient", keygen(&format!("-y {key}")));
        dir.run(&format!("pubkey {key} -o pub --force"));
        assert_eq!(dir.run("convert pub --to age"), dir.read("recipient"));
        for (len, armor) in LENGTHS.into_iter().flat_map(|len| [(len, ""), (len, "-a")]) {
            let plain = testdata::Random::new(2).bytes(len);
            dir.write("plain", &plain);
            dir.write("sealed", age(&format!("-R recipient {armor} plain")));
            assert!(
                dir.run(&format!("decrypt -i {key} sealed")) == plain,
                "{len} {armor}"
            );
            dir.write(
                "sealed",
                dir.run(&format!("encrypt -r recipient {armor} plain")),
            );
            assert!(
                age(&format!("-d -i {key} sealed")) == plain,
                "{len} {armor}"
            );
        }
    }
    dir.write("classical", keygen("-pq=false"));
    dir.refuses("decrypt -i classical sealed", "keygen x-wing");
}

fn exchange<K: Kem, F: Kdf, A: Aead>(dir: &Scratch, kdf: u16, aead: u16) {
    let go = |verb: &str| {
        stdout_of(&mut dir.program(dir.path("peer"), &format!("{verb} {} {kdf} {aead}", K::ID)))
    };
    dir.run(&format!("keygen {} -o key --force", K::ALGORITHM));
    for seed in [go("keygen"), dir.run("convert key --to raw-seed")] {
        let key = PrivateKey::from_seed(K::ALGORITHM, &seed).unwrap();
        dir.write("seed", seed);
        dir.write("public", key.public_key().as_raw());
        let key: &quincunx::kem::DecapsulationKey<K> = (&key).try_into().unwrap();
        for len in [0, 1, 64, CHUNK + 1] {
            let plain = testdata::Random::new(3).bytes(len);
            dir.write("input", &plain);
            assert!(Suite::<K, F, A>::open(key, b"info", b"", &go("seal")).unwrap() == plain);
            dir.write(
                "input",
                Suite::<K, F, A>::seal(key.encapsulation_key(), b"info", b"", &plain).unwrap(),
            );
            assert!(go("open") == plain);
        }
    }
}

#[test]
fn gos_hpke_and_ours_open_each_others_messages() {
    let Some(_) = age_folder() else { return };
    let dir = Scratch::new();
    dir.write("peer.go", include_str!("peer.go"));
    stdout_of(&mut dir.program("go", "build peer.go"));
    exchange::<MlKem768, HkdfSha256, Aes128Gcm>(&dir, 1, 1);
    exchange::<MlKem768, Shake128, ChaCha20Poly1305>(&dir, 0x10, 3);
    exchange::<MlKem1024, HkdfSha384, Aes256Gcm>(&dir, 2, 2);
    exchange::<XWing, HkdfSha512, ChaCha20Poly1305>(&dir, 3, 3);
    exchange::<XWing, Shake256, Aes256Gcm>(&dir, 0x11, 2);
}
