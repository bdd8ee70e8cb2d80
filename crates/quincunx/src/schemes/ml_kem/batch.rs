//! Many operations at once, with every Keccak lane full.
//!
//! Items go in groups. A group's G hashes share one step, and its long chains, H and J, ride in
//! the lanes that each item's matrix and noise leave idle. Callers provide the `wipe::scope`.

use super::k_pke::{self, EncryptionKey, KeyGeneration};
use super::kem::{Fields, PrivateKey, PublicKey};
use super::kem::{fields_mut, publish_rho, reencrypts_to, rho_of, split_and_decrypt};
use super::parameters::{MAX_CIPHERTEXT_LEN, Set};
use super::streams::{Matrix, Noise, g, h, halves, j};
use crate::hash::{Job, Schedule};
use crate::kernel::keccak::MAX_LANES;
use crate::schemes::arrays::array;
use crate::{Error, Secret};
use arrayvec::ArrayVec;

type Group<T> = ArrayVec<T, MAX_LANES>;

/// Algorithm 16 for each seed, into the bytes that `dk` finds in each key. `on_row` sees each key's
/// number and rows.
pub fn key_gen<const K: usize, T>(
    keys: &mut [T],
    seeds: &[impl AsRef<[u8]>],
    dk: impl Fn(&mut T) -> &mut [u8],
    mut on_row: impl FnMut(usize, usize, &KeyGeneration<K>),
) {
    let (mut generation, mut number) = (KeyGeneration::<K>::NEW, 0);
    // A group's H(ek) rides beside the next group, so an empty group comes last.
    let mut unhashed = Group::<(&[u8], &mut [u8])>::new();
    let groups = keys.chunks_mut(MAX_LANES).zip(seeds.chunks(MAX_LANES));
    for (keys, seeds) in groups.chain([Default::default()]) {
        let mut rho_sigma: Group<_> = seeds
            .iter()
            .map(|seed| g(halves(array(seed.as_ref())).0, &[K as u8]))
            .collect();
        Schedule::new().finish(&mut rho_sigma).run();
        let previous = unhashed.take();
        let mut hashes: Group<_> = previous.iter().map(|&(ek, _)| h(ek)).collect();

        for ((key, seed), rho_sigma) in keys.iter_mut().zip(seeds).zip(&rho_sigma) {
            let [dk_pke, ek, hash, z] = fields_mut::<K>(dk(key));
            let (mut noise, mut matrix) = (Noise::BLANK, Matrix::<K>::BLANK);
            noise.start_for_key(publish_rho::<K>(ek, rho_sigma));
            let entries = matrix.start(rho_of(ek), false);
            noise
                .add_to(&mut Schedule::new())
                .finish(entries)
                .ride(&mut hashes)
                .run();
            generation.secret(dk_pke, &noise);
            for (i, row) in matrix.0.iter().enumerate() {
                generation.row(ek, i, row, &noise);
                on_row(number, i, &generation);
            }
            number += 1;
            z.copy_from_slice(halves(array(seed.as_ref())).1);
            unhashed.push((ek, hash));
        }
        Schedule::new().finish(&mut hashes).run();
        for ((_, field), hash) in previous.into_iter().zip(&hashes) {
            field.copy_from_slice(hash.output::<32>());
        }
    }
}

/// Algorithm 16 for each seed, into key objects.
pub fn expand<const K: usize>(
    keys: &mut [(&mut PrivateKey<K>, &mut PublicKey<K>)],
    seeds: &[&[u8]],
) {
    let mut dks = alloc::vec![Secret::<{ Set::<4>::DK_LEN }>::ZERO; keys.len().min(MAX_LANES)];
    for (keys, seeds) in keys.chunks_mut(MAX_LANES).zip(seeds.chunks(MAX_LANES)) {
        key_gen::<K, _>(
            &mut dks[..keys.len()],
            seeds,
            |dk| &mut dk.0[..Set::<K>::DK_LEN],
            |number, i, generation| keys[number].1.keep_row(i, generation),
        );
        for (((private, public), seed), dk) in keys.iter_mut().zip(seeds).zip(&mut dks) {
            private.keep_rest(public, array(seed), &mut dk.0[..Set::<K>::DK_LEN]);
        }
    }
}

/// Algorithm 17 for each `(ek, m)`. `emit` gets each ciphertext and shared secret, in order.
pub fn encaps<const K: usize>(
    items: &[(&[u8], &[u8; 32])],
    mut emit: impl FnMut(Result<(&[u8], Secret<32>), Error>),
) {
    // A key of the wrong length is refused below, and may be too long to be worth hashing.
    let hash_jobs = |group: usize| -> Group<_> {
        let keys = items.iter().skip(group * MAX_LANES).take(MAX_LANES);
        keys.map(|(ek, _)| h(ek.get(..Set::<K>::EK_LEN).unwrap_or_default()))
            .collect()
    };
    let mut key = EncryptionKey::<K>::ZERO;
    let c = &mut [0; MAX_CIPHERTEXT_LEN][..Set::<K>::CIPHERTEXT_LEN];
    let mut hashes = hash_jobs(0);
    for (group, items) in items.chunks(MAX_LANES).enumerate() {
        Schedule::new().finish(&mut hashes).run();
        let mut k_r: Group<_> = items
            .iter()
            .zip(&hashes)
            .map(|((_, m), h)| g(m, h.output::<32>()))
            .collect();
        Schedule::new().finish(&mut k_r).run();

        hashes = hash_jobs(group + 1);
        for (&(ek, m), k_r) in items.iter().zip(&k_r) {
            let (k, r) = halves(k_r.output());
            let mut noise = Noise::BLANK;
            noise.start_for_encryption(r);
            let loaded = Error::check_length(Set::<K>::EK_NAME, ek, Set::<K>::EK_LEN)
                .and_then(|()| load(&mut key, ek, Set::<K>::EK_NAME, &mut noise, &mut hashes));
            emit(loaded.map(|()| {
                key.encrypt(c, m, &noise);
                (&*c, Secret(*k))
            }));
        }
    }
}

