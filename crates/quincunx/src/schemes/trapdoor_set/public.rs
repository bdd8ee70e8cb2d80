//! A public key: the seed of a, then the `k` elements of A that follow a.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::packing::{pack_element, residues, unpack};
use super::short::{X_BOUND, is_short};
use super::{A_SEED_LEN, Set};
use crate::kernel::ct::declassify;
use crate::{Error, NttPoly, Poly, Trapdoor};
use alloc::{vec, vec::Vec};

#[derive(Clone)]
pub struct Public<const BITS: usize> {
    set: &'static Set<BITS>,
    /// The transforms of the `k + 1` elements after the first.
    pub row: Vec<NttPoly>,
    pub bytes: Vec<u8>,
    /// H(pk).
    pub digest: [u8; 64],
}

impl<const BITS: usize> Public<BITS> {
    /// The bytes in a key of `k` elements of degree `n`.
    pub const fn encoded_len(n: usize, k: usize) -> usize {
        A_SEED_LEN + k * n * BITS / 8
    }

    /// `what` names the key in errors.
    pub fn from_bytes(
        set: &'static Set<BITS>,
        what: &'static str,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        Error::check_length(what, bytes, Self::encoded_len(set.n, set.k))?;
        let mut elements = vec![set.expand_a(&bytes[..A_SEED_LEN])];
        let mut coefficients = vec![0; set.n];
        for i in 0..set.k {
            unpack::<BITS>(&mut coefficients, &bytes[Self::encoded_len(set.n, i)..]);
            if coefficients.iter().any(|&x| x >= set.q.into()) {
                return Err(Error::OutOfRange {
                    what,
                    modulus: set.q,
                });
            }
            elements.push(set.element(&coefficients));
        }
        Ok(Self::new(set, &elements, bytes.to_vec()))
    }

    pub fn of_trapdoor(set: &'static Set<BITS>, a_seed: &[u8], trapdoor: &Trapdoor) -> Self {
        let mut bytes = vec![0; Self::encoded_len(set.n, set.k)];
        bytes[..A_SEED_LEN].copy_from_slice(a_seed);
        let elements = &trapdoor.public_row().elements()[1..];
        for (i, element) in elements[1..].iter().enumerate() {
            pack_element::<BITS>(&mut bytes[Self::encoded_len(set.n, i)..], element);
        }
        declassify(&mut bytes[..]);
        Self::new(set, elements, bytes)
    }

    fn new(set: &'static Set<BITS>, elements: &[Poly], bytes: Vec<u8>) -> Self {
        let mut digest = [0; 64];
        set.hash("public key", &[&bytes]).squeeze(&mut digest);
        Self {
            set,
            row: elements.iter().map(Poly::ntt).collect(),
            bytes,
            digest,
        }
    }

    /// Whether the x with A x = u that ends in `tail` is short, in constant time.
    ///
    /// `tail` is x_1 to x_(k+1), whose coefficients are at most [`X_BOUND`] in size.
    pub fn is_short_preimage(&self, u: &Poly, tail: &[i64]) -> Result<bool, Error> {
        let (n, q) = (self.set.n, i64::from(self.set.q));
        let [mut image, mut x_hat] = [(); 2].map(|()| NttPoly::zero(self.row[0].ring()));
        for (i, a_hat) in self.row.iter().enumerate() {
            x_hat.assign_small(&tail[i * n..][..n], X_BOUND);
            image.add_product_in_place(a_hat, &x_hat)?;
        }
        let mut x_0 = residues(&(u - image.inverse_ntt())?);
        // The barrier keeps the mask from becoming a branch.
        let sign_shift = crate::kernel::ct::opaque(63);
        for x in x_0.iter_mut() {
            *x = x.wrapping_sub(q & ((q >> 1).wrapping_sub(*x) >> sign_shift));
        }
        Ok(is_short(&[&x_0, tail], self.set.norm_bound))
    }
}

impl<const BITS: usize> PartialEq for Public<BITS> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<const BITS: usize> Eq for Public<BITS> {}
