//! Runs the command in a scratch directory.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub const ML_KEM: [&str; 3] = ["ml-kem-512", "ml-kem-768", "ml-kem-1024"];
pub const ML_DSA: [&str; 3] = ["ml-dsa-44", "ml-dsa-65", "ml-dsa-87"];

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With an ML-KEM-768 `key`, its `pub`, and a `ct` that carries `ss`.
    pub fn with_exchange() -> Self {
        let dir = Self::new();
        dir.run("keygen ml-kem-768 -o key");
        dir.run("pubkey key -o pub");
        dir.run("encap pub -c ct -o ss");
        dir
    }

    /// With an ML-DSA-65 `key`, its `pub`, and a `sig` on `message`.
    pub fn with_signature() -> Self {
        let dir = Self::new();
        dir.write("message", "message");
        dir.run("keygen ml-dsa-65 -o key");
        dir.run("pubkey key -o pub");
        dir.run("sign key message -o sig");
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn open(&self, name: &str) -> fs::File {
        fs::File::open(self.path(name)).unwrap()
    }

    pub fn program(&self, program: impl AsRef<OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(args.split_whitespace())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command
    }

    pub fn command(&self, args: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_quincunx"), args)
    }

    /// The command, started by `wrapper` with its `options`.
    pub fn under(&self, wrapper: &str, options: &str, args: &str) -> Command {
        let mut command = self.program(wrapper, options);
        command.arg(env!("CARGO_BIN_EXE_quincunx"));
        command.args(args.split_whitespace());
        command
    }

    /// A line of bash, in which `quincunx` is the command.
    #[cfg(target_os = "linux")]
    pub fn shell(&self, line: &str) -> Command {
        let mut bash = self.program("bash", "-c");
        bash.arg(format!(r#"umask 022; quincunx() {{ "$0" "$@"; }}; {line}"#));
        bash.arg(env!("CARGO_BIN_EXE_quincunx"));
        bash
    }

    #[cfg(unix)]
    pub fn mode(&self, name: &str) -> u32 {
        use std::os::unix::fs::PermissionsExt;
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }

    #[track_caller]
    pub fn run(&self, args: &str) -> Vec<u8> {
        stdout_of(&mut self.command(args))
    }

    #[track_caller]
    pub fn text(&self, args: &str) -> String {
        String::from_utf8(self.run(args)).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, args: &str, cause: &str) -> String {
        self.refuses_command(&mut self.command(args), cause)
    }

    /// Checks for status 2, the cause, no output and no change to any file. Returns the message.
    #[track_caller]
    pub fn refuses_command(&self, command: &mut Command, cause: &str) -> String {
        let before = self.snapshot();
        let output = command.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{command:?}: {message}");
        assert!(message.contains(cause), "{command:?}: {message}");
        assert!(output.stdout.is_empty(), "{command:?} printed a result");
        assert!(before == self.snapshot(), "{command:?} changed a file");
        message
    }

    pub fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    }
}

#[track_caller]
pub fn stdout_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {message}");
    output.stdout
}

#[cfg(target_os = "linux")]
pub fn has_strace() -> bool {
    let is_found = Command::new("strace").arg("-V").output().is_ok();
    if !is_found {
        testdata::skip("strace was not found, so no system call can be made to fail or wait");
    }
    is_found
}

pub fn closed_pipe() -> std::io::PipeWriter {
    let (reader, mut writer) = std::io::pipe().unwrap();
    drop(reader);
    // Another test's child may hold a copy of the reader between its fork and its exec.
    while writer.write(&[0]).is_ok() {}
    writer
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// As PowerShell 5 saves text.
pub fn utf16(text: &str) -> Vec<u8> {
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    units.flat_map(u16::to_le_bytes).collect()
}
