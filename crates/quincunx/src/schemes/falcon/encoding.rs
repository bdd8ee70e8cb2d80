//! The bytes of keys and signatures (section 3.11). Bit strings are big-endian.

use super::Format;
use super::parameters::{NONCE_LEN, Parameters};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::falcon::{Kernels, MAX_COEFFICIENT, Q};
use alloc::{vec, vec::Vec};

const PUBLIC_KEY: u8 = 0x00;
const SIGNATURE: u8 = 0x30;
const PRIVATE_KEY: u8 = 0x50;

/// The bytes of a signature before s2.
const PREFIX_LEN: usize = 1 + NONCE_LEN;

/// The low `D` bits of each value.
fn pack<const D: usize>(out: &mut [u8], values: &[i16]) {
    for (bytes, values) in out
        .as_chunks_mut::<D>()
        .0
        .iter_mut()
        .zip(values.as_chunks::<8>().0)
    {
        let join = |bits: u128, &x: &i16| bits << D | x as u128 & ((1 << D) - 1);
        bytes.copy_from_slice(&values.iter().fold(0, join).to_be_bytes()[16 - D..]);
    }
}

/// Each field, in the top bits of a value.
fn unpack<const D: usize>(out: &mut [i16], bytes: &[u8]) {
    for (values, bytes) in out
        .as_chunks_mut::<8>()
        .0
        .iter_mut()
        .zip(bytes.as_chunks::<D>().0)
    {
        let mut padded = [0; 16];
        padded[..D].copy_from_slice(bytes);
        let bits = u128::from_be_bytes(padded);
        *values = core::array::from_fn(|i| (bits >> (112 - D * i)) as i16);
    }
}

/// For centred coefficients, which it leaves in `[0, q)`.
pub fn encode_public(out: &mut [u8], h: &mut [i16], set: &Parameters) {
    h.iter_mut().for_each(|x| *x = x.wrapping_add(Q & *x >> 15));
    out[0] = set.header(PUBLIC_KEY);
    pack::<14>(&mut out[1..], h);
}

pub fn decode_public(h: &mut [i16], bytes: &[u8], set: &Parameters) -> Result<(), Error> {
    Error::check_length(set.verifying_key_name, bytes, set.verifying_key_len())?;
    if bytes[0] != set.header(PUBLIC_KEY) {
        return Err(Error::Malformed {
            what: set.verifying_key_name,
            cause: "it has the wrong header; expected 0x09 for Falcon-512, or 0x0a for Falcon-1024",
        });
    }
    unpack::<14>(h, &bytes[1..]);
    let mut largest = 0;
    for x in h {
        *x = (*x as u16 >> 2) as i16;
        largest = largest.max(*x);
    }
    match largest < Q {
        true => Ok(()),
        false => Err(Error::OutOfRange {
            what: set.verifying_key_name,
            modulus: Q as u32,
        }),
    }
}

/// Whether each value is below `2^(bits - 1)` in size. The answer is secret.
pub fn fit(values: &[i16], bits: usize) -> bool {
    let limit = (1 << (bits - 1)) - 1;
    let margins = |all: i16, &x: &i16| all | x.wrapping_add(limit) | limit.wrapping_sub(x);
    values.iter().fold(0, margins) >= 0
}

/// `small` is f and then g.
pub fn encode_private(out: &mut [u8], small: &[i16], big_f: &[i16], set: &Parameters) {
    out[0] = set.header(PRIVATE_KEY);
    let (first, last) = out[1..].split_at_mut(set.small_bits * set.n / 4);
    match set.small_bits {
        6 => pack::<6>(first, small),
        _ => pack::<5>(first, small),
    }
    pack::<8>(last, big_f);
}

pub fn decode_private(
    small: &mut [i16],
    big_f: &mut [i16],
    bytes: &[u8],
    set: &Parameters,
) -> Result<(), Error> {
    Error::check_length(set.signing_key_name, bytes, set.signing_key_len())?;
    if !declassify_bit(bytes[0] == set.header(PRIVATE_KEY)) {
        return Err(Error::Malformed {
            what: set.signing_key_name,
            cause: "it has the wrong header; expected 0x59 for Falcon-512, or 0x5a for Falcon-1024",
        });
    }
    let (first, last) = bytes[1..].split_at(set.small_bits * set.n / 4);
    match set.small_bits {
        6 => unpack::<6>(small, first),
        _ => unpack::<5>(small, first),
    }
    small.iter_mut().for_each(|x| *x >>= 16 - set.small_bits);
    big_f
        .iter_mut()
        .zip(last)
        .for_each(|(x, &byte)| *x = (byte as i8).into());
    match declassify_bit(fit(small, set.small_bits) & fit(big_f, 8)) {
        true => Ok(()),
        false => Err(Error::InconsistentKey {
            cause: "a coefficient has the most negative value of its width, which is forbidden",
        }),
    }
}

