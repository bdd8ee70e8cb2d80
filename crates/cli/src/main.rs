//! The `quincunx` command.

mod commands;
mod files;
mod shown;
#[cfg(unix)]
mod signals;
mod speed;
mod terminal;
mod text;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    completions, convert, decap, decrypt, encap, encrypt, ibe, inspect, keygen, man, pubkey, sign,
    verify,
};

const EXIT_NOT_AUTHENTIC: u8 = 1;
const EXIT_ERROR: u8 = 2;

const AFTER_HELP: &str = "\
Examples:
  quincunx keygen x-wing -o alice.key
  quincunx pubkey alice.key -o alice.pub
  quincunx encrypt -r alice.pub release.tar -o release.tar.age
  quincunx decrypt -i alice.key release.tar.age -o copy.tar

  quincunx keygen ml-dsa-65 -o signer.key
  quincunx pubkey signer.key -o signer.pub
  quincunx sign signer.key release.tar -o release.sig
  quincunx verify signer.pub release.tar release.sig

A file named - is standard input or output.
No command replaces a non-empty file without --force, and none replaces an input.
The exit status is 0 on success, 1 for a signature that does not verify or a file that does not
decrypt, and 2 on any other error.
QUINCUNX_BACKEND selects another back end than the fastest: portable, for example.";

/// Fast, constant-time lattice cryptography
#[derive(Parser)]
#[command(name = "quincunx", bin_name = "quincunx", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Keygen(keygen::Args),
    Pubkey(pubkey::Args),
    Encrypt(encrypt::Args),
    Decrypt(decrypt::Args),
    Encap(encap::Args),
    Decap(decap::Args),
    Sign(sign::Args),
    Verify(verify::Args),
    Convert(convert::Args),
    Inspect(inspect::Args),
    Ibe(ibe::Args),
    Speed(speed::Args),
    Completions(completions::Args),
    Man(man::Args),
}

fn run() -> anyhow::Result<()> {
    #[cfg(unix)]
    {
        files::note_inherited_descriptors();
        signals::report_limits_as_errors()?;
    }
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(mistake) if mistake.use_stderr() => shown::without_values(mistake).exit(),
        // `exit` would call it a success if the help or the version was lost.
        Err(text) => return text.print().context("cannot write standard output"),
    };
    // The library would fall back to another back end, and hide the mistake.
    quincunx::backend()?;
    match cli.command {
        Command::Keygen(args) => keygen::run(args),
        Command::Pubkey(args) => pubkey::run(args),
        Command::Encrypt(args) => encrypt::run(args),
        Command::Decrypt(args) => decrypt::run(args),
        Command::Encap(args) => encap::run(args),
        Command::Decap(args) => decap::run(args),
        Command::Sign(args) => sign::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Ibe(args) => ibe::run(args),
        Command::Speed(args) => speed::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
        Command::Man(_) => man::run(Cli::command()),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let message = shown::escape(format!("{error:#}").as_bytes());
            // `eprintln!` would panic on a closed pipe.
            let _ = writeln!(io::stderr(), "error: {message}");
            ExitCode::from(match (error.downcast_ref(), error.downcast_ref()) {
                (Some(quincunx::Error::InvalidSignature { .. }), _) => EXIT_NOT_AUTHENTIC,
                (_, Some(quincunx_age::Error::Refused(_))) => EXIT_NOT_AUTHENTIC,
                _ => EXIT_ERROR,
            })
        }
    }
}
