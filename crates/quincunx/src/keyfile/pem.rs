//! PEM (RFC 7468): written strictly, and read as people save it.
//!
//! Every test that the reader makes on a byte of a block comes out the same for all base64
//! symbols, so its branches follow the file's layout and not the key.

use alloc::vec::Vec;
use core::convert::Infallible;

use base64ct::{Base64, Encoding};

use super::error::Cause;
use crate::SecretBytes;
use crate::kernel::ct;

const BEGIN: &[u8] = b"-----BEGIN";
const END: &[u8] = b"-----END";
const DASHES: &[u8] = b"-----";
const LINE_WIDTH: usize = 64;

/// Blanks that web pages and editors add: the no-break space in UTF-8 and in Latin-1, the
/// zero-width space, and the byte-order mark.
const NON_ASCII_BLANKS: [&[u8]; 4] = [b"\xc2\xa0", b"\xa0", b"\xe2\x80\x8b", b"\xef\xbb\xbf"];

pub(super) fn encode(label: &[u8], der: &[u8]) -> SecretBytes {
    let base64 = SecretBytes::fill(Base64::encoded_len(der), |out| {
        Base64::encode(der, out).map(str::len)
    })
    .expect("the buffer has the encoded length");
    let mut parts = Vec::from([BEGIN, b" ", label, DASHES, b"\n"]);
    // `extend` would count the chunks with a division.
    for line in base64.chunks(LINE_WIDTH) {
        parts.extend([line, b"\n"]);
    }
    parts.extend([END, b" ", label, DASHES, b"\n"]);
    SecretBytes::concat(&parts)
}

pub(super) fn is_present(file: &[u8]) -> bool {
    contains(file, BEGIN)
}

/// Whether `file` has `text` in UTF-8, UTF-16 or UTF-32. It may be a raw private key, so the search
/// takes the same path for all contents.
pub(super) fn contains(file: &[u8], text: &[u8]) -> bool {
    let mut found = 0;
    for unit in [1, 2, 4] {
        for window in file.windows((text.len() - 1) * unit + 1) {
            let mut difference = 0;
            for (i, expected) in text.iter().enumerate() {
                difference |= window[i * unit] ^ expected;
            }
            // Only zero borrows.
            found |= ct::opaque(difference.into()).wrapping_sub(1) >> 8;
        }
    }
    ct::declassify_bit(found != 0)
}

/// Drops NUL bytes. That turns the ASCII of UTF-16 and UTF-32 into plain ASCII, in either byte
/// order, even where a shell has appended one encoding to another.
pub(super) fn narrow(file: &[u8]) -> SecretBytes {
    let Ok(text) = SecretBytes::fill(file.len(), |out| {
        let kept = file.iter().filter(|&&byte| byte != 0);
        Ok::<_, Infallible>(
            out.iter_mut()
                .zip(kept)
                .map(|(to, from)| *to = *from)
                .count(),
        )
    });
    text
}

/// Narrowed text, without its byte-order mark and the blanks around it.
pub(super) fn trimmed(text: &[u8]) -> &[u8] {
    let marks: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
    marks
        .iter()
        .find_map(|mark| text.strip_prefix(*mark))
        .unwrap_or(text)
        .trim_ascii()
}

pub(super) struct Block<'a> {
    pub label: &'a [u8],
    /// `None` if the matching END line is missing.
    body: Option<&'a [u8]>,
    line: usize,
}

/// The blocks of `text`. Line breaks mean nothing, so a block may have been joined into one line.
pub(super) fn blocks(mut text: &[u8]) -> impl Iterator<Item = Block<'_>> {
    let mut line = 1;
    core::iter::from_fn(move || {
        let (before, rest) = split_at_marker(text, BEGIN)?;
        line += before.iter().filter(|&&byte| byte == b'\n').count();
        text = rest;
        let (section, _) = split_at_marker(rest, BEGIN).unwrap_or((rest, &[]));
        let (label, contents) = split_label(section).unwrap_or_default();
        let body = split_at_marker(contents, END).and_then(|(body, footer)| {
            let (end_label, _) = split_label(footer)?;
            (end_label == label).then_some(body)
        });
        Some(Block { label, body, line })
    })
}

fn split_label(text: &[u8]) -> Option<(&[u8], &[u8])> {
    split_at_marker(text, DASHES).map(|(label, rest)| (label.trim_ascii(), rest))
}

/// What stands before and after the first `marker`, which starts with dashes.
fn split_at_marker<'a>(text: &'a [u8], marker: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let at = (0..text.len()).find(|&i| text[i] == b'-' && text[i..].starts_with(marker))?;
    Some((&text[..at], &text[at + marker.len()..]))
}

impl Block<'_> {
    pub fn decode(&self) -> Result<SecretBytes, Cause> {
        let Some(body) = self.body else {
            return Err(Cause::NoEndLine { line: self.line });
        };
        SecretBytes::fill(body.len(), |out| {
            let len = strip_blanks(body, out);
            Base64::decode_in_place(&mut out[..len]).map(<[u8]>::len)
        })
        .map_err(|_| match body.contains(&b'\\') {
            true => Cause::Foreign(
                "the PEM block has backslashes, as inside JSON; expected the PEM itself, which a \
                 command such as `jq -r .pem` takes out",
            ),
            false => Cause::Base64 { line: self.line },
        })
    }
}

/// Copies all but the blanks of `body` to `out`, and returns the length.
fn strip_blanks(mut body: &[u8], out: &mut [u8]) -> usize {
    let mut len = 0;
    while let [byte, rest @ ..] = body {
        if !byte.is_ascii()
            && let Some(rest) = NON_ASCII_BLANKS.iter().find_map(|b| body.strip_prefix(*b))
        {
            body = rest;
            continue;
        }
        if *byte > b' ' {
            out[len] = *byte;
            len += 1;
        }
        body = rest;
    }
    len
}
