//! How uniform, ternary and binomial values are read from a stream. Call these inside a
//! `wipe::scope` of [`STACK`] bytes.
//!
//! Version 1 of IBE's sampler depends on `binomial`; see `schemes/ibe/sampler.rs`.

use crate::Error;
use crate::hash::stream::{self, Stream};
use crate::kernel::noise::{self, MAX_ETA};
use crate::kernel::uniform::{Kernels, Sieve};
use crate::retries::Retries;

/// The most bytes that are read at a time.
const CHUNK: usize = 2048;

/// The stack that a draw may use.
pub const STACK: usize = stream::STACK + 3 * CHUNK;

/// Fills `out` with `convert` of uniform residues modulo `q >= 2`.
///
/// The word is the narrowest with two bits to spare, or else 64 bits.
pub fn uniform<T>(stream: &mut Stream, out: &mut [T], q: u64, convert: impl Fn(u64) -> T) {
    let kernels = Kernels::selected();
    if q < 1 << 14 {
        let sieve = Sieve::<u16>::new(q as u16);
        sift(stream, out, convert, |out, bytes| {
            kernels.sample16(out, bytes, &sieve).0
        });
    } else if q < 1 << 30 {
        let sieve = Sieve::<u32>::new(q as u32);
        sift(stream, out, convert, |out, bytes| {
            kernels.sample32(out, bytes, &sieve).0
        });
    } else {
        let sieve = Sieve::<u64>::new(q);
        sift(stream, out, convert, |out, bytes| {
            kernels.sample64(out, bytes, &sieve).0
        });
    }
}

/// Reads no more words than there are values missing, so that no byte is left over.
#[inline(never)]
fn sift<W: bytemuck::Pod + Into<u64>, T>(
    stream: &mut Stream,
    mut out: &mut [T],
    convert: impl Fn(u64) -> T,
    accept: impl Fn(&mut [W], &[u8]) -> usize,
) {
    let (mut bytes, mut room) = ([0; CHUNK], [0u64; CHUNK / 8]);
    let residues: &mut [W] = bytemuck::cast_slice_mut(&mut room);
    let mut retries = Retries::NEW;
    while !out.is_empty() {
        retries.spend_or_panic();
        let words = out.len().min(residues.len());
        let bytes = &mut bytes[..words * size_of::<W>()];
        stream.fill(bytes);
        let accepted = accept(&mut residues[..words], bytes);
        let (filled, missing) = out.split_at_mut(accepted);
        for (value, &residue) in filled.iter_mut().zip(&*residues) {
            *value = convert(residue.into());
        }
        out = missing;
        retries.renew_if(accepted > 0);
    }
}

/// Uniform residues modulo `2 bound + 1`, less `bound`, which is from 1 to 2^62.
pub fn bounded(stream: &mut Stream, out: &mut [i64], bound: u64) {
    let center = |residue: u64| residue.wrapping_sub(bound) as i64;
    uniform(stream, out, 2 * bound + 1, center);
}

/// `Ok` if [`binomial`] takes `eta`.
pub fn check_eta(eta: u32) -> Result<(), Error> {
    if !(1..=MAX_ETA).contains(&eta) {
        return Err(Error::Parameter {
            cause: "a binomial's eta must be from 1 to 32",
        });
    }
    Ok(())
}

/// Takes `2 eta` bits for each value, and rounds the total up to whole bytes.
pub fn binomial(stream: &mut Stream, out: &mut [i64], eta: u32) {
    const VALUES: usize = 8 * CHUNK / (2 * MAX_ETA as usize);
    let (kernels, mut bytes) = (noise::Kernels::selected(), [0; CHUNK]);
    for values in out.chunks_mut(VALUES) {
        let bytes = &mut bytes[..(2 * eta as usize * values.len()).div_ceil(8)];
        stream.fill(bytes);
        kernels.binomial(values, bytes, eta);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "more draws in a row than chance allows")]
    fn a_sieve_that_accepts_nothing_gives_up() {
        let stream = &mut Stream::new(stream::Cipher::Aes256Ctr, &[0; 32]);
        sift::<u16, _>(stream, &mut [0; 3], |residue| residue, |_, _| 0);
    }
}
