//! provider-encoder(7), for an OpenSSL before 3.5.

use std::ffi::{CStr, c_int, c_void};
use std::io::Write;

use quincunx::SecretBytes;
use quincunx::keyfile::{PrivateForm, PrivateKey, PublicKey};
use zeroize::Zeroizing;

use crate::Provider;
use crate::abi::{Bio, Dispatch, Selection};
use crate::decoder::serves;
use crate::failure::{Failure, Reason};
use crate::host::Host;
use crate::key_management::Object;
use crate::params::{Param, Params};

/// `OSSL_PASSPHRASE_CALLBACK *`.
type AskPassphrase =
    unsafe extern "C" fn(*mut u8, usize, *mut usize, *const Param, *mut c_void) -> c_int;

struct Context<'a> {
    host: &'a Host,
    is_encrypted: bool,
}

/// Each encoder's properties and functions.
pub fn all() -> [(&'static CStr, Vec<Dispatch>); 4] {
    fn functions<const IS_PRIVATE: bool, const IS_PEM: bool>() -> Vec<Dispatch> {
        dispatch! {
            1 => new,
            2 => free,
            5 => set_params,
            6 => settable_params,
            10 => serves::<IS_PRIVATE>,
            11 => encode::<IS_PRIVATE, IS_PEM>,
        }
    }
    [
        (
            c"provider=quincunx,output=der,structure=PrivateKeyInfo",
            functions::<true, false>(),
        ),
        (
            c"provider=quincunx,output=pem,structure=PrivateKeyInfo",
            functions::<true, true>(),
        ),
        (
            c"provider=quincunx,output=der,structure=SubjectPublicKeyInfo",
            functions::<false, false>(),
        ),
        (
            c"provider=quincunx,output=pem,structure=SubjectPublicKeyInfo",
            functions::<false, true>(),
        ),
    ]
}

extern "C" fn new(provider: &Provider) -> Box<Context<'_>> {
    Box::new(Context {
        host: &provider.host,
        is_encrypted: false,
    })
}

extern "C" fn free(_: Option<Box<Context>>) {}

extern "C" fn settable_params(_: &Provider) -> *const Param {
    described![text c"cipher", text c"properties"]
}

/// Any cipher asks for the library's one way of encrypting a key.
extern "C" fn set_params(context: &mut Context, params: Params) -> c_int {
    context.is_encrypted = params.has_text(c"cipher").unwrap_or(context.is_encrypted);
    1
}

fn passphrase(ask: Option<AskPassphrase>, argument: *mut c_void) -> Result<SecretBytes, Failure> {
    let (mut buffer, mut len) = (Zeroizing::new([0; 1024]), 0);
    // SAFETY: the buffer has that length.
    let call = |ask: AskPassphrase| unsafe {
        ask(
            buffer.as_mut_ptr(),
            1024,
            &raw mut len,
            std::ptr::null(),
            argument,
        )
    };
    let given = (ask.map(call) == Some(1))
        .then(|| buffer.get(..len))
        .flatten();
    given
        .map(SecretBytes::from)
        .ok_or_else(|| Reason::Argument.with("a cipher is set, but no passphrase was given"))
}

extern "C" fn encode<const IS_PRIVATE: bool, const IS_PEM: bool>(
    context: &mut Context,
    output: Bio,
    object: Option<&Object>,
    _abstract_object: Params,
    _: Selection,
    ask: Option<AskPassphrase>,
    argument: *mut c_void,
) -> c_int {
    context.host.status(|| {
        let object =
            object.ok_or_else(|| Reason::Argument.with("expected a key of this provider"))?;
        let (key, file) = (
            object.key()?,
            object.set.file.as_ref().expect("it has an encoder"),
        );
        let bytes = if IS_PRIVATE {
            let private = key
                .private()
                .ok_or_else(|| Reason::Key.with("the key is public; expected a private key"))?;
            // The forms that OpenSSL 3.5 writes by default.
            let (key, form) = match key.seed() {
                Some(seed) => (
                    PrivateKey::from_seed(file.algorithm, seed)?,
                    PrivateForm::Both,
                ),
                None => (
                    PrivateKey::parse_as(file.algorithm, &private)?,
                    PrivateForm::Expanded,
                ),
            };
            match (context.is_encrypted, IS_PEM) {
                (false, false) => key.to_der(form)?,
                (false, true) => key.to_pem(form)?,
                (true, false) => key.to_encrypted_der(form, &passphrase(ask, argument)?)?,
                (true, true) => key.to_encrypted_pem(form, &passphrase(ask, argument)?)?,
            }
        } else {
            let key = PublicKey::from_raw(file.algorithm, &key.public())?;
            SecretBytes::from(
                &if IS_PEM {
                    key.to_pem().into_bytes()
                } else {
                    key.to_der()?
                }[..],
            )
        };
        let written = context.host.stream(output).write_all(&bytes);
        written.map_err(|_| Reason::Transfer.with("cannot write the key"))
    })
}
