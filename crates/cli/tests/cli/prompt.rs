//! The passphrase prompt.

use std::os::unix::process::ExitStatusExt;

use quincunx::keyfile::PrivateKey;
use rustix::process::Signal;

use crate::support::*;
use crate::terminal::Terminal;

const KEYGEN: &str = "keygen ml-kem-512 --encrypt -o key";
const NEW: &str = "New passphrase: ";
const AGAIN: &str = "The same again: ";

#[track_caller]
fn assert_opens(dir: &Scratch, key: &str, passphrase: &[u8]) {
    PrivateKey::parse_encrypted(&dir.read(key), passphrase).unwrap();
}

#[test]
fn a_typed_passphrase_is_hidden_and_is_the_one_in_a_file() {
    let dir = Scratch::new();
    let keygen = Terminal::run(&dir, KEYGEN).answer(NEW, "sésame\n");
    let screen = keygen.answer(AGAIN, "sésame\r").succeeds();
    assert_eq!(screen, "New passphrase: \r\nThe same again: \r\n");

    std::fs::rename(dir.path("key"), dir.path("k\x1by")).unwrap();
    let convert = Terminal::run(&dir, "convert k\x1by --der -o copy");
    (convert.answer(r"Passphrase for k\u{1b}y: ", "sésame\n")).succeeds();
    dir.refuses("inspect copy", "is encrypted");
    dir.write("pass", "sésame\n");
    dir.run("inspect copy --passphrase-file pass");
}

#[test]
fn a_passphrase_is_every_byte_that_was_typed() {
    let dir = Scratch::new();
    // Enter, the editing keys, the signal keys, and flow control.
    let keys = b"\n\r\x04\x08\x15\x17\x7f\x03\x1a\x1c\x11\x13";
    let bytes: Vec<u8> = (0..=255).filter(|byte| !keys.contains(byte)).collect();
    // The terminal's own editor would stop at 4095.
    let passphrase = bytes.repeat(20);
    let line = [&passphrase[..], b"\n"].concat();
    let keygen = Terminal::run(&dir, KEYGEN).answer(NEW, &line);
    keygen.answer(AGAIN, &line).succeeds();
    assert_opens(&dir, "key", &passphrase);
}

#[test]
fn the_editing_keys_erase_whole_characters_words_and_lines() {
    let dir = Scratch::new();
    let edited = [
        "\x7fwrong\x15one twö  \x17é€\x7f\x08\x04".as_bytes(),
        b"\xd0\xc1\x7f\n",
    ];
    let keygen = Terminal::run(&dir, KEYGEN).answer(NEW, edited.concat());
    keygen.answer(AGAIN, b"one \xd0\n").succeeds();
}

#[test]
fn a_slip_writes_nothing() {
    let dir = Scratch::new();
    let start = |keys: &[u8]| Terminal::run(&dir, KEYGEN).answer(NEW, keys);
    for (terminal, cause) in [
        // Two words in KOI8-R.
        (start(b"\xc4\xc1\n").answer(AGAIN, b"\xce\xd5\n"), "differ"),
        (start(b"a\tb\n").answer(AGAIN, "ab\n"), "differ"),
        (start(b"\n"), "is empty"),
        (start(b"\x04"), "the terminal gave none"),
        (start(&[b'a'; 65_537]).press("\n"), "at most 65536 bytes"),
    ] {
        let (status, screen) = terminal.finish();
        assert_eq!(status.code(), Some(2), "{screen}");
        assert!(screen.contains(cause), "{screen}");
    }
    assert!(dir.snapshot().is_empty());
}

#[test]
fn a_signal_restores_the_terminal_and_still_ends_the_command() {
    let dir = Scratch::new();
    let start = || {
        Terminal::run(&dir, KEYGEN)
            .answer(NEW, "one\n")
            .answer(AGAIN, "on")
    };
    for signal in [
        Signal::INT,
        Signal::TERM,
        Signal::HUP,
        Signal::QUIT,
        Signal::XCPU,
    ] {
        let (status, _) = start().signal(signal).finish();
        assert_eq!(status.signal(), Some(signal.as_raw()));
    }
    for (key, signal) in [("\x03", Signal::INT), ("\x1c", Signal::QUIT)] {
        let (status, _) = start().press(key).finish();
        assert_eq!(status.signal(), Some(signal.as_raw()));
    }
    assert!(dir.snapshot().is_empty());
}

