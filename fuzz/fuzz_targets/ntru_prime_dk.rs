//! NTRU Prime decapsulation keys.
#![no_main]

use quincunx_fuzz::{for_each_ntru_prime, input, samples};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let dk = input(data, &samples::RAW);
    for_each_ntru_prime!(set => {
        let one_shot = set::decapsulate(&dk, &[7; set::CIPHERTEXT_LEN]);
        assert_eq!(one_shot.is_ok(), dk.len() == set::DECAPSULATION_KEY_LEN);
        if let Ok(key) = set::DecapsulationKey::from_bytes(&dk) {
            assert_eq!(key.to_bytes()[..], dk);
            let sent = set::hazmat::encapsulate_prepared(key.encapsulation_key(), &[7; 32]);
            assert_eq!(set::decapsulate(&dk, &sent.ciphertext), Ok(key.decapsulate(&sent.ciphertext)));
        }
    });
});
