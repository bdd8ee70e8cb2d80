//! `quincunx decrypt`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::file_keys;
use super::key_input::KeyInput;
use crate::files::{Files, Role, STANDARD_STREAM};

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
    let mut files = Files::default();
    let read = |name: &Path| file_keys::identities(&args.input, &mut files, name);
    let (keys, _) = file_keys::gather(&args.identity, &args.file, read)?;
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
            let _eraser = input.eraser();
            let outcome = match is_terminal {
                true => {
                    let mut text = OnlyText {
                        output,
                        rest: Vec::new(),
                    };
                    quincunx_age::decrypt(&keys, input, &mut text)
                        .and_then(|()| text.flush().map_err(quincunx_age::Error::Write))
                }
                false => quincunx_age::decrypt(&keys, input, output),
            };
            outcome.map_err(|error| file_keys::explain(error, [&args.file, &args.output], &[]))
        },
    )
}

/// Anyone can encrypt to a key, and a terminal obeys control characters.
struct OnlyText<'a> {
    output: &'a mut dyn Write,
    /// The start of a character, or of CR LF, that the next chunk must complete.
    rest: Vec<u8>,
}

fn not_text() -> io::Error {
    io::Error::other(
        "it is a terminal, and the plaintext is not text; expected a file after -o, or a pipe",
    )
}

impl Write for OnlyText<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let all = [&self.rest, bytes].concat();
        let valid = all.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let text = valid.strip_suffix('\r').unwrap_or(valid);
        self.rest = all[text.len()..].into();
        let is_control = |c: char| c.is_control() && c != '\t';
        if self.rest.len() > 3 || text.lines().any(|line| line.contains(is_control)) {
            return Err(not_text());
        }
        self.output.write_all(text.as_bytes()).map(|()| bytes.len())
    }

    /// It comes once, at the end.
    fn flush(&mut self) -> io::Result<()> {
        self.rest.is_empty().then_some(()).ok_or_else(not_text)
    }
}

#[test]
fn only_text_passes_wherever_it_is_cut() {
    let cases: [(&[u8], bool); 6] = [
        ("é\t€\r\n😀\n".as_bytes(), true),
        ("a\u{9b}31m".as_bytes(), false),
        (b"a\x9b31m", false),
        (b"\x1b[2J", false),
        (b"100\r999\n", false),
        (b"a\xc3", false),
    ];
    for (bytes, is_text) in cases {
        for (first, second) in (0..bytes.len()).map(|cut| bytes.split_at(cut)) {
            let mut screen = Vec::new();
            let mut text = OnlyText {
                output: &mut screen,
                rest: Vec::new(),
            };
            let outcome = (text.write_all(first))
                .and_then(|()| text.write_all(second))
                .and_then(|()| text.flush());
            assert_eq!((outcome.is_ok(), screen == bytes), (is_text, is_text));
        }
    }
}
