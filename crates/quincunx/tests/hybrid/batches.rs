//! X-Wing's batches give what its single calls give.

use quincunx::kem::hazmat::encapsulate_prepared_batch;
use quincunx::x_wing::{self, DecapsulationKey, EncapsulationKey, hazmat};
use testdata::{Random, effort};

fn lengths() -> &'static [usize] {
    effort().pick(
        &[3][..],
        &[0, 1, 2, 3, 8, 13],
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 100],
    )
}

fn arrays<const N: usize>(random: &mut Random, count: usize) -> Vec<[u8; N]> {
    (0..count).map(|_| random.array()).collect()
}

#[test]
fn batches_of_bytes_match_single_calls() {
    let mut random = Random::new(1);
    for &len in lengths() {
        let (seeds, coins) = (arrays(&mut random, len), arrays(&mut random, len));
        let pairs = x_wing::generate_batch_from_seeds(&seeds);
        let keys = pairs.iter().map(|pair| &pair.encapsulation_key[..]);
        let sent = hazmat::encapsulate_batch(&Vec::from_iter(keys.zip(&coins)));
        let sent = Vec::from_iter(sent.into_iter().map(Result::unwrap));
        let items = seeds
            .iter()
            .zip(&sent)
            .map(|(sk, sent)| (&sk[..], &sent.ciphertext[..]));
        let received = x_wing::decapsulate_batch(&Vec::from_iter(items));
        let objects = DecapsulationKey::batch_from_seeds(&seeds);
        assert_eq!(
            [pairs.len(), sent.len(), received.len(), objects.len()],
            [len; 4]
        );
        for i in 0..len {
            let pair = x_wing::generate_from_seed(&seeds[i]);
            assert_eq!(pairs[i].encapsulation_key, pair.encapsulation_key);
            assert_eq!(pairs[i].decapsulation_key, pair.decapsulation_key);
            let single = hazmat::encapsulate(&pair.encapsulation_key, &coins[i]).unwrap();
            assert_eq!(sent[i].ciphertext, single.ciphertext);
            assert_eq!(sent[i].shared_secret, single.shared_secret);
            assert_eq!(objects[i].to_bytes(), pair.decapsulation_key);
            assert_eq!(
                objects[i].encapsulation_key().to_bytes(),
                pair.encapsulation_key
            );
            assert_eq!(
                objects[i].decapsulate(&single.ciphertext),
                single.shared_secret
            );
            assert_eq!(received[i], Ok(single.shared_secret));
        }
    }
}

#[test]
fn batches_on_key_objects_match_single_calls() {
    let mut random = Random::new(2);
    let keys = [1, 2].map(|byte| DecapsulationKey::from_seed(&[byte; 32]));
    for &len in lengths() {
        let coins = arrays(&mut random, len);
        let public = keys.iter().map(DecapsulationKey::encapsulation_key);
        let items = Vec::from_iter(public.cycle().zip(&coins));
        let mut sent = encapsulate_prepared_batch(&items);
        assert_eq!(sent.len(), len);
        for (sent, (key, coins)) in sent.iter().zip(items) {
            let single = hazmat::encapsulate_prepared(key, coins);
            assert_eq!(sent.ciphertext, single.ciphertext);
            assert_eq!(sent.shared_secret, single.shared_secret);
        }
        // Half are for the other key, and one has a point of small order.
        if let Some(last) = sent.last_mut() {
            last.ciphertext[1088..].fill(0);
        }
        let ciphertexts = Vec::from_iter(sent.iter().map(|sent| &sent.ciphertext));
        let singly = ciphertexts.iter().map(|ct| keys[0].decapsulate(ct));
        assert_eq!(
            keys[0].decapsulate_batch(&ciphertexts),
            Vec::from_iter(singly)
        );
    }

    let fresh = EncapsulationKey::encapsulate_batch(&[keys[1].encapsulation_key(); 2]).unwrap();
    assert_ne!(fresh[0].ciphertext[1088..], fresh[1].ciphertext[1088..]);
    assert_eq!(
        keys[1].decapsulate(&fresh[1].ciphertext),
        fresh[1].shared_secret
    );
}

#[test]
fn a_bad_item_fails_alone() {
    let (sk, coins) = ([3; 32], [4; 64]);
    let pk = x_wing::generate_from_seed(&sk).encapsulation_key;
    let (mut out_of_range, mut small_order) = (pk, pk);
    out_of_range[..2].fill(0xff);
    small_order[1184..].fill(0);
    let keys: [&[u8]; 7] = [b"", &pk, &out_of_range, &small_order, &pk, &pk[1..], &pk];
    let results = hazmat::encapsulate_batch(&keys.map(|key| (key, &coins)));
    assert_eq!(results.iter().filter(|result| result.is_ok()).count(), 4);
    for (result, key) in results.into_iter().zip(keys) {
        let [batch, single] = [result, hazmat::encapsulate(key, &coins)]
            .map(|result| result.map(|sent| (sent.ciphertext, sent.shared_secret)));
        assert_eq!(batch, single);
    }

    let ct = hazmat::encapsulate(&pk, &coins).unwrap().ciphertext;
    let items: [(&[u8], &[u8]); 5] = [
        (&sk, &ct),
        (&sk[1..], &ct),
        (b"", b""),
        (&sk, &ct),
        (&sk, &ct[1..]),
    ];
    let singly = items.map(|(sk, ct)| x_wing::decapsulate(sk, ct));
    assert_eq!(singly.iter().filter(|result| result.is_ok()).count(), 2);
    assert_eq!(x_wing::decapsulate_batch(&items), singly);
}
