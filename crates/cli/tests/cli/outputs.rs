//! Outputs never destroy a file, and a failure leaves no part of a result.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::*;

fn append_to(dir: &Scratch, name: &str) -> File {
    File::options().append(true).open(dir.path(name)).unwrap()
}

#[test]
fn secrets_get_mode_0600_even_over_a_readable_file() {
    let dir = Scratch::with_exchange();
    dir.write("ordinary", "text");
    let modes = ["key", "ss", "pub", "ct"].map(|name| dir.mode(name));
    let ordinary = dir.mode("ordinary");
    assert_eq!(modes, [0o600, 0o600, ordinary, ordinary]);
    for args in [
        "decap key ct --force",
        "convert key --to raw --force",
        "keygen ml-kem-512 --force",
    ] {
        fs::set_permissions(dir.path("ordinary"), fs::Permissions::from_mode(0o666)).unwrap();
        dir.run(&format!("{args} -o ordinary"));
        assert_eq!(dir.mode("ordinary"), 0o600);
    }
}

#[test]
fn every_command_replaces_an_empty_file_and_any_other_only_with_force() {
    let dir = Scratch::with_exchange();
    dir.run("keygen ml-dsa-44 -o signer");
    dir.run("ibe setup -o master");
    let contents = ["ss", "ct", "key"].map(|name| dir.read(name));
    for args in [
        "keygen ml-kem-512 -o",
        "pubkey key -o",
        "convert key -o",
        "encap pub -c",
        "encap pub -c - -o",
        "decap key ct -o",
        "sign signer pub -o",
        "ibe setup -o",
        "ibe extract master bob -o",
        "ibe encap master bob -c",
        "ibe encap master bob -c - -o",
    ] {
        for precious in contents.iter().chain([&vec![b'\n']]) {
            dir.write("out", precious);
            dir.refuses(&format!("{args} out"), "is not empty; pass --force");
        }
        dir.run(&format!("{args} out --force"));
        assert_ne!(dir.read("out"), b"\n", "{args}");
        // As `mktemp` leaves it.
        dir.write("out", "");
        dir.run(&format!("{args} out"));
        assert_ne!(dir.read("out"), b"", "{args}");
    }
}

#[test]
fn an_archive_a_read_only_file_and_a_links_target_are_kept() {
    let dir = Scratch::with_exchange();
    let archive = File::create(dir.path("archive")).unwrap();
    archive.set_len(17 << 20).unwrap();
    fs::set_permissions(dir.path("ct"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink("ss", dir.path("link")).unwrap();
    for name in ["archive", "ct", "link"] {
        dir.refuses(&format!("encap pub -c {name}"), "is not empty");
        dir.refuses(&format!("encap pub -c new -o {name}"), "is not empty");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_is_not_written_without_force() {
    use rustix::fs::{CWD, FileType, Mode, mknodat};

    let dir = Scratch::with_exchange();
    // No device has the number zero.
    if mknodat(CWD, dir.path("disk"), FileType::BlockDevice, Mode::RWXU, 0).is_err() {
        return testdata::note("only root can make a block device, so none was tried");
    }
    dir.refuses("encap pub -c disk", "pass --force");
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
    // The key is in the clear, so this input is not even read.
    dir.refuses(
        "pubkey key --passphrase-file ss -o ss --force",
        "is an input",
    );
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
        dir.refuses(&format!("encap pub --force -c {outputs}"), "both go there");
    }
    let mut redirected = dir.command("encap pub -c ct --force");
    dir.refuses_command(redirected.stdout(append_to(&dir, "ct")), "both go there");
}

#[test]
fn a_symbolic_link_is_followed_and_kept() {
    let dir = Scratch::with_exchange();
    symlink("target", dir.path("link")).unwrap();
    for _ in ["dangling", "existing"] {
        dir.run("encap pub -c ct -o link --force");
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
    dir.write("empty", "");
    for first in ["new", "ct", "-"] {
        for second in ["missing/ss", ".", "new-directory/"] {
            dir.refuses(
                &format!("encap pub --force -c {first} -o {second}"),
                "cannot write",
            );
        }
    }
    for args in [
        "encap pub -c new",
        "encap pub -c empty",
        "encap pub -c new --force",
        "encap pub -c ct --force",
        "encap pub -c - -o ss --force",
    ] {
        dir.refuses_command(dir.command(args).stdout(closed_pipe()), "standard output");
    }
    #[cfg(target_os = "linux")]
    dir.refuses("encap pub -c ct -o /dev/full --force", "No space left");
}
