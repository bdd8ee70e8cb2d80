//! Runs a script at a terminal, and types a passphrase whenever it asks for one.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

const PASSPHRASE: &[u8] = b"passphrase\n";
/// How the command's prompts start.
const PROMPTS: [&str; 3] = ["Passphrase for", "New passphrase", "The same again"];

/// util-linux's `script`, which gives the shell `command` a terminal.
pub fn around(command: &str) -> Command {
    let mut script = Command::new("script");
    script.args(["--quiet", "--return", "--command", command, "/dev/null"]);
    script.env("SHELL", "/bin/sh");
    script
}

/// Runs a command from [`around`]. What it printed is shown only if it fails.
pub fn run(command: &mut Command, limit: Duration) -> Result<()> {
    let deadline = Instant::now() + limit;
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.spawn().context("cannot start `script`")?;
    let mut keyboard = child.stdin.take().expect("it is piped");
    let mut screen = child.stdout.take().expect("it is piped");
    let (sender, printed) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = screen.read(&mut buffer) {
            let _ = sender.send(String::from_utf8_lossy(&buffer[..count]).into_owned());
        }
    });
    let mut transcript = String::new();
    loop {
        match printed.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(text) => transcript += &text,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                // Closing the terminal hangs up on whatever still runs at it.
                child.kill()?;
                child.wait()?;
                bail!("it did not end in {limit:?}:\n{transcript}");
            }
        }
        let line = transcript.rsplit('\n').next().unwrap_or_default();
        if line.ends_with(": ") && PROMPTS.iter().any(|prompt| line.starts_with(prompt)) {
            keyboard.write_all(PASSPHRASE)?;
        }
    }
    let status = child.wait()?;
    ensure!(status.success(), "{status}:\n{transcript}");
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
fn prompts_are_answered_and_a_failure_or_a_hang_is_an_error() {
    let run = |command, ms| run(&mut around(command), Duration::from_millis(ms));
    let ask = "test -t 0 && printf 'New passphrase: ' && read x && test $x = passphrase";
    run(ask, 60_000).unwrap();
    let error = run("echo why; exit 3", 60_000).unwrap_err().to_string();
    assert!(error.contains("why"), "{error}");
    assert!(run("read x", 100).is_err());
}
