//! X-Wing in groups of eight, so that X25519 and Keccak have an item in each lane.
//!
//! Callers provide the `wipe::scope`.

use alloc::vec::Vec;
use arrayvec::ArrayVec;

use super::super::{join, split, x25519};
use super::{CT_LEN, CT_M_LEN, LABEL, MlKem, PK_M_LEN, Public, Scheme};
use super::{check_ciphertext, check_private_key, check_public_key};
use crate::hash::{Function, Job, Schedule};
use crate::kem::{Encapsulation, Kem, KeyPair};
use crate::kernel::heap::Heap;
use crate::kernel::wipe::wipe;
use crate::kernel::x25519::{Bytes, GROUP, shared_secrets};
use crate::ml_kem_768::MlKem768;
use crate::schemes::kem::internal::{Core, Keys, Received, Sent, ToOpen};
use crate::schemes::{ByteArray, arrays::array, ml_kem};
use crate::{Error, Secret};

type Group<T> = ArrayVec<T, GROUP>;

pub fn key_gen<K: Kem>(seeds: &[K::Seed]) -> Vec<KeyPair<K>> {
    let mut pairs: Vec<_> = seeds.iter().map(|_| KeyPair::BLANK).collect();
    for (pairs, seeds) in pairs.chunks_mut(GROUP).zip(seeds.chunks(GROUP)) {
        let (d_z, sk_x) = stretch(seeds);
        let mut pairs_m = MlKem::key_gen_batch::<MlKem768>(&d_z);
        let pk_x = x25519::public_keys(&sk_x);
        for (i, pair) in pairs.iter_mut().enumerate() {
            let (pk, sk) = pair.buffers();
            pk[..PK_M_LEN].copy_from_slice(&pairs_m[i].encapsulation_key);
            pk[PK_M_LEN..].copy_from_slice(&pk_x[i]);
            // The caller may never publish it.
            wipe(&mut pairs_m[i].encapsulation_key);
            sk.copy_from_slice(seeds[i].as_ref());
        }
    }
    pairs
}

/// expandDecapsulationKey.
pub fn expand(keys: &mut [Keys<Scheme>], seeds: &[&[u8]]) {
    for (keys, seeds) in keys.chunks_mut(GROUP).zip(seeds.chunks(GROUP)) {
        let (d_z, sk_x) = stretch(seeds);
        let pk_x = x25519::public_keys(&sk_x);
        let (mut keys_m, mut seeds_m) = (Group::new(), Group::new());
        for (i, (private, public)) in keys.iter_mut().enumerate() {
            (private.seed, private.sk_x, public.pk_x) = (*array(seeds[i]), sk_x[i], pk_x[i]);
            keys_m.push((&mut private.sk_m, &mut public.pk_m));
            seeds_m.push(&d_z[i][..]);
        }
        MlKem::expand_seeds(&mut keys_m, &seeds_m);
    }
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
        let mut sent_m = Group::new();
        ml_kem::batch::encaps::<3>(&halves, |result| {
            sent_m.push(result.map(|(ct_m, shared_secret)| Encapsulation {
                ciphertext: *array(ct_m),
                shared_secret,
            }));
        });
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
    let blank = |_| Heap::<_>::new(|| (Scheme::BLANK_PRIVATE, Scheme::BLANK_PUBLIC));
    let mut room: Group<_> = items.iter().take(GROUP).map(blank).collect();
    let check = |(sk, ct): &(&[u8], &[u8])| check_ciphertext(ct).and(check_private_key(sk));
    in_checked_groups(items, check, |group, results| {
        let (mut keys, mut seeds) = (Group::new(), Group::new());
        for (key, (sk, _)) in room.iter_mut().zip(group) {
            let (private, public) = &mut **key;
            keys.push((private, public));
            seeds.push(*sk);
        }
        expand(&mut keys, &seeds);
        let items = keys.iter().zip(group);
        let items: Group<_> = items
            .map(|(key, (_, ct))| (&*key.0, &*key.1, *ct))
            .collect();
        decaps_group(&items, |secret| results.push(Ok(secret)));
    })
}

pub fn decaps_prepared(items: &[ToOpen<Scheme>]) -> Vec<Secret<32>> {
    let mut results = Vec::with_capacity(items.len());
    for group in items.chunks(GROUP) {
        decaps_group(group, |secret| results.push(secret));
    }
    results
}

fn decaps_group(group: &[ToOpen<Scheme>], mut emit: impl FnMut(Secret<32>)) {
    let (mut items_m, [mut sk_x, mut pk_x, mut ct_x]) =
        (Group::new(), [const { Group::new_const() }; 3]);
    for (private, public, ct) in group {
        let ct = split::<CT_M_LEN>(ct);
        items_m.push((&private.sk_m, &public.pk_m, &ct.0[..]));
        sk_x.push(private.sk_x);
        pk_x.push(public.pk_x);
        ct_x.push(*ct.1);
    }
    let ss_m = MlKem::decaps_prepared_batch(&items_m);
    let ss_x = shared_secrets(&sk_x, &ct_x);
    for secret in &combine(ss_m.iter().map(|ss| ss.0), &ss_x, &ct_x, &pk_x) {
        emit(Secret(*secret.output()));
    }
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

/// ML-KEM's seeds, and X25519's scalars.
fn stretch(seeds: &[impl AsRef<[u8]>]) -> (Group<[u8; 64]>, Group<Bytes>) {
    let jobs = seeds
        .iter()
        .map(|seed| Job::new(Function::SHAKE256, &[], seed.as_ref()));
    let mut jobs: Group<Job> = jobs.collect();
    Schedule::new().finish(&mut jobs).run();
    let (mut d_z, mut sk_x) = (Group::new(), Group::new());
    for job in &jobs {
        let (seed, scalar) = split(job.output::<96>());
        d_z.push(*seed);
        sk_x.push(*scalar);
    }
    (d_z, sk_x)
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
