//! Streamlined NTRU Prime Core, on encoded keys, inputs and ciphertexts.

use super::encoding::{
    decode_field, decode_rounded, decode_small, encode_field, encode_rounded, encode_small,
};
use super::ring::{invert, multiply, round, scale, weight};
use super::{Parameters, sampling};

/// The public key and the secret elements.
pub fn generate(set: &Parameters, mut random: impl FnMut(&mut [u8])) -> (Vec<u8>, Vec<u8>) {
    let (g, g_inverse) = loop {
        let g = sampling::small(&sampling::words(set.p, &mut random));
        if let Some(inverse) = invert(&g, 3) {
            break (g, inverse);
        }
    };
    let f = sampling::short(&sampling::words(set.p, random), set.w);
    let reciprocal = invert(&scale(&f, 3, set.q), set.q).expect("R/q is a field");
    let h = multiply(&g, &reciprocal, set.q);
    let secret = [encode_small(&f), encode_small(&g_inverse)].concat();
    (encode_field(&h, set.q), secret)
}

/// Round(h·r).
pub fn encrypt(set: &Parameters, public: &[u8], input: &[u8]) -> Vec<u8> {
    let h = decode_field(public, set.p, set.q);
    let r = decode_small(input, set.p);
    encode_rounded(&round(&multiply(&h, &r, set.q)), set.q)
}

/// r, or w ones and then zeros if what comes out is not short.
pub fn decrypt(set: &Parameters, secret: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    let (f, g_inverse) = secret.split_at(set.small_len());
    let c = decode_rounded(ciphertext, set.p, set.q);
    let e = scale(&multiply(&c, &decode_small(f, set.p), set.q), 3, set.q);
    let mut r = multiply(&e, &decode_small(g_inverse, set.p), 3);
    if weight(&r) != set.w {
        r = (0..set.p).map(|i| i32::from(i < set.w)).collect();
    }
    encode_small(&r)
}
