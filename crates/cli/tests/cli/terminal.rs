//! A pseudo-terminal with the command at it.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions};

use crate::support::*;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    master: File,
    child: Child,
    screen: String,
    settings: String,
}

impl Terminal {
    pub fn run(dir: &Scratch, args: &str) -> Self {
        Self::start(dir, &dir.command(args))
    }

    /// Runs `command` in a session of its own, so that its `/dev/tty` is the new terminal.
    pub fn start(dir: &Scratch, command: &Command) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = pty::openpt(flags).unwrap();
        pty::unlockpt(&master).unwrap();
        let slave = pty::ioctl_tiocgptpeer(&master, flags).unwrap();
        let settings = format!("{:?}", termios::tcgetattr(&master).unwrap());
        // The tests may have been started with signals ignored, as a background job is.
        let child = (dir.program("env", "--default-signal prlimit --core=0 setsid --ctty"))
            .arg(command.get_program())
            .args(command.get_args())
            .stdin(slave.try_clone().unwrap())
            .stdout(Stdio::null())
            .stderr(slave)
            .spawn()
            .unwrap();
        Self {
            master: master.into(),
            child,
            screen: String::new(),
            settings,
        }
    }

    pub fn echoes(&self) -> bool {
        let settings = termios::tcgetattr(&self.master).unwrap();
        settings.local_modes.contains(LocalModes::ECHO)
    }

    /// Turns the echo on, as a shell does, and waits for the command to turn it off again.
    pub fn disturb(self) -> Self {
        let mut settings = termios::tcgetattr(&self.master).unwrap();
        settings.local_modes |= LocalModes::ECHO | LocalModes::ICANON;
        termios::tcsetattr(&self.master, OptionalActions::Now, &settings).unwrap();
        let start = Instant::now();
        while self.echoes() {
            assert!(start.elapsed() < PATIENCE, "the echo stayed on");
            std::thread::sleep(Duration::from_millis(1));
        }
        self
    }

    /// False once the command has closed the terminal.
    fn read_byte(&mut self) -> bool {
        let limit = Timespec::try_from(PATIENCE).unwrap();
        let ready = poll(
            &mut [PollFd::new(&self.master, PollFlags::IN)],
            Some(&limit),
        );
        assert_eq!(ready, Ok(1), "it hangs: {}", self.screen);
        let mut byte = [0];
        let is_open = self.master.read_exact(&mut byte).is_ok();
        self.screen.extend(is_open.then_some(char::from(byte[0])));
        is_open
    }

    pub fn wait_for(mut self, text: &str) -> Self {
        let start = self.screen.len();
        while !self.screen[start..].ends_with(text) {
            assert!(self.read_byte(), "no {text:?} in {:?}", self.screen);
        }
        self
    }

    pub fn press(mut self, keys: impl AsRef<[u8]>) -> Self {
        self.master.write_all(keys.as_ref()).unwrap();
        self
    }

    pub fn answer(self, prompt: &str, keys: impl AsRef<[u8]>) -> Self {
        let terminal = self.wait_for(prompt);
        assert!(!terminal.echoes(), "it asks with the echo on");
        terminal.press(keys)
    }

    pub fn signal(self, signal: Signal) -> Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Checks that the terminal is left as it was. Returns the status, and all that was shown.
    pub fn finish(mut self) -> (ExitStatus, String) {
        while self.read_byte() {}
        let status = self.child.wait().unwrap();
        let settings = termios::tcgetattr(&self.master).unwrap();
        assert_eq!(format!("{settings:?}"), self.settings);
        (status, self.screen)
    }

    #[track_caller]
    pub fn succeeds(self) -> String {
        let (status, screen) = self.finish();
        assert!(status.success(), "{status}: {screen}");
        screen
    }
}
