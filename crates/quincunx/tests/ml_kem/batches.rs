//! A batch gives what its items would give alone, whatever its size and whatever its neighbours.

use quincunx::Kem;
use quincunx::kem::{DecapsulationKey, EncapsulationKey};
use testdata::{Random, effort};

use crate::common::{each, with_bit_flipped};
use crate::exchange::{Exchange, assert_repeats, with_coefficient};
use crate::sets::SETS;

/// Every remainder by the lane counts, then sizes around their larger multiples.
fn sizes() -> Vec<usize> {
    let larger: &[usize] = effort().pick(
        &[33],
        &[31, 32, 33, 63, 64, 65, 129],
        &[255, 256, 257, 1000],
    );
    (0..=20).chain(larger.iter().copied()).collect()
}

#[test]
fn every_size() {
    let mut random = Random::new(7);
    let sizes = sizes();
    for set in &SETS {
        let exchanges = each(0..sizes[sizes.len() - 1], |_| {
            Exchange::random(set, &mut random)
        });
        for &size in &sizes {
            assert_repeats(&set.batch, &exchanges[exchanges.len() - size..]);
        }
    }
}

/// An exchange's inputs, with at most one fault.
struct Item {
    ek: Vec<u8>,
    m: [u8; 32],
    dk: Vec<u8>,
    ciphertext: Vec<u8>,
}

impl Item {
    const FAULTS: usize = 6;

    /// A `fault` of `FAULTS` or more leaves the item good.
    fn new(exchange: &Exchange, fault: usize) -> Self {
        let (mut ek, mut dk) = (exchange.keys.ek.clone(), exchange.keys.dk.clone());
        let mut ciphertext = exchange.sent.ciphertext.clone();
        match fault {
            0 => (ek, dk) = (vec![], vec![]),
            1 => {
                (ek, dk) = (
                    with_coefficient(&ek, 300, 4095),
                    with_coefficient(&dk, 300, 4095),
                )
            }
            2 => ek.push(0),
            3 => dk = with_bit_flipped(&dk, 8 * (dk.len() - 40)), // in H(ek)
            4 => ciphertext.truncate(100),
            5 => ciphertext[0] ^= 1,
            _ => {}
        }
        Self {
            ek,
            m: exchange.m,
            dk,
            ciphertext,
        }
    }
}

#[test]
fn bad_items_leave_their_neighbours_alone() {
    let mut random = Random::new(8);
    for set in &SETS {
        let exchanges = each(0..9, |_| Exchange::random(set, &mut random));
        let sizes = sizes().into_iter().step_by(effort().pick(3, 1, 1));
        let mixed = each(sizes, |size| {
            each(0..size, |_| random.below(2 * Item::FAULTS))
        });
        let all_bad = each(0..Item::FAULTS, |fault| vec![fault; 9]);
        let mut refused = 0;
        for faults in mixed.into_iter().chain(all_bad) {
            let items = each(exchanges.iter().cycle().zip(&faults), |(x, &fault)| {
                Item::new(x, fault)
            });
            let inputs = each(&items, |item| (&item.ek[..], &item.m));
            let sent = (set.batch.encaps)(&inputs);
            assert!(
                sent == (set.one_shot.encaps)(&inputs),
                "{}, faults {faults:?}",
                set.name
            );
            let inputs = each(&items, |item| (&item.dk[..], &item.ciphertext[..]));
            let received = (set.batch.decaps)(&inputs);
            assert_eq!(
                received,
                (set.one_shot.decaps)(&inputs),
                "{}, faults {faults:?}",
                set.name
            );
            refused += received.iter().filter(|outcome| outcome.is_err()).count();
        }
        assert!(refused > 4 * 9);
    }
}

#[test]
fn key_objects_in_batches_match_single_ones() {
    fn check<K: Kem<Seed = [u8; 64]>>(random: &mut Random) {
        for len in effort().pick(&[9][..], &[0, 1, 8, 19], &[0, 1, 8, 19, 200]) {
            let seeds = Vec::from_iter((0..*len).map(|_| random.array()));
            let keys = DecapsulationKey::<K>::batch_from_seeds(&seeds);
            let public = Vec::from_iter(keys.iter().map(DecapsulationKey::encapsulation_key));
            let sent = EncapsulationKey::encapsulate_batch(&public).unwrap();
            assert_eq!([keys.len(), sent.len()], [*len; 2]);
            for ((key, seed), sent) in keys.iter().zip(&seeds).zip(&sent) {
                let single = DecapsulationKey::<K>::from_seed(seed);
                assert_eq!(
                    (&key.to_bytes()[..], key.seed()),
                    (&single.to_bytes()[..], Some(seed))
                );
                assert_eq!(single.decapsulate(&sent.ciphertext), sent.shared_secret);
            }
            // All but its own are rejected implicitly.
            let ciphertexts = Vec::from_iter(sent.iter().map(|sent| &sent.ciphertext));
            if let Some(key) = keys.last() {
                let singly = ciphertexts
                    .iter()
                    .map(|ciphertext| key.decapsulate(ciphertext));
                assert_eq!(key.decapsulate_batch(&ciphertexts), Vec::from_iter(singly));
            }
        }
    }
    let random = &mut Random::new(9);
    check::<quincunx::ml_kem_512::MlKem512>(random);
    check::<quincunx::ml_kem_768::MlKem768>(random);
    check::<quincunx::ml_kem_1024::MlKem1024>(random);
}
