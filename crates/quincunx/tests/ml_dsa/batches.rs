//! A batch gives what its items would give alone, whatever its size and whatever its neighbours.

use testdata::{Random, effort};

use crate::common::each;
use crate::sets::{SETS, Set};
use crate::signed::{Signed, assert_repeats, examples};

/// Signing runs one or two items side by side, and verification eight.
fn sizes() -> Vec<usize> {
    effort().pick(vec![0, 1, 2, 3, 9], (0..=18).collect(), (0..=65).collect())
}

/// Items with keys of their own, signed one at a time.
fn good_items(set: &Set, random: &mut Random) -> Vec<Signed> {
    each(0..*sizes().last().unwrap(), |i| {
        let keys = set.keygens[0](&random.array());
        let (message, context, rnd) = (random.bytes(53 * i), random.bytes(i), random.array());
        let signature = set
            .one_shot
            .sign_one((&keys.sk, &message, &context, &rnd))
            .unwrap();
        Signed {
            pk: keys.pk,
            sk: keys.sk,
            message,
            context,
            rnd,
            signature,
        }
    })
}

#[test]
fn every_size() {
    let mut random = Random::new(6);
    for set in &SETS {
        let items = good_items(set, &mut random);
        for size in sizes() {
            assert_repeats(&set.batch, &items[items.len() - size..]);
        }
    }
}

/// Each spoils both signing and verification, at a different stage.
const FAULTS: [fn(&mut Signed); 5] = [
    |x| (x.sk, x.pk) = (vec![], vec![]),
    |x| x.context = vec![0; 256],
    |x| (x.sk[128], x.signature) = (0xff, vec![0; 100]), // s₁; the length
    |x| (x.sk[600], x.pk[40]) = (0xff, !x.pk[40]),       // s₁ or s₂; the commitment
    |x| {
        x.sk.push(0);
        *x.signature.last_mut().unwrap() = 0xff; // a hint count
    },
];

/// `faults` has the number of each item's fault. One past the list leaves the item good.
fn assert_items_are_independent(set: &Set, good: &[Signed], faults: &[usize]) {
    let items = each(good.iter().cycle().zip(faults), |(item, &fault)| {
        FAULTS
            .get(fault)
            .map_or_else(|| item.clone(), |spoil| item.with(spoil))
    });
    let signatures = (set.batch.sign)(&each(&items, Signed::to_sign));
    let verdicts = (set.batch.verify)(&each(&items, Signed::to_verify));
    assert_eq!(
        (signatures.len(), verdicts.len()),
        (items.len(), items.len())
    );
    for (i, item) in items.iter().enumerate() {
        let expected = if faults[i] < FAULTS.len() {
            let signing = set.one_shot.sign_one(item.to_sign()).unwrap_err();
            (
                Err(signing),
                Err(set.one_shot.verify_one(item.to_verify()).unwrap_err()),
            )
        } else {
            (Ok(item.signature.clone()), Ok(()))
        };
        let actual = (signatures[i].clone(), verdicts[i].clone());
        assert_eq!(
            actual, expected,
            "{}, item {i} with faults {faults:?}",
            set.name
        );
    }
}

#[test]
fn bad_items_leave_their_neighbours_alone() {
    let mut random = Random::new(7);
    for set in &SETS {
        let good = good_items(set, &mut random);
        for size in sizes()
            .into_iter()
            .cycle()
            .take(sizes().len() * effort().pick(1, 3, 10))
        {
            let faults = each(0..size, |_| random.below(2 * FAULTS.len()));
            assert_items_are_independent(set, &good, &faults);
        }
    }
}

#[test]
fn a_batch_may_have_no_good_item() {
    for (set, good) in examples() {
        for fault in 0..FAULTS.len() {
            let faults = vec![fault; effort().pick(2, 9, 17)];
            assert_items_are_independent(set, std::slice::from_ref(good), &faults);
        }
    }
}

#[test]
fn items_that_borrow_one_key_are_signed_as_alone_though_others_come_between() {
    use quincunx::ml_dsa_44::{generate_from_seed, hazmat};
    let [first, second] = [1, 2].map(|byte| generate_from_seed(&[byte; 32]).signing_key);
    let mut damaged = first.to_vec();
    damaged[0] ^= 1;
    let keys = [&first[..], &second, &damaged, &first[..100]];
    let mut random = Random::new(7);
    let messages = Vec::from_iter(0..effort().pick(8, 60, 200));
    let items = each(messages.chunks(1), |message| {
        (keys[random.below(6usize) % 4], message, &b""[..], &[0; 32])
    });
    let alone = each(&items, |&(key, message, context, rnd)| {
        hazmat::sign(key, message, context, rnd)
    });
    assert!(hazmat::sign_batch(&items) == alone);
}
