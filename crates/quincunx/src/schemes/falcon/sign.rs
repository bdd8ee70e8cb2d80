//! A prepared private key, and Sign (Algorithm 10). Call these inside a `wipe::scope`.

use super::basis::Basis;
use super::parameters::{Parameters, Purpose};
use super::sampler_z::SamplerZ;
use super::spectrum::Spectrum;
use super::tree::Tree;
use super::verify::{Poly, Public, hash_to_point};
use super::{Format, encoding};
use crate::Error;
use crate::hash::stream::{Cipher, Stream};
use crate::kernel::ct::{declassify, declassify_bit};
use crate::kernel::falcon::Q;
use crate::signature::internal::{Pending, Salted};
use crate::toolkit::buffers::Wiped;
use alloc::vec::Vec;

#[derive(Clone)]
pub struct Private {
    minus_f: Spectrum,
    minus_big_f: Spectrum,
    tree: Tree,
    /// Keys the nonce and the sampler, so that guessing the coins is not enough to know either.
    pub digest: Wiped<u8>,
}

impl Private {
    /// Expands `basis`, whose encoding is `bytes`.
    pub fn new(basis: Basis, bytes: &[u8], set: &Parameters) -> Result<Self, Error> {
        let (tree, mut digest) = (Tree::new(&basis, set)?, Wiped::zeros(32));
        digest.copy_from_slice(&set.derive::<32>(Purpose::KeyDigest, [bytes, &[], &[]]));
        Ok(Self {
            minus_f: basis.first.minus_f,
            minus_big_f: basis.minus_big_f,
            tree,
            digest,
        })
    }

    /// Line 1.
    pub fn salt(&self, salted: &mut Salted, coins: &[u8; 32], set: &Parameters) {
        salted.salt = set.derive(Purpose::Nonce, [&self.digest, coins, &[]]);
        salted.coins = *coins;
        declassify(&mut salted.salt); // part of the signature
    }

    pub fn sign(
        &self,
        public: &Public,
        pending: &mut Pending,
        format: Format,
        set: &Parameters,
    ) -> Result<Vec<u8>, Error> {
        let salted = pending.salted.as_ref().expect("signing has started");
        let (mut c, mut s2) = (Poly::ZERO, Poly::ZERO);
        let s2 = &mut s2.0[..set.n];
        hash_to_point(&mut c, &mut pending.hash, set);
        // The stream depends on 434 bits of the hashed point too, so reused coins do not repeat it.
        let point: [_; 32] = core::array::from_fn(|i| c.0[i].to_le_bytes());
        let fields = [&self.digest, &salted.coins[..], point.as_flattened()];
        let key = set.derive(Purpose::Sampling, fields);
        self.sample(s2, public, &c, &key, set, |s2| {
            encoding::fits_signature(s2, set)
        })?;
        declassify(s2); // the signature
        Ok(encoding::encode_signature(&salted.salt, s2, format, set))
    }

    /// Lines 3 to 11: the first s2 for the point `c` that is within the norm bound, and `fits`.
    pub fn sample(
        &self,
        s2: &mut [i16],
        public: &Public,
        c: &Poly,
        key: &[u8; 32],
        set: &Parameters,
        fits: impl Fn(&[i16]) -> bool,
    ) -> Result<(), Error> {
        let (mut stream, mut s1) = (Stream::new(Cipher::Aes256Ctr, key), Poly::ZERO);
        let s1 = &mut s1.0[..set.n];
        let mut sampler = SamplerZ::new(&mut stream, &set.tables().base);

        // Line 3: t = (c, 0) B⁻¹ = (-c F, c f) / q.
        let c_over_q = Spectrum::of(&c.0, 1.0 / f64::from(Q), set);
        loop {
            let mut t0 = Spectrum::products(&[[&c_over_q, &self.minus_big_f]]);
            let mut t1 = Spectrum::products(&[[&c_over_q, &self.minus_f]]);
            t1.0.iter_mut().for_each(|x| *x = -*x);
            self.tree.sample([&mut t0, &mut t1], &mut sampler, set);
            sampler.check()?;
            // Line 7 for s2 alone. s1 comes as in verification, so a wrong s2 is never released.
            Spectrum::products(&[[&t0, &self.minus_f], [&t1, &self.minus_big_f]]).round(s2, set);
            s1.copy_from_slice(s2);
            if declassify_bit((public.squared_norm(c, s1) <= set.norm_bound) & fits(s2)) {
                return Ok(());
            }
        }
    }
}
