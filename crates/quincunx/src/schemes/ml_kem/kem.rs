//! The internal algorithms (section 6) and input checks (section 7), one operation at a time.
//!
//! The standard's steps are reordered so that independent hashes share Keccak's lanes;
//! `docs/architecture.md` counts the steps. Callers provide the `wipe::scope`.

use super::k_pke::{self, EncryptionKey, KeyGeneration};
use super::parameters::{MAX_CIPHERTEXT_LEN, Set};
use super::streams::{Matrix, Noise, g, h, halves, j};
use crate::hash::{Function, Job, Schedule, Sponge};
use crate::kernel::ct::{Mask, declassify};
use crate::kernel::q3329::{ENCODED_LEN, NttPoly};
use crate::{Error, Secret};

/// The fields of a decapsulation key (Algorithm 18, lines 1-4).
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub dk_pke: &'a [u8],
    pub ek: &'a [u8],
    pub h: &'a [u8; 32],
    pub z: &'a [u8; 32],
}

impl<'a> Fields<'a> {
    /// With the type check of section 7.3.
    pub fn split<const K: usize>(dk: &'a [u8]) -> Result<Self, Error> {
        Error::check_length(Set::<K>::DK_NAME, dk, Set::<K>::DK_LEN)?;
        let (dk_pke, rest) = dk.split_at(Set::<K>::VECTOR_LEN);
        let (ek, rest) = rest.split_at(Set::<K>::EK_LEN);
        let (h, z) = halves(rest.try_into().expect("the length was checked"));
        Ok(Self { dk_pke, ek, h, z })
    }

    /// The hash check of section 7.3.
    pub fn check_hash(&self, hash_of_ek: &[u8; 32]) -> Result<(), Error> {
        if self.h != hash_of_ek {
            let cause = "its stored hash H(ek) is not the hash of its encapsulation key";
            return Err(Error::InconsistentKey { cause });
        }
        Ok(())
    }
}

/// The fields of a decapsulation key, for writing: dk_PKE, ek, h and z.
pub fn fields_mut<const K: usize>(dk: &mut [u8]) -> [&mut [u8]; 4] {
    let (dk_pke, rest) = dk.split_at_mut(Set::<K>::VECTOR_LEN);
    let (ek, rest) = rest.split_at_mut(Set::<K>::EK_LEN);
    let (h, z) = rest.split_at_mut(32);
    [dk_pke, ek, h, z]
}

/// ρ, the end of an encapsulation key.
pub fn rho_of(ek: &[u8]) -> &[u8; 32] {
    ek.last_chunk().expect("the length was checked")
}

/// Writes ρ into `ek`, and returns σ, from a finished G(d ‖ k) (Algorithm 13, line 1).
pub fn publish_rho<'a, const K: usize>(ek: &mut [u8], g: &'a Job) -> &'a [u8; 32] {
    let (rho, sigma) = halves(g.output());
    let in_ek = &mut ek[Set::<K>::VECTOR_LEN..];
    in_ek.copy_from_slice(rho);
    declassify(in_ek); // part of the public key
    sigma
}

/// Algorithm 16. `on_row` sees each row's results, for a key object to keep.
pub fn key_gen<const K: usize>(
    dk: &mut [u8],
    seed: &[u8; 64],
    mut on_row: impl FnMut(usize, &KeyGeneration<K>),
) {
    let (d, z) = halves(seed);
    let [dk_pke, ek, hash, z_field] = fields_mut::<K>(dk);
    let mut rho_sigma = [g(d, &[K as u8])];
    Schedule::new().finish(&mut rho_sigma).run();
    let (mut noise, mut matrix) = (Noise::<K>::BLANK, Matrix::<K>::BLANK);
    noise.start_for_key(publish_rho::<K>(ek, &rho_sigma[0]));
    matrix.start(rho_of(ek), false);

    // H(ek) is the longest chain. It takes in each row while the later rows are squeezed.
    let mut hash_of_ek = Sponge::new(Function::SHA3_256);
    let mut generation = KeyGeneration::NEW;
    for i in 0..K {
        let (so_far, later) = matrix.0.split_at_mut(i + 1);
        let previous = &ek[i.saturating_sub(1) * ENCODED_LEN..i * ENCODED_LEN];
        noise
            .add_to(&mut Schedule::new())
            .finish(&mut so_far[i])
            .absorb(&mut hash_of_ek, previous)
            .ride(later.as_flattened_mut())
            .run();
        if i == 0 {
            generation.secret(dk_pke, &noise);
        }
        generation.row(ek, i, &matrix.0[i], &noise);
        on_row(i, &generation);
    }
    hash_of_ek.absorb(&ek[(K - 1) * ENCODED_LEN..]);
    hash_of_ek.squeeze(hash);
    z_field.copy_from_slice(z);
}

