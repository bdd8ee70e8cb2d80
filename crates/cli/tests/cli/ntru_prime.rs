//! The twelve sets of NTRU Prime.

use serde_json::Value;

use crate::support::*;

fn names() -> impl Iterator<Item = String> {
    let sizes = [653, 761, 857, 953, 1013, 1277].into_iter();
    sizes.flat_map(|size| [format!("sntrup{size}"), format!("ntrulpr{size}")])
}

#[test]
fn every_set_exchanges_a_secret_over_the_last_ones_files() {
    let dir = Scratch::new();
    for name in names() {
        dir.run(&format!("keygen {} -o key --force", name.to_uppercase()));
        dir.run("pubkey key -o pub --force");
        dir.run("encap key -c ct -o ss --force");
        let sent = dir.text("encap pub -c ct --force");
        assert_eq!((sent.len(), &dir.text("decap key ct")), (65, &sent));
        assert_ne!(sent.trim(), hex(&dir.read("ss")));

        let [private, public]: [Value; 2] = ["key", "pub"].map(|file| {
            serde_json::from_slice(&dir.run(&format!("inspect {file} --json"))).unwrap()
        });
        assert_eq!(private["algorithm"], name);
        assert_eq!(private["form"], "expanded");
        assert_eq!(public["type"], "public key");
        assert_eq!(private["fingerprint"], public["fingerprint"]);
    }
}

#[test]
fn published_keys_are_read_and_written_raw() {
    let dir = Scratch::new();
    for name in names() {
        let Some(cases) = testdata::rsp(&format!("ntru-prime/{name}.rsp")) else {
            return;
        };
        assert_eq!(cases.len(), 10);
        for field in ["sk", "pk", "ct"] {
            dir.write(field, cases[0].bytes(field));
        }
        assert_eq!(
            dir.run(&format!("decap --alg {name} sk ct -o -")),
            cases[0].bytes("ss")
        );
        dir.run(&format!("convert --alg {name} sk -o key --force"));
        dir.run(&format!("convert --alg {name} pk -o pub --force"));
        assert_eq!(dir.run("pubkey key"), dir.read("pub"));
        assert_eq!(dir.run("convert key --to raw"), dir.read("sk"));
        assert_eq!(dir.run("convert pub --to raw"), dir.read("pk"));
    }
}

#[test]
fn a_seed_has_32_bytes_and_decides_the_key() {
    let dir = Scratch::new();
    for name in ["sntrup761", "ntrulpr761"] {
        let keygen = |seed: &[u8]| format!("keygen {name} --seed {}", hex(seed));
        assert_eq!(dir.run(&keygen(&[1; 32])), dir.run(&keygen(&[1; 32])));
        assert_ne!(dir.run(&keygen(&[1; 32])), dir.run(&keygen(&[2; 32])));
        dir.refuses(&keygen(&[1; 64]), &format!("{name} seed"));
    }
}

#[test]
fn mistakes_are_named() {
    let dir = Scratch::new();
    dir.run("keygen sntrup761 -o key");
    dir.run("convert key --to raw -o raw");
    dir.run("encap key -c ct -o ss");
    let mut ciphertext = dir.read("ct");
    ciphertext[0] ^= 1;
    dir.write("altered", &ciphertext);
    dir.write("short", &ciphertext[1..]);
    assert_ne!(dir.run("decap key altered -o -"), dir.read("ss"));
    for (args, cause) in [
        ("decap key short", "sntrup761 ciphertext"),
        ("decap raw ct", "a raw key needs --alg"),
        (
            "decap --alg ntrulpr761 key ct",
            "is sntrup761; expected ntrulpr761",
        ),
        ("decap --alg sntrup653 raw ct", "raw sntrup761 expanded key"),
        ("convert key --der", "no OID"),
        ("convert key --to seed", "expected expanded or raw"),
        ("sign key ct -o sig", "KEM key (sntrup761)"),
    ] {
        dir.refuses(args, cause);
    }
}
