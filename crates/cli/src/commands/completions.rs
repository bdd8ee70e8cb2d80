//! `quincunx completions`

use anyhow::Result;
use clap_complete::Shell;

use crate::files;

const EXAMPLES: &str = "\
Examples:
  quincunx completions bash > ~/.local/share/bash-completion/completions/quincunx
  quincunx completions zsh > ~/.zfunc/_quincunx    # a folder in $fpath
  quincunx completions fish > ~/.config/fish/completions/quincunx.fish";

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell, in any letter case
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, mut program: clap::Command) -> Result<()> {
    let name = program.get_name().to_owned();
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    files::print(&script)
}
