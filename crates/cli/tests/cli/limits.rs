//! Input past each stated limit is refused within a cap on memory and on processor time.

use std::fs::File;
use std::process::Command;

use crate::support::*;

const MAX_FILE_LEN: usize = 16 << 20;

/// 96 MiB of addresses, which the program's own code counts towards, and seconds enough for a
/// debug build.
fn capped(dir: &Scratch, args: &str) -> Command {
    dir.under("prlimit", &format!("--as={} --cpu=10", 96 << 20), args)
}

#[track_caller]
fn refuses(dir: &Scratch, args: &str, cause: &str) {
    dir.refuses_command(&mut capped(dir, args), cause);
}

#[test]
fn endless_input_is_refused() {
    let dir = Scratch::with_exchange();
    for args in [
        "pubkey /dev/zero",
        "encap /dev/zero -c out",
        "decap /dev/zero ct",
        "decap key /dev/zero",
        "sign /dev/zero pub -o out",
        "verify /dev/zero pub ct",
        "convert /dev/zero --alg x-wing",
        "inspect -",
        "ibe extract /dev/zero bob",
        "ibe encap /dev/zero bob -c out",
        "keygen x-wing --new-passphrase-file /dev/zero",
    ] {
        let mut command = capped(&dir, args);
        command.stdin(File::open("/dev/zero").unwrap());
        dir.refuses_command(&mut command, "the limit is 16 MiB");
    }
}

#[test]
fn an_endless_signature_does_not_verify() {
    let dir = Scratch::new();
    for name in ["ml-dsa-44", "falcon-512", "gpv-1024"] {
        dir.run(&format!("keygen {name} -o {name}"));
        // The message is endless too, so it must stay unread.
        let output = capped(&dir, &format!("verify {name} /dev/zero /dev/zero")).output();
        assert_eq!(output.unwrap().status.code(), Some(1), "{name}");
    }
}

#[test]
fn a_key_file_may_reach_its_limits_and_not_pass_them() {
    let dir = Scratch::with_exchange();
    let mut file = dir.read("key");
    file.resize(MAX_FILE_LEN, b'\n');
    dir.write("long", &file);
    assert_eq!(stdout_of(&mut capped(&dir, "pubkey long")), dir.read("pub"));
    file.push(b'\n');
    dir.write("long", &file);
    refuses(&dir, "pubkey long", "the limit is 16 MiB");

    dir.write("long", dir.read("key").repeat(1000));
    assert_eq!(stdout_of(&mut capped(&dir, "pubkey long")), dir.read("pub"));
    dir.write("long", dir.read("key").repeat(1001));
    refuses(&dir, "pubkey long", "1000");
}

#[test]
fn a_length_that_a_file_only_claims_takes_no_memory() {
    let dir = Scratch::new();
    dir.write(
        "der",
        b"\x30\x84\x0f\xff\xff\xff\x02\x01\x00\x30\x84\x0f\xff\xff\x00",
    );
    refuses(&dir, "inspect der", "error: der: ");
}

const PBKDF2: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0c";
const SCRYPT: &[u8] = b"\x06\x09\x2b\x06\x01\x04\x01\xda\x47\x04\x0b";

/// With a `key` that no passphrase opens, and a `pass` to try.
fn with_encrypted_key(kdf: &[u8], cost: &[u8]) -> Scratch {
    const PBES2: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0d";
    const AES_256_CBC: &[u8] = b"\x06\x09\x60\x86\x48\x01\x65\x03\x04\x01\x2a";
    let field = |tag: u8, value: &[u8]| [&[tag, value.len() as u8], value].concat();
    let sequence = |fields: &[&[u8]]| field(0x30, &fields.concat());

    let dir = Scratch::new();
    dir.write("pass", "pass");
    let block = field(4, &[0; 16]);
    let kdf = sequence(&[kdf, &sequence(&[&block, cost])]);
    let parameters = sequence(&[&kdf, &sequence(&[AES_256_CBC, &block])]);
    dir.write("key", sequence(&[&sequence(&[PBES2, &parameters]), &block]));
    dir
}

#[test]
fn a_costly_key_derivation_is_refused() {
    for (kdf, cost, cause) in [
        (PBKDF2, &b"\x02\x04\x00\x98\x96\x81"[..], "10000001"),
        (
            SCRYPT,
            b"\x02\x03\x08\0\0\x02\x01\x08\x02\x01\x01",
            "N = 524288",
        ),
    ] {
        let dir = with_encrypted_key(kdf, cost);
        refuses(&dir, "pubkey key --passphrase-file pass", cause);
    }
}

#[test]
fn scrypt_within_its_limit_but_past_the_memory_is_an_error() {
    let too_much = "out of memory: the key's scrypt needs";
    for (cost, cause) in [
        // N = 2^18, r = 8, p = 1: the limit.
        (&b"\x02\x03\x04\0\0\x02\x01\x08\x02\x01\x01"[..], too_much),
        // N = 2, r = 1024, p = 1024: the limit again, but the memory goes to p.
        (b"\x02\x01\x02\x02\x02\x04\0\x02\x02\x04\0", too_much),
        // N = 2^10, r = 8, p = 1, which fits.
        (
            b"\x02\x02\x04\0\x02\x01\x08\x02\x01\x01",
            "wrong passphrase",
        ),
    ] {
        let dir = with_encrypted_key(SCRYPT, cost);
        refuses(&dir, "pubkey key --passphrase-file pass", cause);
    }
}

#[test]
fn a_large_file_gives_its_key_or_status_2_under_any_cap() {
    let dir = Scratch::with_exchange();
    // The padding is inside the block, so each step of reading it makes a copy.
    let mut file = dir.read("key");
    let body = file.iter().position(|&byte| byte == b'\n').unwrap();
    file.splice(body..body, vec![b'\n'; MAX_FILE_LEN - file.len()]);
    dir.write("long", &file);
    let (mut failures, mut has_started) = (0, false);
    for mib in (8..=96).step_by(8) {
        let cap = format!("--as={}", mib << 20);
        let run = |args| dir.under("prlimit", &cap, args).output().unwrap();
        has_started = has_started || run("pubkey key").status.success();
        if !has_started {
            continue;
        }
        let output = run("pubkey long");
        if output.status.success() {
            assert_eq!(output.stdout, dir.read("pub"));
            assert!(failures >= 4, "only {failures} caps were too low");
            return;
        }
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{mib} MiB: {message}");
        assert!(message.contains("memory"), "{mib} MiB: {message}");
        failures += 1;
    }
    panic!("no cap was enough");
}

#[test]
fn a_long_argument_is_refused() {
    let dir = Scratch::with_signature();
    dir.run("ibe setup -o master");
    let [context, identity] = [256, 65_536].map(|len| "x".repeat(len));
    for (args, cause) in [
        (
            format!("sign key /dev/zero -o sig --context {context}"),
            "at most 255",
        ),
        (
            format!("verify pub /dev/zero sig --context {context}"),
            "at most 255",
        ),
        (format!("ibe extract master {identity}"), "at most 65535"),
        (
            format!("ibe encap master {identity} -c ct"),
            "at most 65535",
        ),
        (
            format!("keygen x-wing --seed {}", "00".repeat(50_000)),
            "expected 32",
        ),
        ("speed --threads 1025".into(), "1..=1024"),
    ] {
        refuses(&dir, &args, cause);
    }
}
