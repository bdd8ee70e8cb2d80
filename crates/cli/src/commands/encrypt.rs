//! `quincunx encrypt`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::file_keys;
use super::key_input::KeyInput;
use crate::files::{Files, Role, STANDARD_STREAM};

const AFTER_HELP: &str = "\
The format is age's, so `age -d` opens the result too. It does not say who encrypted it; to prove
that, sign it.

Examples:
  quincunx encrypt -r alice.pub release.tar -o release.tar.age
  tar c src | quincunx encrypt -r alice.pub -r bob.pub -o src.tar.age
  echo hello | quincunx encrypt -r alice.pub --armor";

/// Encrypt a file of any size
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Who can decrypt it: an X-Wing key's file, or age1pq1... Repeat it for several
    #[arg(short, long, required = true)]
    recipient: Vec<PathBuf>,
    /// What to encrypt
    #[arg(default_value = STANDARD_STREAM)]
    file: PathBuf,
    /// Where to write the encrypted file
    #[arg(short, long, value_name = "OUT", default_value = STANDARD_STREAM)]
    output: PathBuf,
    /// Write text, which can be pasted into a message
    #[arg(short, long)]
    armor: bool,
    /// Replace a file that is not empty
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    input: KeyInput,
}

pub fn run(args: Args) -> Result<()> {
    let mut files = Files::default();
    let read = |name: &Path| file_keys::recipients(&args.input, &mut files, name);
    let (keys, names) = file_keys::gather(&args.recipient, &args.file, read)?;
    let keys = keys
        .iter()
        .map(TryInto::try_into)
        .collect::<Result<Vec<_>, _>>()?;
    ensure!(
        !file_keys::is_recipient(&args.file),
        "the file to encrypt is itself a public key; expected -r before each recipient. If you mean to encrypt that key, send it to standard input"
    );
    let message = files.open_message(&args.file)?;
    files.write_in_pieces(
        &args.output,
        Role::Public,
        args.force,
        |output, is_terminal| {
            ensure!(
                args.armor || !is_terminal,
                "the output is a terminal; expected a file after -o, a pipe, or --armor"
            );
            let input = message.into_reader(!is_terminal)?;
            let _eraser = input.eraser();
            let outcome = quincunx_age::encrypt(&keys, input, output, args.armor);
            outcome.map_err(|error| file_keys::explain(error, [&args.file, &args.output], &names))
        },
    )
}
