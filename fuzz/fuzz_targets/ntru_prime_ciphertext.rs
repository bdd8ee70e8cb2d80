//! NTRU Prime ciphertexts.
#![no_main]

use std::sync::LazyLock;

use quincunx_fuzz::{for_each_ntru_prime, input};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for_each_ntru_prime!(set => {
        static KEY: LazyLock<set::DecapsulationKey> = LazyLock::new(|| set::DecapsulationKey::from_seed(&[5; 32]));
        let sent = set::hazmat::encapsulate_prepared(KEY.encapsulation_key(), &[7; 32]);
        let received = input(data, &[sent.ciphertext.to_vec()]);
        let prepared = set::Ciphertext::try_from(&received[..]).map(|c| KEY.decapsulate(&c)).ok();
        assert_eq!(set::decapsulate(&KEY.to_bytes(), &received).ok(), prepared);
        assert_eq!(prepared == Some(sent.shared_secret), received == sent.ciphertext);
    });
});
