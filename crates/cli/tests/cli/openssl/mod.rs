//! Both directions against the real OpenSSL command: `QUINCUNX_OPENSSL`, or `openssl` on the PATH.

mod encrypted;
mod signatures;

use std::ffi::OsString;
use std::path;

use crate::support::*;

/// Our name and OpenSSL's for each form that we write.
const FORMS: [(&str, &str); 3] = [
    ("seed", "seed-only"),
    ("expanded", "priv-only"),
    ("both", "seed-priv"),
];

const THEIR_FORMS: [&str; 6] = [
    "seed-only",
    "priv-only",
    "seed-priv",
    "bare-seed",
    "bare-priv",
    "oqskeypair",
];

/// The option that makes OpenSSL write `form`.
fn output_format(algorithm: &str, form: &str) -> String {
    let (scheme, _) = algorithm.rsplit_once('-').unwrap();
    format!("-provparam {scheme}.output_formats={form}")
}

struct OpenSsl {
    program: OsString,
    dir: Scratch,
}

impl OpenSsl {
    fn find() -> Option<Self> {
        // The commands run in another directory.
        let program = std::env::var_os("QUINCUNX_OPENSSL").map_or("openssl".into(), |name| {
            path::absolute(name).unwrap_or_default().into()
        });
        let dir = Scratch::new();
        let listed = dir.program(&program, "list -kem-algorithms").output();
        if !listed.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains("ML-KEM")) {
            testdata::skip("OpenSSL 3.5 or newer was not found (set QUINCUNX_OPENSSL)");
            return None;
        }
        Some(Self { program, dir })
    }

    #[track_caller]
    fn run(&self, args: &str) -> Vec<u8> {
        stdout_of(&mut self.dir.program(&self.program, args))
    }

    /// Writes `key` with OpenSSL and `ours` with quincunx, from one seed.
    fn generate_twins(&self, algorithm: &str, form: &str) {
        let seed_len = if ML_KEM.contains(&algorithm) { 64 } else { 32 };
        let seed = hex(&testdata::Random::new(form.len() as u64).bytes(seed_len));
        let options = format!("-pkeyopt hexseed:{seed} {}", output_format(algorithm, form));
        self.run(&format!(
            "genpkey -algorithm {algorithm} {options} -out key"
        ));
        self.dir
            .run(&format!("keygen {algorithm} --seed {seed} -o ours --force"));
    }
}

#[test]
fn every_written_form_is_openssls_byte_for_byte() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let dir = &openssl.dir;
    for algorithm in ML_KEM.into_iter().chain(ML_DSA) {
        openssl.generate_twins(algorithm, "seed-only");
        assert_eq!(dir.read("ours"), dir.read("key"));
        dir.run("pubkey ours -o pub --force");
        assert_eq!(dir.read("pub"), openssl.run("pkey -in key -pubout"));
        assert_eq!(
            dir.run("convert pub --der"),
            openssl.run("pkey -in key -pubout -outform DER")
        );
        for (form, theirs) in FORMS {
            for (flag, encoding) in [("", "PEM"), ("--der", "DER")] {
                let options = format!("{} -outform {encoding}", output_format(algorithm, theirs));
                assert_eq!(
                    dir.run(&format!("convert ours --to {form} {flag}")),
                    openssl.run(&format!("pkey -in key {options}")),
                    "{algorithm} {form} {encoding}"
                );
            }
        }
    }
}

#[test]
fn we_decapsulate_with_each_of_openssls_forms() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let dir = &openssl.dir;
    for algorithm in ML_KEM {
        for form in THEIR_FORMS {
            openssl.generate_twins(algorithm, form);
            assert_eq!(
                dir.run("convert key --to raw"),
                dir.run("convert ours --to raw"),
                "{form}"
            );
            dir.run("pubkey key -o pub --force");
            openssl.run("pkeyutl -encap -pubin -inkey pub -out ct -secret ss");
            assert_eq!(
                dir.run("decap key ct -o -"),
                dir.read("ss"),
                "{algorithm} {form}"
            );
        }
    }
}

#[test]
fn openssl_decapsulates_with_each_of_our_forms() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let dir = &openssl.dir;
    for algorithm in ML_KEM {
        dir.run(&format!("keygen {algorithm} -o ours --force"));
        for (form, _) in FORMS {
            dir.run(&format!("convert ours --to {form} -o key --force"));
            openssl.run("pkey -in key -pubout -out pub");
            dir.run("encap pub -c ct -o ss --force");
            openssl.run("pkeyutl -decap -inkey key -in ct -secret theirs");
            assert_eq!(dir.read("theirs"), dir.read("ss"), "{algorithm} {form}");
        }
        dir.write("ct", [&[!dir.read("ct")[0]], &dir.read("ct")[1..]].concat());
        openssl.run("pkeyutl -decap -inkey key -in ct -secret rejected");
        assert_eq!(
            dir.run("decap key ct -o -"),
            dir.read("rejected"),
            "{algorithm}"
        );
    }
}

#[test]
fn certificates_and_text_dumps_are_read() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let dir = &openssl.dir;
    openssl.generate_twins("ml-kem-768", "seed-priv");
    dir.run("pubkey ours -o pub");
    openssl.run("genpkey -algorithm ed25519 -out signer");
    let certify = "x509 -new -subj /CN=alice -force_pubkey pub -key signer";
    for args in [
        certify,
        &format!("{certify} -text"),
        &format!("{certify} -outform DER"),
        "pkey -in key -text",
    ] {
        dir.write("file", openssl.run(args));
        assert_eq!(dir.run("pubkey file"), dir.read("pub"), "{args}");
    }
    openssl.run("pkey -in key -pubout -outform DER -out der");
    let digest = hex(&openssl.run("dgst -sha256 -binary der"));
    assert!(
        dir.text("inspect key")
            .ends_with(&format!("sha256:{digest}\n"))
    );
}

#[test]
fn keys_that_we_cannot_use_are_named() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    openssl.dir.run("keygen ml-kem-768 -o key");
    for (args, cause) in [
        ("pkcs8 -topk8 -in key -passout pass:example", "is encrypted"),
        ("genpkey -algorithm x25519", "X25519"),
        (
            "genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024",
            "RSA",
        ),
        (
            "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256",
            "EC",
        ),
    ] {
        for encoding in ["PEM", "DER"] {
            openssl.run(&format!("{args} -outform {encoding} -out file"));
            openssl.dir.refuses("inspect file", cause);
            openssl.dir.refuses("encap key -c file", "is not empty");
        }
    }
}
