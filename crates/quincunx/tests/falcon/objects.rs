//! System randomness, key objects, streaming and `Debug`.

use std::io::{self, Write};

use quincunx::falcon::Format;
use testdata::Random;

use crate::common::{assert_distinct, assert_hides, each, with_bit_flipped};

for_each_size! {
    #[test]
    fn lengths_are_those_of_the_specification() {
        let expected = if P.n == 512 { [1281, 897, 666, 752] } else { [2305, 1793, 1280, 1462] };
        let keys = [falcon::SIGNING_KEY_LEN, falcon::VERIFYING_KEY_LEN];
        let signatures = [falcon::PADDED_SIGNATURE_LEN, falcon::MAX_SIGNATURE_LEN];
        assert_eq!([keys, signatures].concat(), expected);
    }

    #[test]
    fn generated_keys_are_fresh_and_load() {
        let mut keys = each(0..2, |_| falcon::generate().unwrap().signing_key);
        keys.extend(each(0..2, |_| falcon::SigningKey::generate().unwrap().to_bytes()));
        assert!(keys.iter().all(|key| falcon::SigningKey::from_bytes(key).is_ok()));
        assert_distinct(each(&keys, |key| &key[..]));
    }

    #[test]
    fn every_signature_has_a_fresh_nonce() {
        let key = falcon::SigningKey::from_seed(&[1; 32]);
        let signatures = (0..2).flat_map(|_| [
            falcon::sign(&key.to_bytes(), b"", b""),
            key.sign(b"", b""),
            key.clone().sign(b"", b""),
            key.sign_as(b"", b"", Format::Padded),
            key.signer(b"").unwrap().finish(),
        ]);
        let signatures = each(signatures, Result::unwrap);
        assert_distinct(Vec::from_iter(signatures.iter().flat_map(|s| s[1..41].chunks(8))));
    }

    #[test]
    fn the_nonce_depends_on_all_the_coins_and_shows_none() {
        let (key, coins) = (falcon::SigningKey::from_seed(&[1; 32]), Random::new(1).bytes(32));
        assert_distinct(each(0..32, |byte| {
            let coins = with_bit_flipped(&coins, 8 * byte).try_into().unwrap();
            let signature = falcon::hazmat::sign_prepared(&key, b"", b"", &coins).unwrap();
            assert_hides(&hex::encode(&signature[1..41]), &coins);
            signature[1..41].to_vec()
        }));
    }

    #[test]
    fn a_key_survives_its_encoding() {
        let [key, other] = [[2; 32], [3; 32]].map(|seed| falcon::SigningKey::from_seed(&seed));
        let pair = falcon::generate_from_seed(&[2; 32]);
        assert_eq!(key.to_bytes()[..], pair.signing_key[..]);
        assert_eq!(key.verifying_key().to_bytes(), pair.verifying_key);

        let loaded = falcon::SigningKey::from_bytes(&pair.signing_key).unwrap();
        let public = falcon::VerifyingKey::from_bytes(&pair.verifying_key).unwrap();
        assert_eq!(loaded.verifying_key(), &public.clone());
        assert_ne!(other.verifying_key(), &public);
        let sign = |key| falcon::hazmat::sign_prepared(key, b"", b"", &[4; 32]).unwrap();
        let copy = key.clone();
        assert_eq!([sign(&loaded), sign(&copy)], [sign(&key), sign(&key)]);
        assert!(public.verify(b"", b"", &sign(&other)).is_err());
    }

    #[test]
    fn a_message_may_come_in_any_pieces() {
        let (key, mut random) = (falcon::SigningKey::from_seed(&[5; 32]), Random::new(2));
        let public = key.verifying_key();
        // The nonce and 96 bytes fill a block of SHAKE-256.
        for (len, piece) in [(0, 1), (95, 1), (96, 95), (97, 96), (232, 136), (100_000, 4099)] {
            let message = random.bytes(len);
            let mut signer = key.signer(b"").unwrap();
            signer.update(b"");
            message.chunks(piece).for_each(|part| signer.write_all(part).unwrap());
            signer.flush().unwrap();
            let signature = signer.finish().unwrap();
            assert!(P.verify(&public.to_bytes(), &message, &signature), "{len}");

            let verify = |last: &[u8]| {
                let mut verifier = public.verifier(b"", &signature).unwrap();
                io::copy(&mut &message[..len / 3], &mut verifier).unwrap();
                message[len / 3..].chunks(piece).for_each(|part| verifier.update(part));
                verifier.update(last);
                verifier.finish()
            };
            assert_eq!(verify(b""), Ok(()), "{len}");
            assert!(verify(&[0]).is_err(), "{len}");
        }
    }

    #[test]
    fn threads_can_share_a_key() {
        let key = falcon::SigningKey::from_seed(&[6; 32]);
        let sign = || falcon::hazmat::sign_prepared(&key, b"", b"", &[7; 32]).unwrap();
        let signatures = std::thread::scope(|scope| {
            [scope.spawn(sign), scope.spawn(sign)].map(|thread| thread.join().unwrap())
        });
        assert_eq!(signatures, [sign(), sign()]);
    }

    #[test]
    fn debug_shows_no_secret() {
        let pair = falcon::generate_from_seed(&[8; 32]);
        let key = falcon::SigningKey::from_bytes(&pair.signing_key).unwrap();
        let shown = format!("{:?}", (&key, key.signer(b""), &pair.signing_key));
        assert!(shown.contains("SigningKey") && shown.contains("Signer"), "{shown}");
        assert_hides(&shown, &pair.signing_key);
        assert!(format!("{pair:?}").contains(&format!("{:?}", pair.signing_key)));

        // The negated basis has the same public key, so only a secret could tell the two apart.
        let negated = P.decode_private_key(&pair.signing_key).unwrap().map(|a| each(a, |c| -c));
        let twin = falcon::SigningKey::from_bytes(&P.encode_private_key(&negated)).unwrap();
        assert_eq!(format!("{:?}", (&twin, twin.signer(b""), twin.to_bytes())), shown);
    }
}