/// An encapsulation key, with all that can be computed before the message is known.
#[derive(Clone, Copy)]
pub struct PublicKey<const K: usize> {
    pub key: EncryptionKey<K>,
    rho: [u8; 32],
    /// H(ek).
    pub hash: [u8; 32],
}

impl<const K: usize> PublicKey<K> {
    pub const ZERO: Self = Self {
        key: EncryptionKey::ZERO,
        rho: [0; 32],
        hash: [0; 32],
    };

    /// Makes the checks of section 7.2, and expands the matrix beside H(ek). `what` names the
    /// bytes in an error.
    pub fn load(&mut self, ek: &[u8], what: &'static str) -> Result<(), Error> {
        Error::check_length(what, ek, Set::<K>::EK_LEN)?;
        k_pke::decode(&mut self.key.t_hat, ek, what)?;
        self.rho = *rho_of(ek);
        let (mut hash, mut matrix) = ([h(ek)], Matrix::BLANK);
        Schedule::new()
            .finish(&mut hash)
            .finish(matrix.start(&self.rho, true))
            .run();
        self.key.sample_matrix(&matrix);
        self.hash = *hash[0].output();
        Ok(())
    }

    /// Takes row `i` of Â and of t̂, as key generation makes them.
    pub fn keep_row(&mut self, i: usize, generation: &KeyGeneration<K>) {
        self.key.t_hat[i] = generation.t_hat_entry;
        for (row, entry) in self
            .key
            .a_hat_transposed
            .iter_mut()
            .zip(&generation.a_hat_row)
        {
            row[i] = *entry;
        }
    }

    pub fn encode(&self, ek: &mut [u8]) {
        k_pke::encode(ek, &self.key.t_hat);
        ek[Set::<K>::VECTOR_LEN..].copy_from_slice(&self.rho);
    }

    /// Algorithm 17.
    pub fn encaps(&self, c: &mut [u8], m: &[u8; 32]) -> Secret<32> {
        let k_r = Sponge::digest(Function::SHA3_512, &[m, &self.hash]); // line 1
        let (k, r) = halves(&k_r);
        let mut noise = Noise::BLANK;
        noise.start_for_encryption(r);
        noise.add_to(&mut Schedule::new()).run();
        self.key.encrypt(c, m, &noise); // line 2
        Secret(*k)
    }
}

/// A decapsulation key, decoded and expanded.
#[derive(Clone, Copy)]
pub struct PrivateKey<const K: usize> {
    pub s_hat: [NttPoly; K],
    /// d ‖ z, where d is zero unless `has_seed`.
    seed: [u8; 64],
    has_seed: bool,
}

impl<const K: usize> PrivateKey<K> {
    pub const ZERO: Self = Self {
        s_hat: [NttPoly::ZERO; K],
        seed: [0; 64],
        has_seed: false,
    };

    /// Algorithm 16, keeping the matrix. `dk` is scratch space.
    pub fn generate(&mut self, public: &mut PublicKey<K>, seed: &[u8; 64], dk: &mut [u8]) {
        key_gen::<K>(dk, seed, |i, generation| public.keep_row(i, generation));
        self.keep_rest(public, seed, dk);
    }

    /// Takes from a new `dk` what [`PublicKey::keep_row`] has not.
    pub fn keep_rest(&mut self, public: &mut PublicKey<K>, seed: &[u8; 64], dk: &mut [u8]) {
        let [dk_pke, ek, hash, _] = fields_mut::<K>(dk);
        public.rho = *rho_of(ek);
        public.hash.copy_from_slice(hash);
        k_pke::decode(&mut self.s_hat, dk_pke, Set::<K>::DK_NAME).expect("ŝ was just encoded");
        (self.seed, self.has_seed) = (*seed, true);
    }

