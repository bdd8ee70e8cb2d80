//! The specification's Encode and Decode, and the encodings built on them.

use super::ring::centre;

/// A pair gives up bytes until its modulus is below this.
const LIMIT: u32 = 1 << 14;

/// Moves the low bytes of `value` to `out` while its modulus is at least `limit`.
fn emit(out: &mut Vec<u8>, mut value: u32, mut modulus: u32, limit: u32) -> (u32, u32) {
    while modulus >= limit {
        out.push(value as u8);
        value /= 256;
        modulus = modulus.div_ceil(256);
    }
    (value, modulus)
}

/// Takes the bytes that [`emit`] wrote. Returns their value, their range and the modulus left.
fn take(bytes: &mut &[u8], mut modulus: u32, limit: u32) -> (u32, u32, u32) {
    let (mut value, mut range) = (0, 1);
    while modulus >= limit {
        value += range * u32::from(bytes[0]);
        *bytes = &bytes[1..];
        range *= 256;
        modulus = modulus.div_ceil(256);
    }
    (value, range, modulus)
}

/// Encode, for `values[i] < moduli[i] < 2^14`.
pub fn encode(values: &[u32], moduli: &[u32]) -> Vec<u8> {
    assert_eq!(values.len(), moduli.len());
    assert!(values.iter().zip(moduli).all(|(r, m)| r < m && *m < LIMIT));
    let mut out = Vec::new();
    if let ([value], [modulus]) = (values, moduli) {
        emit(&mut out, *value, *modulus, 2);
    } else if !values.is_empty() {
        let merge = |(r, m): (&[u32], &[u32])| match r.len() {
            2 => emit(&mut out, r[0] + m[0] * r[1], m[0] * m[1], LIMIT),
            _ => (r[0], m[0]),
        };
        let pairs = values.chunks(2).zip(moduli.chunks(2));
        let (values, moduli): (Vec<u32>, Vec<u32>) = pairs.map(merge).unzip();
        out.extend(encode(&values, &moduli));
    }
    out
}

/// Decode. Any bytes of the right length give values below the moduli.
pub fn decode(mut bytes: &[u8], moduli: &[u32]) -> Vec<u32> {
    if moduli.len() <= 1 {
        let last = moduli.iter().map(|&m| take(&mut bytes, m, 2).0 % m);
        let values = last.collect();
        assert!(bytes.is_empty(), "the encoding is too long");
        return values;
    }
    let low_part = |m: &[u32]| take(&mut bytes, m.iter().product(), LIMIT);
    let lows: Vec<(u32, u32, u32)> = moduli.chunks(2).map(low_part).collect();
    let merged: Vec<u32> = lows.iter().map(|low| low.2).collect();
    let highs = decode(bytes, &merged);
    let mut values = Vec::new();
    for ((pair, (low, range, _)), high) in moduli.chunks(2).zip(lows).zip(highs) {
        let mut value = low + range * high;
        for modulus in pair {
            values.push(value % modulus);
            value /= modulus;
        }
    }
    values
}

/// Encodes coefficients that are multiples of `step` between ±(q − 1)/2.
fn encode_multiples(a: &[i32], q: i32, step: i32) -> Vec<u8> {
    assert!(a.iter().all(|&x| x == centre(x, q) && x % step == 0));
    let values: Vec<u32> = a.iter().map(|x| ((x + q / 2) / step) as u32).collect();
    encode(&values, &vec![((q - 1) / step + 1) as u32; a.len()])
}

fn decode_multiples(bytes: &[u8], p: usize, q: i32, step: i32) -> Vec<i32> {
    let values = decode(bytes, &vec![((q - 1) / step + 1) as u32; p]);
    values.iter().map(|&r| r as i32 * step - q / 2).collect()
}

/// Encodes an element of R/q.
pub fn encode_field(a: &[i32], q: i32) -> Vec<u8> {
    encode_multiples(a, q, 1)
}

pub fn decode_field(bytes: &[u8], p: usize, q: i32) -> Vec<i32> {
    decode_multiples(bytes, p, q, 1)
}

/// Encodes a rounded element.
pub fn encode_rounded(a: &[i32], q: i32) -> Vec<u8> {
    encode_multiples(a, q, 3)
}

pub fn decode_rounded(bytes: &[u8], p: usize, q: i32) -> Vec<i32> {
    decode_multiples(bytes, p, q, 3)
}

/// Packs values of `bits` bits each, low bits first; `bits` divides 8.
pub fn pack(values: &[i32], bits: usize) -> Vec<u8> {
    assert!(values.iter().all(|x| (0..1 << bits).contains(x)));
    let byte = |group: &[i32]| group.iter().rev().fold(0, |byte, x| (byte << bits) | x) as u8;
    values.chunks(8 / bits).map(byte).collect()
}

/// The first `count` values of `bits` bits each.
pub fn unpack(bytes: &[u8], count: usize, bits: usize) -> Vec<i32> {
    assert_eq!(bytes.len(), (count * bits).div_ceil(8));
    let value = |i: usize| (i32::from(bytes[i * bits / 8]) >> (i * bits % 8)) & ((1 << bits) - 1);
    (0..count).map(value).collect()
}

/// Encodes a small element, as two bits of c + 1 for each coefficient c.
pub fn encode_small(a: &[i32]) -> Vec<u8> {
    pack(&a.iter().map(|x| x + 1).collect::<Vec<i32>>(), 2)
}

/// Bits that no encoder writes give a coefficient of 2.
pub fn decode_small(bytes: &[u8], p: usize) -> Vec<i32> {
    unpack(bytes, p, 2).iter().map(|x| x - 1).collect()
}
