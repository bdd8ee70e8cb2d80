//! Memory use and the progress bar, through Linux's `/proc` and util-linux's `script`.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::support::*;

const USUAL_MIB: usize = 5;

/// Pipes in the message, ending it with `last`. Returns the exit status, and the peak KiB after
/// the usual length and after ten times that.
fn run_on_pipe(dir: &Scratch, args: &str, last: &[u8]) -> (Option<i32>, [usize; 2]) {
    let mut command = dir.command(args);
    let mut child = command
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mebibyte = testdata::Random::new(1).bytes(1 << 20);
    let peaks = [USUAL_MIB, 9 * USUAL_MIB].map(|more| {
        (0..more).for_each(|_| stdin.write_all(&mebibyte).unwrap());
        // The figure is gone once the process exits, so it is read before the message ends.
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let mut words = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:");
        words.nth(1).unwrap().parse().unwrap()
    });
    stdin.write_all(last).unwrap();
    drop(stdin);
    (child.wait().unwrap().code(), peaks)
}

#[test]
fn a_pipe_takes_under_32_mib_and_no_more_at_ten_times_the_length() {
    let dir = Scratch::with_signature();
    dir.run("keygen falcon-512 -o falcon");
    dir.run("keygen gpv-1024 -o gpv");
    dir.run("keygen x-wing -o wing");
    for (args, last, expected) in [
        ("sign key - -o sig --force", b"a", 0),
        ("verify pub - sig", b"a", 0),
        ("verify pub - sig", b"b", 1),
        ("sign falcon - -o sig --force", b"a", 0),
        ("verify falcon - sig", b"a", 0),
        ("sign gpv - -o sig --force", b"a", 0),
        ("verify gpv - sig", b"a", 0),
        ("encrypt -r wing -o sealed", b"a", 0),
        ("encrypt -r wing --armor -o armored", b"a", 0),
    ] {
        let (status, [usual, tenfold]) = run_on_pipe(&dir, args, last);
        assert_eq!(status, Some(expected), "{args}");
        assert!(tenfold < 32 << 10, "{args} took {tenfold} KiB");
        // The kernel's count of pages is approximate.
        assert!(
            tenfold <= usual + 256,
            "{args}: {usual}, then {tenfold} KiB"
        );
    }
}

#[test]
fn decryption_takes_under_32_mib() {
    let dir = Scratch::with_encryption(0);
    let line = r#"head -c 80M /dev/zero | quincunx encrypt -r pub | (ulimit -d 32768; quincunx decrypt -i key) | wc -c"#;
    assert_eq!(
        stdout_of(&mut dir.shell(line)),
        format!("{}\n", 80 << 20).as_bytes()
    );
}

#[test]
fn only_long_work_on_a_terminal_shows_progress() {
    let dir = Scratch::with_signature();
    if dir.program("script", "--version").output().is_err() {
        return testdata::skip("`script` was not found, so there is no terminal to draw on");
    }
    let on_terminal = |line: &str| {
        let mut script = dir.program("script", "--quiet --return /dev/null --command");
        script
            .arg(line)
            .env("SHELL", "/bin/sh")
            .env("TERM", "xterm");
        script.env("QUINCUNX", env!("CARGO_BIN_EXE_quincunx"));
        String::from_utf8(stdout_of(&mut script)).unwrap()
    };
    // The first part overfills the pipe, so the pause starts only once the command is reading.
    let slow = "(head -c 200000 /dev/zero; sleep 0.6; echo) | \"$QUINCUNX\"";
    dir.run("keygen x-wing -o wing");
    for args in [
        "sign key - -o slow",
        "verify pub - slow",
        "encrypt -r wing -o sealed",
    ] {
        let screen = on_terminal(&format!("{slow} {args}"));
        assert!(screen.contains("KiB read"), "{screen:?}");
        assert!(screen.ends_with("\x1b[2K"), "not erased: {screen:?}");
    }
    assert_eq!(on_terminal(&format!("{slow} verify pub - slow 2>log")), "");
    assert_eq!(dir.read("log"), b"");
    for args in ["encrypt -r wing message", "decrypt -i wing sealed"] {
        let screen = on_terminal(&format!("! \"$QUINCUNX\" {args}"));
        assert!(
            screen.contains("terminal") && screen.len() < 300,
            "{screen:?}"
        );
    }
    let screen = on_terminal("\"$QUINCUNX\" encrypt -r wing --armor message");
    assert!(screen.starts_with("-----BEGIN AGE"), "{screen:?}");
    assert_eq!(on_terminal("\"$QUINCUNX\" verify pub message sig"), "");
}
