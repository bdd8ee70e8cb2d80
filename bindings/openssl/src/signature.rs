//! provider-signature(7), for ML-DSA.
//!
//! The calls of `sign_message` and `digest_sign` both take the message itself, whole or in pieces.
//! There is no `sign_init`: its callers, such as CMS, would give a digest in the message's place.

use std::ffi::{c_char, c_int, c_void};

use quincunx::SecretBytes;
use quincunx::ml_dsa::MuHasher;

use crate::Provider;
use crate::abi::{Dispatch, Output, input};
use crate::failure::{Failure, Reason};
use crate::host::Host;
use crate::key_management::Object;
use crate::params::{Param, Params, Requests};

#[derive(Clone)]
struct Context<'a> {
    object: Object<'a>,
    context_string: Vec<u8>,
    /// Whether the context goes before the message. Otherwise the caller has put it there.
    is_formatted_here: bool,
    /// Whether the message is μ itself.
    takes_mu: bool,
    is_deterministic: bool,
    /// The caller's, for a test.
    coins: Option<SecretBytes>,
    /// What `verify_message_final` checks.
    signature: Option<Vec<u8>>,
    /// From the first piece to the end.
    message: Option<Message>,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant)]
enum Message {
    Hashed(MuHasher),
    Mu(Vec<u8>),
}

fn wrong_mu(len: usize) -> Failure {
    Reason::Argument.with(format!("mu has {len} bytes; expected 64"))
}

impl Context<'_> {
    fn update(&mut self, piece: &[u8]) -> Result<(), Failure> {
        let message = match &mut self.message {
            Some(message) => message,
            none if self.takes_mu => none.insert(Message::Mu(Vec::new())),
            none => {
                let context = self.is_formatted_here.then_some(&self.context_string[..]);
                none.insert(Message::Hashed(self.object.key()?.hasher(context)?))
            }
        };
        match message {
            Message::Hashed(hasher) => hasher.update(piece),
            Message::Mu(mu) if mu.len() + piece.len() > 64 => {
                return Err(wrong_mu(mu.len() + piece.len()));
            }
            Message::Mu(mu) => mu.extend_from_slice(piece),
        }
        Ok(())
    }

    /// Ends the message, so that the next call starts another.
    fn mu(&mut self, last_piece: &[u8]) -> Result<[u8; 64], Failure> {
        let (updated, message) = (self.update(last_piece), self.message.take());
        updated?;
        match message.expect("the update has started it") {
            Message::Hashed(hasher) => Ok(hasher.finish()),
            Message::Mu(mu) => mu[..].try_into().map_err(|_| wrong_mu(mu.len())),
        }
    }

    fn verify(&mut self, signature: &[u8], last_piece: &[u8]) -> Result<(), Failure> {
        let mu = self.mu(last_piece)?;
        self.object.host.trace(self.object.set, "verify");
        self.object.key()?.verify(&mu, signature)
    }
}

pub fn functions<const SET: usize>(host: &Host) -> Vec<Dispatch> {
    let mut functions = dispatch! {
        1 => new::<SET>,
        3 => sign,
        5 => verify,
        8 => start_without_digest::<true>,
        9 => update,
        10 => finish_signing,
        11 => sign,
        12 => start_without_digest::<false>,
        13 => update,
        14 => finish_verifying,
        15 => verify,
        16 => free,
        17 => duplicate,
        18 => get_params,
        19 => gettable_params,
        20 => set_params,
        21 => settable_params,
        27 => start::<true>,
        28 => update,
        29 => finish_signing,
        30 => start::<false>,
        31 => update,
        32 => finish_verifying_stored,
    };
    // Before `sign_message_init`, OpenSSL refuses these two without `sign_init`.
    if host.version < [3, 4] {
        functions.retain(|function| ![3, 5].contains(&function.number));
    }
    functions
}

extern "C" fn new<const SET: usize>(
    provider: &Provider,
    _properties: *const c_char,
) -> Box<Context<'_>> {
    Box::new(Context {
        object: Object::empty::<SET>(provider),
        context_string: Vec::new(),
        is_formatted_here: true,
        takes_mu: false,
        is_deterministic: false,
        coins: None,
        signature: None,
        message: None,
    })
}

extern "C" fn free(_: Option<Box<Context>>) {}

extern "C" fn duplicate<'a>(context: &Context<'a>) -> Box<Context<'a>> {
    Box::new(context.clone())
}

/// Without a key, it starts again on the last one.
extern "C" fn start<const SIGNS: bool>(
    context: &mut Context,
    key: Option<&Object>,
    params: Params,
) -> c_int {
    (context.message, context.signature, context.takes_mu) = (None, None, false);
    match context
        .object
        .host
        .status(|| context.object.adopt(key, SIGNS))
    {
        1 => set_params(context, params),
        failed => failed,
    }
}

