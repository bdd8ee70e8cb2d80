//! Streamlined NTRU Prime Core: `h = g / (3 f)`, and `c = Round(h r)`.

use super::coins::{self, Coins, Purpose};
use super::kem::{Core, Hash, Prefix, has_weight, hash, hash_both};
use super::parameters::Parameters;
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::ntru_prime::Operand::{self, Plain, Transformed};
use crate::kernel::ntru_prime::{Encoding, Kernels, Poly, Scratch, Transform};

/// A uniform g is invertible more than half of the time.
const MAX_DRAWS: usize = 128;

/// For polynomials of up to `256 K` coefficients.
#[derive(Clone, Copy)]
pub struct Streamlined<const K: usize>;

#[derive(Clone, Copy)]
pub struct Private<const K: usize> {
    f: Transform<K>,
    /// `1 / g` in R/3.
    v: Transform<K, 1>,
}

/// Writes the encoding of a product in R/q.
#[inline(never)]
fn encode_product<const K: usize>(
    out: &mut [u8],
    factors: [Operand<'_, K>; 2],
    encoding: &Encoding,
    set: &Parameters,
) {
    let (kernels, mut product, mut scratch) = (Kernels::selected(), Poly::ZERO, Scratch::ZERO);
    kernels.multiply(&mut product, factors, &mut scratch, &set.field);
    kernels.encode(out, &mut product, encoding);
}

fn encrypt_with<const K: usize>(out: &mut [u8], input: &[u8], h: Operand<'_, K>, set: &Parameters) {
    let mut r = Poly::ZERO;
    Kernels::selected().decode_small(&mut r, input);
    encode_product(out, [Plain(&r), h], &set.rounded, set);
}

#[inline(never)]
fn decrypt_with<const K: usize>(
    input: &mut [u8],
    ciphertext: &[u8],
    (f, v): (Operand<'_, K>, Operand<'_, K, 1>),
    set: &Parameters,
) {
    let (kernels, mut scratch) = (Kernels::selected(), Scratch::ZERO);
    let (mut c, mut e) = (Poly::ZERO, Poly::ZERO);
    kernels.decode(&mut c, ciphertext, &set.rounded);
    kernels.multiply(&mut e, [Plain(&c), f], &mut scratch, &set.field);
    kernels.triple_mod_3(&mut e, &set.field);
    let r = &mut c;
    kernels.multiply_small(r, [Plain(&e), v], &mut scratch, set.field.p);
    // A result of the wrong weight becomes (1, ..., 1, 0, ..., 0).
    let keep = i16::from(has_weight(r, set).select(&[0xff], &[0])[0] as i8);
    let (ones, zeros) = r.split_at_mut(set.w);
    ones.iter_mut().for_each(|x| *x = (*x ^ 1) & keep ^ 1);
    zeros.iter_mut().for_each(|x| *x &= keep);
    kernels.encode_small(input, r);
}

impl<const K: usize> Core for Streamlined<K> {
    const BLOCKS: usize = K;
    type Public = Transform<K>;
    type Private = Private<K>;
    const NO_PUBLIC: Self::Public = Transform::ZERO;
    const NO_PRIVATE: Self::Private = Private {
        f: Transform::ZERO,
        v: Transform::ZERO,
    };
    const STACK: usize = (12 + 3 * K) << 10;
    const DECAP_FROM_BYTES_STACK: usize = (10 + 4 * K) << 10;
    const GENERATION_STACK: usize = (26 + 5 * K) << 10;

    fn key_gen(
        private: &mut [u8],
        public: &mut [u8],
        set: &Parameters,
        coins: &mut Coins<'_>,
    ) -> Result<(), Error> {
        let (kernels, p) = (Kernels::selected(), set.field.p);
        let (f_bytes, v_bytes) = private.split_at_mut(set.small_len);
        let (mut f, mut g, mut inverse) = (Poly::<K>::ZERO, Poly::<K>::ZERO, Poly::<K>::ZERO);
        let is_found = (0..MAX_DRAWS).any(|_| {
            coins.small(&mut g, set);
            // A rejected g is thrown away, and says nothing about the next.
            declassify_bit(kernels.invert_small(&mut inverse, &g[..p]))
        });
        if !is_found {
            return Err(Error::Parameter {
                cause: "the random bytes gave no invertible g in 128 draws; expected uniform bytes",
            });
        }
        kernels.encode_small(v_bytes, &inverse);

        coins.short(&mut f, set);
        kernels.encode_small(f_bytes, &f);
        kernels.invert_triple(&mut inverse, &f, &set.field);
        encode_product(public, [Plain(&inverse), Plain(&g)], &set.rq, set);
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

    fn digest_inputs(inputs: [&[u8]; 2]) -> [Hash; 2] {
        hash_both(Prefix::Input as u8, inputs)
    }

    #[inline(never)]
    fn encrypt(out: &mut [u8], input: &[u8], h: &Self::Public, set: &Parameters) {
        encrypt_with(out, input, Transformed(h), set);
    }

    fn decrypt(input: &mut [u8], ciphertext: &[u8], key: &Self::Private, set: &Parameters) {
        decrypt_with(
            input,
            ciphertext,
            (Transformed(&key.f), Transformed(&key.v)),
            set,
        );
    }

    #[inline(never)]
    fn encrypt_once(out: &mut [u8], input: &[u8], public: &[u8], set: &Parameters) {
        let mut h = Poly::<K>::ZERO;
        Kernels::selected().decode(&mut h, public, &set.rq);
        encrypt_with(out, input, Plain(&h), set);
    }

    #[inline(never)]
    fn decrypt_once(input: &mut [u8], ciphertext: &[u8], private: &[u8], set: &Parameters) {
        let (kernels, mut f, mut v) = (Kernels::selected(), Poly::<K>::ZERO, Poly::ZERO);
        kernels.decode_small(&mut f, &private[..set.small_len]);
        kernels.decode_small(&mut v, &private[set.small_len..]);
        decrypt_with(input, ciphertext, (Plain(&f), Plain(&v)), set);
    }
}
