//! `quincunx man`

use std::io;

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::files;

const EXAMPLES: &str = "\
Examples:
  quincunx man | man -l -
  quincunx man > ~/.local/share/man/man1/quincunx.1";

/// Print the manual page, which covers every command
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(program: Command) -> Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone());
    let mut page = render(|out| {
        man.render_title(out)?;
        man.render_name_section(out)?;
        man.render_synopsis_section(out)?;
        man.render_options_section(out)
    })?;
    page += ".SH DESCRIPTION\n";
    page += &after_help(&program);
    page += ".SH COMMANDS\n";
    describe_subcommands(&mut page, &program)?;
    files::print(page.as_bytes())
}

/// `clap_mangen` makes a page of each command. This makes a subsection of each, for a single file.
fn describe_subcommands(page: &mut String, parent: &Command) -> Result<()> {
    for command in parent.get_subcommands() {
        let name = command.get_bin_name().unwrap_or(command.get_name());
        *page += &Roff::new().control("SS", [name]).to_roff();
        let man = Man::new(command.clone());
        let sections = render(|out| {
            man.render_synopsis_section(out)?;
            man.render_description_section(out)?;
            man.render_options_section(out)
        })?;
        for line in sections.lines() {
            *page += if line.starts_with(".SH") { ".PP" } else { line };
            page.push('\n');
        }
        *page += &after_help(command);
        describe_subcommands(page, command)?;
    }
    Ok(())
}

/// Prose is filled, and examples keep their lines.
fn after_help(command: &Command) -> String {
    let text = command.get_after_help().unwrap_or_default().to_string();
    let mut roff = Roff::new();
    for paragraph in text.split_terminator("\n\n") {
        let is_example = paragraph.lines().any(|line| line.starts_with(' '));
        roff.control("PP", []);
        roff.control(if is_example { "nf" } else { "fi" }, []);
        for line in paragraph.lines() {
            roff.text([roman(line)]);
        }
    }
    roff.control("fi", []).render()
}

fn render(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}
