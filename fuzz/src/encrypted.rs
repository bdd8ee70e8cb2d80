//! Encrypted keys whose passphrase is cheap to try.

use std::sync::LazyLock;

use der::{Decode, Encode, Tag};
use pkcs5::pbes2::{EncryptionScheme, Kdf, Parameters, Pbkdf2Params, Pbkdf2Prf, ScryptParams};

use crate::samples::{KEYS, Samples, field, sequence};

pub const PASSPHRASE: &[u8] = b"passphrase";

/// What is encrypted of each key: its PKCS #8, or else its PEM.
pub static PLAINTEXTS: Samples = LazyLock::new(|| {
    let encodings = KEYS.iter().map(|key| {
        let encoding = key.to_der(key.form()).or_else(|_| key.to_pem(key.form()));
        encoding.unwrap().to_vec()
    });
    encodings.collect()
});

/// One short key under each key derivation and cipher, so that most edits fall on the parameters.
pub static ENVELOPES: Samples = LazyLock::new(|| {
    let (iv, salt) = ([2; 16], pbkdf2().salt);
    let scrypt = Kdf::Scrypt(ScryptParams {
        salt,
        cost_parameter: 2,
        block_size: 1,
        parallelization: 1,
        key_length: None,
    });
    let prfs = [
        Pbkdf2Prf::HmacWithSha1,
        Pbkdf2Prf::HmacWithSha224,
        Pbkdf2Prf::HmacWithSha256,
        Pbkdf2Prf::HmacWithSha384,
        Pbkdf2Prf::HmacWithSha512,
    ];
    let kdfs = prfs.map(|prf| Kdf::Pbkdf2(Pbkdf2Params { prf, ..pbkdf2() }));
    let mut envelopes = Vec::new();
    for kdf in kdfs.into_iter().chain([scrypt]) {
        for encryption in [
            EncryptionScheme::Aes128Cbc { iv },
            EncryptionScheme::Aes192Cbc { iv },
            EncryptionScheme::Aes256Cbc { iv },
        ] {
            let mut kdf = kdf.clone();
            // The key length is optional, so only some samples state it.
            let stated = (encryption.key_size() == 32).then_some(32);
            match &mut kdf {
                Kdf::Pbkdf2(parameters) => parameters.key_length = stated,
                Kdf::Scrypt(parameters) => parameters.key_length = stated,
                _ => {}
            }
            envelopes.push(seal_under(Parameters { kdf, encryption }, &PLAINTEXTS[0]));
        }
    }
    envelopes
});

pub fn seal(plaintext: &[u8]) -> Vec<u8> {
    let (kdf, iv) = (pbkdf2().into(), [2; 16]);
    let encryption = EncryptionScheme::Aes256Cbc { iv };
    seal_under(Parameters { kdf, encryption }, plaintext)
}

/// Whether `der` asks for a derivation that is slow, and yet within the limits. A cost past them
/// is not skipped: it must be refused at once.
pub fn is_slow(der: &[u8]) -> bool {
    let derivations =
        (0..der.len().min(64)).filter_map(|at| Kdf::from_der_partial(&der[at..]).ok());
    derivations.into_iter().any(|(kdf, _)| match kdf {
        Kdf::Pbkdf2(cost) => (256..=10_000_000).contains(&cost.iteration_count),
        Kdf::Scrypt(cost) => {
            let lanes = u128::from(cost.block_size) * u128::from(cost.parallelization);
            (64 << 10..=256 << 20).contains(&(128 * u128::from(cost.cost_parameter) * lanes))
        }
        _ => false,
    })
}

fn pbkdf2() -> Pbkdf2Params {
    Pbkdf2Params::hmac_sha256(1, &[1; 8]).unwrap()
}

fn seal_under(parameters: Parameters, plaintext: &[u8]) -> Vec<u8> {
    let ciphertext = parameters.encrypt(PASSPHRASE, plaintext).unwrap();
    let scheme = pkcs5::EncryptionScheme::from(parameters).to_der().unwrap();
    sequence(&[&scheme, &field(Tag::OctetString, &ciphertext)])
}
