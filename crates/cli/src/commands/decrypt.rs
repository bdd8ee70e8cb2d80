//! `quincunx decrypt`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::file_keys;
use super::key_input::KeyInput;
use crate::files::{Files, Role, STANDARD_STREAM, check_one_stdin};

const AFTER_HELP: &str = "\
The exit status is 1 for a file that is altered, or is not for these keys. With -o, such a file
leaves no output. A pipe gets only parts that are authentic, but may get some before the fault.

Examples:
  quincunx decrypt -i alice.key release.tar.age -o release.tar
  quincunx decrypt -i alice.key < src.tar.age | tar t";

/// Decrypt a file from `encrypt` or from age
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// An X-Wing private key, or an identity file of age. Repeat it to try several
    #[arg(short, long, value_name = "KEY", required = true)]
    identity: Vec<PathBuf>,
    /// What to decrypt, with or without armour
    #[arg(default_value = STANDARD_STREAM)]
    file: PathBuf,
    /// Where to write the plaintext
    #[arg(short, long, value_name = "OUT", default_value = STANDARD_STREAM)]
    output: PathBuf,
    /// Replace a file that is not empty
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: KeyInput,
}

pub fn run(args: Args) -> Result<()> {
    check_one_stdin(&Vec::from_iter(
        args.identity
            .iter()
            .chain([&args.file])
            .map(PathBuf::as_path),
    ))?;
    let (mut files, mut keys) = (Files::default(), Vec::new());
    for name in &args.identity {
        keys.extend(file_keys::identities(&args.input, &mut files, name)?);
        file_keys::check_count(keys.len())?;
    }
    let keys = keys
        .iter()
        .map(TryInto::try_into)
        .collect::<Result<Vec<_>, _>>()?;
    let message = files.open_message(&args.file)?;
    files.write_in_pieces(
        &args.output,
        Role::Secret,
        args.force,
        |output, is_terminal| {
            let input = message.into_reader(!is_terminal)?;
            let outcome = match is_terminal {
                true => quincunx_age::decrypt(&keys, input, &mut OnlyText(output)),
                false => quincunx_age::decrypt(&keys, input, output),
            };
            outcome.map_err(|error| file_keys::explain(error, [&args.file, &args.output], &[]))
        },
    )
}

/// Anyone can encrypt to a key, and a terminal obeys control characters.
struct OnlyText<'a>(&'a mut dyn Write);

impl Write for OnlyText<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_control = |c: char| c.is_control() && !"\t\n\r".contains(c);
        if bytes
            .utf8_chunks()
            .any(|chunk| chunk.valid().contains(is_control))
        {
            return Err(io::Error::other(
                "it is a terminal, and the plaintext is not text; expected a file after -o, or a pipe",
            ));
        }
        self.0.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
