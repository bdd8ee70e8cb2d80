//! What needs a set's own types: system randomness, key objects, `Debug` and the heap.
//!
//! One definition gives every set its types, so one set of each scheme stands for all.

macro_rules! tests {
    ($module:ident) => {
        mod $module {
            use quincunx::$module::{self as kem, DecapsulationKey, EncapsulationKey, hazmat};
            use reference::ntru_prime::{Parameters, split_private_key};

            use crate::common::{assert_distinct, assert_hides, each};
            use crate::sets::private_key;

            fn parameters() -> Parameters {
                Parameters::named(stringify!($module))
            }

            #[test]
            fn keys_and_encapsulations_are_fresh_and_work() {
                let count = testdata::effort().pick(1, 3, 3);
                let mut keys = each(0..count, |_| DecapsulationKey::generate().unwrap());
                keys.extend(each(0..count, |_| {
                    DecapsulationKey::from_bytes(&kem::generate().unwrap().decapsulation_key)
                        .unwrap()
                }));
                let encoded = each(&keys, DecapsulationKey::to_bytes);
                let parts = each(&encoded, |dk| split_private_key(&parameters(), dk));
                assert_distinct(each(parts.concat(), |part| &part[..32]));

                let (key, ek) = (&keys[0], keys[0].encapsulation_key());
                assert_eq!(&EncapsulationKey::from_bytes(&ek.to_bytes()).unwrap(), ek);
                assert_ne!(keys[1].encapsulation_key(), ek);
                let mut sent = each(0..2, |_| ek.encapsulate().unwrap());
                sent.extend(each(0..2, |_| kem::encapsulate(&ek.to_bytes()).unwrap()));
                for sent in &sent {
                    assert_eq!(
                        key.clone().decapsulate(&sent.ciphertext),
                        sent.shared_secret
                    );
                    assert_ne!(keys[1].decapsulate(&sent.ciphertext), sent.shared_secret);
                }
                assert_distinct(each(&sent, |sent| &sent.shared_secret[..]));
            }

            #[test]
            fn debug_shows_no_secret() {
                let pair = kem::generate_from_seed(&[5; kem::SEED_LEN]);
                let key = DecapsulationKey::from_bytes(&pair.decapsulation_key).unwrap();
                assert_eq!(key.to_bytes(), pair.decapsulation_key);
                let sent = hazmat::encapsulate_prepared(key.encapsulation_key(), &[7; 32]);
                let shown = format!("{:?}", (&key, &pair, &sent));
                assert!(shown.contains("DecapsulationKey"), "{shown}");
                let [secret, ek, rho, _] =
                    split_private_key(&parameters(), &pair.decapsulation_key);
                for secret in [secret, rho, &sent.shared_secret[..]] {
                    assert_hides(&shown, secret);
                }

                // Nor does a secret show in any other form: changing it changes nothing.
                let mut other = secret.to_vec();
                for element in other.chunks_mut(parameters().small_len()) {
                    element[..100].reverse();
                }
                let other = DecapsulationKey::from_bytes(&private_key(&parameters(), &other, ek));
                let [before, after] =
                    [key, other.unwrap()].map(|key| format!("{key:?} {:?}", key.to_bytes()));
                assert_eq!(before, after);
            }

            #[test]
            fn operations_use_no_heap() {
                // Picking the back end, once in a process, copies an environment variable.
                quincunx::backend().unwrap();
                let key = DecapsulationKey::generate().unwrap();
                assert_eq!(
                    size_of_val(&key),
                    2 * size_of::<usize>(),
                    "a move copies no secret"
                );
                let counted = allocation_counter::measure(|| {
                    let pair = kem::generate().unwrap();
                    let sent = kem::encapsulate(&pair.encapsulation_key).unwrap();
                    let secret = kem::decapsulate(&pair.decapsulation_key, &sent.ciphertext);
                    assert_eq!(secret.unwrap(), sent.shared_secret);
                    key.check_pair().unwrap();
                });
                assert_eq!(counted.count_total, 0);
            }
        }
    };
}

tests!(sntrup761);
tests!(ntrulpr761);