    /// Makes the checks of section 7.3, and the modulus check on both vectors.
    pub fn load(&mut self, public: &mut PublicKey<K>, dk: &[u8]) -> Result<(), Error> {
        let fields = Fields::split::<K>(dk)?;
        k_pke::decode(&mut self.s_hat, fields.dk_pke, Set::<K>::DK_NAME)?;
        public.load(fields.ek, Set::<K>::DK_NAME)?;
        self.seed[32..].copy_from_slice(fields.z);
        fields.check_hash(&public.hash)
    }

    pub fn encode(&self, public: &PublicKey<K>, dk: &mut [u8]) {
        let [dk_pke, ek, hash, z] = fields_mut::<K>(dk);
        k_pke::encode(dk_pke, &self.s_hat);
        public.encode(ek);
        hash.copy_from_slice(&public.hash);
        z.copy_from_slice(self.z());
    }

    pub fn seed(&self) -> Option<&[u8]> {
        self.has_seed.then_some(&self.seed)
    }

    pub fn z(&self) -> &[u8; 32] {
        halves(&self.seed).1
    }

    /// Algorithm 18. J is the longest chain, so it starts beside G.
    pub fn decaps(&self, public: &PublicKey<K>, c: &[u8]) -> Secret<32> {
        let m = k_pke::decrypt(&self.s_hat, c); // line 5
        let (mut k_r, mut k_bar) = ([g(&m, &public.hash)], [j(self.z(), c)]); // lines 6-7
        Schedule::new().finish(&mut k_r).ride(&mut k_bar).run();
        let (k, r) = halves(k_r[0].output());
        let mut noise = Noise::BLANK;
        noise.start_for_encryption(r);
        noise.add_to(&mut Schedule::new()).finish(&mut k_bar).run();
        Secret(reencrypts_to(&public.key, c, &m, &noise).select(k, k_bar[0].output()))
    }
}

/// Algorithm 18, lines 8-9. The answer stays secret.
pub fn reencrypts_to<const K: usize>(
    key: &EncryptionKey<K>,
    c: &[u8],
    m: &[u8; 32],
    noise: &Noise<K>,
) -> Mask {
    let again = &mut [0; MAX_CIPHERTEXT_LEN][..Set::<K>::CIPHERTEXT_LEN];
    key.encrypt(again, m, noise);
    Mask::equal(c, again)
}

/// The length and modulus checks on dk_PKE and c, then Algorithm 18, lines 1-5.
pub fn split_and_decrypt<'a, const K: usize>(
    dk: &'a [u8],
    c: &[u8],
) -> Result<(Fields<'a>, [u8; 32]), Error> {
    let fields = Fields::split::<K>(dk)?;
    Error::check_length(Set::<K>::CIPHERTEXT_NAME, c, Set::<K>::CIPHERTEXT_LEN)?;
    let mut s_hat = [NttPoly::ZERO; K];
    k_pke::decode(&mut s_hat, fields.dk_pke, Set::<K>::DK_NAME)?;
    Ok((fields, k_pke::decrypt(&s_hat, c)))
}

/// Algorithm 18 from bytes. The hash check runs beside the work, and is judged at the end.
pub fn decaps<const K: usize>(dk: &[u8], c: &[u8]) -> Result<Secret<32>, Error> {
    let (fields, m) = split_and_decrypt::<K>(dk, c)?;
    let mut key = EncryptionKey::<K>::ZERO;
    k_pke::decode(&mut key.t_hat, fields.ek, Set::<K>::DK_NAME)?;

    let mut k_r = [g(&m, fields.h)]; // line 6
    let mut chains = [h(fields.ek), j(fields.z, c)]; // line 7
    let mut matrix = Matrix::BLANK;
    let entries = matrix.start(rho_of(fields.ek), true);
    Schedule::new()
        .finish(&mut k_r)
        .ride(&mut chains)
        .ride(entries)
        .run();
    let (k, r) = halves(k_r[0].output());
    let mut noise = Noise::BLANK;
    noise.start_for_encryption(r);
    noise
        .add_to(&mut Schedule::new())
        .finish(&mut chains)
        .finish(entries)
        .run();

    let [hash_of_ek, k_bar] = &chains;
    fields.check_hash(hash_of_ek.output())?;
    key.sample_matrix(&matrix);
    Ok(Secret(
        reencrypts_to(&key, c, &m, &noise).select(k, k_bar.output()),
    ))
}
