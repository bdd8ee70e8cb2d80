//! Keys, signatures and ciphertexts as services and people hand them over.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

use crate::support::*;

fn as_texts(bytes: &[u8]) -> [Vec<u8>; 6] {
    let base64 = Base64::encode_string(bytes);
    [
        hex(bytes).into(),
        (hex(bytes).to_uppercase() + "\r\n").into(),
        Base64UrlUnpadded::encode_string(bytes).into(),
        Vec::from_iter(base64.as_bytes().chunks(76)).join(&b'\n'),
        utf16(&format!("{base64}\r\n")),
        base64.into(),
    ]
}

#[test]
fn hex_and_base64_are_read() {
    let (signed, kem) = (Scratch::with_signature(), Scratch::with_exchange());
    for (dir, bytes, args) in [
        (
            &signed,
            signed.run("convert pub --der"),
            "verify text message sig",
        ),
        (
            &signed,
            signed.run("convert pub --to raw"),
            "verify --alg ml-dsa-65 text message sig",
        ),
        (&signed, signed.read("sig"), "verify pub message text"),
        (&kem, kem.run("convert key --der"), "decap text ct"),
        (
            &kem,
            kem.run("convert key --to raw-seed"),
            "decap --alg ml-kem-768 text ct",
        ),
        (&kem, kem.read("ct"), "decap key text"),
    ] {
        let expected = if args.starts_with("decap") {
            kem.run("decap key ct")
        } else {
            Vec::new()
        };
        for text in as_texts(&bytes) {
            dir.write("text", text);
            assert_eq!(dir.run(args), expected, "{args}");
        }
    }
}

#[test]
fn text_of_a_raw_keys_length_is_no_raw_key() {
    let dir = Scratch::new();
    dir.write("seed", "0123456789abcdef".repeat(4));
    let message = dir.refuses("pubkey --alg ml-kem-768 seed", "hex text");
    assert!(message.contains("32 bytes"), "{message}");
}

#[test]
fn json_web_keys_go_both_ways() {
    let dir = Scratch::new();
    for algorithm in ML_DSA.into_iter().chain(ML_KEM) {
        dir.run(&format!("keygen {algorithm} -o key --force"));
        dir.run("pubkey key -o pub --force");
        let base64 = |args| Base64UrlUnpadded::encode_string(&dir.run(args));
        let mut jwk = serde_json::json!({"kty": "AKP", "alg": algorithm.to_uppercase(), "pub": base64("convert pub --to raw")});
        for name in ["pub", "key"] {
            let written = dir.run(&format!("convert {name} --to jwk"));
            assert_eq!(
                serde_json::from_slice::<serde_json::Value>(&written).unwrap(),
                jwk
            );
            let mut theirs = jwk.clone();
            theirs["key_ops"] = ["verify"].into();
            dir.write("jwk", format!("{theirs:#}"));
            assert_eq!(dir.run("convert jwk"), dir.read(name));
            jwk["priv"] = base64("convert key --to raw-seed").into();
        }
        dir.run(&format!("keygen {algorithm} -o key --force"));
        jwk["priv"] = base64("convert key --to raw-seed").into();
        dir.write("jwk", jwk.to_string());
        dir.refuses("convert jwk", "public key");
    }
}

#[test]
fn what_is_not_read_is_named() {
    let dir = Scratch::with_signature();
    let pem = String::from_utf8(dir.read("pub")).unwrap();
    let spki = |oid: &[u8]| {
        let tlv = |tag, value: &[u8]| [&[tag, value.len() as u8], value].concat();
        tlv(0x30, &[tlv(0x30, &tlv(6, oid)), tlv(3, &[0; 33])].concat())
    };
    for (file, cause) in [
        (serde_json::json!({"pem": pem}).to_string().into(), "jq -r"),
        (
            br#"{"kty": "RSA", "n": "AQAB"}"#.into(),
            "another algorithm",
        ),
        (
            spki(b"\x2b\x06\x01\x04\x01\x81\xb0\x1a\x05\x06\x02"),
            "Kyber",
        ),
        (
            spki(b"\x2b\x06\x01\x04\x01\x02\x82\x0b\x07\x06\x05"),
            "Dilithium",
        ),
        (spki(b"\x60\x86\x48\x01\x65\x03\x04\x03\x21"), "HashML-DSA"),
        (spki(b"\x60\x86\x48\x01\x65\x03\x04\x03\x14"), "SLH-DSA"),
    ] {
        dir.write("file", file);
        dir.refuses("inspect file", cause);
    }
}

#[test]
fn falcons_earlier_oids_are_read() {
    let dir = Scratch::new();
    for (algorithm, arc, earlier) in [("falcon-512", 11, 6), ("falcon-1024", 14, 9)] {
        dir.run(&format!("keygen {algorithm} -o key --force"));
        dir.run("pubkey key -o pub --force");
        for name in ["key", "pub"] {
            let mut der = dir.run(&format!("convert {name} --der"));
            let at = der
                .windows(5)
                .position(|oid| oid == [0x2b, 0xce, 0x0f, 3, arc])
                .unwrap();
            der[at + 4] = earlier;
            dir.write("earlier", der);
            assert_eq!(dir.run("convert earlier"), dir.read(name));
        }
    }
}

#[test]
fn swapped_arguments_get_the_lengths() {
    let message = Scratch::with_signature().rejects("verify pub sig message");
    assert!(
        message.contains("found 7 bytes, expected 3309") && message.contains("swapped"),
        "{message}"
    );
}

#[test]
fn a_digest_and_mu_are_signed_as_the_library_signs_them() {
    use quincunx::ml_dsa::Digest;
    let dir = Scratch::with_signature();
    let key = quincunx::keyfile::PrivateKey::parse(&dir.read("key")).unwrap();
    let typed = <&quincunx::ml_dsa_65::SigningKey>::try_from(&key).unwrap();
    for hash in ["sha256", "SHA-512", "sha3-384", "shake256"] {
        dir.run(&format!(
            "sign key message --prehash {hash} --context c -o sig --force"
        ));
        let digest = Digest::of(hash.parse().unwrap(), b"message");
        assert_eq!(
            typed
                .verifying_key()
                .verify_prehashed(&digest, b"c", &dir.read("sig")),
            Ok(())
        );
        dir.run(&format!(
            "verify pub message sig --prehash {hash} --context c"
        ));
        dir.rejects("verify pub message sig --context c");
    }
    let mut hasher = key.public_key().mu_hasher(b"c").unwrap();
    hasher.update(b"message");
    let mu = hasher.finish();
    for file in [mu.to_vec(), hex(&mu).into()] {
        dir.write("mu", file);
        dir.run("sign key mu --mu -o sig --force");
        dir.run("verify pub message sig --context c");
        dir.run("verify pub mu sig --mu");
    }
    dir.run("keygen falcon-512 -o falcon");
    dir.refuses("sign falcon mu --mu -o out", "ML-DSA");
    dir.refuses("sign key message --mu -o out", "expected 64");
    dir.refuses("sign key message --prehash md5 -o out", "unknown hash");
}
