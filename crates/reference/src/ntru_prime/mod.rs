//! Streamlined NTRU Prime and NTRU LPRime, as submitted to round 3 of NIST's competition.
//!
//! This file is the transform that makes a KEM of either core. A source of randomness gets one
//! call of 4p bytes for each run of p words.

pub mod encoding;
pub mod lpr;
mod parameters;
pub mod ring;
pub mod sampling;
pub mod streamlined;

pub use parameters::{NTRULPR, Parameters, SNTRUP, Scheme};
use sampling::hash;

/// The public key and the private key.
pub fn generate(set: &Parameters, mut random: impl FnMut(&mut [u8])) -> (Vec<u8>, Vec<u8>) {
    let (public, secret) = match set.scheme {
        Scheme::Streamlined => streamlined::generate(set, &mut random),
        Scheme::Lpr { .. } => lpr::generate(set, &mut random),
    };
    let mut rho = vec![0; set.input_len()];
    random(&mut rho);
    let private = [&secret[..], &public, &rho, &hash(4, &[&public])].concat();
    (public, private)
}

/// The ciphertext and the session key.
pub fn encapsulate(
    set: &Parameters,
    public: &[u8],
    mut random: impl FnMut(&mut [u8]),
) -> (Vec<u8>, [u8; 32]) {
    let mut input = vec![0; set.input_len()];
    match set.scheme {
        Scheme::Streamlined => {
            let r = sampling::short(&sampling::words(set.p, random), set.w);
            input = encoding::encode_small(&r);
        }
        Scheme::Lpr { .. } => random(&mut input),
    }
    encapsulate_input(set, public, &input)
}

/// The ciphertext and the session key for a chosen encoded input r.
pub fn encapsulate_input(set: &Parameters, public: &[u8], input: &[u8]) -> (Vec<u8>, [u8; 32]) {
    let ciphertext = hide(set, public, &hash(4, &[public]), input);
    let key = hash_input(set, 1, input, &ciphertext);
    (ciphertext, key)
}

/// The session key, or the key of [`reject`].
pub fn decapsulate(set: &Parameters, private: &[u8], ciphertext: &[u8]) -> [u8; 32] {
    let [_, public, _, public_hash] = split_private_key(set, private);
    let input = decrypt(set, private, ciphertext);
    if hide(set, public, public_hash, &input) == ciphertext {
        hash_input(set, 1, &input, ciphertext)
    } else {
        reject(set, private, ciphertext)
    }
}

/// The encoded input that a ciphertext decrypts to, whether or not it is valid.
pub fn decrypt(set: &Parameters, private: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    assert_eq!(ciphertext.len(), set.ciphertext_len());
    let [secret, ..] = split_private_key(set, private);
    let core = &ciphertext[..ciphertext.len() - 32];
    match set.scheme {
        Scheme::Streamlined => streamlined::decrypt(set, secret, core),
        Scheme::Lpr { .. } => lpr::decrypt(set, secret, core),
    }
}

/// The key that an invalid ciphertext gives.
pub fn reject(set: &Parameters, private: &[u8], ciphertext: &[u8]) -> [u8; 32] {
    let [_, _, rho, _] = split_private_key(set, private);
    hash_input(set, 0, rho, ciphertext)
}

/// The secret elements, the public key, ρ, and the hash of the public key.
pub fn split_private_key<'a>(set: &Parameters, private: &'a [u8]) -> [&'a [u8]; 4] {
    assert_eq!(private.len(), set.private_key_len());
    let (secret, rest) = private.split_at(set.secret_len());
    let (public, rest) = rest.split_at(set.public_key_len());
    let (rho, public_hash) = rest.split_at(set.input_len());
    [secret, public, rho, public_hash]
}

/// The core's ciphertext, then the confirmation.
fn hide(set: &Parameters, public: &[u8], public_hash: &[u8], input: &[u8]) -> Vec<u8> {
    let mut ciphertext = match set.scheme {
        Scheme::Streamlined => streamlined::encrypt(set, public, input),
        Scheme::Lpr { .. } => lpr::encrypt(set, public, input),
    };
    ciphertext.extend(hash_input(set, 2, input, public_hash));
    ciphertext
}

/// HashConfirm and HashSession. Streamlined NTRU Prime first hashes its long input.
fn hash_input(set: &Parameters, prefix: u8, input: &[u8], rest: &[u8]) -> [u8; 32] {
    match set.scheme {
        Scheme::Streamlined => hash(prefix, &[&hash(3, &[input]), rest]),
        Scheme::Lpr { .. } => hash(prefix, &[input, rest]),
    }
}
