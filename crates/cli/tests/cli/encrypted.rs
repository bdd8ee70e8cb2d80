//! Keys under a passphrase from a file or the environment. Each use of a key that we encrypted runs
//! the full count of iterations, so these tests share what they can.

use crate::support::*;

const ENCRYPTED: &[u8] = b"-----BEGIN ENCRYPTED PRIVATE KEY-----\n";
const OWN_ENCRYPTED: &[u8] = b"-----BEGIN QUINCUNX ENCRYPTED PRIVATE KEY-----\n";

#[test]
fn an_encrypted_key_opens_only_with_its_passphrase() {
    let dir = Scratch::new();
    dir.write("pass", " pä ss \r\nanother line\n");
    dir.write("wrong", "pä ss\n");
    dir.run("keygen ml-dsa-44 -o key --new-passphrase-file pass");
    assert!(dir.read("key").starts_with(ENCRYPTED));

    let mut pubkey = dir.command("pubkey key -o pub --passphrase-env SECRET");
    stdout_of(pubkey.env("SECRET", " pä ss "));
    let mut sign = dir.command("sign key pub -o sig --passphrase-file -");
    stdout_of(sign.stdin(dir.open("pass")));
    dir.run("verify pub pub sig");

    dir.refuses("pubkey key --passphrase-file wrong", "wrong passphrase");
    dir.refuses("pubkey key", "expected --passphrase-file or");
    dir.refuses("pubkey key --passphrase-file none", "file is not found");
    let message = dir.refuses("pubkey key --passphrase-env hunter2", "is not set");
    assert!(!message.contains("hunter2"));
    dir.refuses("pubkey key --passphrase hunter2", "unexpected argument");
    // The message would be what is left of standard input: nothing.
    let mut sign = dir.command("sign key - -o other --passphrase-file -");
    dir.refuses_command(sign.stdin(dir.open("pass")), "only one of the inputs");
}

#[test]
fn convert_writes_in_the_clear_only_when_told_to() {
    let dir = Scratch::with_exchange();
    dir.write("old", "old");
    dir.write("new", "new");
    dir.run("convert key --new-passphrase-file old -o first");
    dir.refuses(
        "convert key --passphrase-file old -o other",
        "opens nothing",
    );
    assert!(dir.read("first").starts_with(ENCRYPTED));
    dir.run("convert first --passphrase-file old --to both -o second");
    assert!(dir.read("second").starts_with(ENCRYPTED));
    dir.run("convert second --passphrase-file old --new-passphrase-file new --der -o third");
    assert_eq!(
        dir.run("convert third --passphrase-file new --no-encrypt"),
        dir.run("convert key --to both")
    );
    dir.refuses(
        "convert first --passphrase-file old --to raw",
        "expected --no-encrypt",
    );
}

#[test]
fn what_cannot_be_encrypted_is_refused() {
    let dir = Scratch::with_exchange();
    dir.write("pass", "pass");
    dir.write("blank", "\nsecond line");
    dir.write("utf-32", b"\xff\xfe\0\0p\0\0\0");
    dir.write("halved", b"\xff\xfea\0b");
    dir.run("keygen sntrup653 -o no-oid");
    for (args, cause) in [
        ("keygen ml-kem-512 --encrypt", "no terminal"),
        ("keygen ml-kem-512 --new-passphrase-file blank", "is empty"),
        (
            "keygen ml-kem-512 --new-passphrase-file pass -o pass --force",
            "is an input",
        ),
        (
            "keygen ml-kem-512 --new-passphrase-file pass --new-passphrase-env A",
            "cannot be used with",
        ),
        (
            "keygen x-wing --passphrase-file pass",
            "--new-passphrase-file",
        ),
        (
            "keygen x-wing --new-passphrase-file utf-32",
            "byte-order mark",
        ),
        (
            "keygen x-wing --new-passphrase-file halved",
            "byte-order mark",
        ),
        ("convert key --encrypt --no-encrypt", "cannot be used with"),
        (
            "convert pub --new-passphrase-file pass",
            "a public key cannot",
        ),
        (
            "convert no-oid --new-passphrase-file pass --der",
            "has no OID",
        ),
    ] {
        dir.refuses(args, cause);
    }
}

#[test]
fn a_user_key_does_not_inherit_the_masters_passphrase() {
    let dir = Scratch::new();
    dir.write("masters", "one");
    dir.write("users", "two");
    dir.run("ibe setup -o master --new-passphrase-file masters");
    let extract = "ibe extract master bob --passphrase-file masters -o key";
    dir.refuses(extract, "or --no-encrypt");
    dir.run(&format!("{extract} --new-passphrase-file users"));
    assert!(dir.read("master").starts_with(OWN_ENCRYPTED));
    assert!(dir.read("key").starts_with(OWN_ENCRYPTED));
    let report = dir.text("inspect key --passphrase-file users");
    assert!(report.contains("identity     bob\n"), "{report}");
    assert!(report.contains("encrypted    yes\n"), "{report}");
}

#[test]
fn a_passphrase_is_the_same_however_its_file_was_saved() {
    let dir = Scratch::new();
    dir.write("plain", "pässword\n");
    dir.run("keygen x-wing -o key --new-passphrase-file plain");
    for file in [utf16("pässword\r\n"), "\u{feff}pässword".into()] {
        dir.write("saved", file);
        assert_eq!(
            dir.run("pubkey key --passphrase-file saved"),
            dir.run("pubkey key --passphrase-file plain")
        );
    }
}
