//! X-Wing in groups of eight, so that X25519 and Keccak have an item in each lane.
//!
//! Callers provide the `wipe::scope`.

use alloc::vec::Vec;
use arrayvec::ArrayVec;

use super::super::{join, split, x25519};
use super::{CT_LEN, CT_M_LEN, LABEL, MlKem, PK_M_LEN, Private, Public};
use super::{check_ciphertext, check_private_key, check_public_key};
use crate::hash::{Function, Job, Schedule};
use crate::kem::{Encapsulation, Kem, KeyPair};
use crate::kernel::x25519::{Bytes, GROUP, shared_secrets};
use crate::ml_kem_768::{self, MlKem768};
use crate::schemes::kem::internal::{Core, Received, Sent};
use crate::schemes::{ByteArray, arrays::array};
use crate::{Error, Secret};

type Group<T> = ArrayVec<T, GROUP>;

pub fn key_gen<K: Kem>(seeds: &[K::Seed]) -> Vec<KeyPair<K>> {
    let mut pairs: Vec<_> = seeds.iter().map(|_| KeyPair::BLANK).collect();
    for (pairs, seeds) in pairs.chunks_mut(GROUP).zip(seeds.chunks(GROUP)) {
        let keys = Keys::expand(seeds.iter().map(AsRef::as_ref));
        for (i, (pair, seed)) in pairs.iter_mut().zip(seeds).enumerate() {
            let (pk, sk) = pair.buffers();
            pk[..PK_M_LEN].copy_from_slice(&keys.ml_kem[i].encapsulation_key);
            pk[PK_M_LEN..].copy_from_slice(&keys.pk_x[i]);
            sk.copy_from_slice(seed.as_ref());
        }
    }
    pairs
}

pub fn encaps<K: Kem>(items: &[(&[u8], &K::Coins)]) -> Vec<Sent<K>> {
    let check = |(pk, _): &(&[u8], _)| check_public_key(pk);
    in_checked_groups(items, check, |group, results| {
        let (mut halves, mut ek_x, mut pk_x) = (Group::new(), Group::new(), Group::new());
        for (pk, eseed) in group {
            let (pk, eseed) = (split::<PK_M_LEN>(pk), split::<32>(eseed.as_ref()));
            halves.push((&pk.0[..], eseed.0));
            ek_x.push(*eseed.1);
            pk_x.push(*pk.1);
        }
        let sent_m = MlKem::encaps_batch::<MlKem768>(&halves);
        finish_encaps(&sent_m, &ek_x, &pk_x, |sent| results.push(sent));
    })
}

pub fn encaps_prepared<K: Kem>(items: &[(&Public, &K::Coins)]) -> Vec<Encapsulation<K>> {
    let mut results = Vec::with_capacity(items.len());
    for group in items.chunks(GROUP) {
        let (mut sent_m, mut ek_x, mut pk_x) = (Group::new(), Group::new(), Group::new());
        for (public, eseed) in group {
            let (m, scalar) = split::<32>(eseed.as_ref());
            sent_m.push(Ok(Encapsulation::of(&public.pk_m, m)));
            ek_x.push(*scalar);
            pk_x.push(public.pk_x);
        }
        finish_encaps(&sent_m, &ek_x, &pk_x, |sent| {
            results.push(sent.expect("ML-KEM's part has not failed"));
        });
    }
    results
}

/// The rest of EncapsulateDerand, once ML-KEM has run.
fn finish_encaps<K: Kem>(
    sent_m: &[Sent<MlKem768>],
    ek_x: &[Bytes],
    pk_x: &[Bytes],
    mut emit: impl FnMut(Sent<K>),
) {
    let ct_x = x25519::public_keys(ek_x);
    let ss_m = sent_m.iter().map(|sent| match sent {
        Ok(sent) => sent.shared_secret.0,
        Err(_) => [0; 32],
    });
    let secrets = combine(ss_m, &shared_secrets(ek_x, pk_x), &ct_x, pk_x);
    for ((sent, ct_x), secret) in sent_m.iter().zip(&ct_x).zip(&secrets) {
        emit(sent.as_ref().map_err(Error::clone).map(|sent| {
            let ct = join::<CT_LEN>(&sent.ciphertext, ct_x);
            Encapsulation {
                ciphertext: *ByteArray::from_slice(&ct).expect("an X-Wing ciphertext"),
                shared_secret: Secret(*secret.output()),
            }
        }));
    }
}

