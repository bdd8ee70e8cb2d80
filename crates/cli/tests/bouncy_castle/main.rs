//! The library against BouncyCastle, whose `bcprov` jar `QUINCUNX_BOUNCY_CASTLE` names.
//!
//! These are not among the library's own tests, because those also run in emulators.

mod falcon;
mod newhope;
mod ntru_prime;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// A running `Peer.java`.
struct Peer {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Peer {
    fn start() -> Option<Self> {
        let Some(jar) = std::env::var_os("QUINCUNX_BOUNCY_CASTLE") else {
            testdata::skip("BouncyCastle was not found (set QUINCUNX_BOUNCY_CASTLE to its jar)");
            return None;
        };
        let mut process = Command::new("java")
            .arg("--class-path")
            .arg(jar)
            .arg(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/tests/bouncy_castle/Peer.java"
            ))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("BouncyCastle needs a JDK, 17 or newer, on the PATH");
        let answers = BufReader::new(process.stdout.take().unwrap());
        Some(Self { process, answers })
    }

    fn ask<const N: usize>(&mut self, command: &str, strings: &[&[u8]]) -> [Vec<u8>; N] {
        let mut words = vec![command.to_owned()];
        words.extend(strings.iter().map(hex::encode));
        writeln!(self.process.stdin.as_mut().unwrap(), "{}", words.join(" ")).unwrap();

        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "the peer stopped at {command}");
        let strings = line
            .trim_end()
            .split(' ')
            .map(|word| hex::decode(word).unwrap());
        Vec::from_iter(strings).try_into().unwrap()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}
