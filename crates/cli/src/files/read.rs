//! Reads a small file that may hold a secret.

use std::io::{ErrorKind, Read};

use anyhow::{Context, Result, ensure};
use quincunx::keyfile::MAX_FILE_LEN;
use zeroize::Zeroizing;

const FIRST_CAPACITY: usize = 16 << 10;

/// Unlike `Read::read_to_end`, this wipes each buffer that it outgrows, and stops at the limit.
pub fn to_end(mut source: impl Read) -> Result<Zeroizing<Vec<u8>>> {
    let mut buffer = Zeroizing::new(vec![0; FIRST_CAPACITY]);
    let mut len = 0;
    loop {
        match source.read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(count) => len += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        ensure!(
            len <= MAX_FILE_LEN,
            "the file is too large: the limit is {} MiB",
            MAX_FILE_LEN >> 20
        );
        if len == buffer.len() {
            let mut larger = zeros((32 * len).min(MAX_FILE_LEN + 1))?;
            larger[..len].copy_from_slice(&buffer);
            buffer = larger;
        }
    }
    buffer.truncate(len);
    Ok(buffer)
}

fn zeros(len: usize) -> Result<Zeroizing<Vec<u8>>> {
    let mut buffer = Vec::new();
    (buffer.try_reserve_exact(len).ok())
        .with_context(|| format!("out of memory: a file this long needs {len} bytes"))?;
    buffer.resize(len, 0);
    Ok(Zeroizing::new(buffer))
}
