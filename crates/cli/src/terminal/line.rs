//! The line that is being typed. The terminal's own editor would cut a long one short in silence,
//! and may erase half a character.

use anyhow::{Result, ensure};
use quincunx::SecretBytes;
use zeroize::Zeroizing;

const MAX_LEN: usize = 1 << 16;

pub struct Line {
    /// It never grows, which would leave a copy behind.
    bytes: Zeroizing<Vec<u8>>,
    is_too_long: bool,
}

impl Line {
    pub fn new() -> Self {
        Self {
            bytes: Zeroizing::new(Vec::with_capacity(MAX_LEN)),
            is_too_long: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn push(&mut self, byte: u8) {
        self.is_too_long |= self.bytes.len() == MAX_LEN;
        if !self.is_too_long {
            self.bytes.push(byte);
        }
    }

    /// Erases a character of UTF-8, or a byte of any other encoding.
    pub fn erase(&mut self) {
        let text = str::from_utf8(&self.bytes).unwrap_or_default();
        let width = text.chars().next_back().map_or(1, char::len_utf8);
        let len = self.bytes.len().saturating_sub(width);
        self.bytes.truncate(len);
    }

    pub fn erase_word(&mut self) {
        let trimmed = self.bytes.trim_ascii_end();
        let space = trimmed.iter().rposition(|&byte| byte == b' ');
        self.bytes.truncate(space.map_or(0, |at| at + 1));
    }

    /// The refusal waits for Enter, or the rest of the line would go to the shell.
    pub fn finish(self) -> Result<SecretBytes> {
        ensure!(
            !self.is_too_long,
            "the line is too long; expected at most {MAX_LEN} bytes"
        );
        Ok(self.bytes[..].into())
    }
}
