//! Every command that writes, under each way in which a write goes wrong.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::process::Signal;

use crate::support::*;

/// Each lacks only the name of its last output. `ct` and `ss` exist already.
const WRITERS: [&str; 11] = [
    "keygen ml-kem-512 --force -o",
    "pubkey key --force -o",
    "convert key --to both --force -o",
    "encap pub --force -o ss -c",
    "encap pub --force -c ct -o",
    "decap key ct --force -o",
    "sign signer pub --force -o",
    "ibe setup --force -o",
    "ibe extract master bob --force -o",
    "ibe encap master bob --force -o ss -c",
    "ibe encap master bob --force -c ct -o",
];

const PRINTERS: [&str; 7] = [
    "decap key ct",
    "inspect key",
    "speed ml-kem-512",
    "completions bash",
    "man",
    "--help",
    "--version",
];

const SIGKILL: i32 = 9;

fn scratch() -> Scratch {
    let dir = Scratch::with_exchange();
    dir.run("keygen ml-dsa-44 -o signer");
    dir.run("ibe setup -o master");
    dir.write("old", "precious");
    dir
}

fn writing_to(names: &[&str]) -> Vec<String> {
    let lines = names
        .iter()
        .map(|name| WRITERS.map(|args| format!("{args} {name}")));
    lines.flatten().collect()
}

fn printing() -> Vec<String> {
    [writing_to(&["-"]), PRINTERS.map(String::from).into()].concat()
}

fn with_strace() -> Option<Scratch> {
    has_strace().then(scratch)
}

/// `fault` is strace's, and strikes at the first of the system calls that match `call`.
fn injecting(call: &str, fault: &str) -> String {
    format!("-o /dev/null -e trace=/^{call} -e inject=/^{call}:{fault}:when=1")
}

fn has_unnamed_files(dir: &Scratch) -> bool {
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let found = rustix::fs::open(dir.path("."), flags, Mode::empty()).is_ok();
    if !found {
        testdata::note(
            "this file system has no unnamed files, so a kill may leave a temporary one",
        );
    }
    found
}

#[test]
fn a_full_device_is_an_error() {
    let dir = scratch();
    for args in writing_to(&["/dev/full"]) {
        dir.refuses(&args, "cannot write /dev/full: No space left");
    }
    for args in printing() {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let cause = "cannot write standard output: No space left";
        dir.refuses_command(dir.command(&args).stdout(full), cause);
    }
}

#[test]
fn a_write_that_is_cut_short_is_an_error() {
    let dir = scratch();
    for args in writing_to(&["old", "new"]) {
        let mut command = dir.under("prlimit", "--fsize=16", &args);
        dir.refuses_command(&mut command, "File too large");
    }
    // The secret fits, and the ciphertext does not.
    let mut command = dir.under("prlimit", "--fsize=100", "encap pub -c ct -o ss --force");
    dir.refuses_command(&mut command, "cannot write ct: File too large");
}

#[test]
fn a_disk_that_fills_late_is_an_error() {
    let Some(dir) = with_strace() else { return };
    for call in ["fsync", "rename"] {
        for args in writing_to(&["old"]) {
            let mut command = dir.under("strace", &injecting(call, "error=ENOSPC"), &args);
            dir.refuses_command(&mut command, "No space left");
        }
    }
}

#[test]
fn a_closed_pipe_is_an_error() {
    let dir = scratch();
    for args in printing() {
        let cause = "cannot write standard output: Broken pipe";
        dir.refuses_command(dir.command(&args).stdout(closed_pipe()), cause);
    }
    for args in ["keygen x-wing", "pubkey missing", "--help", "--mistake"] {
        let mut command = dir.command(args);
        let status = command.stdout(closed_pipe()).stderr(closed_pipe()).status();
        assert_eq!(status.unwrap().code(), Some(2), "{args}");
    }
}