extern "C" fn start_without_digest<const SIGNS: bool>(
    context: &mut Context,
    digest: Option<&c_char>,
    key: Option<&Object>,
    params: Params,
) -> c_int {
    if digest.is_some_and(|&first| first != 0) {
        let cause = "ML-DSA hashes the message itself; expected no digest";
        return context
            .object
            .host
            .status(|| Err(Reason::Argument.with(cause)));
    }
    start::<SIGNS>(context, key, params)
}

extern "C" fn gettable_params(_: *const c_void, _: *const c_void) -> *const Param {
    described![octets c"algorithm-id"]
}

extern "C" fn get_params(context: &mut Context, requests: Requests) -> c_int {
    context.object.host.status(|| {
        let file = context.object.set.file.as_ref().expect("ML-DSA has an OID");
        requests.octets(c"algorithm-id", &file.identifier)
    })
}

extern "C" fn settable_params(_: *const c_void, _: *const c_void) -> *const Param {
    described![
        octets c"context-string", octets c"test-entropy", integer c"deterministic",
        integer c"message-encoding", integer c"mu", octets c"signature",
    ]
}

extern "C" fn set_params(context: &mut Context, params: Params) -> c_int {
    context.object.host.status(|| {
        let string = params.octets(c"context-string")?;
        let (encoding, takes_mu) = (params.flag(c"message-encoding")?, params.flag(c"mu")?);
        if context.message.is_some() && (string.is_some() || encoding.or(takes_mu).is_some()) {
            let cause =
                "the message has begun; expected context-string, message-encoding and mu before it";
            return Err(Reason::Argument.with(cause));
        }
        if let Some(string) = string {
            if string.len() > 255 {
                let cause = format!(
                    "the context has {} bytes; expected at most 255",
                    string.len()
                );
                return Err(Reason::Argument.with(cause));
            }
            context.context_string = string.into();
        }
        context.is_formatted_here = encoding.unwrap_or(context.is_formatted_here);
        context.takes_mu = takes_mu.unwrap_or(context.takes_mu);
        context.is_deterministic = params
            .flag(c"deterministic")?
            .unwrap_or(context.is_deterministic);
        if let Some(coins) = params.octets_of(c"test-entropy", context.object.set.coins_len)? {
            context.coins = Some(coins.into());
        }
        if let Some(signature) = params.octets(c"signature")? {
            context.signature = Some(signature.into());
        }
        Ok(())
    })
}

unsafe extern "C" fn update(context: &mut Context, piece: *const u8, len: usize) -> c_int {
    // SAFETY: the piece has that length.
    context
        .object
        .host
        .status(|| context.update(unsafe { input("message", piece, len) }?))
}

/// Without a buffer, the call asks for the length.
unsafe extern "C" fn sign(
    context: &mut Context,
    signature: *mut u8,
    signature_len: *mut usize,
    capacity: usize,
    message: *const u8,
    message_len: usize,
) -> c_int {
    let Object { host, set, .. } = context.object;
    // SAFETY: each buffer has its length, and a length that is not null is writable.
    host.status(|| unsafe {
        if !signature.is_null() {
            let signature = Output::new("signature", signature, capacity, set.output_len)?;
            let mu = context.mu(input("message", message, message_len)?)?;
            let sign = |coins: &[u8]| context.object.key()?.sign(&mu, coins, signature);
            match &context.coins {
                Some(coins) => sign(coins)?,
                None if context.is_deterministic => sign(&[0; 32])?,
                None => host.with_randomness(set.coins_len, sign)?,
            }
            host.trace(set, "sign");
        }
        if !signature_len.is_null() {
            signature_len.write(set.output_len);
        }
        Ok(())
    })
}

unsafe extern "C" fn finish_signing(
    context: &mut Context,
    signature: *mut u8,
    len: *mut usize,
    capacity: usize,
) -> c_int {
    // SAFETY: OpenSSL's promise is passed on, with an empty piece.
    unsafe { sign(context, signature, len, capacity, std::ptr::null(), 0) }
}

unsafe extern "C" fn verify(
    context: &mut Context,
    signature: *const u8,
    signature_len: usize,
    message: *const u8,
    message_len: usize,
) -> c_int {
    // SAFETY: each buffer has its length.
    context.object.host.status(|| unsafe {
        context.verify(
            input("signature", signature, signature_len)?,
            input("message", message, message_len)?,
        )
    })
}

unsafe extern "C" fn finish_verifying(
    context: &mut Context,
    signature: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: OpenSSL's promise is passed on, with an empty piece.
    unsafe { verify(context, signature, len, std::ptr::null(), 0) }
}

extern "C" fn finish_verifying_stored(context: &mut Context) -> c_int {
    context.object.host.status(|| {
        let missing = || {
            Reason::Argument
                .with("there is no signature; expected EVP_PKEY_CTX_set_signature first")
        };
        let signature = context.signature.clone().ok_or_else(missing)?;
        context.verify(&signature, &[])
    })
}
