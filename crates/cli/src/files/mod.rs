//! A command's inputs and outputs, and the rules that keep it from destroying a file.

mod commit;
#[cfg(unix)]
mod descriptor;
mod destination;
mod identity;
mod message;
mod read;
mod replace;
mod staged;
mod stream;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zeroize::Zeroizing;

#[cfg(unix)]
pub use descriptor::note_inherited_descriptors;
use destination::Destination;
use identity::Identity;
pub use message::Message;

/// The name of standard input and standard output.
pub const STANDARD_STREAM: &str = "-";

const ONE_STDIN: &str = "standard input (-) can serve as only one of the inputs";

/// What an output holds, which decides its mode.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A private key, even an encrypted one, a shared secret, or a plaintext.
    Secret,
    Public,
}

pub struct Output<'a> {
    path: &'a Path,
    role: Role,
    bytes: &'a [u8],
}

impl<'a> Output<'a> {
    pub fn new(path: &'a Path, role: Role, bytes: &'a [u8]) -> Self {
        Self { path, role, bytes }
    }

    fn failure(&self) -> String {
        write_failure(self.path)
    }
}

/// Remembers what a command has read, so that it never writes there.
#[derive(Default)]
pub struct Files {
    inputs: Vec<Identity>,
    has_read_stdin: bool,
}

impl Files {
    /// Reads a whole file of up to 16 MiB.
    pub fn read(&mut self, path: &Path) -> Result<Zeroizing<Vec<u8>>> {
        (self.open(path).and_then(read::to_end)).with_context(|| read_failure(path))
    }

    /// Opens a file of any size.
    pub fn open_message<'a>(&mut self, path: &'a Path) -> Result<Message<'a>> {
        let file = self.open(path).with_context(|| read_failure(path))?;
        Ok(Message { path, file })
    }

    /// Counts a file as an input, without reading it.
    pub fn protect(&mut self, path: &Path) {
        let metadata = if is_standard_stream(path) {
            identity::as_file(io::stdin()).and_then(|stdin| stdin.metadata())
        } else {
            fs::metadata(path)
        };
        if let Some(metadata) = metadata.ok().filter(fs::Metadata::is_file) {
            self.inputs.push(Identity::of(path, &metadata));
        }
    }

    fn open(&mut self, path: &Path) -> Result<File> {
        let file = if is_standard_stream(path) {
            ensure!(!self.has_read_stdin, ONE_STDIN);
            self.has_read_stdin = true;
            identity::as_file(io::stdin())?
        } else {
            File::open(path)?
        };
        let metadata = file.metadata()?;
        ensure!(!metadata.is_dir(), "it is a directory; expected a file");
        if !identity::is_two_way(&metadata) {
            let identity = Identity::of(path, &metadata);
            // The second reader of a pipe would take it for empty.
            ensure!(
                metadata.is_file() || !self.inputs.contains(&identity),
                "a pipe can serve as only one of the inputs"
            );
            self.inputs.push(identity);
        }
        Ok(file)
    }

    /// Fails if `output` may not be written. It writes nothing.
    pub fn check(&self, output: &Output<'_>, force: bool) -> Result<()> {
        let planned = self.plan(output, std::iter::empty(), force);
        planned.map(drop).with_context(|| output.failure())
    }

    /// Writes all of `outputs`, or leaves every file as it was.
    pub fn write(&self, outputs: &[Output<'_>], force: bool) -> Result<()> {
        let mut planned: Vec<(&Output<'_>, Destination)> = Vec::new();
        for output in outputs {
            let earlier = planned.iter().map(|(_, destination)| destination);
            let destination = self
                .plan(output, earlier, force)
                .with_context(|| output.failure())?;
            planned.push((output, destination));
        }
        commit::all_or_nothing(&planned, force)
    }

    /// Writes an output of any size, or leaves every file as it was. `fill` is told whether it writes to
    /// a terminal.
    pub fn write_in_pieces(
        &self,
        path: &Path,
        role: Role,
        force: bool,
        fill: impl FnOnce(&mut dyn Write, bool) -> Result<()>,
    ) -> Result<()> {
        let output = Output::new(path, role, &[]);
        let destination = self.plan(&output, std::iter::empty(), force);
        commit::in_pieces(
            &output,
            &destination.with_context(|| output.failure())?.sink,
            force,
            fill,
        )
    }

    fn plan<'a>(
        &self,
        output: &Output<'_>,
        mut earlier: impl Iterator<Item = &'a Destination>,
        force: bool,
    ) -> Result<Destination> {
        let destination = Destination::resolve(output.path)?;
        ensure!(
            !self.inputs.contains(&destination.identity),
            "it is an input of this command, and an input is never overwritten"
        );
        ensure!(
            destination.identity.is_null_device()
                || earlier.all(|other| other.identity != destination.identity),
            "the ciphertext and the secret would both go there; give -c and -o different files"
        );
        if let destination::Sink::Descriptor(file) = &destination.sink {
            stream::check_nothing_in_the_way(file)?;
        }
        if !force {
            replace::check(&destination.sink)?;
        }
        Ok(destination)
    }
}

/// Writes to standard output, for a command that has no inputs.
pub fn print(bytes: &[u8]) -> Result<()> {
    let output = Output::new(Path::new(STANDARD_STREAM), Role::Public, bytes);
    Files::default().write(&[output], false)
}

/// Fails if two of a command's inputs are `-`.
pub fn check_one_stdin(inputs: &[&Path]) -> Result<()> {
    ensure!(
        inputs
            .iter()
            .filter(|path| is_standard_stream(path))
            .count()
            <= 1,
        ONE_STDIN
    );
    Ok(())
}

pub fn write_failure(path: &Path) -> String {
    format!("cannot write {}", name(path, "standard output"))
}

fn read_failure(path: &Path) -> String {
    format!("cannot read {}", input_name(path))
}

/// What errors call an input.
pub fn input_name(path: &Path) -> String {
    name(path, "standard input")
}

fn name(path: &Path, stream: &str) -> String {
    if is_standard_stream(path) {
        stream.into()
    } else {
        crate::shown::path(path)
    }
}

fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == STANDARD_STREAM
}