#[test]
fn a_missing_directory_or_a_directory_for_a_file_is_an_error() {
    let dir = scratch();
    fs::create_dir(dir.path("folder")).unwrap();
    for (name, cause) in [
        ("missing/out", "its directory does not exist"),
        ("old/out", "Not a directory"),
        ("folder", "it names a directory"),
    ] {
        for args in writing_to(&[name]) {
            dir.refuses(&args, cause);
        }
    }
    for args in [
        "pubkey folder",
        "decap key folder",
        "sign signer folder -o old",
        "verify signer folder old",
        "verify signer old folder",
        "keygen x-wing --new-passphrase-file folder",
    ] {
        dir.refuses(args, "cannot read folder: it is a directory");
    }
}

#[test]
fn a_kill_in_mid_write_changes_and_leaves_nothing() {
    let Some(dir) = with_strace() else { return };
    let (before, is_traceless) = (dir.snapshot(), has_unnamed_files(&dir));
    for (call, name) in [("write", "old"), ("fsync", "old"), ("fsync", "new")] {
        for args in writing_to(&[name]) {
            let mut command = dir.under("strace", &injecting(call, "signal=KILL"), &args);
            assert_eq!(command.status().unwrap().signal(), Some(SIGKILL), "{args}");
            let mut after = dir.snapshot();
            after.retain(|path, _| is_traceless || before.contains_key(path));
            assert!(after == before, "{args}, at {call}");
        }
    }
}

#[test]
fn a_kill_at_the_rename_keeps_the_old_file_and_hides_the_new_secret() {
    let Some(dir) = with_strace() else { return };
    for args in [
        "keygen x-wing --force -o old",
        "decap key ct -o old --force",
    ] {
        let before = dir.snapshot();
        let mut command = dir.under("strace", &injecting("rename", "signal=KILL"), args);
        assert_eq!(command.status().unwrap().signal(), Some(SIGKILL), "{args}");
        assert_eq!(dir.read("old"), b"precious");
        let after = dir.snapshot().into_keys();
        let modes = after
            .filter(|path| !before.contains_key(path))
            .map(|path| fs::metadata(path).unwrap().permissions().mode() & 0o777);
        assert_eq!(Vec::from_iter(modes), [0o600]);
    }
}

#[test]
fn a_signal_that_can_be_caught_waits_until_both_outputs_are_in_place() {
    let Some(dir) = with_strace() else { return };
    let count = dir.snapshot().len();
    for call in ["fsync", "link", "rename"] {
        let old = dir.read("ct");
        let args = "encap pub -c ct -o ss --force";
        let mut command = dir.under("strace", &injecting(call, "signal=TERM"), args);
        let signal = command.status().unwrap().signal();
        assert_eq!(signal, Some(Signal::TERM.as_raw()), "{call}");
        assert_ne!(dir.read("ct"), old, "{call}");
        assert_eq!(dir.run("decap key ct -o -"), dir.read("ss"), "{call}");
        assert_eq!(dir.snapshot().len(), count, "{call}");
    }
}

#[test]
fn a_kill_behind_a_stalled_reader_changes_nothing() {
    let dir = Scratch::with_exchange();
    let (before, is_traceless) = (dir.snapshot(), has_unnamed_files(&dir));
    let (_reader, mut writer) = std::io::pipe().unwrap();
    rustix::fs::fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
    while writer.write(&[0; 4096]).is_ok() {}
    rustix::fs::fcntl_setfl(&writer, OFlags::empty()).unwrap();

    let mut command = dir.command("encap pub -c - -o ss --force");
    let mut child = command
        .stdout(writer)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // Only the full pipe can put it into an interruptible sleep.
    let (status, start) = (format!("/proc/{}/status", child.id()), Instant::now());
    while !fs::read_to_string(&status).unwrap().contains("State:\tS") {
        assert!(start.elapsed() < Duration::from_secs(60), "it never waited");
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGKILL));
    let mut after = dir.snapshot();
    after.retain(|path, _| is_traceless || before.contains_key(path));
    assert!(after == before);
}
