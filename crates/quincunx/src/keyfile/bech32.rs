//! Bech32 (BIP 173), of any length. The crates for it look symbols up in tables, which would leak a
//! private key.

use crate::SecretBytes;
use crate::kernel::ct::{declassify_bit, opaque};

const ALPHABET: &[u8; 32] = b"qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const CHECKSUM_LEN: usize = 6;

/// All ones if the two bytes are equal.
fn equal(a: u8, b: u8) -> u8 {
    (opaque((a ^ b).into()).wrapping_sub(1) >> 8) as u8
}

/// The alphabet's symbols with their values, in the letter case of `prefix`.
fn symbols(prefix: &[u8]) -> impl Iterator<Item = (u8, u8)> + Clone {
    let is_upper = prefix[0].is_ascii_uppercase();
    let cased = ALPHABET.iter().map(move |symbol| {
        if is_upper {
            symbol.to_ascii_uppercase()
        } else {
            *symbol
        }
    });
    cased.zip(0..)
}

fn checksum(prefix: &[u8], values: impl Iterator<Item = u8>) -> u32 {
    const GENERATOR: [u32; 5] = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
    let lower = prefix.iter().map(u8::to_ascii_lowercase);
    let start = lower
        .clone()
        .map(|c| c >> 5)
        .chain([0])
        .chain(lower.map(|c| c & 31));
    start.chain(values).fold(1, |state, value| {
        let term = |i: usize| {
            GENERATOR[i] & (opaque((state >> (25 + i) & 1) as usize) as u32).wrapping_neg()
        };
        (0..5).fold((state & 0x1ff_ffff) << 5 ^ u32::from(value), |state, i| {
            state ^ term(i)
        })
    })
}

/// Writes groups of `to` bits from groups of `from`, and pads the last with zeros.
fn regroup(out: &mut [u8], groups: &[u8], from: u32, to: u32) {
    let (mut groups, mut pending, mut count) = (groups.iter(), 0u32, 0);
    for out in out {
        while count < to {
            (pending, count) = (
                pending << from | u32::from(*groups.next().unwrap_or(&0)),
                count + from,
            );
        }
        count -= to;
        *out = (pending >> count & ((1 << to) - 1)) as u8;
    }
}

/// One line. `prefix` is the part before the separator.
pub fn encode(prefix: &[u8], bytes: &[u8]) -> SecretBytes {
    let count = (8 * bytes.len()).div_ceil(5);
    let data = SecretBytes::written(count + CHECKSUM_LEN, |data| {
        regroup(&mut data[..count], bytes, 8, 5);
        let sum = checksum(prefix, data.iter().copied()) ^ 1;
        regroup(&mut data[count..], &(sum << 2).to_be_bytes(), 8, 5);
        for value in data {
            *value = symbols(prefix).fold(0, |found, (symbol, its)| {
                found | symbol & equal(its, *value)
            });
        }
    });
    SecretBytes::concat(&[prefix, b"1", &data, b"\n"])
}

/// The `len` bytes in `data`, which followed `prefix` and the separator. Only validity becomes public.
pub fn decode(prefix: &[u8], data: &[u8], len: usize) -> Option<SecretBytes> {
    let (count, mut fault) = ((8 * len).div_ceil(5), 0);
    (data.len() == count + CHECKSUM_LEN).then_some(())?;
    let values = SecretBytes::written(data.len(), |values| {
        for (value, &given) in values.iter_mut().zip(data) {
            let found = symbols(prefix).fold(0, |found, (symbol, its)| {
                found | (its | 32) & equal(symbol, given)
            });
            (*value, fault) = (found & 31, fault | u32::from(!found & 32));
        }
    });
    let padding = values[count - 1] & ((1 << (5 * count - 8 * len)) - 1);
    fault |= u32::from(padding) | checksum(prefix, values.iter().copied()) ^ 1;
    declassify_bit(fault == 0).then(|| SecretBytes::written(len, |out| regroup(out, &values, 5, 8)))
}
