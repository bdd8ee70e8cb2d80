//! Elements as bytes; `docs/formats.md` gives the layout.
//!
//! Version 1 of IBE's sampler depends on these bytes; see `schemes/ibe/sampler.rs`.

use super::wide::is_less;
use super::{Poly, Ring};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use alloc::vec::Vec;

impl Ring {
    /// The bytes in an element.
    pub fn encoded_len(&self) -> usize {
        (self.degree() * self.field_bits()).div_ceil(8)
    }

    /// The bits in `q - 1`.
    fn field_bits(&self) -> usize {
        let ones: u32 = self.wide().q().iter().map(|word| word.count_ones()).sum();
        self.wide().bits() - usize::from(ones == 1)
    }

    /// The bits that each word of a coefficient gives its field.
    fn word_widths(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let bits = self.field_bits();
        (0..bits.div_ceil(64)).map(move |word| (bits - 64 * word).min(64))
    }

    /// Reads what [`Poly::to_bytes`] wrote.
    ///
    /// # Errors
    ///
    /// If the length is wrong, a coefficient is `q` or more, or the last byte's spare bits are set.
    pub fn poly_from_bytes(&self, bytes: &[u8]) -> Result<Poly, Error> {
        Error::check_length("ring element", bytes, self.encoded_len())?;
        let (mut bytes, widths) = (bytes.iter(), self.word_widths());
        let (mut pending, mut count, mut in_range) = (0u128, 0, 1);
        let poly = self.poly_from_residues(|_, words| {
            for (word, width) in words.iter_mut().zip(widths.clone()) {
                while count < width {
                    pending |= u128::from(bytes.next().copied().unwrap_or(0)) << count;
                    count += 8;
                }
                *word = pending as u64 & (u64::MAX >> (64 - width));
                (pending, count) = (pending >> width, count - width);
            }
            in_range &= is_less(words, self.wide().q());
        });
        // Every real encoding passes, so the bit says nothing about one.
        if !declassify_bit((in_range == 1) & (pending == 0)) {
            return Err(Error::Malformed {
                what: "ring element",
                cause: "to be canonical, each coefficient must be below q, and spare bits zero",
            });
        }
        Ok(poly)
    }
}

impl Poly {
    /// The coefficients in `[0, q)`, constant term first, as one little-endian string of bits. Each
    /// takes as many bits as `q - 1` has.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, widths) = (
            Vec::with_capacity(self.ring.encoded_len()),
            self.ring.word_widths(),
        );
        let (mut pending, mut count) = (0u128, 0);
        self.for_each_coefficient(|_, words| {
            for (&word, width) in words.iter().zip(widths.clone()) {
                (pending, count) = (pending | u128::from(word) << count, count + width);
                if count >= 64 {
                    bytes.extend_from_slice(&(pending as u64).to_le_bytes());
                    (pending, count) = (pending >> 64, count - 64);
                }
            }
        });
        bytes.extend_from_slice(&pending.to_le_bytes()[..count.div_ceil(8)]);
        bytes
    }
}
