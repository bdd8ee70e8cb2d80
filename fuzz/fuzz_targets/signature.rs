//! The keys and signatures of every signature scheme.
#![no_main]

use std::sync::OnceLock;

use quincunx::keyfile::SignOptions;
use quincunx::signature::{Format, SigningKey, VerifyingKey, hazmat};
use quincunx::{Algorithm, Error, Kem, SignatureScheme, Visitor};
use quincunx_fuzz::{input, samples};

const COINS: &[u8; 32] = &[6; 32];

fn is<S: SignatureScheme>(family: &str) -> bool {
    S::ALGORITHM.name().starts_with(family)
}

fn context<S: SignatureScheme>() -> &'static [u8] {
    if is::<S>("falcon") { b"" } else { b"c" }
}

/// Each valid encoding of one signature.
fn honest<S: SignatureScheme>() -> &'static [Vec<u8>] {
    // A static in a generic function is shared by all its types.
    static SIGNED: [OnceLock<Vec<Vec<u8>>>; Algorithm::ALL.len()] = [const { OnceLock::new() }; _];
    SIGNED[S::ALGORITHM as usize].get_or_init(|| {
        let key = samples::key(S::ALGORITHM);
        let signature = hazmat::sign::<S>(key.as_raw(), b"m", context::<S>(), COINS).unwrap();
        let mut encodings = vec![signature.as_ref().to_vec()];
        if is::<S>("falcon") {
            let padded = key.sign_with(b"", SignOptions::new().format(Format::Padded));
            encodings.push(encodings[0].clone());
            encodings[1].resize(padded.unwrap().len(), 0);
        }
        encodings
    })
}

/// Falcon, section 3.11.4: a header, then 14 bits for each coefficient, which must be below q.
fn is_falcon_key(bytes: &[u8], honest: &[u8]) -> bool {
    let bit = |at: usize| u32::from(bytes[1 + at / 8] >> (7 - at % 8) & 1);
    let coefficient = |i: usize| (0..14).fold(0, |sum, j| 2 * sum + bit(14 * i + j));
    bytes.len() == honest.len()
        && bytes[0] == honest[0]
        && (0..1 << bytes[0]).all(|i| coefficient(i) < 12289)
}

fn verifying_key<S: SignatureScheme>(vk: &[u8], signers: &[u8]) {
    let (key, signature) = (VerifyingKey::<S>::from_bytes(vk), &honest::<S>()[0]);
    if is::<S>("falcon") {
        assert_eq!(key.is_ok(), is_falcon_key(vk, signers));
    } else if is::<S>("ml-dsa") {
        assert_eq!(key.is_ok(), vk.len() == S::VERIFYING_KEY_LEN);
    }
    let verdict = key.and_then(|key| {
        assert_eq!(key.to_bytes().as_ref(), vk);
        key.verify(b"m", context::<S>(), signature)
    });
    assert_eq!(S::verify(vk, b"m", context::<S>(), signature), verdict);
    assert_eq!(verdict.is_ok(), vk == signers);
}

fn signing_key<S: SignatureScheme>(sk: &[u8], signers: &[u8]) {
    let context = context::<S>();
    let prepared = SigningKey::<S>::from_bytes(sk).map(|key| {
        assert_eq!(&*key.to_bytes(), sk);
        let signature = hazmat::sign_prepared(&key, b"m", context, COINS).unwrap();
        key.verifying_key()
            .verify(b"m", context, signature.as_ref())
            .unwrap();
        signature
    });
    assert!(prepared.is_ok() || sk != signers);
    assert_eq!(hazmat::sign::<S>(sk, b"m", context, COINS), prepared);
}

fn signature<S: SignatureScheme>(vk: &[u8], received: &[u8]) {
    let (key, context) = (VerifyingKey::<S>::from_bytes(vk).unwrap(), context::<S>());
    let verdict = key.verify(b"m", context, received);
    assert_eq!(
        verdict.is_ok(),
        honest::<S>().iter().any(|valid| valid == received)
    );
    assert!(matches!(
        verdict,
        Ok(()) | Err(Error::InvalidSignature { .. })
    ));
    assert_eq!(S::verify(vk, b"m", context, received), verdict);
    let items = [received, &honest::<S>()[0]].map(|signature| (vk, &b"m"[..], context, signature));
    assert_eq!(S::verify_batch(&items), [verdict, Ok(())]);
    if is::<S>("falcon") {
        let key = samples::key(S::ALGORITHM).public_key();
        for (format, valid) in [Format::Compressed, Format::Padded]
            .into_iter()
            .zip(honest::<S>())
        {
            let verdict = key.verify_with(b"m", received, SignOptions::new().format(format));
            assert_eq!(verdict.is_ok(), received == valid);
        }
    }
}

struct Decode<'a>(u8, &'a [u8]);

impl Visitor for Decode<'_> {
    type Output = ();

    fn signature_scheme<S: SignatureScheme>(self) {
        let (Self(decoder, data), key) = (self, samples::key(S::ALGORITHM));
        let (vk, sk) = (key.public_key().as_raw(), key.as_raw());
        match decoder % 3 {
            0 => verifying_key::<S>(&input(data, &[vk.to_vec()]), vk),
            1 => signing_key::<S>(&input(data, &[sk.to_vec()]), sk),
            _ => signature::<S>(vk, &input(data, honest::<S>())),
        }
    }

    fn kem<K: Kem>(self) {}

    fn ibe(self) {}
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [set, decoder, data @ ..] = data {
        Algorithm::ALL[usize::from(*set) % Algorithm::ALL.len()].visit(Decode(*decoder, data));
    }
});
