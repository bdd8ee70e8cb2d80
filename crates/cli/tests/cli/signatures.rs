//! What `sign` and `verify` accept and refuse, and their exit statuses.

use std::process::Stdio;

use crate::support::*;

#[test]
fn each_set_signs_and_verifies_even_an_empty_message() {
    let dir = Scratch::new();
    for (algorithm, len) in ML_DSA.into_iter().zip([2420, 3309, 4627]) {
        dir.run(&format!("keygen {algorithm} -o key --force"));
        dir.run("pubkey key -o pub --force");
        for message in ["", "message"] {
            dir.write("message", message);
            assert_eq!(dir.run("sign key message -o sig --force"), b"");
            assert_eq!(dir.read("sig").len(), len);
            assert_eq!(dir.run("verify pub message sig"), b"");
        }
    }
}

#[test]
fn only_deterministic_signatures_repeat_in_every_form() {
    let dir = Scratch::with_signature();
    assert_ne!(dir.run("sign key message -o -"), dir.read("sig"));
    let expected = dir.run("sign key message -o - --deterministic");
    for form in ["expanded", "both --der", "raw"] {
        dir.write("other", dir.run(&format!("convert key --to {form}")));
        assert_eq!(
            dir.run("sign other message -o - --deterministic --alg ml-dsa-65"),
            expected
        );
    }
}

#[test]
fn a_bad_signature_has_status_1() {
    let dir = Scratch::with_signature();
    let signature = dir.read("sig");
    let last = signature.len() - 1;
    dir.write("altered", [&[!signature[0]], &signature[1..]].concat());
    dir.write("bad-hint", [&signature[..last], &[0xff]].concat());
    dir.write("short", &signature[1..]);
    dir.write("long", [&signature[..], b"\n"].concat());
    dir.write("empty", "");
    dir.write("huge", vec![0; 17 << 20]);
    dir.run("keygen ml-dsa-65 -o other");
    dir.run("keygen ml-dsa-44 -o smaller");
    for (args, cause) in [
        ("pub message altered", "not made with this key"),
        ("pub empty sig", "not made with this key"),
        ("other message sig", "not made with this key"),
        ("pub message sig --context c", "not made with this key"),
        ("pub message bad-hint", "hint"),
        ("pub message short", "3309"),
        ("pub message long", "3309"),
        ("pub message empty", "3309"),
        ("pub message huge", "3309"),
        ("smaller message sig", "2420"),
    ] {
        let output = dir.command(&format!("verify {args}")).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{args}: {message}");
        assert!(message.contains(cause), "{args}: {message}");
    }
}

#[test]
fn every_other_mistake_has_status_2() {
    let dir = Scratch::with_signature();
    dir.run("keygen ml-kem-768 -o kem");
    for (args, cause) in [
        ("sign kem message -o out", "kem: this is a KEM key"),
        ("verify kem message sig", "kem: this is a KEM key"),
        ("encap pub -c out", "pub: this is a signature key"),
        ("decap key sig -o out", "key: this is a signature key"),
        ("sign pub message -o out", "expected a private key"),
        ("sign key missing -o sig", "cannot read missing"),
        ("sign key message -o kem", "is not empty"),
        ("sign key message -o message --force", "never overwritten"),
        ("sign key message -o ./key --force", "never overwritten"),
        ("verify pub missing message", "cannot read missing"),
        ("verify pub . message", "cannot read ."),
        ("verify pub message missing", "cannot read missing"),
        ("verify sig message pub", "ml-dsa-65 signature"),
    ] {
        let message = dir.refuses(args, cause);
        assert!(!message.contains("--alg"), "{message}");
    }
    let mut redirected = dir.command("sign key - -o message");
    dir.refuses_command(redirected.stdin(dir.open("message")), "never overwritten");
}

#[test]
fn any_one_input_may_be_standard_input() {
    let dir = Scratch::with_signature();
    let piped = |args: &str, input: &str| stdout_of(dir.command(args).stdin(dir.open(input)));
    let expected = dir.run("sign key message -o - --deterministic");
    assert_eq!(
        piped("sign - message -o - --deterministic", "key"),
        expected
    );
    assert_eq!(
        piped("sign key - -o - --deterministic", "message"),
        expected
    );
    piped("verify - message sig", "pub");
    piped("verify pub - sig", "message");
    piped("verify pub message -", "sig");
}

#[test]
fn refusals_do_not_wait_for_standard_input() {
    let dir = Scratch::with_signature();
    dir.run("keygen falcon-512 -o falcon");
    dir.run("sign falcon message -o falcon.sig");
    let context = format!("--context {}", "é".repeat(128));
    for (args, cause) in [
        (
            &*format!("sign - message -o out {context}"),
            "256 bytes, expected at most 255",
        ),
        (
            &format!("verify - message sig {context}"),
            "256 bytes, expected at most 255",
        ),
        ("sign - - -o out", "only one of the inputs"),
        ("verify - - sig", "only one of the inputs"),
        ("verify - message -", "only one of the inputs"),
        ("verify pub - -", "only one of the inputs"),
        ("sign key - -o pub", "is not empty"),
        (
            "sign key - -o out --format padded",
            "key: ml-dsa-65 signatures have one format",
        ),
        (
            "verify pub - sig --format padded",
            "pub: ml-dsa-65 signatures have one format",
        ),
        (
            "sign falcon - -o out --deterministic",
            "falcon-512 cannot sign deterministically",
        ),
        (
            "sign falcon - -o out --deterministic --format padded",
            "cannot be used with",
        ),
        ("sign falcon - -o out --context c", "context"),
        (
            "sign falcon - -o out --context c --format padded",
            "context",
        ),
        ("verify falcon - falcon.sig --context c", "context"),
        ("verify falcon - sig --context c", "error: falcon: "),
    ] {
        // Whatever the command has not read is still in the pipe afterwards.
        let (reader, stdin) = pipe_holding(b"unread");
        dir.refuses_command(dir.command(args).stdin(stdin), cause);
        assert_eq!(std::io::read_to_string(reader).unwrap(), "unread", "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn one_pipe_under_two_names_is_refused() {
    let dir = Scratch::with_signature();
    let (_, stdin) = pipe_holding(&dir.read("key"));
    let mut sign = dir.command("sign - /dev/stdin -o out");
    dir.refuses_command(sign.stdin(stdin), "only one of the inputs");
}

fn pipe_holding(bytes: &[u8]) -> (std::io::PipeReader, Stdio) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, bytes).unwrap();
    (reader.try_clone().unwrap(), reader.into())
}
