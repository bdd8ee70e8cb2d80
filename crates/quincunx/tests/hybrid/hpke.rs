//! HPKE: the draft's suites, and what they leave out.

use quincunx::hpke::{self, *};
use quincunx::x_wing::{DecapsulationKey, EncapsulationKey, XWing};
use quincunx::{ByteArray, Error};
use quincunx::{ml_kem_512::MlKem512, ml_kem_768::MlKem768, ml_kem_1024::MlKem1024};
use serde_json::Value;

type Hpke = Suite<XWing, HkdfSha256, ChaCha20Poly1305>;

fn reproduce<K: Kem, F: Kdf, A: Aead>(case: &Value) {
    let bytes = |value: &Value| hex::decode(value.as_str().unwrap()).unwrap();
    let [ikm, coins, seed, public, enc, info] =
        ["ikmR", "ikmE", "skRm", "pkRm", "enc", "info"].map(|name| bytes(&case[name]));
    let key = derive_key::<K>(&ikm);
    assert_eq!(key.seed().unwrap().as_ref(), seed);
    assert_eq!(key.encapsulation_key().to_bytes().as_ref(), public);
    let coins = K::Coins::from_slice(&coins).unwrap();
    let (sent, mut sender) =
        hpke::hazmat::sender::<K, F, A>(key.encapsulation_key(), &info, None, coins).unwrap();
    assert_eq!(sent.as_ref(), enc);
    let mut receiver = Suite::<K, F, A>::receiver(&key, &enc, &info, None).unwrap();

    let [messages, exports] = ["encryptions", "exports"].map(|name| case[name].as_array().unwrap());
    assert_eq!((messages.len(), exports.len()), (10, 5));
    for message in messages {
        let [aad, plaintext, ciphertext] = ["aad", "pt", "ct"].map(|name| bytes(&message[name]));
        assert_eq!(sender.seal(&aad, &plaintext).unwrap(), ciphertext);
        assert_eq!(receiver.open(&aad, &ciphertext), Ok(plaintext));
    }
    for export in exports {
        let [context, secret] =
            ["exporter_context", "exported_value"].map(|name| bytes(&export[name]));
        assert_eq!(sender.export(&context, secret.len()).unwrap()[..], secret);
        assert_eq!(receiver.export(&context, secret.len()).unwrap()[..], secret);
    }
}

#[test]
fn the_drafts_six_suites_are_reproduced() {
    let Some(file) = testdata::json("hpke/hpke-pq.json") else {
        return;
    };
    let mut count = 0;
    for case in file.as_array().unwrap() {
        match ["kem_id", "kdf_id", "aead_id"].map(|name| case[name].as_u64().unwrap()) {
            [0x40, 0x1, 1] => reproduce::<MlKem512, HkdfSha256, Aes128Gcm>(case),
            [0x41, 0x1, 1] => reproduce::<MlKem768, HkdfSha256, Aes128Gcm>(case),
            [0x42, 0x2, 2] => reproduce::<MlKem1024, HkdfSha384, Aes256Gcm>(case),
            [0x647a, 0x1, 3] => reproduce::<XWing, HkdfSha256, ChaCha20Poly1305>(case),
            [0x647a, 0x11, 3] => reproduce::<XWing, Shake256, ChaCha20Poly1305>(case),
            [0x42, 0x13, 1] => reproduce::<MlKem1024, TurboShake256, Aes128Gcm>(case),
            [0x40..=0x42 | 0x647a, ..] => panic!("a new suite"),
            _ => continue,
        }
        count += 1;
    }
    assert_eq!(count, 6);
}

fn is_refused<T>(outcome: Result<T, Error>) -> bool {
    matches!(outcome, Err(Error::InvalidCiphertext { .. }))
}