pub fn decaps(items: &[(&[u8], &[u8])]) -> Vec<Received> {
    let check = |(sk, ct): &(&[u8], &[u8])| check_ciphertext(ct).and(check_private_key(sk));
    in_checked_groups(items, check, |group, results| {
        let keys = Keys::expand(group.iter().map(|(sk, _)| *sk));
        let (mut halves, mut ct_x) = (Group::new(), Group::new());
        for (key, (_, ct)) in keys.ml_kem.iter().zip(group) {
            let ct = split::<CT_M_LEN>(ct);
            halves.push((&key.decapsulation_key[..], &ct.0[..]));
            ct_x.push(*ct.1);
        }
        let ss_m = MlKem::decaps_batch::<MlKem768>(&halves);
        let ss_m = ss_m
            .iter()
            .map(|ss| ss.as_ref().expect("a key just made").0);
        let secrets = combine(ss_m, &shared_secrets(&keys.sk_x, &ct_x), &ct_x, &keys.pk_x);
        results.extend(secrets.iter().map(|secret| Ok(Secret(*secret.output()))));
    })
}

pub fn decaps_prepared(private: &Private, public: &Public, cts: &[&[u8]]) -> Vec<Secret<32>> {
    let mut results = Vec::with_capacity(cts.len());
    for group in cts.chunks(GROUP) {
        let ct_x: Group<_> = group.iter().map(|ct| *split::<CT_M_LEN>(ct).1).collect();
        let ss_x = shared_secrets(&[private.sk_x; GROUP][..group.len()], &ct_x);
        let ss_m = group
            .iter()
            .map(|ct| MlKem::decaps(&private.sk_m, &public.pk_m, &ct[..CT_M_LEN]).0);
        let secrets = combine(ss_m, &ss_x, &ct_x, &[public.pk_x; GROUP]);
        results.extend(secrets.iter().map(|secret| Secret(*secret.output())));
    }
    results
}

/// Has `work` add a result for each of a group of items that pass `check`. The others fail in their
/// places.
fn in_checked_groups<T, R>(
    mut items: &[T],
    check: impl Fn(&T) -> Result<(), Error>,
    mut work: impl FnMut(&[T], &mut Vec<Result<R, Error>>),
) -> Vec<Result<R, Error>> {
    // It never grows, so no reallocation leaves a secret behind.
    let mut results = Vec::with_capacity(items.len());
    while let Some(first) = items.first() {
        let good = items
            .iter()
            .take(GROUP)
            .take_while(|item| check(item).is_ok());
        let count = good.count();
        match check(first) {
            Ok(()) => work(&items[..count], &mut results),
            Err(error) => results.push(Err(error)),
        }
        items = &items[count.max(1)..];
    }
    results
}

/// What expandDecapsulationKey gives for a group of seeds.
struct Keys {
    ml_kem: Vec<ml_kem_768::KeyPair>,
    sk_x: Group<Bytes>,
    pk_x: [Bytes; GROUP],
}

impl Keys {
    fn expand<'a>(seeds: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut stretched: Group<Job> = seeds
            .map(|seed| Job::new(Function::SHAKE256, &[], seed))
            .collect();
        Schedule::new().finish(&mut stretched).run();
        let (mut d_z, mut sk_x) = (Group::new(), Group::new());
        for job in &stretched {
            let (seed, scalar) = job.output::<96>().split_at(64);
            d_z.push(*array(seed));
            sk_x.push(*array(scalar));
        }
        Self {
            ml_kem: MlKem::key_gen_batch::<MlKem768>(&d_z),
            pk_x: x25519::public_keys(&sk_x),
            sk_x,
        }
    }
}

/// The combiner, for each `ss_m`.
fn combine(
    ss_m: impl Iterator<Item = [u8; 32]>,
    ss_x: &[Bytes],
    ct_x: &[Bytes],
    pk_x: &[Bytes],
) -> Group<Job<'static>> {
    let mut jobs = Group::new();
    for (i, ss_m) in ss_m.enumerate() {
        let parts = [&ss_m[..], &ss_x[i], &ct_x[i], &pk_x[i]];
        jobs.push(Job::new(Function::SHA3_256, &parts, LABEL));
    }
    Schedule::new().finish(&mut jobs).run();
    jobs
}
