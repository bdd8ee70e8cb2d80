//! The round-3 known answers.

use testdata::{FalconCase, effort};

fn cases(n: usize) -> Vec<FalconCase> {
    let Some(cases) = testdata::falcon(n, effort().pick(1, usize::MAX, usize::MAX)) else {
        return Vec::new();
    };
    assert_eq!(cases.len(), effort().pick(1, 100, 100));
    cases
}

for_each_size! {
    /// One test, because reading the file is most of an emulator's work.
    #[test]
    fn signatures_verify_and_private_keys_load_and_sign() {
        for (count, case) in cases(P.n).iter().enumerate() {
            let (public, message) = (&case.public_key, &case.message);
            assert_eq!(falcon::verify(public, message, b"", &case.signature), Ok(()), "{count}");
            assert!(falcon::verify(public, &message[1..], b"", &case.signature).is_err());

            let key = falcon::SigningKey::from_bytes(&case.private_key).unwrap();
            assert_eq!(key.verifying_key().to_bytes()[..], public[..], "{count}");
            assert_eq!(key.to_bytes()[..], case.private_key[..], "{count}");

            let coins = [count as u8; 32];
            let ours = falcon::hazmat::sign(&case.private_key, message, b"", &coins).unwrap();
            let prepared = falcon::hazmat::sign_prepared(&key, message, b"", &coins);
            assert_eq!(prepared.unwrap(), ours, "{count}");
            assert_eq!(key.verifying_key().verify(message, b"", &ours), Ok(()), "{count}");
            assert!(P.verify(public, message, &ours), "{count}");
        }
    }
}
