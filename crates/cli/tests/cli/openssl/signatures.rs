//! ML-DSA signatures, in both directions.

use super::*;

const SHAKE_256_RATE: usize = 136;

/// μ absorbs 64 + 2 + context + message bytes. These end on each side of its next two blocks.
fn message_lengths(context_len: usize) -> impl Iterator<Item = usize> {
    let to_edge = SHAKE_256_RATE - (64 + 2 + context_len) % SHAKE_256_RATE;
    let edges = [to_edge, to_edge + SHAKE_256_RATE].into_iter();
    edges.flat_map(|edge| edge - 1..=edge + 1).chain([0])
}

fn compare(openssl: &OpenSsl, context_len: usize, message_len: usize) {
    let dir = &openssl.dir;
    dir.write("message", testdata::Random::new(1).bytes(message_len));
    let context: String = ('a'..='z').cycle().take(context_len).collect();
    let ours = format!("--context={context}");
    let theirs = match context_len {
        0 => String::new(),
        _ => format!("-sigopt context-string:{context}"),
    };
    assert!(
        dir.run(&format!("sign ours message -o - --deterministic {ours}"))
            == openssl.run(&format!(
                "dgst -sign key -sigopt deterministic:1 {theirs} message"
            )),
        "context of {context_len} bytes, message of {message_len}"
    );
    openssl.run(&format!("dgst -sign key -out sig {theirs} message"));
    dir.run(&format!("verify pub message sig {ours}"));
    dir.run(&format!("sign ours message -o sig --force {ours}"));
    openssl.run(&format!("dgst -verify pub -signature sig {theirs} message"));
}

#[test]
fn signatures_agree_around_shakes_block_edges() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let mut count = 0;
    for algorithm in ML_DSA {
        openssl.generate_twins(algorithm, "seed-priv");
        openssl.run("pkey -in key -pubout -out pub");
        // A context of 70 bytes fills the first block.
        for context_len in [0, 1, 70, 255] {
            for message_len in message_lengths(context_len) {
                compare(&openssl, context_len, message_len);
                count += 1;
            }
        }
        // Several of the command's read buffers.
        compare(&openssl, 5, 300_000);
    }
    assert_eq!(count, 84);
}

#[test]
fn we_sign_with_each_of_openssls_forms() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let dir = &openssl.dir;
    dir.write("message", "message");
    for algorithm in ML_DSA {
        for form in THEIR_FORMS {
            openssl.generate_twins(algorithm, form);
            assert!(
                dir.run("sign key message -o - --deterministic")
                    == openssl.run("dgst -sign ours -sigopt deterministic:1 message"),
                "{algorithm} {form}"
            );
        }
    }
}

#[test]
fn the_key_of_a_request_or_a_trusted_certificate_is_read_and_pkcs12_is_named() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let dir = &openssl.dir;
    dir.run("keygen ml-dsa-65 -o key");
    openssl.run("req -new -key key -subj /CN=a -addext subjectAltName=DNS:a -out request");
    openssl.run("req -in request -outform DER -out request.der");
    openssl.run("req -x509 -key key -subj /CN=a -out certificate");
    openssl.run("x509 -in certificate -addtrust serverAuth -setalias mine -out trusted");
    for file in ["request", "request.der", "trusted"] {
        assert_eq!(dir.run(&format!("pubkey {file}")), dir.run("pubkey key"));
    }
    openssl.run("pkcs12 -export -inkey key -in certificate -passout pass:a -out bundle");
    dir.refuses("pubkey bundle", "openssl pkcs12");
}
