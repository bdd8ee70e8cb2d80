//! X-Wing (draft-connolly-cfrg-xwing-kem), with the draft's names.

#[cfg(feature = "alloc")]
mod batch;

use super::{split, x25519};
use crate::hash::{Function, Sponge};
use crate::schemes::arrays::array;
use crate::schemes::kem::internal::{Core, Keys, Sizes, Stack};
use crate::{Error, Secret};
#[cfg(feature = "alloc")]
use {
    crate::kem::internal::{Received, Sent, ToOpen},
    crate::kem::{Encapsulation, Kem, KeyPair},
    alloc::vec::Vec,
};

type MlKem = crate::schemes::ml_kem::Scheme<3>;

const PK_M_LEN: usize = MlKem::SIZES.encapsulation_key;
const CT_M_LEN: usize = MlKem::SIZES.ciphertext;
const CT_LEN: usize = CT_M_LEN + x25519::LEN;
const SEED_LEN: usize = 32;
const LABEL: &[u8] = br"\.//^\";

pub struct Scheme;

#[derive(Clone, Copy)]
pub struct Public {
    pk_m: <MlKem as Core>::Public,
    pk_x: [u8; x25519::LEN],
}

#[derive(Clone, Copy)]
pub struct Private {
    seed: [u8; SEED_LEN],
    sk_m: <MlKem as Core>::Private,
    sk_x: [u8; x25519::LEN],
}

impl Core for Scheme {
    type Public = Public;
    type Private = Private;
    const BLANK_PUBLIC: Public = Public {
        pk_m: MlKem::BLANK_PUBLIC,
        pk_x: [0; _],
    };
    const BLANK_PRIVATE: Private = Private {
        seed: [0; _],
        sk_m: MlKem::BLANK_PRIVATE,
        sk_x: [0; _],
    };
    const SIZES: Sizes = Sizes {
        seed: SEED_LEN,
        coins: 32 + x25519::LEN,
        encapsulation_key: PK_M_LEN + x25519::LEN,
        decapsulation_key: SEED_LEN,
        ciphertext: CT_LEN,
    };
    /// X25519 goes less deep than ML-KEM.
    const STACK: Stack = Stack {
        generation: MlKem::STACK.generation + (3 << 10),
        prepared: MlKem::STACK.prepared + (1 << 10),
        one_shot: MlKem::STACK.generation + (3 << 10) + size_of::<(Public, Private)>(),
        batch: MlKem::STACK.batch + (24 << 10),
    };
    const HAS_FAST_BATCHES: bool = true;

    #[inline(never)]
    fn key_gen(pk: &mut [u8], sk: &mut [u8], seed: &[u8]) {
        let expanded = stretch(seed);
        let ((d_z, sk_x), (pk_m, pk_x)) = (split::<64>(&expanded), pk.split_at_mut(PK_M_LEN));
        MlKem::key_gen(pk_m, &mut [0; MlKem::SIZES.decapsulation_key], d_z);
        pk_x.copy_from_slice(&x25519::public_key(sk_x));
        sk.copy_from_slice(seed);
    }

    /// expandDecapsulationKey.
    #[inline(never)]
    fn expand_seed(private: &mut Private, public: &mut Public, seed: &[u8]) {
        expand_ml_kem(private, public, seed);
        public.pk_x = x25519::public_key(&private.sk_x);
    }

    /// Any 32 bytes are an X25519 key.
    #[inline(never)]
    fn load_public(public: &mut Public, pk: &[u8]) -> Result<(), Error> {
        check_public_key(pk)?;
        let (pk_m, pk_x) = split::<PK_M_LEN>(pk);
        public.pk_x = *pk_x;
        MlKem::load_public(&mut public.pk_m, pk_m)
    }

    #[inline(never)]
    fn load_private((private, public): Keys<Self>, sk: &[u8]) -> Result<(), Error> {
        check_private_key(sk)?;
        Self::expand_seed(private, public, sk);
        Ok(())
    }

    fn encode_public(public: &Public, pk: &mut [u8]) {
        MlKem::encode_public(&public.pk_m, &mut pk[..PK_M_LEN]);
        pk[PK_M_LEN..].copy_from_slice(&public.pk_x);
    }

    fn encode_private(private: &Private, _: &Public, sk: &mut [u8]) {
        sk.copy_from_slice(&private.seed);
    }

    fn seed(private: &Private) -> Option<&[u8]> {
        Some(&private.seed)
    }

