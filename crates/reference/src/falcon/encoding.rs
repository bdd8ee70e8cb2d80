//! Section 3.11. Bits are in order of falling weight. The encoders check no range, so that tests can
//! write what the decoders must refuse.

use super::{NONCE_LEN, Parameters, Q};

const PUBLIC_HEADER: u8 = 0x00;
const SIGNATURE_HEADER: u8 = 0x30;
const PRIVATE_HEADER: u8 = 0x50;
const PUBLIC_BITS: usize = 14;
const BIG_F_BITS: usize = 8;
/// The submission's code reads no larger coefficient of s₂.
pub const MAX_COEFFICIENT: i64 = 2047;

fn to_bits(value: i64, width: usize) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |i| value >> i & 1 == 1)
}

fn from_bits(bits: &[bool]) -> i64 {
    bits.iter().fold(0, |value, &bit| 2 * value + bit as i64)
}

fn fields(values: &[i64], width: usize) -> Vec<bool> {
    values.iter().flat_map(|&v| to_bits(v, width)).collect()
}

/// Fields in two's complement, of which the most negative is forbidden.
fn signed_fields(bits: &[bool], width: usize) -> Option<Vec<i64>> {
    let half = 1 << (width - 1);
    let values = bits.chunks(width).map(from_bits);
    values
        .map(|v| (v != half).then_some((v ^ half) - half))
        .collect()
}

/// Algorithm 17, without its padding.
pub fn compress(s2: &[i64]) -> Vec<bool> {
    let mut bits = Vec::new();
    for &coefficient in s2 {
        bits.push(coefficient < 0);
        bits.extend(to_bits(coefficient.abs(), 7));
        bits.extend((0..coefficient.abs() >> 7).map(|_| false));
        bits.push(true);
    }
    bits
}

/// Algorithm 18. Returns the coefficients, and the bits after them.
fn decompress(mut bits: &[bool], n: usize) -> Option<(Vec<i64>, &[bool])> {
    let mut s2 = Vec::new();
    for _ in 0..n {
        let (head, tail) = bits.split_at_checked(8)?;
        let zeros = tail.iter().position(|&bit| bit)?;
        let size = from_bits(&head[1..]) + 128 * zeros as i64;
        if size > MAX_COEFFICIENT || (head[0] && size == 0) {
            return None;
        }
        s2.push(if head[0] { -size } else { size });
        bits = &tail[zeros + 1..];
    }
    Some((s2, bits))
}

impl Parameters {
    /// The header, then the bits, then zeros to the end of the byte.
    fn frame(&self, header: u8, bits: &[bool]) -> Vec<u8> {
        let byte = |bits: &[bool]| (from_bits(bits) << (8 - bits.len())) as u8;
        let mut bytes = vec![header + self.n.ilog2() as u8];
        bytes.extend(bits.chunks(8).map(byte));
        bytes
    }

    fn unframe(&self, header: u8, bytes: &[u8]) -> Option<Vec<bool>> {
        let body = bytes.strip_prefix(&[header + self.n.ilog2() as u8])?;
        Some(body.iter().flat_map(|&b| to_bits(b.into(), 8)).collect())
    }

    pub fn encode_public_key(&self, h: &[i64]) -> Vec<u8> {
        self.frame(PUBLIC_HEADER, &fields(h, PUBLIC_BITS))
    }

    pub fn decode_public_key(&self, bytes: &[u8]) -> Option<Vec<i64>> {
        let bits = self.unframe(PUBLIC_HEADER, bytes)?;
        let h: Vec<_> = bits.chunks(PUBLIC_BITS).map(from_bits).collect();
        (bits.len() == PUBLIC_BITS * self.n && h.iter().all(|&c| c < Q)).then_some(h)
    }

    /// From f, g and F.
    pub fn encode_private_key(&self, [f, g, big_f]: &[Vec<i64>; 3]) -> Vec<u8> {
        let [f, g] = [f, g].map(|small| fields(small, self.small_bits));
        self.frame(PRIVATE_HEADER, &[f, g, fields(big_f, BIG_F_BITS)].concat())
    }

    /// To f, g and F.
    pub fn decode_private_key(&self, bytes: &[u8]) -> Option<[Vec<i64>; 3]> {
        let bits = self.unframe(PRIVATE_HEADER, bytes)?;
        let small = self.small_bits * self.n;
        if bits.len() != 2 * small + BIG_F_BITS * self.n {
            return None;
        }
        Some([
            signed_fields(&bits[..small], self.small_bits)?,
            signed_fields(&bits[small..2 * small], self.small_bits)?,
            signed_fields(&bits[2 * small..], BIG_F_BITS)?,
        ])
    }

    /// The compressed format, from the output of [`compress`].
    pub fn encode_signature(&self, nonce: &[u8], compressed: &[bool]) -> Vec<u8> {
        let mut bytes = self.frame(SIGNATURE_HEADER, compressed);
        bytes.splice(1..1, nonce.iter().copied());
        bytes
    }

    /// The nonce and s₂, from either format.
    pub fn decode_signature<'a>(&self, bytes: &'a [u8]) -> Option<(&'a [u8], Vec<i64>)> {
        let bits = self.unframe(SIGNATURE_HEADER, bytes)?;
        let (s2, rest) = decompress(bits.get(8 * NONCE_LEN..)?, self.n)?;
        let has_a_format = rest.len() < 8 || bytes.len() == self.padded_len;
        (has_a_format && !rest.contains(&true)).then_some((&bytes[1..=NONCE_LEN], s2))
    }
}
