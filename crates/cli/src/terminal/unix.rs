//! Turns the echo of `/dev/tty` off, and back on however the command leaves the prompt.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use quincunx::SecretBytes;
use rustix::fs::{Mode, OFlags};
use rustix::process::{Signal, kill_current_process_group};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, QueueSelector};
use rustix::termios::{SpecialCodeIndex as Key, Termios};
use zeroize::Zeroizing;

use super::line::Line;
use crate::signals::{self, Held};

const PATH: &str = "/dev/tty";
/// `_POSIX_VDISABLE`, the code of a key that has been turned off.
const NO_KEY: u8 = if cfg!(any(target_os = "linux", target_os = "android")) {
    0
} else {
    0xff
};
const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7f;
/// A signal restarts a blocking read, and macOS cannot poll `/dev/tty`. So the reader naps.
const NAP: Duration = Duration::from_millis(10);
const COOKED: LocalModes = (LocalModes::ECHO.union(LocalModes::ECHONL))
    .union(LocalModes::ICANON)
    .union(LocalModes::IEXTEN);

/// Its echo is off for as long as it lives.
pub struct Terminal {
    keyboard: File,
    screen: File,
    original: Termios,
    /// `None` while the original settings apply.
    signals: Option<Held>,
}

impl Terminal {
    pub fn open() -> Result<Self> {
        let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let screen = File::options().write(true).open(PATH)?;
        let mut terminal = Self {
            keyboard: rustix::fs::open(PATH, flags, Mode::empty())?.into(),
            original: termios::tcgetattr(&screen)?,
            screen,
            signals: None,
        };
        terminal.take()?;
        Ok(terminal)
    }

    /// The bytes that are typed before Enter, less those that are erased.
    pub fn ask(&mut self, prompt: &str) -> Result<SecretBytes> {
        self.screen.write_all(prompt.as_bytes())?;
        let line = self.read_line(prompt);
        // Enter had no echo. A terminal that has hung up needs none.
        let _ = self.screen.write_all(b"\n");
        line
    }

    fn read_line(&mut self, prompt: &str) -> Result<SecretBytes> {
        let mut line = Line::new();
        loop {
            let byte = self.read_byte()?;
            let is = |key| byte != NO_KEY && byte == self.original.special_codes[key];
            match byte {
                b'\n' | b'\r' => return line.finish(),
                _ if matches!(byte, BACKSPACE | DELETE) || is(Key::VERASE) => line.erase(),
                _ if is(Key::VWERASE) => line.erase_word(),
                _ if is(Key::VKILL) => line = Line::new(),
                _ if is(Key::VEOF) => ensure!(!line.is_empty(), "the input ended"),
                _ if is(Key::VSUSP) => {
                    line = Line::new();
                    self.suspend()?;
                    write!(self.screen, "\r{prompt}")?;
                }
                _ => line.push(byte),
            }
        }
    }

    fn read_byte(&mut self) -> Result<u8> {
        let mut byte = Zeroizing::new([0]);
        while !crate::signals::is_pending() {
            match self.keyboard.read(&mut *byte) {
                Ok(0) => bail!("it hung up"),
                Ok(_) => return Ok(byte[0]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(NAP),
                Err(error) => return Err(error.into()),
            }
            // A shell turns the echo on if the command is stopped from elsewhere.
            let settings = termios::tcgetattr(&self.screen)?;
            if settings.local_modes.intersects(COOKED) {
                self.hide()?;
            }
        }
        // The shell must not read a part of the passphrase. The signal acts when `self` is dropped.
        termios::tcflush(&self.keyboard, QueueSelector::IFlush)?;
        bail!("a signal came")
    }

    fn take(&mut self) -> Result<()> {
        // A background job stops here until `fg`, and so does not save the shell's own settings.
        termios::tcdrain(&self.screen)?;
        self.original = termios::tcgetattr(&self.screen)?;
        self.signals = Some(signals::hold()?);
        self.hide()
    }

    fn hide(&self) -> Result<()> {
        let mut hidden = self.original.clone();
        hidden.local_modes -= COOKED;
        hidden.local_modes |= LocalModes::ISIG;
        hidden.input_modes -= InputModes::ISTRIP | InputModes::PARMRK;
        hidden.special_codes[Key::VMIN] = 1;
        hidden.special_codes[Key::VTIME] = 0;
        // Ctrl-Z comes as a byte, so that the echo is back before the command stops.
        hidden.special_codes[Key::VSUSP] = NO_KEY;
        termios::tcsetattr(&self.screen, OptionalActions::Now, &hidden)?;
        Ok(())
    }

    fn release(&mut self) {
        if let Some(_signals) = self.signals.take() {
            // It fails only if the terminal is gone.
            let _ = termios::tcsetattr(&self.screen, OptionalActions::Now, &self.original);
        }
    }

    fn suspend(&mut self) -> Result<()> {
        self.release();
        kill_current_process_group(Signal::TSTP)?;
        self.take()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.release();
    }
}
