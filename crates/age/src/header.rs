//! The header: the file's key, wrapped for each recipient, and a MAC.

use std::io::{BufRead, Read};

use base64ct::{Base64Unpadded, Encoding};
use hmac::{Hmac, KeyInit, Mac};
use quincunx::Kem;
use quincunx::hpke::{ChaCha20Poly1305, HkdfSha256, Suite, TAG_LEN};
use quincunx::x_wing::{DecapsulationKey, EncapsulationKey, XWing};
use sha2::Sha256;
use zeroize::Zeroizing;

use crate::{Error, FileKey, derive};

type Hpke = Suite<XWing, HkdfSha256, ChaCha20Poly1305>;

pub const MAX_RECIPIENTS: usize = 1024;
const MAX_LEN: usize = 2 << 20;
const VERSION: &str = "age-encryption.org/v1";
const KIND: &str = "mlkem768x25519";
const INFO: &[u8] = b"age-encryption.org/mlkem768x25519";
const LINE_WIDTH: usize = 64;

pub const NOT_AGE: Error = Error::Refused(
    "it is not an encrypted file; expected one that starts with age-encryption.org/v1, or armour with no text before it and no indent",
);
const MALFORMED: Error = Error::Refused("its header is malformed or cut short");
const TOO_LONG: Error =
    Error::Refused("its header is too long; expected at most 1024 recipients, in 2 MiB");

pub fn write(recipients: &[&EncapsulationKey], file_key: &FileKey) -> Result<Vec<u8>, Error> {
    let mut text = format!("{VERSION}\n");
    for (i, recipient) in recipients.iter().enumerate() {
        let sealed = Hpke::seal(recipient, INFO, b"", &**file_key)
            .map_err(|error| Error::Recipient(i, error))?;
        let (enc, body) = sealed.split_at(XWing::CIPHERTEXT_LEN);
        let [enc, body] = [enc, body].map(Base64Unpadded::encode_string);
        text += &format!("-> {KIND} {enc}\n{body}\n");
    }
    text += "---";
    let mac = mac(file_key, text.as_bytes()).finalize().into_bytes();
    Ok(format!("{text} {}\n", Base64Unpadded::encode_string(&mac)).into_bytes())
}

/// Reads the header, and returns the file's key once the MAC has passed.
pub fn read(keys: &[&DecapsulationKey], input: &mut dyn BufRead) -> Result<FileKey, Error> {
    let mut lines = Lines {
        input,
        text: Vec::new(),
    };
    match lines.next() {
        Ok(line) if line == VERSION => {}
        Ok(line) if line.starts_with("age-encryption.org/") => {
            return Err(Error::Refused(
                "it is of an unknown version; expected age-encryption.org/v1",
            ));
        }
        Err(Error::Refused(_)) if lines.text.starts_with(format!("{VERSION}\r").as_bytes()) => {
            return Err(Error::Refused(
                "its line ends were changed, as if it were text; send it again as binary, or with armour",
            ));
        }
        Err(error @ Error::Read(_)) => return Err(error),
        _ => return Err(NOT_AGE),
    }
    let mut stanzas = Vec::new();
    let stated_mac = loop {
        let line = lines.next()?;
        if let Some(mac) = line.strip_prefix("--- ") {
            break mac.to_owned();
        }
        if stanzas.len() == MAX_RECIPIENTS {
            return Err(TOO_LONG);
        }
        stanzas.push(Stanza::read(&line, &mut lines)?);
    };
    let signed = &lines.text[..lines.text.len() - stated_mac.len() - " \n".len()];
    let file_key = unwrap(keys, &stanzas)?;
    let verdict = mac(&file_key, signed).verify_slice(&decode(&stated_mac)?);
    verdict
        .map(|()| file_key)
        .map_err(|_| Error::Refused("its header was altered"))
}

fn mac(file_key: &FileKey, text: &[u8]) -> Hmac<Sha256> {
    let mac = Hmac::new_from_slice(&*derive(file_key, b"", b"header"));
    mac.expect("a key may have any length").chain_update(text)
}

fn unwrap(keys: &[&DecapsulationKey], stanzas: &[Stanza]) -> Result<FileKey, Error> {
    let ours = Vec::from_iter(stanzas.iter().filter(|stanza| stanza.kind == KIND));
    for stanza in &ours {
        let enc = decode(&stanza.arguments)?;
        if enc.len() != XWing::CIPHERTEXT_LEN || stanza.body.len() != size_of::<FileKey>() + TAG_LEN
        {
            return Err(MALFORMED);
        }
        for key in keys {
            let mut receiver = Hpke::receiver(key, &enc, INFO, None).map_err(|_| MALFORMED)?;
            if let Ok(opened) = receiver.open(b"", &stanza.body).map(Zeroizing::new) {
                return Ok(FileKey::new(
                    opened[..].try_into().expect("the length is checked"),
                ));
            }
        }
    }
    Err(Error::Refused(match stanzas.first() {
        None => return Err(MALFORMED),
        Some(_) if !ours.is_empty() => "it is not for any of these keys, or its header was altered",
        Some(only) if only.kind == "scrypt" => {
            "it is under a passphrase, and not for any key; `age -d` opens such files"
        }
        Some(_) => {
            "it is not for any of these keys, since it has no post-quantum recipient; `age -d` opens such files"
        }
    }))
}

struct Stanza {
    kind: String,
    /// Those after the kind, with their spaces.
    arguments: String,
    body: Vec<u8>,
}

impl Stanza {
    fn read(first: &str, lines: &mut Lines) -> Result<Self, Error> {
        let words = first
            .strip_prefix("-> ")
            .filter(|words| !words.split(' ').any(str::is_empty));
        let words = words.ok_or(MALFORMED)?;
        let ((kind, arguments), mut body) =
            (words.split_once(' ').unwrap_or((words, "")), Vec::new());
        loop {
            let line = lines.next()?;
            body.extend(decode(&line)?);
            match line.len() {
                ..LINE_WIDTH => {
                    return Ok(Self {
                        kind: kind.into(),
                        arguments: arguments.into(),
                        body,
                    });
                }
                LINE_WIDTH => {}
                _ => return Err(MALFORMED),
            }
        }
    }
}

/// It refuses all but the canonical encoding.
fn decode(text: &str) -> Result<Vec<u8>, Error> {
    Base64Unpadded::decode_vec(text).map_err(|_| MALFORMED)
}

struct Lines<'a> {
    input: &'a mut dyn BufRead,
    /// All that has been read.
    text: Vec<u8>,
}

impl Lines<'_> {
    /// Printable ASCII, without its line feed.
    fn next(&mut self) -> Result<String, Error> {
        let start = self.text.len();
        let mut limited = self.input.take((MAX_LEN - start) as u64);
        limited
            .read_until(b'\n', &mut self.text)
            .map_err(Error::of_reading)?;
        match self.text[start..].strip_suffix(b"\n") {
            Some(line) if line.iter().all(|byte| (b' '..=b'~').contains(byte)) => {
                Ok(String::from_utf8_lossy(line).into())
            }
            None if self.text.len() == MAX_LEN => Err(TOO_LONG),
            _ => Err(MALFORMED),
        }
    }
}
