//! What needs a set's own types: system randomness, key objects, digests, `Debug` and the heap.

use quincunx::ml_dsa::{Digest, PreHash};

use crate::signed::assert_refused;

#[test]
fn a_digest_from_elsewhere_needs_its_length() {
    let digest = Digest::of(PreHash::Sha384, b"message");
    let bytes = digest.as_bytes();
    assert_eq!(
        Digest::from_bytes(digest.hash(), bytes).as_ref(),
        Ok(&digest)
    );
    let outcome = Digest::from_bytes(PreHash::Sha512, bytes);
    assert_refused(outcome, "48 bytes, expected 64", "SHA-512");
}

macro_rules! tests {
    ($module:ident, $lengths:expr) => {
        mod $module {
            use quincunx::$module::{self as dsa, SigningKey, VerifyingKey};
            use testdata::Random;

            use super::{Digest, PreHash, assert_refused};
            use crate::common::{assert_distinct, assert_hides, each, with_bit_flipped};

            fn key(number: u64) -> SigningKey {
                SigningKey::from_seed(&Random::new(number).array())
            }

            #[test]
            fn lengths_are_those_of_table_2() {
                let keys = (dsa::SIGNING_KEY_LEN, dsa::VERIFYING_KEY_LEN);
                assert_eq!((keys.0, keys.1, dsa::SIGNATURE_LEN), $lengths);
            }

            #[test]
            fn generated_keys_are_fresh_and_consistent() {
                let mut keys = each(0..2, |_| dsa::generate().unwrap().signing_key);
                keys.extend(each(0..2, |_| SigningKey::generate().unwrap().to_bytes()));
                assert!(keys.iter().all(|key| SigningKey::from_bytes(key).is_ok()));
                assert_distinct(each(&keys, |key| &key[..32]));
            }

            #[test]
            fn hedged_signatures_are_fresh_and_verify() {
                let (key, message, context) = (key(1), &b"message"[..], &b"context"[..]);
                let (sk, vk) = (key.to_bytes(), key.verifying_key());
                let mut signed = dsa::sign_batch(&[(&sk[..], message, context); 2]);
                signed.push(key.sign_deterministic(message, context));
                let mut signer = key.signer(context).unwrap();
                std::io::copy(&mut { message }, &mut signer).unwrap();
                signed.extend([
                    dsa::sign(&sk, message, context),
                    key.sign(message, context),
                    key.sign_mu(&vk.mu(message, context).unwrap()),
                    signer.finish(),
                ]);
                let signed = each(signed, Result::unwrap);
                for signature in &signed {
                    vk.verify(message, context, signature).unwrap();
                }
                assert_distinct(signed);
            }

            #[test]
            fn a_prehashed_signature_holds_for_its_own_hash_and_context_only() {
                let (key, digest) = (key(2), Digest::of(PreHash::Sha512, b"message"));
                let (vk, signature) = (
                    key.verifying_key(),
                    key.sign_prehashed(&digest, b"a").unwrap(),
                );
                vk.verify_prehashed(&digest, b"a", &signature).unwrap();
                let renamed = Digest::from_bytes(PreHash::Sha3_512, digest.as_bytes()).unwrap();
                for outcome in [
                    vk.verify_prehashed(&renamed, b"a", &signature),
                    vk.verify_prehashed(&digest, b"", &signature),
                    vk.verify(b"message", b"a", &signature),
                ] {
                    assert_refused(outcome, "not made with this key", "HashML-DSA");
                }
                assert_refused(key.sign_prehashed(&digest, &[0; 256]), "255", "signing");
                let outcome = vk.verify_prehashed(&digest, &[0; 256], &signature);
                assert_refused(outcome, "255", "verification");
            }

            #[test]
            fn a_key_survives_its_encoding_but_its_seed_does_not() {
                let (original, other) = (key(3).clone(), key(4));
                let loaded = SigningKey::from_bytes(&original.to_bytes()).unwrap();
                let public = VerifyingKey::from_bytes(&original.verifying_key().to_bytes());
                assert_eq!(original.seed(), Some(&Random::new(3).array()));
                assert_eq!(loaded.seed(), None);
                let signatures = [&loaded, &original].map(|key| key.sign_deterministic(b"", b""));
                assert_eq!(signatures[0], signatures[1]);
                assert_eq!(loaded.verifying_key(), &public.unwrap());
                assert_ne!(loaded.verifying_key(), other.verifying_key());
            }

            #[test]
            fn debug_shows_no_secret() {
                let key = key(5);
                let pair = dsa::generate_from_seed(key.seed().unwrap());
                let shown = format!("{:?}", (&key, &pair, key.signer(b"")));
                assert!(shown.contains("SigningKey"), "{shown}");
                assert_hides(&shown, key.seed().unwrap());
                assert_hides(&shown, &pair.signing_key[32..64]); // K
                assert_hides(&shown, &pair.signing_key[128..512]); // s₁

                // Nor does K show in any other form: changing it changes nothing.
                let altered = SigningKey::from_bytes(&with_bit_flipped(&key.to_bytes(), 8 * 32));
                let show = |key: &SigningKey| format!("{key:?} {:?}", key.to_bytes());
                assert_eq!(show(&key), show(&altered.unwrap()));
            }

            #[test]
            fn one_shot_generation_and_verification_use_no_heap() {
                // Picking the back end, once in a process, copies an environment variable.
                quincunx::backend().unwrap();
                let pair = dsa::generate().unwrap();
                let signature = dsa::sign(&pair.signing_key, b"yes", b"").unwrap();
                let one_shot = allocation_counter::measure(|| {
                    dsa::generate().unwrap();
                    dsa::verify(&pair.verifying_key, b"yes", b"", &signature).unwrap();
                    dsa::verify(&pair.verifying_key, b"no", b"", &signature).unwrap_err();
                    dsa::generate_from_seed(&[6; 32]);
                });
                assert_eq!(one_shot.count_total, 0);
                let object = allocation_counter::measure(|| drop(std::hint::black_box(key(6))));
                assert_ne!(object.count_total, 0, "the counter sees a key object");
            }
        }
    };
}

tests!(ml_dsa_44, (2560, 1312, 2420));
tests!(ml_dsa_65, (4032, 1952, 3309));
tests!(ml_dsa_87, (4896, 2592, 4627));