#[test]
fn any_change_to_a_message_or_its_setting_is_refused() {
    let [key, other] = [1, 2].map(|byte| DecapsulationKey::from_seed(&[byte; 32]));
    let seal = || Hpke::seal(key.encapsulation_key(), b"info", b"aad", b"hello").unwrap();
    let sealed = seal();
    assert_ne!(sealed, seal());
    assert_eq!(
        Hpke::open(&key, b"info", b"aad", &sealed).unwrap(),
        b"hello"
    );
    assert!(is_refused(Hpke::open(&other, b"info", b"aad", &sealed)));
    assert!(is_refused(Hpke::open(&key, b"", b"aad", &sealed)));
    assert!(is_refused(Hpke::open(&key, b"info", b"", &sealed)));
    for at in [0, 1087, 1088, 1119, 1120, 1125, sealed.len() - 1] {
        let mut altered = sealed.clone();
        altered[at] ^= 0x80;
        assert!(is_refused(Hpke::open(&key, b"info", b"aad", &altered)));
        assert!(is_refused(Hpke::open(&key, b"info", b"aad", &sealed[..at])));
    }
}

#[test]
fn a_series_opens_in_order_and_only_with_its_pre_shared_key() {
    let key = DecapsulationKey::from_seed(&[1; 32]);
    let psk = |key, id| Some(Psk::new(key, id).unwrap());
    let (enc, mut sender) =
        Hpke::sender(key.encapsulation_key(), b"", psk(&[7; 32], b"id")).unwrap();
    let [first, second] = [b"1", b"2"].map(|message| sender.seal(b"", message).unwrap());
    let receiver = |psk| Hpke::receiver(&key, &enc, b"", psk).unwrap();
    for wrong in [None, psk(&[8; 32], b"id"), psk(&[7; 32], b"other")] {
        assert!(is_refused(receiver(wrong).open(b"", &first)));
    }
    let mut receiver = receiver(psk(&[7; 32], b"id"));
    assert!(is_refused(receiver.open(b"", &second)));
    assert_eq!(receiver.open(b"", &first).unwrap(), b"1");
    assert!(is_refused(receiver.open(b"", &first)));
    assert_eq!(receiver.open(b"", &second).unwrap(), b"2");
}

#[test]
fn what_is_past_a_limit_is_an_error() {
    let (key, long) = (
        DecapsulationKey::from_seed(&[1; 32]),
        vec![0; MAX_FIELD_LEN + 1],
    );
    for (key, id) in [
        (&long[..31], &b"id"[..]),
        (&long[..32], b""),
        (&long, b"id"),
        (&long[..32], &long),
    ] {
        assert!(Psk::new(key, id).is_err());
    }
    type OneStage = Suite<XWing, Shake256, ExportOnly>;
    let (public, most) = (key.encapsulation_key(), &long[1..]);
    assert!(OneStage::sender(public, &long, None).is_err());
    let (_, mut sender) =
        OneStage::sender(public, most, Some(Psk::new(most, most).unwrap())).unwrap();
    assert!(sender.seal(b"", b"").is_err());
    assert_eq!(
        sender.export(most, MAX_FIELD_LEN).unwrap().len(),
        MAX_FIELD_LEN
    );
    assert!(sender.export(&long, 1).is_err() && sender.export(b"", long.len()).is_err());
    let (_, sender) = Hpke::sender(public, b"", None).unwrap();
    assert!(sender.export(b"", 255 * 32).is_ok() && sender.export(b"", 255 * 32 + 1).is_err());
}

#[test]
fn exactly_the_points_that_give_the_secret_zero_are_refused() {
    let key = DecapsulationKey::from_seed(&[1; 32]);
    let mut points = Vec::new();
    for centre in [
        "0000000000000000000000000000000000000000000000000000000000000000",
        "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
        "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
    ] {
        for (low, top) in (0..32).flat_map(|low| [(low, 0), (low, 0x80)]) {
            let mut point: [u8; 32] = hex::decode(centre).unwrap().try_into().unwrap();
            (point[0], point[31]) = (point[0] ^ low, point[31] ^ top);
            points.push(point);
        }
    }
    let mut count = 0;
    for point in points {
        let is_small = x25519_dalek::x25519([9; 32], point) == [0; 32];
        let mut public = key.encapsulation_key().to_bytes();
        public[1184..].copy_from_slice(&point);
        assert_eq!(
            Hpke::receiver(&key, &public[96..], b"", None).is_err(),
            is_small
        );
        let public = EncapsulationKey::from_bytes(&public).unwrap();
        assert_eq!(Hpke::sender(&public, b"", None).is_err(), is_small);
        count += usize::from(is_small);
    }
    assert_eq!(count, 14);
}