/// Algorithm 18 for each `(dk, c)`. `emit` gets each shared secret, in order.
pub fn decaps<const K: usize>(
    items: &[(&[u8], &[u8])],
    mut emit: impl FnMut(Result<Secret<32>, Error>),
) {
    let mut key = EncryptionKey::<K>::ZERO;
    for items in items.chunks(MAX_LANES) {
        let decrypted: Group<_> = items
            .iter()
            .map(|(dk, c)| split_and_decrypt::<K>(dk, c))
            .collect();
        // Only the items that got this far have jobs.
        let mut pending = Group::<(&Fields, &[u8; 32], &[u8])>::new();
        for (decrypted, (_, c)) in decrypted.iter().zip(items) {
            pending.extend(decrypted.iter().map(|(fields, m)| (fields, m, *c)));
        }
        let mut k_r: Group<_> = pending
            .iter()
            .map(|(fields, m, _)| g(m, fields.h))
            .collect();
        let mut chains: Group<_> = pending
            .iter()
            .map(|(fields, _, c)| [h(fields.ek), j(fields.z, c)])
            .collect();
        Schedule::new()
            .finish(&mut k_r)
            .ride(chains.as_flattened_mut())
            .run();

        let mut verdicts = Group::new();
        for (&(fields, m, c), k_r) in pending.iter().zip(&k_r) {
            let mut noise = Noise::BLANK;
            noise.start_for_encryption(halves(k_r.output()).1);
            let loaded = load(
                &mut key,
                fields.ek,
                Set::<K>::DK_NAME,
                &mut noise,
                chains.as_flattened_mut(),
            );
            verdicts.push(loaded.map(|()| reencrypts_to(&key, c, m, &noise)));
        }
        Schedule::new().finish(chains.as_flattened_mut()).run();

        let mut next = 0;
        for decrypted in &decrypted {
            emit(
                decrypted
                    .as_ref()
                    .map_err(Error::clone)
                    .and_then(|(fields, _)| {
                        let (verdict, k_r, [hash_of_ek, k_bar]) =
                            (&verdicts[next], &k_r[next], &chains[next]);
                        next += 1;
                        let genuine = verdict.clone()?;
                        fields.check_hash(hash_of_ek.output())?;
                        Ok(Secret(
                            genuine.select(halves(k_r.output()).0, k_bar.output()),
                        ))
                    }),
            );
        }
    }
}

/// Algorithm 18 for each key object and ciphertext. `emit` gets each shared secret, in order.
pub fn decaps_prepared<const K: usize>(
    items: &[(&PrivateKey<K>, &PublicKey<K>, &[u8])],
    mut emit: impl FnMut(Secret<32>),
) {
    for items in items.chunks(MAX_LANES) {
        let (mut ms, mut k_r, mut k_bar) = (Group::new(), Group::new(), Group::new());
        for (private, public, c) in items {
            let m = k_pke::decrypt(&private.s_hat, c);
            k_r.push(g(&m, &public.hash));
            k_bar.push(j(private.z(), c));
            ms.push(m);
        }
        Schedule::new().finish(&mut k_r).ride(&mut k_bar).run();
        let mut verdicts = Group::new();
        for (((_, public, c), m), k_r) in items.iter().zip(&ms).zip(&k_r) {
            let mut noise = Noise::BLANK;
            noise.start_for_encryption(halves(k_r.output()).1);
            noise.add_to(&mut Schedule::new()).ride(&mut k_bar).run();
            verdicts.push(reencrypts_to(&public.key, c, m, &noise));
        }
        Schedule::new().finish(&mut k_bar).run();
        for ((genuine, k_r), k_bar) in verdicts.iter().zip(&k_r).zip(&k_bar) {
            emit(Secret(
                genuine.select(halves(k_r.output()).0, k_bar.output()),
            ));
        }
    }
}

/// Decodes and expands one item's key, and finishes its noise.
fn load<const K: usize>(
    key: &mut EncryptionKey<K>,
    ek: &[u8],
    what: &'static str,
    noise: &mut Noise<K>,
    riders: &mut [Job],
) -> Result<(), Error> {
    k_pke::decode(&mut key.t_hat, ek, what)?;
    let mut matrix = Matrix::BLANK;
    let entries = matrix.start(rho_of(ek), true);
    noise
        .add_to(&mut Schedule::new())
        .finish(entries)
        .ride(riders)
        .run();
    key.sample_matrix(&matrix);
    Ok(())
}
