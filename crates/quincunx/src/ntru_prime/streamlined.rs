//! Streamlined NTRU Prime Core: `h = g / (3 f)`, and `c = Round(h r)`.

use super::coins::{self, Coins, Purpose};
use super::kem::{Core, Hash, Prefix, has_weight, hash};
use super::parameters::Parameters;
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::ntru_prime::{Kernels, Poly, Transform};

/// A uniform g is invertible more than half of the time.
const MAX_DRAWS: usize = 128;

/// For polynomials of up to `256 K` coefficients.
pub struct Streamlined<const K: usize>;

#[derive(Clone)]
pub struct Private<const K: usize> {
    f: Transform<K>,
    /// `1 / g` in R/3.
    v: Transform<K, 1>,
}

/// Replaces `x` by `x y` in R/q.
#[inline(never)]
fn multiply<const K: usize>(x: &mut Poly<K>, y: &Transform<K>, set: &Parameters) {
    let (kernels, mut transform) = (Kernels::selected(), Transform::ZERO);
    kernels.transform(&mut transform, x);
    kernels.multiply(x, &mut transform, y, &set.field);
}

/// Replaces `x` by `x y` in R/3.
#[inline(never)]
fn multiply_small<const K: usize>(x: &mut Poly<K>, y: &Transform<K, 1>, set: &Parameters) {
    let (kernels, mut transform) = (Kernels::selected(), Transform::ZERO);
    kernels.transform(&mut transform, x);
    kernels.multiply_small(x, &mut transform, y, set.field.p);
}

impl<const K: usize> Core for Streamlined<K> {
    type Public = Transform<K>;
    type Private = Private<K>;
    const NO_PUBLIC: Self::Public = Transform::ZERO;
    const NO_PRIVATE: Self::Private = Private {
        f: Transform::ZERO,
        v: Transform::ZERO,
    };
    const STACK: usize = (12 + 3 * K) << 10;
    const GENERATION_STACK: usize = (26 + 5 * K) << 10;

    fn key_gen(
        private: &mut [u8],
        public: &mut [u8],
        set: &Parameters,
        coins: &mut Coins<'_>,
    ) -> Result<(), Error> {
        let (kernels, p) = (Kernels::selected(), set.field.p);
        let (f_bytes, v_bytes) = private.split_at_mut(set.small_len);
        let (mut small, mut inverse, mut g) = (Poly::<K>::ZERO, Poly::<K>::ZERO, Transform::ZERO);
        let is_found = (0..MAX_DRAWS).any(|_| {
            coins.small(&mut small, set);
            // A rejected g is thrown away, and says nothing about the next.
            declassify_bit(kernels.invert_small(&mut inverse, &small[..p]))
        });
        if !is_found {
            return Err(Error::Parameter {
                cause: "the random bytes gave no invertible g in 128 draws; expected uniform bytes",
            });
        }
        kernels.encode_small(v_bytes, &inverse);
        kernels.transform(&mut g, &small);

        coins.short(&mut small, set);
        kernels.encode_small(f_bytes, &small);
        kernels.invert_triple(&mut inverse, &small, &set.field);
        multiply(&mut inverse, &g, set);
        kernels.encode(public, &mut inverse, &set.rq);
        Ok(())
    }

    fn load_public(key: &mut Self::Public, bytes: &[u8], set: &Parameters) {
        let (kernels, mut h) = (Kernels::selected(), Poly::ZERO);
        kernels.decode(&mut h, bytes, &set.rq);
        kernels.transform(key, &h);
    }

    fn load_private(key: &mut Self::Private, bytes: &[u8], set: &Parameters) {
        let (kernels, mut small) = (Kernels::selected(), Poly::ZERO);
        let (f, v) = bytes.split_at(set.small_len);
        kernels.decode_small(&mut small, f);
        kernels.transform(&mut key.f, &small);
        kernels.decode_small(&mut small, v);
        kernels.transform(&mut key.v, &small);
    }

    fn wipe(key: &mut Self::Private) {
        key.f.wipe();
        key.v.wipe();
    }

    fn input_from_seed(input: &mut [u8], seed: &[u8; 32], set: &Parameters) {
        let mut stream = coins::stream(set, Purpose::Encapsulation, seed);
        Self::random_input(input, set, &mut Coins::Seeded(&mut stream));
    }

    fn random_input(input: &mut [u8], set: &Parameters, coins: &mut Coins<'_>) {
        let mut r = Poly::<K>::ZERO;
        coins.short(&mut r, set);
        Kernels::selected().encode_small(input, &r);
    }

    fn digest_input(input: &[u8]) -> Hash {
        hash(Prefix::Input as u8, input, &[])
    }

    fn encrypt(out: &mut [u8], input: &[u8], h: &Self::Public, set: &Parameters) {
        let (kernels, mut r) = (Kernels::selected(), Poly::ZERO);
        kernels.decode_small(&mut r, input);
        multiply(&mut r, h, set);
        kernels.encode(out, &mut r, &set.rounded);
    }

    fn decrypt(input: &mut [u8], ciphertext: &[u8], key: &Self::Private, set: &Parameters) {
        let (kernels, mut e) = (Kernels::selected(), Poly::ZERO);
        kernels.decode(&mut e, ciphertext, &set.rounded);
        multiply(&mut e, &key.f, set);
        kernels.triple_mod_3(&mut e, &set.field);
        multiply_small(&mut e, &key.v, set);
        // A result of the wrong weight becomes (1, ..., 1, 0, ..., 0).
        let keep = i16::from(has_weight(&e, set).select(&[0xff], &[0])[0] as i8);
        let (ones, zeros) = e.split_at_mut(set.w);
        ones.iter_mut().for_each(|x| *x = (*x ^ 1) & keep ^ 1);
        zeros.iter_mut().for_each(|x| *x &= keep);
        kernels.encode_small(input, &e);
    }
}
