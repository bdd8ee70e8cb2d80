//! Falcon signatures, in both formats.
#![no_main]

use std::sync::LazyLock;

use quincunx::Error;
use quincunx::falcon::Format;
use quincunx_fuzz::{for_each_falcon, input};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for_each_falcon!(set => {
        static KEY: LazyLock<set::SigningKey> =
            LazyLock::new(|| set::SigningKey::from_seed(&[5; 32]));
        static HONEST: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
            let compressed = set::hazmat::sign_prepared(&KEY, b"m", b"", &[6; 32]).unwrap();
            let mut padded = compressed.clone();
            padded.resize(set::PADDED_SIGNATURE_LEN, 0);
            [compressed, padded]
        });
        let (key, received) = (KEY.verifying_key(), input(data, &*HONEST));
        let verdict = key.verify(b"m", b"", &received);
        assert_eq!(verdict.is_ok(), HONEST.contains(&received));
        assert!(matches!(verdict, Ok(()) | Err(Error::InvalidSignature { .. })));
        assert_eq!(set::verify(&key.to_bytes(), b"m", b"", &received), verdict);
        for (format, honest) in [Format::Compressed, Format::Padded].into_iter().zip(&*HONEST) {
            let verdict = key.verify_as(b"m", b"", &received, format);
            assert_eq!(verdict.is_ok(), received == *honest);
        }
    });
});
