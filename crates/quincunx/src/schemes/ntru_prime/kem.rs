//! The KEM over either core: confirmation, the session key and implicit rejection.

use super::coins::Coins;
use super::parameters::{HASH_LEN, Parameters};
use crate::hash::sha512;
use crate::kernel::ct::{Mask, declassify};
use crate::kernel::ntru_prime::{Kernels, MAX_LEN};
use crate::schemes::Shareable;
use crate::{Error, Secret};

pub type Hash = [u8; HASH_LEN];

/// Room for any set's encoded input, and for any set's ciphertext.
const MAX_INPUT_LEN: usize = MAX_LEN / 4;
const MAX_CIPHERTEXT_LEN: usize = 2048;

/// The first byte of each hash.
#[derive(Clone, Copy)]
pub enum Prefix {
    // 0 and 1 are the session key's, after a rejection and otherwise.
    Confirm = 2,
    Input = 3,
    PublicKey = 4,
    Short = 5,
}

/// Hash_b: the first half of SHA-512.
pub fn hash(prefix: u8, first: &[u8], second: &[u8]) -> Hash {
    let parts = [&[prefix], first, second];
    // Only a public key or a ciphertext needs more than three blocks.
    match first.len() + second.len() <= MAX_INPUT_LEN {
        true => sha512::first_half::<3>(&parts),
        false => sha512::first_half::<17>(&parts),
    }
}

/// [`hash`] of two inputs, side by side.
pub fn hash_both(prefix: u8, [first, second]: [&[u8]; 2]) -> [Hash; 2] {
    sha512::first_halves::<3>([&[&[prefix], first], &[&[prefix], second]])
}

/// A deterministic public-key encryption scheme, on encoded inputs.
pub trait Core: Copy + Shareable {
    /// A polynomial has room for 256 times this many coefficients.
    const BLOCKS: usize;
    /// A public key, ready to multiply.
    type Public: Copy + Shareable;
    /// A private key, ready to multiply.
    type Private: Copy + Shareable;
    const NO_PUBLIC: Self::Public;
    const NO_PRIVATE: Self::Private;
    /// The stack that an operation on loaded keys uses, and that these two do.
    const STACK: usize;
    const DECAP_FROM_BYTES_STACK: usize;
    const GENERATION_STACK: usize;

    fn key_gen(
        private: &mut [u8],
        public: &mut [u8],
        set: &Parameters,
        coins: &mut Coins<'_>,
    ) -> Result<(), Error>;
    fn load_public(key: &mut Self::Public, bytes: &[u8], set: &Parameters);
    fn load_private(key: &mut Self::Private, bytes: &[u8], set: &Parameters);
    /// The input that 32 random bytes stand for.
    fn input_from_seed(input: &mut [u8], seed: &[u8; 32], set: &Parameters);
    fn random_input(input: &mut [u8], set: &Parameters, coins: &mut Coins<'_>);
    /// What stands for the input in the confirmation and the session key.
    fn digest_input(input: &[u8]) -> Hash;
    fn encrypt(out: &mut [u8], input: &[u8], key: &Self::Public, set: &Parameters);
    fn decrypt(input: &mut [u8], ciphertext: &[u8], key: &Self::Private, set: &Parameters);

    // A core overrides these three where it has a shorter way to the same result.

    fn digest_inputs(inputs: [&[u8]; 2]) -> [Hash; 2] {
        inputs.map(Self::digest_input)
    }

    #[inline(never)]
    fn encrypt_once(out: &mut [u8], input: &[u8], public: &[u8], set: &Parameters) {
        let mut key = Self::NO_PUBLIC;
        Self::load_public(&mut key, public, set);
        Self::encrypt(out, input, &key, set);
    }

    #[inline(never)]
    fn decrypt_once(input: &mut [u8], ciphertext: &[u8], private: &[u8], set: &Parameters) {
        let mut key = Self::NO_PRIVATE;
        Self::load_private(&mut key, private, set);
        Self::decrypt(input, ciphertext, &key, set);
    }
}

pub fn key_gen<C: Core>(
    dk: &mut [u8],
    ek: &mut [u8],
    set: &Parameters,
    coins: &mut Coins<'_>,
) -> Result<(), Error> {
    let (private, rest) = dk.split_at_mut(set.private_len);
    C::key_gen(private, ek, set, coins)?;
    declassify(ek); // the public key
    let (public, rest) = rest.split_at_mut(set.ek_len);
    let (rho, cache) = rest.split_at_mut(set.input_len);
    public.copy_from_slice(ek);
    coins.fill(rho);
    cache.copy_from_slice(&hash(Prefix::PublicKey as u8, ek, &[]));
    Ok(())
}

#[derive(Clone, Copy)]
pub struct PublicKey<C: Core> {
    core: C::Public,
    hash: Hash,
}

impl<C: Core> PublicKey<C> {
    pub const ZERO: Self = Self {
        core: C::NO_PUBLIC,
        hash: [0; HASH_LEN],
    };

    pub fn load(&mut self, ek: &[u8], set: &Parameters) {
        C::load_public(&mut self.core, ek, set);
        self.hash = hash(Prefix::PublicKey as u8, ek, &[]);
    }