/// Whether s2 compresses to the padded length or less. The answer is secret.
pub fn fits_signature(s2: &[i16], set: &Parameters) -> bool {
    let zeros = s2.iter().fold(0u32, |sum, x| {
        sum.wrapping_add((x.unsigned_abs() >> 7).into())
    });
    let spare_bits = 8 * (set.padded_len - PREFIX_LEN) - 9 * set.n;
    fit(s2, MAX_COEFFICIENT.ilog2() as usize + 2) & (zeros <= spare_bits as u32)
}

/// Compress (Algorithm 17), of a public s2 that fits.
pub fn encode_signature(
    nonce: &[u8; NONCE_LEN],
    s2: &[i16],
    format: Format,
    set: &Parameters,
) -> Vec<u8> {
    let mut out = vec![0; set.max_len + 8];
    out[0] = set.header(SIGNATURE);
    out[1..PREFIX_LEN].copy_from_slice(nonce);
    // `pending` ends with the bits since the last whole byte, which are written again each time.
    let (mut pending, mut position) = (0u64, 8 * PREFIX_LEN);
    for &value in s2 {
        let size = u64::from(value.unsigned_abs());
        let (head, width) = (
            u64::from(value < 0) << 7 | size & 127,
            9 + (size >> 7) as usize,
        );
        pending = pending.wrapping_shl(width as u32) | head.wrapping_shl(width as u32 - 8) | 1;
        let aligned = pending.wrapping_shl(((position % 8 + width) as u32).wrapping_neg());
        if let Some(bytes) = out.get_mut(position / 8..position / 8 + 8) {
            bytes.copy_from_slice(&aligned.to_be_bytes());
        }
        position += width;
    }
    out.truncate(match format {
        Format::Compressed => position.div_ceil(8),
        Format::Padded => set.padded_len,
    });
    out
}

fn refuse<T>(cause: &'static str) -> Result<T, Error> {
    Err(Error::InvalidSignature { cause })
}

/// The nonce of a signature whose length and header may be right.
pub fn nonce<'a>(signature: &'a [u8], set: &Parameters) -> Result<&'a [u8], Error> {
    if signature.len() <= PREFIX_LEN || signature.len() > set.max_len {
        return refuse(
            "it has the wrong length: Falcon-512 has about 655 bytes and at most 752, and Falcon-1024 about 1270 and at most 1462",
        );
    }
    if signature[0] != set.header(SIGNATURE) {
        return refuse(
            "it has the wrong header: expected 0x39 for Falcon-512, or 0x3a for Falcon-1024",
        );
    }
    Ok(&signature[1..PREFIX_LEN])
}

/// Reads s2 from a signature that has a [`nonce`], in `format` or else in either.
pub fn decode_signature(
    s2: &mut [i16],
    signature: &[u8],
    format: Option<Format>,
    set: &Parameters,
) -> Result<(), Error> {
    let bits = Kernels::selected()
        .decompress(s2, &signature[PREFIX_LEN..])
        .or_else(refuse)?;
    let (used, padding) = signature.split_at(PREFIX_LEN + bits.div_ceil(8));
    let unused_bits = used[used.len() - 1] & ((1 << (bits.wrapping_neg() % 8)) - 1);
    let (is_compressed, is_padded) = (padding.is_empty(), signature.len() == set.padded_len);
    if !is_compressed && !is_padded {
        return refuse(
            "it has trailing bytes: only zeros may follow it, to exactly the padded length",
        );
    }
    if unused_bits != 0 || padding.iter().any(|&byte| byte != 0) {
        return refuse("its padding is not zero");
    }
    match format {
        Some(Format::Compressed) if !is_compressed => {
            refuse("it is padded; expected the compressed format")
        }
        Some(Format::Padded) if !is_padded => {
            refuse("it is not padded; expected the padded format")
        }
        _ => Ok(()),
    }
}
