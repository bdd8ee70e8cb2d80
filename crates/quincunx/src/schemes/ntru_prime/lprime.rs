//! NTRU LPRime Expand: `A = Round(a G)`, and `B = Round(b G)` with the top bits of `b A + r q / 2`.

use super::coins::{Coins, Words, short_from_list};
use super::kem::{Core, Hash, Prefix, hash};
use super::parameters::{GENERATOR_SEED_LEN, Parameters};
use crate::Error;
use crate::kernel::ct::declassify;
use crate::kernel::ntru_prime::Operand::{Plain, Transformed};
use crate::kernel::ntru_prime::{Kernels, Poly, Scratch, Transform};

/// For polynomials of up to `256 K` coefficients.
#[derive(Clone, Copy)]
pub struct LPRime<const K: usize>;

#[derive(Clone, Copy)]
pub struct Public<const K: usize> {
    generator: Transform<K>,
    a: Transform<K>,
}

/// Generator.
#[inline(never)]
fn generator<const K: usize>(out: &mut Poly<K>, seed: &[u8; GENERATOR_SEED_LEN], set: &Parameters) {
    let mut words = Words::<K>::ZERO;
    Kernels::selected().field_from_words(out, words.expand(seed, set.field.p), &set.field);
}

/// HashShort. It must sort: decapsulation runs it on what an attacker's ciphertext decrypts to, and
/// the time of any other method would tell when that changes.
#[inline(never)]
fn hash_short<const K: usize>(out: &mut Poly<K>, input: &[u8], set: &Parameters) {
    let mut words = Words::<K>::ZERO;
    let key = hash(Prefix::Short as u8, input, &[]);
    short_from_list(out, words.expand(&key, set.field.p), set.w);
}

/// Encrypt, given `b` in `poly`. Its frame takes the place of HashShort's, so less stack is wiped.
#[inline(never)]
fn encrypt_with<const K: usize>(
    out: &mut [u8],
    input: &[u8],
    poly: &mut Poly<K>,
    key: &Public<K>,
    set: &Parameters,
) {
    let (kernels, mut b, mut scratch) = (Kernels::selected(), Transform::ZERO, Scratch::ZERO);
    let (rounded, top) = out.split_last_chunk_mut().expect("a ciphertext");
    kernels.transform(&mut b, poly);
    let times_b = |other| [Transformed(&b), Transformed(other)];
    kernels.multiply(poly, times_b(&key.generator), &mut scratch, &set.field);
    kernels.encode(rounded, poly, &set.rounded);
    kernels.multiply(poly, times_b(&key.a), &mut scratch, &set.field);
    let r = input.try_into().expect("an input has 256 bits");
    kernels.top(top, poly, r, &set.field, &set.tau);
}

impl<const K: usize> Core for LPRime<K> {
    const BLOCKS: usize = K;
    type Public = Public<K>;
    type Private = Transform<K>;
    const NO_PUBLIC: Self::Public = Public {
        generator: Transform::ZERO,
        a: Transform::ZERO,
    };
    const NO_PRIVATE: Self::Private = Transform::ZERO;
    const STACK: usize = (10 + 5 * K) << 10;
    const DECAP_FROM_BYTES_STACK: usize = Self::STACK + size_of::<Self::Public>() + 2048;
    const GENERATION_STACK: usize = (20 + 8 * K) << 10;

    fn key_gen(
        private: &mut [u8],
        public: &mut [u8],
        set: &Parameters,
        coins: &mut Coins<'_>,
    ) -> Result<(), Error> {
        let (kernels, mut scratch) = (Kernels::selected(), Scratch::<K>::ZERO);
        let (mut g, mut a, mut product) = (Poly::ZERO, Poly::ZERO, Poly::ZERO);
        let (seed, rounded) = public.split_first_chunk_mut().expect("a public key");
        coins.fill(seed);
        declassify(seed); // part of the public key
        generator(&mut g, seed, set);
        coins.short(&mut a, set);
        kernels.encode_small(private, &a);
        kernels.multiply(
            &mut product,
            [Plain(&a), Plain(&g)],
            &mut scratch,
            &set.field,
        );
        kernels.encode(rounded, &mut product, &set.rounded);
        Ok(())
    }

    #[inline(never)]
    fn load_public(key: &mut Self::Public, bytes: &[u8], set: &Parameters) {
        let (kernels, mut poly) = (Kernels::selected(), Poly::ZERO);
        let (seed, rounded) = bytes.split_first_chunk().expect("a public key");
        generator(&mut poly, seed, set);
        kernels.transform(&mut key.generator, &poly);
        kernels.decode(&mut poly, rounded, &set.rounded);
        kernels.transform(&mut key.a, &poly);
    }

    fn load_private(key: &mut Self::Private, bytes: &[u8], _: &Parameters) {
        let (kernels, mut a) = (Kernels::selected(), Poly::ZERO);
        kernels.decode_small(&mut a, bytes);
        kernels.transform(key, &a);
    }

    fn input_from_seed(input: &mut [u8], seed: &[u8; 32], _: &Parameters) {
        input.copy_from_slice(seed);
    }

    fn random_input(input: &mut [u8], _: &Parameters, coins: &mut Coins<'_>) {
        coins.fill(input);
    }

    fn digest_input(input: &[u8]) -> Hash {
        input.try_into().expect("an input has 256 bits")
    }

    fn encrypt(out: &mut [u8], input: &[u8], key: &Self::Public, set: &Parameters) {
        let mut b = Poly::ZERO;
        hash_short(&mut b, input, set);
        encrypt_with(out, input, &mut b, key, set);
    }

    #[inline(never)]
    fn decrypt(input: &mut [u8], ciphertext: &[u8], a: &Self::Private, set: &Parameters) {
        let (kernels, mut scratch) = (Kernels::selected(), Scratch::ZERO);
        let (mut b, mut product) = (Poly::ZERO, Poly::ZERO);
        let (rounded, top) = ciphertext.split_last_chunk().expect("a ciphertext");
        kernels.decode(&mut b, rounded, &set.rounded);
        kernels.multiply(
            &mut product,
            [Plain(&b), Transformed(a)],
            &mut scratch,
            &set.field,
        );
        let r = input.try_into().expect("an input has 256 bits");
        kernels.right(r, top, &product, 4 * set.w as i16 + 1, &set.field, &set.tau);
    }
}