    /// EncapsulateDerand.
    #[inline(never)]
    fn encaps(public: &Public, ct: &mut [u8], eseed: &[u8]) -> Secret<32> {
        let ((m, ek_x), (ct_m, ct_x)) = (split::<32>(eseed), ct.split_at_mut(CT_M_LEN));
        let (point, ss_x) = x25519::public_key_and_secret(ek_x, &public.pk_x);
        ct_x.copy_from_slice(&point);
        let ss_m = MlKem::encaps(&public.pk_m, ct_m, m);
        combiner(&ss_m, &ss_x, ct_x, &public.pk_x)
    }

    #[inline(never)]
    fn decaps(private: &Private, public: &Public, ct: &[u8]) -> Secret<32> {
        let (ct_m, ct_x) = split::<CT_M_LEN>(ct);
        let ss_m = MlKem::decaps(&private.sk_m, &public.pk_m, ct_m);
        // The draft does not refuse a zero here: the combiner binds ct_X and pk_X instead.
        let ss_x = x25519::shared_secret(&private.sk_x, ct_x);
        combiner(&ss_m, &ss_x, ct_x, &public.pk_x)
    }

    #[inline(never)]
    fn decaps_bytes(sk: &[u8], ct: &[u8]) -> Result<Secret<32>, Error> {
        check_ciphertext(ct)?;
        check_private_key(sk)?;
        let (mut private, mut public) = (Self::BLANK_PRIVATE, Self::BLANK_PUBLIC);
        expand_ml_kem(&mut private, &mut public, sk);
        let (ct_m, ct_x) = split::<CT_M_LEN>(ct);
        let ss_m = MlKem::decaps(&private.sk_m, &public.pk_m, ct_m);
        let (pk_x, ss_x) = x25519::public_key_and_secret(&private.sk_x, ct_x);
        Ok(combiner(&ss_m, &ss_x, ct_x, &pk_x))
    }

    #[cfg(feature = "alloc")]
    fn key_gen_batch<K: Kem<Core = Self>>(seeds: &[K::Seed]) -> Vec<KeyPair<K>> {
        batch::key_gen(seeds)
    }

    #[cfg(feature = "alloc")]
    fn encaps_batch<K: Kem<Core = Self>>(items: &[(&[u8], &K::Coins)]) -> Vec<Sent<K>> {
        batch::encaps(items)
    }

    #[cfg(feature = "alloc")]
    fn decaps_batch<K: Kem<Core = Self>>(items: &[(&[u8], &[u8])]) -> Vec<Received> {
        batch::decaps(items)
    }

    #[cfg(feature = "alloc")]
    fn encaps_prepared_batch<K: Kem<Core = Self>>(
        items: &[(&Public, &K::Coins)],
    ) -> Vec<Encapsulation<K>> {
        batch::encaps_prepared(items)
    }

    #[cfg(feature = "alloc")]
    fn decaps_prepared_batch(items: &[ToOpen<Self>]) -> Vec<Secret<32>> {
        batch::decaps_prepared(items)
    }

    #[cfg(feature = "alloc")]
    fn expand_seeds(keys: &mut [Keys<Self>], seeds: &[&[u8]]) {
        batch::expand(keys, seeds);
    }
}

fn check_public_key(pk: &[u8]) -> Result<(), Error> {
    Error::check_length("X-Wing encapsulation key", pk, PK_M_LEN + x25519::LEN)
}

fn check_private_key(sk: &[u8]) -> Result<(), Error> {
    Error::check_length("X-Wing decapsulation key", sk, SEED_LEN)
}

fn check_ciphertext(ct: &[u8]) -> Result<(), Error> {
    Error::check_length("X-Wing ciphertext", ct, CT_LEN)
}

/// All of expandDecapsulationKey but `pk_x`.
fn expand_ml_kem(private: &mut Private, public: &mut Public, seed: &[u8]) {
    let expanded = stretch(seed);
    let (d_z, sk_x) = split::<64>(&expanded);
    MlKem::expand_seed(&mut private.sk_m, &mut public.pk_m, d_z);
    (private.seed, private.sk_x) = (*array(seed), *sk_x);
}

/// ML-KEM's seed, then X25519's scalar.
fn stretch(seed: &[u8]) -> [u8; 64 + x25519::LEN] {
    Sponge::digest(Function::SHAKE256, &[seed])
}

fn combiner(ss_m: &[u8], ss_x: &[u8], ct_x: &[u8], pk_x: &[u8]) -> Secret<32> {
    let parts = [ss_m, ss_x, ct_x, pk_x, LABEL];
    Secret(Sponge::digest(Function::SHA3_256, &parts))
}
