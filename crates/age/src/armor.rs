//! Armour: the whole file as one block of strict PEM.

use std::io::{self, BufRead, Read, Write};

use base64ct::{Base64, Encoding};

use crate::{Error, header};

const BEGIN: &[u8] = b"-----BEGIN AGE ENCRYPTED FILE-----";
const END: &[u8] = b"-----END AGE ENCRYPTED FILE-----";
const LINE_BYTES: usize = 48;
const LINE_WIDTH: usize = 64;
/// The most white space around the block.
const MAX_BLANKS: usize = 1024;

pub struct Writer<'a> {
    output: &'a mut dyn Write,
    /// Less than a line's bytes, between calls.
    pending: Vec<u8>,
    text: Vec<u8>,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self {
            output,
            pending: Vec::new(),
            text: [BEGIN, b"\n"].concat(),
        }
    }

    fn encode(&mut self, len: usize) {
        for line in self.pending[..len].chunks(LINE_BYTES) {
            let mut room = [0; LINE_WIDTH];
            self.text.extend(
                Base64::encode(line, &mut room)
                    .expect("a line fits")
                    .as_bytes(),
            );
            self.text.push(b'\n');
        }
        self.pending.drain(..len);
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.encode(self.pending.len());
        self.output.write_all(&[&self.text, END, b"\n"].concat())
    }
}

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend(bytes);
        self.encode(self.pending.len() / LINE_BYTES * LINE_BYTES);
        // A short file is written at its end, so that it does not mix with a message that is being typed.
        if self.text.len() >= 1 << 16 {
            self.output.write_all(&self.text)?;
            self.text.clear();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

pub struct Reader<R> {
    input: R,
    line: Vec<u8>,
    bytes: [u8; LINE_BYTES],
    /// Of `bytes`.
    unread: std::ops::Range<usize>,
    has_ended: bool,
}

fn malformed() -> io::Error {
    let cause = "its armour is altered or cut short; expected lines of 64 base64 characters, and then the END line";
    io::Error::other(Error::Refused(cause))
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Result<Self, Error> {
        // As if a full line had been read.
        let mut reader = Self {
            input,
            line: Vec::new(),
            bytes: [0; _],
            unread: LINE_BYTES..LINE_BYTES,
            has_ended: false,
        };
        for _ in 0..MAX_BLANKS {
            reader.read_line().map_err(Error::Read)?;
            let line = reader
                .line
                .strip_prefix(b"\xef\xbb\xbf")
                .unwrap_or(&reader.line);
            match line.trim_ascii() {
                BEGIN => return Ok(reader),
                [] => {}
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                    return Err(Error::Refused(
                        "it was saved as UTF-16, as PowerShell's > does; expected the bytes that -o writes",
                    ));
                }
                _ => break,
            }
        }
        Err(header::NOT_AGE)
    }

    fn read_line(&mut self) -> io::Result<()> {
        self.line.clear();
        (&mut self.input)
            .take(MAX_BLANKS as u64)
            .read_until(b'\n', &mut self.line)
            .map(drop)
    }

    fn decode_line(&mut self) -> io::Result<()> {
        self.read_line()?;
        let line = self.line.trim_ascii_end();
        if line == END {
            let mut rest = Vec::new();
            (&mut self.input)
                .take(MAX_BLANKS as u64)
                .read_to_end(&mut rest)?;
            self.has_ended = rest.len() < MAX_BLANKS && rest.trim_ascii().is_empty();
            let cause = "there is text after its armour; expected the END line to be the last";
            return (self.has_ended.then_some(()))
                .ok_or_else(|| io::Error::other(Error::Refused(cause)));
        }
        // Only the last line may be short.
        let may_follow = self.unread.end == LINE_BYTES && !line.is_empty();
        let decoded = Base64::decode(line, &mut self.bytes)
            .ok()
            .filter(|_| may_follow);
        self.unread = 0..decoded.ok_or_else(malformed)?.len();
        Ok(())
    }
}

impl<R: BufRead> BufRead for Reader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.unread.is_empty() && !self.has_ended {
            self.decode_line()?;
        }
        Ok(&self.bytes[self.unread.clone()])
    }

    fn consume(&mut self, len: usize) {
        self.unread.start += len;
    }
}

impl<R: BufRead> Read for Reader<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(out)?;
        self.consume(len);
        Ok(len)
    }
}
