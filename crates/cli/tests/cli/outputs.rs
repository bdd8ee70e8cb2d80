//! Outputs never destroy a file, and a failure leaves no part of a result.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::*;

fn mode(dir: &Scratch, name: &str) -> u32 {
    fs::metadata(dir.path(name)).unwrap().permissions().mode() & 0o777
}

fn append_to(dir: &Scratch, name: &str) -> File {
    File::options().append(true).open(dir.path(name)).unwrap()
}

#[test]
fn secrets_get_mode_0600_even_over_a_readable_file() {
    let dir = Scratch::with_exchange();
    dir.write("ordinary", "text");
    let modes = ["key", "ss", "pub", "ct"].map(|name| mode(&dir, name));
    let ordinary = mode(&dir, "ordinary");
    assert_eq!(modes, [0o600, 0o600, ordinary, ordinary]);
    for args in [
        "decap key ct",
        "convert key --to raw --force",
        "keygen ml-kem-512 --force",
    ] {
        fs::set_permissions(dir.path("ordinary"), fs::Permissions::from_mode(0o666)).unwrap();
        dir.run(&format!("{args} -o ordinary"));
        assert_eq!(mode(&dir, "ordinary"), 0o600);
    }
}

#[test]
fn a_key_output_replaces_a_file_only_with_force() {
    let dir = Scratch::with_exchange();
    for args in ["keygen ml-kem-512", "pubkey key", "convert key --to both"] {
        dir.write("out", "precious");
        dir.refuses(&format!("{args} -o out"), "--force");
        dir.run(&format!("{args} -o out --force"));
        assert!(dir.read("out").starts_with(b"-----BEGIN"));
        // As `mktemp` leaves it.
        dir.write("out", "");
        dir.run(&format!("{args} -o out"));
    }
}

#[test]
fn a_ciphertext_or_secret_replaces_a_key_only_with_force() {
    let dir = Scratch::with_exchange();
    let keys = [
        dir.read("key"),
        dir.read("key")[..80].to_vec(),
        dir.run("convert key --der"),
        dir.run("convert key --to raw"),
        dir.run("convert pub --to raw"),
        b"-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----\n".to_vec(),
    ];
    for key in keys {
        dir.write("other", key);
        for args in [
            "encap pub -c other",
            "encap pub -c ct -o other",
            "decap key ct -o other",
        ] {
            dir.refuses(args, "it is a key file");
        }
        dir.run("decap key ct -o other --force");
        assert_eq!(dir.read("other"), dir.read("ss"));
    }
}

#[test]
fn a_ciphertext_does_not_replace_a_seed() {
    let dir = Scratch::new();
    dir.run("keygen x-wing -o key");
    dir.run("convert key --to raw -o seed");
    dir.refuses("encap key -c seed", "it is a key file");
}

#[test]
fn an_old_ciphertext_and_secret_are_replaced() {
    // An ML-KEM-1024 ciphertext is as long as a raw public key.
    let dir = Scratch::new();
    dir.run("keygen ml-kem-1024 -o key");
    dir.run("encap key -c ct -o ss");
    let old = dir.read("ss");
    dir.run("encap key -c ct -o ss");
    assert_ne!(dir.read("ss"), old);
    assert_eq!(dir.run("decap key ct -o -"), dir.read("ss"));
    assert_eq!(dir.snapshot().len(), 3);
}

#[test]
fn an_input_is_never_overwritten() {
    let dir = Scratch::with_exchange();
    symlink("key", dir.path("soft")).unwrap();
    fs::hard_link(dir.path("key"), dir.path("hard")).unwrap();
    for alias in ["key", "./key", "soft", "hard"] {
        for args in [
            "pubkey key -o",
            "convert soft -o",
            "encap key -c",
            "decap key ct -o",
        ] {
            dir.refuses(&format!("{args} {alias} --force"), "is an input");
        }
    }
    dir.refuses("decap key ct -o ct --force", "is an input");
    let mut from_stdin = dir.command("pubkey - -o key --force");
    dir.refuses_command(from_stdin.stdin(dir.open("key")), "is an input");
    dir.refuses_command(
        dir.command("pubkey key").stdout(append_to(&dir, "key")),
        "is an input",
    );
}

#[test]
fn two_outputs_may_not_share_a_file() {
    let dir = Scratch::with_exchange();
    symlink("new", dir.path("dangling")).unwrap();
    symlink(".", dir.path("here")).unwrap();
    fs::hard_link(dir.path("ct"), dir.path("hard")).unwrap();
    for outputs in [
        "new -o here/new",
        "new -o dangling",
        "ct -o hard",
        "-",
        "/dev/stdout -o -",
    ] {
        dir.refuses(&format!("encap pub -c {outputs}"), "both go there");
    }
    let mut redirected = dir.command("encap pub -c ct");
    dir.refuses_command(redirected.stdout(append_to(&dir, "ct")), "both go there");
}

#[test]
fn a_symbolic_link_is_followed_and_kept() {
    let dir = Scratch::with_exchange();
    symlink("target", dir.path("link")).unwrap();
    for _ in ["dangling", "existing"] {
        dir.run("encap pub -c ct -o link");
        assert!(dir.path("link").is_symlink());
        assert_eq!(dir.read("target"), dir.run("decap key ct -o -"));
    }
    symlink("loop", dir.path("loop")).unwrap();
    dir.refuses("pubkey key -o loop", "symbolic links");
}

#[test]
fn devices_are_written_to_not_replaced() {
    let dir = Scratch::with_exchange();
    assert_eq!(dir.run("pubkey key -o /dev/stdout"), dir.read("pub"));
    assert_eq!(dir.run("encap pub -c /dev/null -o /dev/null"), b"");
    assert!(!fs::metadata("/dev/null").unwrap().is_file());
    dir.write("log", "before\n");
    stdout_of(
        dir.command("pubkey key -o /dev/stdout")
            .stdout(append_to(&dir, "log")),
    );
    stdout_of(
        dir.command("decap key ct -o /dev/stderr")
            .stderr(append_to(&dir, "log")),
    );
    assert_eq!(
        dir.read("log"),
        [b"before\n".to_vec(), dir.read("pub"), dir.read("ss")].concat()
    );
}

#[test]
fn a_failed_second_output_undoes_the_first() {
    let dir = Scratch::with_exchange();
    for first in ["new", "ct", "-"] {
        for second in ["missing/ss", ".", "new-directory/"] {
            dir.refuses(&format!("encap pub -c {first} -o {second}"), "cannot write");
        }
    }
    for args in [
        "encap pub -c new",
        "encap pub -c ct",
        "encap pub -c - -o ss",
    ] {
        dir.refuses_command(dir.command(args).stdout(closed_pipe()), "standard output");
    }
    #[cfg(target_os = "linux")]
    dir.refuses("encap pub -c ct -o /dev/full", "No space left");
}
