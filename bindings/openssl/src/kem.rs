//! provider-kem(7).

use std::ffi::{c_int, c_void};

use quincunx::SecretBytes;

use crate::Provider;
use crate::abi::{Dispatch, Output, input};
use crate::failure::Reason;
use crate::key_management::Object;
use crate::params::{Param, Params};
use crate::sets::{Kind, SETS};

#[derive(Clone)]
struct Context<'a> {
    object: Object<'a>,
    /// The caller's, for a test. They serve one encapsulation.
    coins: Option<SecretBytes>,
}

pub fn functions<const SET: usize>() -> Vec<Dispatch> {
    dispatch! {
        1 => new::<SET>,
        2 => start::<false>,
        3 => encapsulate,
        4 => start::<true>,
        5 => decapsulate,
        6 => free,
        7 => duplicate,
        10 => set_params,
        11 => settable_params::<SET>,
    }
}

extern "C" fn new<const SET: usize>(provider: &Provider) -> Box<Context<'_>> {
    Box::new(Context {
        object: Object::empty::<SET>(provider),
        coins: None,
    })
}

extern "C" fn free(_: Option<Box<Context>>) {}

extern "C" fn duplicate<'a>(context: &Context<'a>) -> Box<Context<'a>> {
    Box::new(context.clone())
}

extern "C" fn start<const NEEDS_PRIVATE: bool>(
    context: &mut Context,
    key: Option<&Object>,
    params: Params,
) -> c_int {
    context.coins = None;
    match context
        .object
        .host
        .status(|| context.object.adopt(key, NEEDS_PRIVATE))
    {
        1 => set_params(context, params),
        failed => failed,
    }
}

extern "C" fn settable_params<const SET: usize>(
    _: *const c_void,
    _: *const c_void,
) -> *const Param {
    match SETS[SET].kind {
        Kind::MlKem => described![octets c"ikme"],
        _ => described![],
    }
}

extern "C" fn set_params(context: &mut Context, params: Params) -> c_int {
    let Object { host, set, .. } = context.object;
    host.status(|| {
        if set.kind == Kind::MlKem
            && let Some(coins) = params.octets_of(c"ikme", set.coins_len)?
        {
            context.coins = Some(coins.into());
        }
        Ok(())
    })
}

/// A length comes in as its buffer's capacity. Without a ciphertext, the call asks for the lengths.
unsafe extern "C" fn encapsulate(
    context: &mut Context,
    ciphertext: *mut u8,
    ciphertext_len: *mut usize,
    secret: *mut u8,
    secret_len: *mut usize,
) -> c_int {
    let Object { host, set, .. } = context.object;
    // SAFETY: a length that is not null is writable, and so is its buffer for that many bytes.
    host.status(|| unsafe {
        if !ciphertext.is_null() {
            let capacity = |len: *mut usize| len.as_ref().copied().unwrap_or_default();
            let ciphertext = Output::new(
                "ciphertext",
                ciphertext,
                capacity(ciphertext_len),
                set.output_len,
            )?;
            let secret = Output::new(
                "shared secret",
                secret,
                capacity(secret_len),
                set.secret_len,
            )?;
            let key = context.object.key()?;
            let send = |coins: &[u8]| key.encapsulate(coins, ciphertext, secret);
            match context.coins.take() {
                Some(coins) => send(&coins)?,
                None => host.with_randomness(set.coins_len, send)?,
            }
            host.trace(set, "encapsulate");
        }
        for (place, len) in [
            (ciphertext_len, set.output_len),
            (secret_len, set.secret_len),
        ] {
            if !place.is_null() {
                place.write(len);
            }
        }
        Ok(())
    })
}

/// Without a buffer for the secret, the call asks for its length.
unsafe extern "C" fn decapsulate(
    context: &mut Context,
    secret: *mut u8,
    secret_len: *mut usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
) -> c_int {
    let Object { host, set, .. } = context.object;
    // SAFETY: each buffer has its length. As in OpenSSL's own code, a null length means the right one.
    host.status(|| unsafe {
        if !secret.is_null() {
            let capacity = secret_len.as_ref().copied().unwrap_or(set.secret_len);
            let secret = Output::new("shared secret", secret, capacity, set.secret_len)?;
            context
                .object
                .key()?
                .decapsulate(input("ciphertext", ciphertext, ciphertext_len)?, secret)?;
            host.trace(set, "decapsulate");
        } else if secret_len.is_null() {
            return Err(Reason::Argument.with("the shared secret and its length are both null"));
        }
        if !secret_len.is_null() {
            secret_len.write(set.secret_len);
        }
        Ok(())
    })
}
