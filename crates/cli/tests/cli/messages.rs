//! Errors repeat no secret, and nothing that a terminal would obey.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;

use crate::support::*;

/// `@` is where the argument goes.
const READ_AS_FILES: [&str; 9] = [
    "sign @ pub -o out",
    "pubkey -- @",
    "decap key -- @",
    "verify pub @ ct",
    "inspect @",
    "ibe extract @ bob",
    "pubkey key --output=@/out",
    "encap pub --ciphertext=@/out",
    "keygen x-wing --new-passphrase-file=@",
];

const READ_AS_VALUES: [&str; 12] = [
    "keygen @",
    "keygen x-wing @",
    "keygen x-wing --encrypt @",
    "keygen x-wing --encrypt=@",
    "keygen x-wing --seed 00 @",
    "keygen x-wing --seed=zz@",
    "keygen x-wing --new-passphrase-file=@",
    "keygen x-wing --new-passphrase-env=@",
    "pubkey key --alg=@",
    "convert key --to=@",
    "speed --threads=@",
    "completions @",
];

const READ_AS_WORDS: [&str; 5] = ["@", "ibe @", "help @", "speed -- @", "pubkey key --@"];

fn error_of(dir: &Scratch, pattern: &str, argument: &[u8]) -> String {
    let mut command = dir.command("");
    for word in pattern.split(' ') {
        let parts: Vec<&[u8]> = word.split('@').map(str::as_bytes).collect();
        command.arg(OsStr::from_bytes(&parts.join(argument)));
    }
    // Clap strips escape sequences, unless it writes in colour.
    dir.refuses_command(command.env("CLICOLOR_FORCE", "1"), "error")
}

#[test]
fn a_key_given_as_an_argument_is_not_repeated() {
    let dir = Scratch::with_exchange();
    let pem = String::from_utf8(dir.read("key")).unwrap();
    let body = pem.lines().nth(1).unwrap();
    let base64 = "q83vEjRW/JCrze8SNFZ4kKvN/xI0VniQq83v+jRWeJA=";
    let digits = hex(&dir.read("ss"));
    let raw = b"\x9cSeCrEt\xe1\x07.\x81/\xf0\x11\xd2\x8a\x19.\xb3\xc4\x02\xee\x7f\x90\xa5\x31\xfa\x88\x15\xcd\xe9";
    let secrets: [(&[u8], &str); 8] = [
        (pem.as_bytes(), &body[40..50]),
        (
            &[b"Bag Attributes\n", pem.as_bytes()].concat(),
            &body[40..50],
        ),
        (&pem.replace('\n', " ").into_bytes(), &body[40..50]),
        (body.as_bytes(), &body[40..50]),
        (base64.as_bytes(), "JCrze8"),
        (&[b"/", &base64.as_bytes()[1..]].concat(), "JCrze8"),
        (digits.as_bytes(), &digits[8..20]),
        (raw, "SeCrEt"),
    ];
    for pattern in [&READ_AS_FILES[..], &READ_AS_VALUES, &READ_AS_WORDS].concat() {
        for (secret, part) in secrets {
            let message = error_of(&dir, pattern, secret);
            assert!(!message.contains(part), "{pattern}: {message}");
        }
    }
}

#[test]
fn a_passphrase_given_as_an_argument_is_not_repeated() {
    let dir = Scratch::with_exchange();
    for pattern in READ_AS_VALUES {
        let message = error_of(&dir, pattern, b"hunter2");
        assert!(!message.contains("hunter2"), "{pattern}: {message}");
    }
}

#[test]
fn ordinary_names_and_mistyped_options_are_repeated() {
    let dir = Scratch::new();
    let digest = "0123456789abcdef".repeat(4);
    std::fs::create_dir(dir.path(&digest)).unwrap();
    for name in [
        "release-1.2.3-x86_64-unknown-linux-gnu.tar.gz.sig",
        "Zoe\u{308}'s \"ключ\" \\ 鍵.pem",
        &digest,
        &format!("{digest}/missing"),
    ] {
        let message = error_of(&dir, "pubkey @", name.as_bytes());
        assert!(message.contains(&format!("read {name}: ")), "{message}");
    }
    dir.refuses("pubkey key --froce", "'--froce'");
    dir.refuses("pubkey key stray", "is not shown");
    dir.refuses("keygne", "'keygne'");
    dir.refuses("keygen ml-kem-76", "'ml-kem-768'");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let dir = Scratch::with_exchange();
    for (control, escaped) in [
        ("\x1b]0;", r"\u{1b}]0;"),
        ("\n", r"\n"),
        ("\r", r"\r"),
        ("\x7f", r"\u{7f}"),
        ("\u{9b}", r"\u{9b}"),
        ("\u{202e}", r"\u{202e}"),
        ("\u{2066}", r"\u{2066}"),
    ] {
        let name = format!("A{control}Z");
        let raw = format!("A{control}");
        for pattern in [&READ_AS_FILES[..], &READ_AS_VALUES, &READ_AS_WORDS].concat() {
            let message = error_of(&dir, pattern, name.as_bytes());
            assert!(!message.contains(&raw), "{pattern}: {message:?}");
        }
        let message = dir.refuses_command(dir.command("keygen").arg0(&name), "Usage");
        assert!(!message.contains(&raw), "{message:?}");

        dir.write(&name, "no key");
        for pattern in ["pubkey @", "pubkey key -o @", "decap key @"] {
            let message = error_of(&dir, pattern, name.as_bytes());
            assert!(message.contains(&format!("A{escaped}Z: ")), "{message:?}");
        }
    }
    assert!(error_of(&dir, "pubkey @", b"A\x9bZ").contains(r"A\x9bZ"));
}

#[test]
fn a_long_mistyped_path_is_shown() {
    let path = "projects/quincunx/release-2026/keys/alice-signing.key";
    Scratch::new().refuses(&format!("inspect {path}"), path);
}
