//! The compressed and the padded format.

use quincunx::Error;
use quincunx::falcon::Format;
use reference::falcon::encoding::compress;
use testdata::{Random, effort};

use crate::planted::{MESSAGE, resized, spare_bits, with_extra_bits};

for_each_size! {
    /// Whether a valid signature counts as compressed, and as padded.
    #[track_caller]
    fn formats(public_key: &[u8], signature: &[u8]) -> [bool; 2] {
        let key = falcon::VerifyingKey::from_bytes(public_key).unwrap();
        assert_eq!(key.verify(MESSAGE, b"", signature), Ok(()));
        [Format::Compressed, Format::Padded].map(|format| {
            let outcome = key.verify_as(MESSAGE, b"", signature, format);
            assert!(matches!(outcome, Ok(()) | Err(Error::InvalidSignature { .. })));
            assert!(key.verify_as(b"another", b"", signature, format).is_err());
            let mut verifier = key.verifier(b"", signature).unwrap();
            verifier.update(MESSAGE);
            assert_eq!(verifier.finish_as(format), outcome);
            outcome.is_ok()
        })
    }

    #[test]
    fn a_caller_can_require_either_format() {
        let spare = spare_bits(&P);
        for (extra, fills_the_padded_format) in [
            (0, false),
            (spare - 8, false),
            (spare - 7, true),
            (spare, true),
            (spare + 1, false),
        ] {
            let case = with_extra_bits(&P, extra);
            assert_eq!(formats(&case.public_key, &case.signature), [true, fills_the_padded_format]);
            if case.signature.len() < P.padded_len {
                let padded = resized(&case.signature, P.padded_len);
                assert_eq!(formats(&case.public_key, &padded), [false, true]);
            }
        }
    }

    #[test]
    fn signing_writes_the_format_asked_for() {
        assert_eq!(Format::default(), Format::Compressed);
        let key = falcon::SigningKey::from_seed(&[1; 32]);
        let public = key.verifying_key().to_bytes();
        let signer = || {
            let mut signer = key.signer(b"").unwrap();
            signer.update(MESSAGE);
            signer
        };
        for signature in [
            falcon::sign(&key.to_bytes(), MESSAGE, b""),
            key.sign(MESSAGE, b""),
            key.sign_as(MESSAGE, b"", Format::Compressed),
            signer().finish(),
            signer().finish_as(Format::Compressed),
        ] {
            assert!(formats(&public, &signature.unwrap())[0]);
        }
        for signature in [key.sign_as(MESSAGE, b"", Format::Padded), signer().finish_as(Format::Padded)] {
            let signature = signature.unwrap();
            assert_eq!(signature.len(), P.padded_len);
            assert!(formats(&public, &signature)[1] && P.verify(&public, MESSAGE, &signature));
        }
    }

    /// At degree 1024, about one first attempt in a thousand is too long.
    #[test]
    fn signatures_are_canonical_and_fit_the_padded_format() {
        let (key, mut random) = (falcon::SigningKey::from_seed(&[2; 32]), Random::new(1));
        for _ in 0..effort().pick(2, 3000, 100_000) {
            let signature = falcon::hazmat::sign_prepared(&key, b"", b"", &random.array()).unwrap();
            assert!(signature.len() <= P.padded_len);
            assert_eq!(key.verifying_key().verify(b"", b"", &signature), Ok(()));
            let (nonce, s2) = P.decode_signature(&signature).unwrap();
            assert_eq!(P.encode_signature(nonce, &compress(&s2)), signature);
        }
    }
}
