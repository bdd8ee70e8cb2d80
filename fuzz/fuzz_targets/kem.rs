//! The keys and ciphertexts of every KEM.
#![no_main]

use quincunx::kem::{DecapsulationKey, EncapsulationKey, hazmat};
use quincunx::{Algorithm, ByteArray, Kem, SignatureScheme, Visitor};
use quincunx_fuzz::{input, samples};

/// FIPS 203, section 7.2: every 12-bit coefficient before the 32-byte seed is below q.
fn is_reduced(ek: &[u8]) -> bool {
    ek[..ek.len() - 32].as_chunks().0.iter().all(|&[a, b, c]| {
        let pair = u32::from_le_bytes([a, b, c, 0]);
        pair & 0xfff < 3329 && pair >> 12 < 3329
    })
}

fn encapsulation_key<K: Kem>(ek: &[u8], coins: &K::Coins) {
    let valid = ek.len() == K::ENCAPSULATION_KEY_LEN
        && match K::ALGORITHM {
            Algorithm::XWing => is_reduced(&ek[..ek.len() - 32]),
            other => !other.name().starts_with("ml-kem") || is_reduced(ek),
        };
    let prepared = EncapsulationKey::<K>::from_bytes(ek).map(|key| {
        assert_eq!(key.to_bytes().as_ref(), ek);
        hazmat::encapsulate_prepared(&key, coins)
    });
    assert_eq!(prepared.is_ok(), valid);
    let [prepared, one_shot] = [prepared, hazmat::encapsulate(ek, coins)]
        .map(|result| result.map(|sent| (sent.ciphertext, sent.shared_secret)));
    assert_eq!(prepared, one_shot);
}

fn decapsulation_key<K: Kem>(dk: &[u8], coins: &K::Coins) {
    let junk = vec![7; K::CIPHERTEXT_LEN];
    let prepared = DecapsulationKey::<K>::from_bytes(dk).ok();
    let array = K::Ciphertext::from_slice(&junk).unwrap();
    let secret = prepared.as_ref().map(|key| key.decapsulate(array));
    assert_eq!(K::decapsulate(dk, &junk).ok(), secret);
    if let Some(key) = prepared {
        assert_eq!(&*key.to_bytes(), dk);
        let sent = hazmat::encapsulate_prepared(key.encapsulation_key(), coins).ciphertext;
        assert_eq!(
            K::decapsulate(dk, sent.as_ref()),
            Ok(key.decapsulate(&sent))
        );
    }
}

fn ciphertext<K: Kem>(dk: &[u8], data: &[u8], coins: &K::Coins) {
    let key = DecapsulationKey::<K>::from_bytes(dk).unwrap();
    let sent = hazmat::encapsulate_prepared(key.encapsulation_key(), coins);
    let received = input(data, &[sent.ciphertext.as_ref().to_vec()]);
    let prepared = K::Ciphertext::from_slice(&received).map(|array| key.decapsulate(array));
    assert_eq!(K::decapsulate(dk, &received).ok(), prepared);
    assert_eq!(
        prepared == Some(sent.shared_secret),
        received == sent.ciphertext.as_ref()
    );
}

struct Decode<'a>(u8, &'a [u8]);

impl Visitor for Decode<'_> {
    type Output = ();

    fn kem<K: Kem>(self) {
        let (Self(decoder, data), key) = (self, samples::key(K::ALGORITHM));
        let (ek, dk) = (key.public_key().as_raw(), key.as_raw());
        let mut coins = K::Coins::ZERO;
        coins.as_mut().fill(7);
        match decoder % 3 {
            0 => encapsulation_key::<K>(&input(data, &[ek.to_vec()]), &coins),
            1 => decapsulation_key::<K>(&input(data, &[dk.to_vec()]), &coins),
            _ => ciphertext::<K>(dk, data, &coins),
        }
    }

    fn signature_scheme<S: SignatureScheme>(self) {}

    fn ibe(self) {}
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [set, decoder, data @ ..] = data {
        Algorithm::ALL[usize::from(*set) % Algorithm::ALL.len()].visit(Decode(*decoder, data));
    }
});
