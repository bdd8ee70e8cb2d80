//! Encrypted PKCS #8, in both directions.

use super::OpenSsl;

fn with_key(algorithm: &str) -> Option<OpenSsl> {
    let openssl = OpenSsl::find()?;
    openssl.dir.write("pass", "pässe partout\n");
    openssl.run(&format!("genpkey -algorithm {algorithm} -out key"));
    Some(openssl)
}

#[test]
fn we_read_what_openssl_encrypts() {
    for algorithm in ["ml-kem-768", "ml-dsa-65"] {
        let Some(openssl) = with_key(algorithm) else {
            return;
        };
        for args in [
            "pkey -aes256",
            "pkcs8 -topk8",
            "pkcs8 -topk8 -outform DER",
            "pkcs8 -topk8 -v2 aes-128-cbc -v2prf hmacWithSHA1",
            "pkcs8 -topk8 -v2 aes-192-cbc -v2prf hmacWithSHA224 -iter 1",
            "pkcs8 -topk8 -v2 aes-256-cbc -v2prf hmacWithSHA384 -saltlen 8",
            "pkcs8 -topk8 -v2 aes-256-cbc -v2prf hmacWithSHA512 -saltlen 32",
            "pkcs8 -topk8 -scrypt -scrypt_N 1024 -scrypt_p 2",
        ] {
            openssl.run(&format!("{args} -in key -passout file:pass -out theirs"));
            let ours = (openssl.dir).run("convert theirs --passphrase-file pass --no-encrypt");
            assert!(ours == openssl.dir.read("key"), "{args}");
        }
    }
}

#[test]
fn each_command_takes_an_encrypted_key() {
    let Some(openssl) = with_key("ml-kem-512") else {
        return;
    };
    let dir = &openssl.dir;
    openssl.run("pkcs8 -topk8 -in key -passout file:pass -out theirs");
    let sent = dir.run("encap theirs -c ct --force --passphrase-file pass");
    assert_eq!(dir.run("decap theirs ct --passphrase-file pass"), sent);
    dir.run("inspect theirs --passphrase-file pass --alg ml-kem-512");
    dir.refuses(
        "inspect theirs --passphrase-file pass --alg ml-kem-768",
        "expected ml-kem-768",
    );
}

#[test]
fn openssl_reads_what_we_encrypt() {
    for (algorithm, option, encoding) in [("ml-kem-768", "", "PEM"), ("ml-dsa-65", "--der", "DER")]
    {
        let Some(openssl) = with_key(algorithm) else {
            return;
        };
        let dir = &openssl.dir;
        dir.run(&format!(
            "convert key {option} --new-passphrase-file pass -o ours"
        ));
        let layout = openssl.run(&format!("asn1parse -in ours -inform {encoding}"));
        let layout = String::from_utf8(layout).unwrap();
        for field in [":PBKDF2", ":0927C0", ":hmacWithSHA256", ":aes-256-cbc"] {
            assert!(layout.contains(field), "{layout}");
        }
        assert!(openssl.run("pkey -in ours -passin file:pass") == dir.read("key"));
    }
}

#[test]
fn other_ciphers_and_algorithms_are_named() {
    let Some(openssl) = with_key("x25519") else {
        return;
    };
    for (options, cause) in [
        ("", "X25519"),
        ("-v2 des3", "encryption (OID 1.2.840.113549.3.7)"),
        (
            "-v1 PBE-SHA1-3DES",
            "encryption (OID 1.2.840.113549.1.12.1.3)",
        ),
    ] {
        openssl.run(&format!(
            "pkcs8 -topk8 {options} -in key -passout file:pass -out theirs"
        ));
        (openssl.dir).refuses("inspect theirs --passphrase-file pass", cause);
    }
}
