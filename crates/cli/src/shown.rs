//! What a message may repeat of an argument: nothing that could be a secret, and nothing that a
//! terminal would obey.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// The shortest secret has 32 bytes, which take 40 characters in base 85 and more in base64 or hex.
const SHORTEST_TEXT_SECRET: usize = 40;
/// A shell drops the NUL bytes of a raw secret, and may split it at a blank.
const SHORTEST_RAW_SECRET: usize = 20;
/// Longer than the name of any option, subcommand or suite.
const LONGEST_WORD: usize = 24;
const WITHHELD: &str = "...";
const WHY_WITHHELD: &str =
    "it is not shown, in case it is a secret; a key or a passphrase is given by its file's name";
const TOO_MANY: &str = "there is one argument too many; a key or an output may need its option before it, such as -r, -i or -o";

/// A file's name, unless it may be a key that was given in the place of one.
pub fn path(path: &Path) -> String {
    let name = path.as_os_str().as_encoded_bytes();
    // What exists is a name, however it looks.
    let existing = path
        .ancestors()
        .find(|part| part.symlink_metadata().is_ok());
    let missing = &name[existing.map_or(0, |part| part.as_os_str().len())..];
    let is_pem = name.windows(10).any(|window| window == b"-----BEGIN");
    if is_pem || could_be_secret(missing) {
        format!(
            "<a name of {} bytes, not shown as it may be a key or a secret>",
            name.len()
        )
    } else {
        escape(name)
    }
}

/// Long names have dots, and no encoding of a key has. Base64 has slashes, so those part a name only
/// if it has a dot too.
fn could_be_secret(bytes: &[u8]) -> bool {
    let is_text = str::from_utf8(bytes).is_ok_and(|text| !text.contains(char::is_control));
    let has_dot = bytes.contains(&b'.');
    let mut pieces = bytes.split(|&byte| byte == b'.' || byte == b'/' && has_dot);
    pieces.any(|piece| piece.len() >= SHORTEST_TEXT_SECRET)
        || !is_text && bytes.len() >= SHORTEST_RAW_SECRET
}

/// An argument that was meant as one of the command's own words, if it looks like one.
pub fn word(argument: &str) -> &str {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    if argument.len() <= LONGEST_WORD && argument.bytes().all(is_plain) {
        argument
    } else {
        WITHHELD
    }
}

fn is_short_option(argument: &str) -> bool {
    matches!(argument.as_bytes(), [b'-', letter] if letter.is_ascii_alphabetic())
}

/// Clap's error, with no value in it. A stray one may be a passphrase, which can look like anything.
pub fn without_values(mut error: clap::Error) -> clap::Error {
    let kind = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        ErrorKind::InvalidSubcommand => ContextKind::InvalidSubcommand,
        _ => ContextKind::InvalidValue,
    };
    let Some(ContextValue::String(given)) = error.get(kind) else {
        return error;
    };
    let is_stray = kind == ContextKind::InvalidArg && !given.starts_with('-');
    let is_harmless = match kind {
        ContextKind::InvalidArg => !is_stray && (is_short_option(given) || word(given) == given),
        ContextKind::InvalidSubcommand => word(given) == given,
        _ => given.is_empty(),
    };
    if !is_harmless {
        error.insert(kind, ContextValue::String(WITHHELD.into()));
        // Clap's own tips quote the argument.
        let tips = is_stray
            .then_some(TOO_MANY)
            .into_iter()
            .chain([WHY_WITHHELD]);
        let tips = ContextValue::StyledStrs(tips.map(Into::into).collect());
        error.insert(ContextKind::Suggested, tips);
    }
    error
}

/// Escapes control characters and what is not UTF-8. All other text stays as it is.
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if c.is_control() || moves_text(c) {
                text.extend(c.escape_default());
            } else {
                text.push(c);
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// Unicode's Bidi_Control, and its line and paragraph separators.
fn moves_text(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
