//! provider-decoder(7), for an OpenSSL before 3.5. It undoes PEM and encryption itself.

use std::ffi::{CStr, c_int, c_void};
use std::io::Read;
use std::ptr;

use quincunx::keyfile::{PrivateKey, PublicKey};
use zeroize::Zeroizing;

use crate::abi::{Bio, Callback, Dispatch, Selection};
use crate::key_management::{Object, free, new};
use crate::params::{Params, Value};

/// Each decoder's properties and functions. Its context is an empty key object.
pub fn all<const SET: usize>() -> [(&'static CStr, Vec<Dispatch>); 2] {
    fn functions<const SET: usize, const IS_PRIVATE: bool>() -> Vec<Dispatch> {
        dispatch! {
            1 => new::<SET>,
            2 => free,
            10 => serves::<IS_PRIVATE>,
            11 => decode::<IS_PRIVATE>,
        }
    }
    [
        (
            c"provider=quincunx,input=der,structure=PrivateKeyInfo",
            functions::<SET, true>(),
        ),
        (
            c"provider=quincunx,input=der,structure=SubjectPublicKeyInfo",
            functions::<SET, false>(),
        ),
    ]
}

/// The most private part of a selection picks the structure.
pub extern "C" fn serves<const IS_PRIVATE: bool>(_: *const c_void, selection: Selection) -> c_int {
    (selection.is_anything() || selection.has_either() && selection.has_private() == IS_PRIVATE)
        .into()
}

/// One SEQUENCE, if its contents start with `start`. None of our keys needs more than two bytes of length.
fn read_sequence(mut stream: impl Read, start: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    let mut header = [0; 4];
    stream.read_exact(&mut header).ok()?;
    let (header_len, len) = match header {
        [0x30, len @ 2..=0x7f, ..] => (2, len.into()),
        [0x30, 0x81, len @ 0x80..=0xff, _] => (3, len.into()),
        [0x30, 0x82, high, low] => (4, usize::from(u16::from_be_bytes([high, low]))),
        _ => return None,
    };
    let mut der = Zeroizing::new(vec![0; header_len + len]);
    der[..4].copy_from_slice(&header);
    stream.read_exact(&mut der[4..]).ok()?;
    der[header_len..].starts_with(start).then_some(der)
}

/// Another algorithm's key is no error: OpenSSL then tries the next decoder.
extern "C" fn decode<const IS_PRIVATE: bool>(
    empty: &Object,
    input: Bio,
    _: Selection,
    callback: Callback,
    argument: *mut c_void,
    _passphrase: *const c_void,
    _: *mut c_void,
) -> c_int {
    const KEY_OBJECT: c_int = 2;
    empty.host.status(|| {
        let file = empty.set.file.as_ref().expect("it has a decoder");
        // PKCS #8 starts with its version.
        let start = [
            if IS_PRIVATE { &[2, 1, 0][..] } else { &[] },
            &file.identifier,
        ]
        .concat();
        let Some(der) = read_sequence(empty.host.stream(input), &start) else {
            return Ok(());
        };
        let mut object = empty.clone();
        if IS_PRIVATE {
            let key = PrivateKey::parse(&der)?;
            object.fill(key.seed(), Some(key.as_raw()), None)?;
        } else {
            object.fill(None, None, Some(PublicKey::parse(&der)?.as_raw()))?;
        }
        let reference = ptr::from_ref(&object).expose_provenance().to_ne_bytes();
        let values = [
            (c"type", Value::Integer(&KEY_OBJECT)),
            (c"data-type", Value::Text(empty.set.name)),
            (c"reference", Value::Octets(&reference)),
        ];
        Params::send(&values, callback, argument)
    })
}
