//! Falcon signing keys.
#![no_main]

use std::sync::LazyLock;

use quincunx_fuzz::{for_each_falcon, input};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for_each_falcon!(set => {
        static HONEST: LazyLock<[Vec<u8>; 1]> =
            LazyLock::new(|| [set::generate_from_seed(&[5; 32]).signing_key.to_vec()]);
        let bytes = input(data, &*HONEST);
        let prepared = set::SigningKey::from_bytes(&bytes).map(|key| {
            assert_eq!(key.to_bytes()[..], bytes);
            let signature = set::hazmat::sign_prepared(&key, b"m", b"", &[6; 32]).unwrap();
            key.verifying_key().verify(b"m", b"", &signature).unwrap();
            signature
        });
        assert!(prepared.is_ok() || bytes != HONEST[0]);
        assert_eq!(set::hazmat::sign(&bytes, b"m", b"", &[6; 32]), prepared);
    });
});
