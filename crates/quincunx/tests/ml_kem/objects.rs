//! What needs a set's own types: system randomness, key objects, `Debug` and the heap.

macro_rules! tests {
    ($module:ident, $lengths:expr) => {
        mod $module {
            use quincunx::Error;
            use quincunx::$module::{self as kem, DecapsulationKey, EncapsulationKey, hazmat};
            use testdata::Random;

            use crate::common::{assert_distinct, assert_hides, each};
            use crate::exchange::with_coefficient;

            fn key(number: u64) -> DecapsulationKey {
                DecapsulationKey::from_seed(&Random::new(number).array())
            }

            #[test]
            fn lengths_are_those_of_table_3() {
                let keys = (kem::ENCAPSULATION_KEY_LEN, kem::DECAPSULATION_KEY_LEN);
                assert_eq!((keys.0, keys.1, kem::CIPHERTEXT_LEN), $lengths);
            }

            #[test]
            fn generated_keys_are_fresh_and_work() {
                let mut keys = each(kem::generate_batch(11).unwrap(), |pair| {
                    pair.decapsulation_key
                });
                keys.extend(each(0..2, |_| kem::generate().unwrap().decapsulation_key));
                keys.extend(each(0..2, |_| {
                    DecapsulationKey::generate().unwrap().to_bytes()
                }));
                assert_eq!(keys.len(), 15);
                for key in &keys {
                    DecapsulationKey::from_bytes(key)
                        .unwrap()
                        .check_pair()
                        .unwrap();
                }
                // Both halves of the seed are fresh: d decides the key's start, and z is its end.
                assert_distinct(each(&keys, |key| &key[..32]));
                assert_distinct(each(&keys, |key| &key[key.len() - 32..]));
                assert!(kem::generate_batch(0).unwrap().is_empty());
                assert!(matches!(
                    kem::generate_batch(usize::MAX),
                    Err(Error::TooLarge { .. })
                ));
            }

            #[test]
            fn encapsulations_are_fresh_and_work() {
                let key = key(1);
                let ek = key.encapsulation_key().to_bytes();
                let mut items = [&ek[..]; 12];
                items[3] = &ek[1..];
                let mut sent = kem::encapsulate_batch(&items);
                assert!(matches!(sent.remove(3), Err(Error::Length { .. })));
                sent.extend(each(0..2, |_| kem::encapsulate(&ek)));
                sent.extend(each(0..2, |_| key.encapsulation_key().encapsulate()));
                let sent = each(sent, Result::unwrap);
                assert_eq!(sent.len(), 15);
                for sent in &sent {
                    assert_eq!(key.decapsulate(&sent.ciphertext), sent.shared_secret);
                }
                assert_distinct(each(&sent, |sent| &sent.shared_secret[..]));
            }

            #[test]
            fn a_key_survives_its_encoding_but_its_seed_does_not() {
                let (key, other) = (key(2), key(3));
                let loaded = DecapsulationKey::from_bytes(&key.to_bytes()).unwrap();
                let public = EncapsulationKey::from_bytes(&key.encapsulation_key().to_bytes());
                assert_eq!(key.clone().seed(), Some(&Random::new(2).array()));
                assert_eq!(loaded.seed(), None);
                assert_eq!(loaded.to_bytes(), key.to_bytes());
                assert_ne!(loaded.to_bytes(), other.to_bytes());
                assert_eq!(loaded.encapsulation_key(), &public.unwrap());
                assert_ne!(loaded.encapsulation_key(), other.encapsulation_key());
            }

            #[test]
            fn only_the_pairwise_check_finds_an_altered_secret_vector() {
                let altered = with_coefficient(&key(4).to_bytes(), 5, 1234);
                let outcome = DecapsulationKey::from_bytes(&altered).unwrap().check_pair();
                assert!(matches!(outcome, Err(Error::InconsistentKey { .. })));
            }

            #[test]
            fn debug_shows_no_secret() {
                let key = key(5);
                let seed = key.seed().unwrap();
                let pair = kem::generate_from_seed(seed);
                let sent = hazmat::encapsulate_prepared(key.encapsulation_key(), &[7; 32]);
                let shown = format!("{:?}", (&key, &pair, &sent));
                assert!(shown.contains("DecapsulationKey"), "{shown}");
                assert_hides(&shown, seed);
                assert_hides(&shown, &pair.decapsulation_key[..384]);
                assert_hides(&shown, &sent.shared_secret);

                // Nor does a secret show in any other form: changing it changes nothing.
                let altered = with_coefficient(&pair.decapsulation_key, 0, 1234);
                let [before, after] = [&pair.decapsulation_key[..], &altered]
                    .map(|bytes| DecapsulationKey::from_bytes(bytes).unwrap())
                    .map(|key| format!("{key:?} {:?}", key.to_bytes()));
                assert_eq!(before, after);
            }

            #[test]
            fn single_operations_use_no_heap() {
                // Picking the back end, once in a process, copies an environment variable.
                quincunx::backend().unwrap();
                let key = DecapsulationKey::generate().unwrap();
                let single = allocation_counter::measure(|| {
                    let pair = kem::generate().unwrap();
                    let sent = kem::encapsulate(&pair.encapsulation_key).unwrap();
                    kem::decapsulate(&pair.decapsulation_key, &sent.ciphertext).unwrap();
                    kem::encapsulate(&[0xff; kem::ENCAPSULATION_KEY_LEN]).unwrap_err();

                    key.check_pair().unwrap();
                    let sent = key.encapsulation_key().encapsulate().unwrap();
                    assert_eq!(key.decapsulate(&sent.ciphertext), sent.shared_secret);
                });
                assert_eq!(single.count_total, 0);
                assert_eq!(
                    size_of_val(&key),
                    2 * size_of::<usize>(),
                    "a move copies no secret"
                );

                let batch = allocation_counter::measure(|| {
                    std::hint::black_box(kem::generate_batch(1).unwrap());
                });
                assert_ne!(batch.count_total, 0, "the counter sees a batch's vector");
            }
        }
    };
}

tests!(ml_kem_512, (800, 1632, 768));
tests!(ml_kem_768, (1184, 2400, 1088));
tests!(ml_kem_1024, (1568, 3168, 1568));
