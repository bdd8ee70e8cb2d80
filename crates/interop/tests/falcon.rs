//! Falcon in both directions against pqcrypto-falcon, which wraps PQClean's C code.

use pqcrypto_traits::sign::{DetachedSignature, PublicKey, SecretKey};
use quincunx::falcon::Format;
use testdata::{Random, effort};

macro_rules! exchanges {
    ($peer:ident, $ours:ident, $format:expr) => {
        mod $peer {
            use super::*;
            use pqcrypto_falcon::$peer as peer;
            use quincunx::$ours::SigningKey;

            /// Each side loads the keys, signs, and verifies the other's signatures.
            fn exchange(private: &[u8], public: &[u8]) {
                let key = SigningKey::from_bytes(private).unwrap();
                assert_eq!(key.verifying_key().to_bytes(), public);
                let their_private = peer::SecretKey::from_bytes(private).unwrap();
                let their_public = peer::PublicKey::from_bytes(public).unwrap();
                for len in [0, 1, 96, 1000] {
                    let (message, other) = (Random::new(1).bytes(len), b"another");

                    let ours = key.sign_as(&message, b"", $format).unwrap();
                    let ours = peer::DetachedSignature::from_bytes(&ours).unwrap();
                    peer::verify_detached_signature(&ours, &message, &their_public).unwrap();
                    peer::verify_detached_signature(&ours, other, &their_public).unwrap_err();

                    let theirs = peer::detached_sign(&message, &their_private);
                    let verify = |message: &[u8]| {
                        key.verifying_key()
                            .verify_as(message, b"", theirs.as_bytes(), $format)
                    };
                    verify(&message).unwrap();
                    verify(other).unwrap_err();
                }
            }

            #[test]
            fn under_our_keys() {
                for _ in 0..effort().pick(1, 5, 200) {
                    let pair = quincunx::$ours::generate().unwrap();
                    exchange(&pair.signing_key, &pair.verifying_key);
                }
            }

            #[test]
            fn under_its_keys() {
                for _ in 0..effort().pick(1, 5, 200) {
                    let (public, private) = peer::keypair();
                    exchange(private.as_bytes(), public.as_bytes());
                }
            }
        }
    };
}

exchanges!(falcon512, falcon_512, Format::Compressed);
exchanges!(falconpadded512, falcon_512, Format::Padded);
exchanges!(falcon1024, falcon_1024, Format::Compressed);
exchanges!(falconpadded1024, falcon_1024, Format::Padded);
