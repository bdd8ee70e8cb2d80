//! X-Wing: exchanges, bad input, and agreement with its definition.

use quincunx::x_wing::*;
use reference::sha3;

fn message<T: std::fmt::Debug>(result: Result<T, quincunx::Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn fresh_keys_exchange_fresh_secrets() {
    let (dk, pair) = (DecapsulationKey::generate().unwrap(), generate().unwrap());
    assert_ne!(dk.to_bytes(), pair.decapsulation_key);
    let ek = EncapsulationKey::from_bytes(&dk.encapsulation_key().to_bytes()).unwrap();
    assert_eq!(&ek, dk.encapsulation_key());
    let [sent, again] = [(); 2].map(|()| ek.encapsulate().unwrap());
    assert_ne!(sent.ciphertext[..1088], again.ciphertext[..1088]);
    assert_ne!(sent.ciphertext[1088..], again.ciphertext[1088..]);
    assert_eq!(
        decapsulate(dk.seed().unwrap(), &sent.ciphertext),
        Ok(sent.shared_secret)
    );

    let sent = encapsulate(&pair.encapsulation_key).unwrap();
    let dk = DecapsulationKey::from_bytes(&pair.decapsulation_key).unwrap();
    assert_eq!(dk.decapsulate(&sent.ciphertext), sent.shared_secret);
}

#[test]
fn a_change_to_either_half_gives_another_secret() {
    let dk = DecapsulationKey::from_seed(&[1; 32]);
    let sent = hazmat::encapsulate_prepared(dk.encapsulation_key(), &[2; 64]);
    // X25519 ignores the last of these bits, so only the combiner binds it.
    for (index, bit) in [(0, 1), (1087, 1), (1088, 1), (1119, 0x80)] {
        let mut altered = sent.ciphertext;
        altered[index] ^= bit;
        assert_ne!(dk.decapsulate(&altered), sent.shared_secret);
    }
}

#[test]
fn a_point_of_small_order_leaves_ml_kems_secret() {
    let mut pk = generate_from_seed(&[1; 32]).encapsulation_key;
    pk[1184..].fill(0);
    let sent = hazmat::encapsulate(&pk, &[2; 64]).unwrap();
    let half = quincunx::ml_kem_768::hazmat::encapsulate(&pk[..1184], &[2; 32]).unwrap();
    let (zero, ct_x) = (&[0; 32], &sent.ciphertext[1088..]);
    let input = [&half.shared_secret[..], zero, ct_x, zero, br"\.//^\"].concat();
    assert_eq!(sent.shared_secret[..], sha3::sha3_256(&input));
}

#[test]
fn bad_input_is_named() {
    for len in [0, 31, 33, 1088, 1184, 1217] {
        let bytes = vec![0; len];
        for (message, what, expected) in [
            (message(encapsulate(&bytes)), "encapsulation key", 1216),
            (
                message(decapsulate(&bytes, &[0; 1120])),
                "decapsulation key",
                32,
            ),
            (
                message(DecapsulationKey::from_bytes(&bytes)),
                "decapsulation key",
                32,
            ),
            (message(decapsulate(&[0; 32], &bytes)), "ciphertext", 1120),
        ] {
            let cause = format!("has the wrong length: {len} bytes, expected {expected}");
            assert_eq!(message, format!("the X-Wing {what} {cause}"));
        }
    }
    assert!(message(encapsulate(&[0xff; 1216])).contains("below 3329"));
}

#[test]
fn debug_shows_no_secret() {
    let dk = DecapsulationKey::from_seed(&[1; 32]);
    assert_eq!(format!("{dk:?}"), "DecapsulationKey { .. }");
}
