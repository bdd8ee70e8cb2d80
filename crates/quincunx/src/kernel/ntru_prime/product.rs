//! Whole products, a prime at a time, so that one prime's blocks and twiddles are all that is in use.

use super::primes::{PRIMES, Prime};
use super::{BLOCK, Block, Field, Kernels, Poly};

/// A polynomial transformed modulo `P` primes, in the back end's own order.
///
/// A product of two small polynomials needs one prime, and a product in R/q needs two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Transform<const K: usize, const P: usize = 2>([[Block; K]; P]);

impl<const K: usize, const P: usize> Transform<K, P> {
    pub const ZERO: Self = Self([[[0; BLOCK]; K]; P]);
}

/// A factor. Transforming it beforehand pays only if it is used again.
#[derive(Clone, Copy)]
pub enum Operand<'a, const K: usize, const P: usize = 2> {
    Plain(&'a Poly<K>),
    Transformed(&'a Transform<K, P>),
}

/// Room for both factors, modulo one prime.
#[repr(align(64))]
pub struct Scratch<const K: usize>([[Block; K]; 2]);

impl<const K: usize> Scratch<K> {
    pub const ZERO: Self = Self([[[0; BLOCK]; K]; 2]);
}

impl Kernels {
    pub fn transform<const K: usize, const P: usize>(
        &self,
        out: &mut Transform<K, P>,
        input: &Poly<K>,
    ) {
        for (blocks, prime) in out.0.iter_mut().zip(&PRIMES) {
            self.transform_modulo(blocks, input, prime);
        }
    }

    /// The product in R/q, of which one factor is small. A transformed factor is cheaper second.
    pub fn multiply<const K: usize>(
        &self,
        out: &mut Poly<K>,
        factors: [Operand<'_, K>; 2],
        scratch: &mut Scratch<K>,
        field: &Field,
    ) {
        self.product_modulo(scratch, factors, 0);
        self.interpolate(out, &mut scratch.0[0], field.p, &PRIMES[0]);
        self.product_modulo(scratch, factors, 1);
        let [product, spare] = &mut scratch.0;
        let residues = &mut spare.as_flattened_mut()[..out.len()];
        self.interpolate(residues, product, field.p, &PRIMES[1]);
        self.lift_to_field(out, residues, field);
        out[field.p..].fill(0);
    }

    /// The product in R/3.
    pub fn multiply_small<const K: usize>(
        &self,
        out: &mut Poly<K>,
        factors: [Operand<'_, K, 1>; 2],
        scratch: &mut Scratch<K>,
        p: usize,
    ) {
        self.product_modulo(scratch, factors, 0);
        self.interpolate(out, &mut scratch.0[0], p, &PRIMES[0]);
        self.lift_to_trits(out);
        out[p..].fill(0);
    }

    fn transform_modulo(&self, blocks: &mut [Block], input: &[i16], prime: &Prime) {
        self.evaluate(blocks, input, prime);
        for (block, twiddles) in blocks.iter_mut().zip(&prime.twiddles) {
            self.split(block, twiddles, prime);
        }
    }

    /// Leaves the product's blocks, modulo prime number `index`, in the first half of `scratch`.
    fn product_modulo<const K: usize, const P: usize>(
        &self,
        scratch: &mut Scratch<K>,
        [first, second]: [Operand<'_, K, P>; 2],
        index: usize,
    ) {
        let (prime, [a, b]) = (&PRIMES[index], &mut scratch.0);
        match first {
            Operand::Plain(poly) => self.transform_modulo(a, poly, prime),
            Operand::Transformed(transform) => *a = transform.0[index],
        }
        let b = match second {
            Operand::Plain(poly) => {
                self.transform_modulo(b, poly, prime);
                b
            }
            Operand::Transformed(transform) => &transform.0[index],
        };
        for ((a, b), twiddles) in a.iter_mut().zip(b).zip(&prime.twiddles) {
            self.multiply_and_join(a, b, twiddles, prime);
        }
    }
}
