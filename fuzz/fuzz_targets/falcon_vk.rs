//! Falcon verifying keys.
#![no_main]

use std::sync::LazyLock;

use quincunx_fuzz::{for_each_falcon, input};

/// Section 3.11.4: a header, then 14 bits for each coefficient, which must be below q.
fn is_valid(bytes: &[u8], honest: &[u8]) -> bool {
    let bit = |at: usize| u32::from(bytes[1 + at / 8] >> (7 - at % 8) & 1);
    let coefficient = |i: usize| (0..14).fold(0, |sum, j| 2 * sum + bit(14 * i + j));
    bytes.len() == honest.len()
        && bytes[0] == honest[0]
        && (0..1 << bytes[0]).all(|i| coefficient(i) < 12289)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for_each_falcon!(set => {
        static SIGNED: LazyLock<(Vec<u8>, Vec<u8>)> = LazyLock::new(|| {
            let pair = set::generate_from_seed(&[5; 32]);
            let signature = set::hazmat::sign(&pair.signing_key[..], b"m", b"", &[6; 32]);
            (pair.verifying_key.to_vec(), signature.unwrap())
        });
        let (honest, signature) = &*SIGNED;
        let bytes = input(data, std::slice::from_ref(honest));
        let key = set::VerifyingKey::from_bytes(&bytes);
        assert_eq!(key.is_ok(), is_valid(&bytes, honest));
        let verdict = key.and_then(|key| {
            assert_eq!(key.to_bytes()[..], bytes);
            key.verify(b"m", b"", signature)
        });
        assert_eq!(set::verify(&bytes, b"m", b"", signature), verdict);
        assert_eq!(verdict.is_ok(), bytes == *honest);
    });
});
