//! The groups that an OpenSSL offers, read from the first message of its client.

use std::io::Read;
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result};

const SUPPORTED_GROUPS: [u8; 2] = [0, 10];

/// Has the command `openssl` greet a socket in a temporary folder.
pub fn offered_groups(mut openssl: Command) -> Result<Vec<u16>> {
    let folder = tempfile::tempdir()?;
    let socket = folder.path().join("socket");
    let listener = UnixListener::bind(&socket)
        .context("cannot make a socket in TMPDIR; expected a short path")?;
    let reader = thread::spawn(move || {
        let (mut stream, mut header) = (listener.accept()?.0, [0; 5]);
        stream.read_exact(&mut header)?;
        let mut record = vec![0; u16::from_be_bytes([header[3], header[4]]).into()];
        stream.read_exact(&mut record).map(|()| record)
    });
    openssl.args(["s_client", "-unix"]).arg(&socket);
    let client = openssl.stdin(Stdio::null()).output()?;
    // This ends the reader's wait if the client never came.
    drop(UnixStream::connect(&socket));
    let hello = reader.join().expect("the reader panicked");
    hello.ok().as_deref().and_then(groups_in).with_context(|| {
        let printed = String::from_utf8_lossy(&client.stderr);
        format!("cannot learn which groups this OpenSSL allows; expected `s_client` to offer some, but it printed:\n{printed}")
    })
}

/// RFC 8446, sections 4.1.2 and 4.2.7.
fn groups_in(hello: &[u8]) -> Option<Vec<u16>> {
    // Past the header, the version and the random bytes.
    let rest = &mut hello.get(4 + 2 + 32..)?;
    let [_session, _suites, _compression, extensions] =
        [1, 2, 1, 2].map(|width| field(rest, width));
    let extensions = &mut extensions?;
    loop {
        let (kind, mut body) = (extensions.split_off(..2)?, field(extensions, 2)?);
        if kind == SUPPORTED_GROUPS {
            let codes = field(&mut body, 2)?.as_chunks().0.iter();
            return Some(codes.map(|&code| u16::from_be_bytes(code)).collect());
        }
    }
}

/// Takes a field that starts with its length, in `width` bytes.
fn field<'a>(rest: &mut &'a [u8], width: usize) -> Option<&'a [u8]> {
    let digits = rest.split_off(..width)?.iter();
    rest.split_off(..digits.fold(0, |len, &digit| 256 * len + usize::from(digit)))
}
