//! X-Wing's encapsulation keys and ciphertexts.
#![no_main]

use std::sync::LazyLock;

use quincunx::x_wing::{Ciphertext, DecapsulationKey, EncapsulationKey, decapsulate, hazmat};
use quincunx_fuzz::input;

static KEY: LazyLock<DecapsulationKey> = LazyLock::new(|| DecapsulationKey::from_seed(&[5; 32]));
const ESEED: [u8; 64] = [7; 64];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let public = KEY.encapsulation_key();
    let sent = hazmat::encapsulate_prepared(public, &ESEED);
    let bytes = input(
        data,
        &[public.to_bytes().to_vec(), sent.ciphertext.to_vec()],
    );

    let loaded = EncapsulationKey::from_bytes(&bytes).map(|key| {
        assert_eq!(key.to_bytes()[..], bytes[..]);
        hazmat::encapsulate_prepared(&key, &ESEED).shared_secret
    });
    let one_shot = hazmat::encapsulate(&bytes, &ESEED);
    assert_eq!(one_shot.map(|sent| sent.shared_secret), loaded);

    let ciphertext = Ciphertext::try_from(&bytes[..]).ok();
    let secret = ciphertext.map(|ciphertext| KEY.decapsulate(&ciphertext));
    assert_eq!(decapsulate(KEY.seed().unwrap(), &bytes).ok(), secret);
    assert_eq!(
        secret == Some(sent.shared_secret),
        ciphertext == Some(sent.ciphertext)
    );
});
