//! Bytes that arrive as text.

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding as _};
use encoding_rs::Encoding;
use zeroize::Zeroizing;

pub const OTHER_TEXT: &str = "it is text, but not hex or base64 alone";

type Bytes = Zeroizing<Vec<u8>>;

/// A file that starts with a byte-order mark, as UTF-8 without it; any other as it is. `None` if the
/// file is neither UTF-8 nor UTF-16.
pub fn without_mark(file: &[u8]) -> Option<Bytes> {
    let Some((encoding, len)) = Encoding::for_bom(file) else {
        return Some(file.to_vec().into());
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(&file[len..])?;
    let text = Bytes::new(text.into_owned().into_bytes());
    // UTF-32's mark starts as UTF-16's does.
    (!text.contains(&0)).then_some(text)
}

/// Unlike `is_ascii`, it does not stop at the first other byte of a secret.
pub fn is_ascii(file: &[u8]) -> bool {
    file.iter().fold(0, |all, byte| all | byte).is_ascii()
}

/// What hex or base64 stands for, and which of them it is. White space does not count.
pub fn decode(file: &[u8]) -> Option<(Bytes, &'static str)> {
    let mut text = without_mark(file)?;
    text.retain(|byte| !byte.is_ascii_whitespace());
    let unpadded = text
        .strip_suffix(b"==")
        .or(text.strip_suffix(b"="))
        .unwrap_or(&text);
    let mut bytes = Zeroizing::new(vec![0; text.len()]);
    let (len, kind) = (base16ct::mixed::decode(&*text, &mut bytes)
        .ok()
        .map(|bytes| (bytes.len(), "decoded as hex text")))
    .or_else(|| {
        Some((
            Base64Unpadded::decode(unpadded, &mut bytes).ok()?.len(),
            "decoded as base64 text",
        ))
    })
    .or_else(|| {
        Some((
            Base64UrlUnpadded::decode(unpadded, &mut bytes).ok()?.len(),
            "decoded as base64 text",
        ))
    })?;
    bytes.truncate(len);
    (len > 0).then_some((bytes, kind))
}

/// A public value of at least 64 random bytes, which is text only if it was written as text.
pub fn or_bytes(file: Bytes) -> (Bytes, Option<&'static str>) {
    let other = (!file.is_empty() && is_ascii(&file)).then_some(OTHER_TEXT);
    decode(&file).map_or((file, other), |(bytes, kind)| (bytes, Some(kind)))
}

/// Adds to an error what kind of text its bytes came from.
pub fn noting(error: impl Into<anyhow::Error>, kind: Option<&str>) -> anyhow::Error {
    match kind {
        Some(kind) => error.into().context(kind.to_owned()),
        None => error.into(),
    }
}
