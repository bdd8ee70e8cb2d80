//! NTRU Prime encapsulation keys.
#![no_main]

use quincunx_fuzz::{for_each_ntru_prime, input, samples};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let ek = input(data, &samples::RAW);
    for_each_ntru_prime!(set => {
        let valid = ek.len() == set::ENCAPSULATION_KEY_LEN;
        let prepared = set::EncapsulationKey::from_bytes(&ek);
        let one_shot = set::hazmat::encapsulate(&ek, &[7; 32]);
        assert_eq!((prepared.is_ok(), one_shot.is_ok()), (valid, valid));
        if let (Ok(key), Ok(sent)) = (prepared, one_shot) {
            assert_eq!(key.to_bytes()[..], ek);
            let again = set::hazmat::encapsulate_prepared(&key, &[7; 32]);
            assert_eq!((again.ciphertext, again.shared_secret), (sent.ciphertext, sent.shared_secret));
        }
    });
});
