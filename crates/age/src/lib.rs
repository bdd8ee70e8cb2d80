//! Files in age's format (c2sp.org/age), for X-Wing keys. It is a part of the `quincunx` command, and
//! has no stable API.
//!
//! The `age` crate brings a second ML-KEM, P-256 and a translation system, and uses one thread.

mod armor;
mod header;
mod payload;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::{error, fmt};

use hkdf::Hkdf;
use quincunx::x_wing::{DecapsulationKey, EncapsulationKey};
use sha2::Sha256;
use zeroize::Zeroizing;

pub use header::MAX_RECIPIENTS;
use payload::Direction;

type FileKey = Zeroizing<[u8; 16]>;

#[derive(Debug)]
pub enum Error {
    /// The file is altered or cut short, or is not for these keys.
    Refused(&'static str),
    Read(io::Error),
    Write(io::Error),
    /// The system gave no randomness, or no thread.
    System(io::Error),
    /// A recipient, by its place in the list, cannot be encrypted to.
    Recipient(usize, quincunx::Error),
}

impl Error {
    /// A reader of armour has only `io::Error` to carry a refusal in.
    fn of_reading(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Read)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(cause) => f.write_str(cause),
            Self::Read(error) | Self::Write(error) | Self::System(error) => error.fmt(f),
            Self::Recipient(_, error) => error.fmt(f),
        }
    }
}

impl error::Error for Error {}

/// Encrypts all of `input`, to from 1 to [`MAX_RECIPIENTS`] keys.
pub fn encrypt(
    recipients: &[&EncapsulationKey],
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
    is_armored: bool,
) -> Result<(), Error> {
    let (mut file_key, mut nonce) = (FileKey::default(), [0; 16]);
    for random in [&mut *file_key, &mut nonce] {
        getrandom::fill(random)
            .map_err(|error| Error::System(io::Error::other(error.to_string())))?;
    }
    let start = [&header::write(recipients, &file_key)?[..], &nonce].concat();
    let write = |output: &mut dyn Write| {
        output.write_all(&start).map_err(Error::Write)?;
        let key = derive(&file_key, &nonce, b"payload");
        payload::run(
            Direction::Seal,
            &key,
            Box::new(BufReader::with_capacity(1, input)),
            output,
        )
    };
    if !is_armored {
        return write(output);
    }
    let mut armored = armor::Writer::new(output);
    write(&mut armored)?;
    armored.finish().map_err(Error::Write)
}

/// Decrypts all of `input`, which may have armour. `output` gets only chunks that are authentic, but
/// the file is whole only if this returns `Ok`.
pub fn decrypt(
    keys: &[&DecapsulationKey],
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let mut input = BufReader::new(input);
    let is_binary = input.fill_buf().map_err(Error::Read)?.starts_with(b"a");
    let mut input: payload::Input = match is_binary {
        true => Box::new(input),
        false => Box::new(armor::Reader::new(input)?),
    };
    let (file_key, mut nonce) = (header::read(keys, &mut input)?, [0; 16]);
    if payload::fill(&mut input, &mut nonce)? < nonce.len() {
        return Err(payload::DAMAGED);
    }
    payload::run(
        Direction::Open,
        &derive(&file_key, &nonce, b"payload"),
        input,
        output,
    )
}

fn derive(file_key: &FileKey, salt: &[u8], info: &[u8]) -> Zeroizing<[u8; 32]> {
    let mut key = Zeroizing::new([0; 32]);
    let hkdf = Hkdf::<Sha256>::new(Some(salt), &**file_key);
    hkdf.expand(info, &mut *key).expect("it is one digest");
    key
}