#[test]
fn signals_act_as_before_once_the_prompt_is_over() {
    let dir = Scratch::new();
    dir.write("pass", "pass");
    dir.run("keygen ml-dsa-44 -o key --new-passphrase-file pass");
    let sign = Terminal::run(&dir, "sign key /dev/zero -o sig");
    let sign = sign.answer("Passphrase for key: ", "pass\n").wait_for("\n");
    let (status, _) = sign.signal(Signal::TERM).finish();
    assert_eq!(status.signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let dir = Scratch::new();
    let line = dir.shell(&format!(r#"trap '' HUP; exec "$0" {KEYGEN}"#));
    let keygen = Terminal::start(&dir, &line)
        .wait_for(NEW)
        .signal(Signal::HUP);
    keygen.press("one\n").answer(AGAIN, "one\n").succeeds();
}

#[test]
fn ctrl_z_restores_the_echo_and_fg_asks_afresh() {
    let dir = Scratch::new();
    // Unlike bash, dash does not repair the terminal after a job.
    let mut shell = dir.program("dash", "-mc");
    shell.arg(format!(r#""$0" {KEYGEN}; echo paused >&2; read _; fg"#));
    shell.arg(env!("CARGO_BIN_EXE_quincunx"));
    let stopped = Terminal::start(&dir, &shell)
        .answer(NEW, "half\x1a")
        .wait_for("paused");
    assert!(stopped.echoes());
    let resumed = stopped.press("\n").answer(NEW, "one\n");
    let screen = resumed.answer(AGAIN, "one\n").succeeds();
    assert!(
        !screen.contains("half") && !screen.contains("one"),
        "{screen}"
    );
}

#[test]
fn the_echo_goes_off_again_if_it_is_turned_on() {
    let dir = Scratch::new();
    // With no shell to resume it, Ctrl-Z must not stop the command.
    let keygen = Terminal::run(&dir, KEYGEN)
        .answer(NEW, "\x1a")
        .wait_for(NEW);
    let (_, screen) = keygen
        .disturb()
        .press("one\n")
        .answer(AGAIN, "\x04")
        .finish();
    assert!(!screen.contains("one\r\nThe"), "{screen}");
}

/// The changelog's recipe, which prints what 0.1.0 made of a typed passphrase.
const AS_0_1_0_READ_IT: &str = r#"
import re, sys
typed = sys.stdin.buffer.read()
pieces = re.findall(rb"[\xc2-\xdf].?|[\xe0-\xef].{0,2}|[\xf0-\xf4].{0,3}|.", typed)
text = "".join(piece.decode(errors="replace")[0] for piece in pieces)
text = re.sub(r"\x1b([\[O][^@-~]*)?.?|[\x00-\x1f\x7f-\x9f]", "", text)
sys.stdout.buffer.write(text.encode())
"#;

#[test]
fn the_changelogs_recipe_opens_a_key_that_0_1_0_wrote_under_an_altered_passphrase() {
    let dir = Scratch::new();
    if dir.program("python3", "-V").output().is_err() {
        return testdata::skip("python3 was not found");
    }
    dir.write("altered.py", AS_0_1_0_READ_IT);
    dir.write("old.key", KEY_OF_0_1_0);
    let recipe = r#"stty -echo; printf 'Old: ' >&2; LC_ALL=C IFS= read -r old; stty echo
        printf %s "$old" | python3 altered.py |
            quincunx convert old.key --passphrase-file - --encrypt -o new.key"#;
    let line = [TYPED_AT_0_1_0, b"\n"].concat();
    let convert = Terminal::start(&dir, &dir.shell(recipe)).answer("Old: ", &line);
    convert.answer(NEW, &line).answer(AGAIN, &line).succeeds();
    assert_opens(&dir, "new.key", TYPED_AT_0_1_0);
}

/// A tab, KOI8-R, Latin-1, UTF-8, a C1 control, arrow keys, an Alt key, and a character cut short.
const TYPED_AT_0_1_0: &[u8] =
    b"a\tb \xd0\xc1\xd2\xcf\xcc\xd8 caf\xe9 au \xc3\xa9\xa3 \xc2\x85\x1b[1;5D\x1bOA\x1bxz\xf0";
const KEY_OF_0_1_0: &str = "\
-----BEGIN ENCRYPTED PRIVATE KEY-----
MIGkMGAGCSqGSIb3DQEFDTBTMDIGCSqGSIb3DQEFDDAlBBAgSb27CYnHN8OQ9yeR
ZCkhAgMJJ8AwDAYIKoZIhvcNAgkFADAdBglghkgBZQMEASoEEKin6cf1pDJwKwsj
NPCwmz4EQJuCUq4G6wSGspwljkIXORdcyUO9nxB6QNCCdPvTJaM00siz+AgokaQO
wUcTu/DjvP45a9UitGKrkPyGm9kBeuE=
-----END ENCRYPTED PRIVATE KEY-----
";
