//! The passphrase prompt, on a pseudo-terminal that the test makes.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes};

use crate::support::*;

struct Terminal {
    master: File,
    child: Child,
    screen: String,
}

impl Terminal {
    /// Runs the command in a session of its own, so that its `/dev/tty` is the new terminal.
    fn run(dir: &Scratch, args: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags).unwrap();
        pty::unlockpt(&master).unwrap();
        let slave = pty::ioctl_tiocgptpeer(&master, flags).unwrap();
        let child = (dir.under("setsid", "--ctty --wait", args))
            .stdin(slave.try_clone().unwrap())
            .stdout(Stdio::null())
            .stderr(slave)
            .spawn()
            .expect("util-linux's setsid");
        Self {
            master: master.into(),
            child,
            screen: String::new(),
        }
    }

    fn echoes(&self) -> bool {
        let settings = termios::tcgetattr(&self.master).unwrap();
        settings.local_modes.contains(LocalModes::ECHO)
    }

    /// False once the command has closed the terminal.
    fn read_byte(&mut self) -> bool {
        let mut byte = [0];
        let is_open = self.master.read_exact(&mut byte).is_ok();
        self.screen.extend(is_open.then_some(char::from(byte[0])));
        is_open
    }

    fn answer(mut self, prompt: &str, keys: &str) -> Self {
        let start = self.screen.len();
        while !self.screen[start..].ends_with(": ") {
            assert!(self.read_byte(), "no prompt: {}", self.screen);
        }
        assert_eq!(self.screen[start..].trim_start(), prompt);
        let deadline = Instant::now() + Duration::from_secs(30);
        while self.echoes() {
            assert!(Instant::now() < deadline, "the echo stayed on");
            thread::sleep(Duration::from_millis(1));
        }
        self.master.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The exit status, and all that was shown.
    fn finish(mut self) -> (Option<i32>, String) {
        while self.read_byte() {}
        let status = self.child.wait().unwrap();
        assert!(self.echoes(), "the echo stayed off");
        (status.code(), self.screen)
    }
}

#[test]
fn a_typed_passphrase_is_hidden_and_is_the_one_in_a_file() {
    let dir = Scratch::new();
    let (status, screen) = Terminal::run(&dir, "keygen ml-kem-512 --encrypt -o key")
        .answer("New passphrase: ", "sésame\n")
        .answer("The same again: ", "sésame\n")
        .finish();
    assert_eq!(status, Some(0), "{screen}");
    assert_eq!(screen, "New passphrase: \r\nThe same again: \r\n");

    let convert = Terminal::run(&dir, "convert key --der -o copy");
    let (status, screen) = convert.answer("Passphrase for key: ", "sésame\n").finish();
    assert_eq!(status, Some(0), "{screen}");
    dir.refuses("inspect copy", "is encrypted");
    dir.write("pass", "sésame\n");
    dir.run("inspect copy --passphrase-file pass");
}

#[test]
fn a_slip_or_an_interruption_writes_nothing() {
    let dir = Scratch::new();
    let start = |keys| {
        Terminal::run(&dir, "keygen ml-kem-512 --encrypt -o key").answer("New passphrase: ", keys)
    };
    for (terminal, cause) in [
        (start("one\n").answer("The same again: ", "two\n"), "differ"),
        (start("\n"), "is empty"),
        (start("\x04"), "the terminal gave none"),
    ] {
        let (status, screen) = terminal.finish();
        assert_eq!(status, Some(2), "{screen}");
        assert!(screen.contains(cause), "{screen}");
    }
    assert_ne!(start("on\x03").finish().0, Some(0));
    assert!(dir.snapshot().is_empty());
}
