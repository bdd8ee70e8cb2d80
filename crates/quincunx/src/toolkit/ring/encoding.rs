//! Elements as bytes; `docs/formats.md` gives the layout.
//!
//! Version 1 of IBE's sampler depends on these bytes; see `schemes/ibe/sampler.rs`.

use super::values::Values;
use super::wide::is_less;
use super::{Poly, Ring};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use alloc::vec::Vec;

impl Ring {
    /// The bytes in an element.
    pub fn encoded_len(&self) -> usize {
        self.encoded_len_of(self.degree())
    }

    /// The bits in `q - 1`.
    fn field_bits(&self) -> usize {
        let ones: u32 = self.basis().q.iter().map(|word| word.count_ones()).sum();
        self.modulus().bits() - usize::from(ones == 1)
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
        Values::from_bytes(self, self.degree(), "ring element", bytes).map(Poly)
    }

    pub(crate) fn encoded_len_of(&self, len: usize) -> usize {
        (len as u64 * self.field_bits() as u64).div_ceil(8) as usize
    }
}

impl Values {
    pub fn from_bytes(
        ring: &Ring,
        len: usize,
        what: &'static str,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        Error::check_length(what, bytes, ring.encoded_len_of(len))?;
        let (mut bytes, widths) = (bytes.iter(), ring.word_widths());
        let (mut pending, mut count, mut in_range) = (0u128, 0, 1);
        let values = Self::from_words(ring, len, |_, words| {
            for (word, width) in words.iter_mut().zip(widths.clone()) {
                while count < width {
                    pending |= u128::from(bytes.next().copied().unwrap_or(0)) << count;
                    count += 8;
                }
                *word = pending as u64 & (u64::MAX >> (64 - width));
                (pending, count) = (pending >> width, count - width);
            }
            in_range &= is_less(words, &ring.basis().q);
        });
        // Every real encoding passes, so the bit says nothing about one.
        if !declassify_bit((in_range == 1) & (pending == 0)) {
            return Err(Error::Malformed {
                what,
                cause: "to be canonical, each coefficient must be below q, and spare bits zero",
            });
        }
        Ok(values)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, widths) = (
            Vec::with_capacity(self.ring.encoded_len_of(self.len)),
            self.ring.word_widths(),
        );
        let (mut pending, mut count) = (0u128, 0);
        self.for_each(|_, words| {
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

impl Poly {
    /// The coefficients in `[0, q)`, constant term first, as one little-endian string of bits. Each
    /// takes as many bits as `q - 1` has.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }
}
