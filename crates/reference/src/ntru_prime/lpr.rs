//! NTRU LPRime Expand, on encoded keys, inputs and ciphertexts.

use super::encoding::{decode_rounded, decode_small, encode_rounded, encode_small, pack, unpack};
use super::ring::{centre, multiply, round};
use super::{Parameters, Scheme, sampling};

/// The number of bits in an input.
const INPUT_BITS: usize = 256;

fn tau(set: &Parameters) -> [i32; 4] {
    match set.scheme {
        Scheme::Lpr { tau } => tau,
        Scheme::Streamlined => panic!("{} is not a set of NTRU LPRime", set.name),
    }
}

/// Top: four bits that approximate a centred coefficient.
pub fn top(set: &Parameters, c: i32) -> i32 {
    let [tau0, tau1, ..] = tau(set);
    (tau1 * (c + tau0) + (1 << 14)) >> 15
}

/// Right: the coefficient for which four bits stand.
pub fn right(set: &Parameters, t: i32) -> i32 {
    let [.., tau2, tau3] = tau(set);
    centre(tau3 * t - tau2, set.q)
}

/// Generator: the element G of a public key's 32-byte seed.
pub fn generator(set: &Parameters, seed: &[u8]) -> Vec<i32> {
    let words = sampling::expand(seed.try_into().expect("32 bytes"), set.p);
    let coefficient = |word: &u32| (word % set.q as u32) as i32 - set.q / 2;
    words.iter().map(coefficient).collect()
}

/// HashShort: the short element b of an input.
pub fn hash_short(set: &Parameters, input: &[u8]) -> Vec<i32> {
    let words = sampling::expand(&sampling::hash(5, &[input]), set.p);
    sampling::short(&words, set.w)
}

/// Round(short·G), encoded.
fn rounded_multiple(set: &Parameters, seed: &[u8], short: &[i32]) -> Vec<u8> {
    let product = multiply(&generator(set, seed), short, set.q);
    encode_rounded(&round(&product), set.q)
}

/// The public key and the secret element.
pub fn generate(set: &Parameters, mut random: impl FnMut(&mut [u8])) -> (Vec<u8>, Vec<u8>) {
    let mut seed = vec![0; 32];
    random(&mut seed);
    let a = sampling::short(&sampling::words(set.p, random), set.w);
    let rounded = rounded_multiple(set, &seed, &a);
    ([seed, rounded].concat(), encode_small(&a))
}

/// B, then T.
pub fn encrypt(set: &Parameters, public: &[u8], input: &[u8]) -> Vec<u8> {
    let (seed, rounded) = public.split_at(32);
    let b = hash_short(set, input);
    let shared = multiply(&decode_rounded(rounded, set.p, set.q), &b, set.q);
    let r = unpack(input, INPUT_BITS, 1);
    let masked = |j: usize| top(set, centre(shared[j] + r[j] * (set.q / 2), set.q));
    let tops: Vec<i32> = (0..INPUT_BITS).map(masked).collect();
    [rounded_multiple(set, seed, &b), pack(&tops, 4)].concat()
}

/// The input's bits are the signs of Right(T) − a·B + 4w + 1.
pub fn decrypt(set: &Parameters, secret: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    let (rounded, tops) = ciphertext.split_at(set.rounded_len());
    let a = decode_small(secret, set.p);
    let shared = multiply(&decode_rounded(rounded, set.p, set.q), &a, set.q);
    let tops = unpack(tops, INPUT_BITS, 4);
    let offset = 4 * set.w as i32 + 1;
    let bit = |j: usize| i32::from(centre(right(set, tops[j]) - shared[j] + offset, set.q) < 0);
    pack(&(0..INPUT_BITS).map(bit).collect::<Vec<i32>>(), 1)
}
