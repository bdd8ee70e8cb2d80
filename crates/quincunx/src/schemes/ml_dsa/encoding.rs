//! The layouts of keys and signatures (sections 7.1 and 7.2).

use super::parameters::{MAX_OMEGA, Set};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::q8380417::{D, Kernels, Poly};

/// The `b` with which t₀ is packed.
pub const T0_TOP: Option<i32> = Some(1 << (D - 1));

/// The fields of a signing key (Algorithm 25), as `&[u8]` or `&mut [u8]`.
pub struct SecretFields<B> {
    pub rho: B,
    pub key: B,
    pub tr: B,
    pub s1: B,
    pub s2: B,
    pub t0: B,
}

impl<B> SecretFields<B> {
    fn cut<const K: usize, const L: usize>(sk: B, split_at: impl Fn(B, usize) -> (B, B)) -> Self {
        let (rho, rest) = split_at(sk, 32);
        let (key, rest) = split_at(rest, 32);
        let (tr, rest) = split_at(rest, 64);
        let (s1, rest) = split_at(rest, L * Set::<K, L>::S_LEN);
        let (s2, t0) = split_at(rest, K * Set::<K, L>::S_LEN);
        Self {
            rho,
            key,
            tr,
            s1,
            s2,
            t0,
        }
    }
}

impl<'a> SecretFields<&'a [u8]> {
    pub fn of<const K: usize, const L: usize>(sk: &'a [u8]) -> Result<Self, Error> {
        Error::check_length(Set::<K, L>::SK_NAME, sk, Set::<K, L>::SK_LEN)?;
        Ok(Self::cut::<K, L>(sk, <[u8]>::split_at))
    }
}

impl<'a> SecretFields<&'a mut [u8]> {
    pub fn of_mut<const K: usize, const L: usize>(sk: &'a mut [u8]) -> Self {
        Self::cut::<K, L>(sk, <[u8]>::split_at_mut)
    }
}

/// The first `N` bytes of a field whose length has been checked.
pub fn array<const N: usize>(field: &[u8]) -> &[u8; N] {
    field.first_chunk().expect("the length was checked")
}

/// Entry `i` of a vector whose entries take `len` bytes each.
pub fn entry(vector: &[u8], len: usize, i: usize) -> &[u8] {
    &vector[i * len..][..len]
}

pub fn entry_mut(vector: &mut [u8], len: usize, i: usize) -> &mut [u8] {
    &mut vector[i * len..][..len]
}

/// Entry `i` of s₁ or s₂, which must lie in \[-η, η\] (Algorithm 25, lines 3 and 6).
pub fn unpack_small<const K: usize, const L: usize>(
    out: &mut Poly,
    vector: &[u8],
    i: usize,
) -> Result<(), Error> {
    let (kernels, eta) = (Kernels::selected(), Set::<K, L>::ETA);
    kernels.unpack(out, entry(vector, Set::<K, L>::S_LEN, i), Some(eta));
    // Every real key passes, so the bit says nothing about one.
    if !declassify_bit(kernels.is_within(out, eta + 1)) {
        return Err(Error::Malformed {
            what: Set::<K, L>::SK_NAME,
            cause: "a coefficient of s1 or s2 is out of range; each must be from -eta to eta",
        });
    }
    Ok(())
}

/// The hint h, one bit per coefficient.
pub type Hints<const K: usize> = [[u8; 32]; K];

/// Algorithm 20, for a public hint with at most ω ones.
pub fn pack_hints<const K: usize>(y: &mut [u8], h: &Hints<K>) {
    y.fill(0);
    let (positions, ends) = y.split_at_mut(y.len() - K);
    let mut index = 0;
    for (row, end) in h.iter().zip(ends) {
        for (first, word) in (0..).step_by(64).zip(row.as_chunks().0) {
            let mut ones = u64::from_le_bytes(*word);
            while ones != 0 {
                positions[index] = (first + ones.trailing_zeros()) as u8;
                ones &= ones - 1;
                index += 1;
            }
        }
        *end = index as u8;
    }
}

/// The hint h, as the positions of its ones. It holds no slice, so that a blank one is all zeros and
/// takes no room in a program's flash.
pub struct Ones<const K: usize> {
    positions: [u8; MAX_OMEGA],
    /// Where each row's positions end.
    ends: [u8; K],
}

impl<const K: usize> Ones<K> {
    pub const NONE: Self = Self {
        positions: [0; MAX_OMEGA],
        ends: [0; K],
    };

    pub fn of_row(&self, i: usize) -> &[u8] {
        let start = self.ends[..i].last().copied().unwrap_or(0);
        &self.positions[start.into()..self.ends[i].into()]
    }
}

/// Algorithm 21. The error is the reason why the encoding is not canonical.
pub fn unpack_hints<const K: usize>(y: &[u8]) -> Result<Ones<K>, &'static str> {
    let (positions, ends) = y.split_at(y.len() - K);
    let (mut h, mut index) = (Ones::NONE, 0);
    h.positions[..positions.len()].copy_from_slice(positions);
    h.ends.copy_from_slice(ends);
    for &end in ends {
        let ones = positions.get(index..end.into()); // line 4
        let ones = ones.ok_or("its hint counts decrease, or pass the limit")?;
        if !ones.is_sorted_by(|earlier, later| earlier < later) {
            return Err("its hint indices are repeated or out of order"); // line 9
        }
        index = end.into();
    }
    if positions[index..].iter().any(|&byte| byte != 0) {
        return Err("its hint padding is not zero"); // line 17
    }
    Ok(h)
}