    /// Encap, on the input that `draw` writes.
    fn encap(
        &self,
        out: &mut [u8],
        set: &Parameters,
        draw: &mut dyn FnMut(&mut [u8]),
    ) -> Secret<32> {
        let input = &mut [0; MAX_INPUT_LEN][..set.input_len];
        draw(input);
        let digest = C::digest_input(input);
        hide(out, &digest, &self.hash, |out| {
            C::encrypt(out, input, &self.core, set)
        });
        declassify(out); // the ciphertext
        Secret(hash(1, &digest, out))
    }

    pub fn encap_from_seed(&self, out: &mut [u8], seed: &[u8; 32], set: &Parameters) -> Secret<32> {
        self.encap(out, set, &mut |input| C::input_from_seed(input, seed, set))
    }

    pub fn encap_as_specified(
        &self,
        out: &mut [u8],
        random: &mut dyn FnMut(&mut [u8]),
        set: &Parameters,
    ) -> Secret<32> {
        self.encap(out, set, &mut |input| {
            C::random_input(input, set, &mut Coins::Specified(random))
        })
    }
}

#[derive(Clone, Copy)]
pub struct PrivateKey<C: Core> {
    core: C::Private,
    /// The digest of ρ.
    rejection: Hash,
}

impl<C: Core> PrivateKey<C> {
    pub const ZERO: Self = Self {
        core: C::NO_PRIVATE,
        rejection: [0; HASH_LEN],
    };

    pub fn load(&mut self, public: &mut PublicKey<C>, dk: &[u8], set: &Parameters) {
        let [private, ek, rho, cache] = set.fields(dk);
        C::load_private(&mut self.core, private, set);
        C::load_public(&mut public.core, ek, set);
        public.hash.copy_from_slice(cache);
        self.rejection = C::digest_input(rho);
    }

    /// Decap. Nothing here is declassified, and no step's time depends on the ciphertext.
    pub fn decap(&self, public: &PublicKey<C>, ciphertext: &[u8], set: &Parameters) -> Secret<32> {
        let input = &mut [0; MAX_INPUT_LEN][..set.input_len];
        let encrypted = &ciphertext[..set.ciphertext_len - HASH_LEN];
        C::decrypt(input, encrypted, &self.core, set);
        let digests = [C::digest_input(input), self.rejection];
        session_key(ciphertext, &digests, &public.hash, |out| {
            C::encrypt(out, input, &public.core, set)
        })
    }
}

/// [`PrivateKey::decap`], which never holds the whole key expanded.
pub fn decap_from_bytes<C: Core>(dk: &[u8], ciphertext: &[u8], set: &Parameters) -> Secret<32> {
    let [private, ek, rho, cache] = set.fields(dk);
    let input = &mut [0; MAX_INPUT_LEN][..set.input_len];
    let encrypted = &ciphertext[..set.ciphertext_len - HASH_LEN];
    C::decrypt_once(input, encrypted, private, set);
    let digests = C::digest_inputs([input, rho]);
    session_key(ciphertext, &digests, cache, |out| {
        C::encrypt_once(out, input, ek, set)
    })
}

/// Hide: writes the ciphertext, by `encrypt`, and its confirmation.
fn hide(out: &mut [u8], digest: &Hash, key_hash: &[u8], encrypt: impl FnOnce(&mut [u8])) {
    let (encrypted, confirmation) = out.split_last_chunk_mut().expect("a ciphertext");
    encrypt(encrypted);
    *confirmation = hash(Prefix::Confirm as u8, digest, key_hash);
}

/// The end of Decap, from the digests of the decrypted input and of ρ.
fn session_key(
    ciphertext: &[u8],
    [digest, rejection]: &[Hash; 2],
    key_hash: &[u8],
    encrypt: impl FnOnce(&mut [u8]),
) -> Secret<32> {
    let again = &mut [0; MAX_CIPHERTEXT_LEN][..ciphertext.len()];
    hide(again, digest, key_hash, encrypt);
    let is_valid = Mask::equal(again, ciphertext);
    let [prefix] = is_valid.select(&[1], &[0]);
    Secret(hash(
        prefix,
        &is_valid.select(digest, rejection),
        ciphertext,
    ))
}

/// Whether key generation could have written these fields. `dk` has the right length.
#[inline(never)]
pub fn check_fields(dk: &[u8], set: &Parameters) -> Result<(), Error> {
    let [private, ek, _, cache] = set.fields(dk);
    let refuse = |cause| Err(Error::InconsistentKey { cause });
    if !Mask::equal(cache, &hash(Prefix::PublicKey as u8, ek, &[])).declassify() {
        return refuse("the stored hash is not that of its public key");
    }
    let (kernels, mut small) = (Kernels::selected(), [0; MAX_LEN]);
    let again = &mut [0; MAX_INPUT_LEN][..set.small_len];
    // The short polynomial comes first, so it is the one left in `small`.
    let (short, inverse) = private.split_at(set.small_len);
    for encoded in [inverse, short]
        .into_iter()
        .filter(|encoded| !encoded.is_empty())
    {
        kernels.decode_small(&mut small, encoded);
        kernels.encode_small(again, &small);
        if !Mask::equal(again, encoded).declassify() {
            return refuse(
                "a small coefficient is not -1, 0 or 1, or the padding after them is not zero",
            );
        }
    }
    if !has_weight(&small, set).declassify() {
        return refuse("its short polynomial does not have the parameter set's weight");
    }
    Ok(())
}

pub fn has_weight(small: &[i16], set: &Parameters) -> Mask {
    Mask::equal(
        &Kernels::selected().weight(small).to_le_bytes(),
        &(set.w as u16).to_le_bytes(),
    )
}
