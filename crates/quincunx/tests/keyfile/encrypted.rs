//! Keys under a passphrase. The command's tests exchange them with OpenSSL.

use pkcs5::pbes2::Parameters;
use quincunx::Error;
use quincunx::keyfile::{PrivateForm, PrivateKey};

use super::support::*;

const PBES2: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0d";
const PBKDF2: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0c";
const SCRYPT: &[u8] = b"\x06\x09\x2b\x06\x01\x04\x01\xda\x47\x04\x0b";
const AES_256_CBC: &[u8] = b"\x06\x09\x60\x86\x48\x01\x65\x03\x04\x01\x2a";
const LABEL: &str = "ENCRYPTED PRIVATE KEY";

fn integer(value: u128) -> Vec<u8> {
    let sign_byte = (value.leading_zeros().max(1) as usize - 1) / 8;
    tlv(2, &[&value.to_be_bytes()[sign_byte..]])
}

fn file(kdf: &[u8], integers: &[u128], tail: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    let integers: Vec<u8> = integers.iter().copied().flat_map(integer).collect();
    let kdf = tlv(
        0x30,
        &[kdf, &tlv(0x30, &[&tlv(4, &[&[1; 8]]), &integers, tail])],
    );
    let cipher = tlv(0x30, &[AES_256_CBC, &tlv(4, &[&[2; 16]])]);
    let scheme = tlv(0x30, &[PBES2, &tlv(0x30, &[&kdf, &cipher])]);
    tlv(0x30, &[&scheme, &tlv(4, &[ciphertext])])
}

/// Under the passphrase "pass" and a single iteration.
fn cheaply_encrypted(key: &PrivateKey) -> Vec<u8> {
    let hmac_sha256 = tlv(0x30, &[b"\x06\x08\x2a\x86\x48\x86\xf7\x0d\x02\x09\x05\x00"]);
    let parameters = Parameters::generate_pbkdf2_sha256_aes256cbc(1, &[1; 8], [2; 16]).unwrap();
    let der = key.to_der(PrivateForm::Seed).unwrap();
    let mut buffer = [&der[..], &[0; 16]].concat();
    let ciphertext = parameters.encrypt_in_place(&b"pass"[..], &mut buffer, der.len());
    file(PBKDF2, &[1], &hmac_sha256, ciphertext.unwrap())
}

fn open(file: impl AsRef<[u8]>) -> Result<PrivateKey, Error> {
    PrivateKey::parse_encrypted(file.as_ref(), b"pass")
}

#[test]
fn each_encryption_has_its_own_salt_and_iv() {
    let encrypt = || key(1).to_encrypted_der(PrivateForm::Both, b"pass").unwrap();
    let (first, second) = (encrypt(), encrypt());
    let strings = |der: &[u8]| -> [Vec<u8>; 2] {
        [(PBKDF2, 4), (AES_256_CBC, 2)].map(|(oid, headers)| {
            let start = der.windows(oid.len()).position(|window| window == oid);
            der[start.unwrap() + oid.len() + headers..][..16].to_vec()
        })
    };
    let ([salt, iv], [other_salt, other_iv]) = (strings(&first), strings(&second));
    assert!(salt != other_salt && iv != other_iv && salt != iv);

    let read = open(&first).unwrap();
    assert_eq!((read.form(), read), (PrivateForm::Both, key(1)));
    assert!(matches!(PrivateKey::parse(&first), Err(Error::KeyFile(e)) if e.needs_passphrase()));
    assert_refused(key(1).to_encrypted_pem(PrivateForm::Seed, b""), "is empty");
}

#[test]
#[cfg(feature = "ntru-prime")]
fn a_key_without_an_oid_has_its_own_label_and_no_der() {
    let key = PrivateKey::from_seed(quincunx::Algorithm::Sntrup761, &[7; 32]).unwrap();
    let text = key.to_encrypted_pem(key.form(), b"pass").unwrap();
    assert!(text.starts_with(b"-----BEGIN QUINCUNX ENCRYPTED PRIVATE KEY-----\n"));
    assert_eq!(open(&text).unwrap(), key);
    assert_refused(PrivateKey::parse(&text), "is encrypted");
    assert_refused(key.to_encrypted_der(key.form(), b"pass"), "has no OID");
}

#[test]
fn a_wrong_passphrase_is_named_even_when_its_padding_passes() {
    let der = cheaply_encrypted(&key(1));
    assert_eq!(open(&der).unwrap(), key(1));
    // About sixteen of these unpad.
    for guess in 0..4096_u16 {
        let result = PrivateKey::parse_encrypted(&der, &guess.to_be_bytes());
        assert!(matches!(result, Err(Error::KeyFile(e)) if e.is_wrong_passphrase()));
    }
}

#[test]
fn an_absurd_cost_is_refused_before_any_work() {
    let refuses = |kdf, integers: &[u128], cause| {
        assert_refused(open(file(kdf, integers, &[], &[0; 32])), cause);
    };
    for count in [0, 10_000_001, u32::MAX.into(), 1 << 40, 1 << 100] {
        refuses(PBKDF2, &[count], "iteration count is out of range");
    }
    for cost in [
        [0, 8, 1],
        [1, 8, 1],
        [1000, 8, 1],
        [1024, 0, 1],
        [1024, 8, 0],
        [1 << 19, 8, 1],
        [1 << 14, 8, 17],
        [2, 65_535, 65_535],
        [1 << 63, 1 << 63, 1 << 63],
        [1 << 100, 8, 1],
    ] {
        refuses(SCRYPT, &cost, "scrypt cost is out of range");
    }
    refuses(PBKDF2, &[1, 33], "the key length of its cipher");
    refuses(
        ED25519,
        &[1],
        "unsupported key encryption (OID 1.3.101.112)",
    );
}

#[test]
fn aes_is_read_in_cbc_mode_only() {
    use der::Encode;

    let cbc = Parameters::generate_pbkdf2_sha256_aes256cbc(1, &[1; 8], [2; 16]).unwrap();
    let encryption = pkcs5::pbes2::EncryptionScheme::Aes256Gcm { nonce: [2; 12] };
    let scheme = pkcs5::EncryptionScheme::from(Parameters { encryption, ..cbc });
    let der = tlv(0x30, &[&scheme.to_der().unwrap(), &tlv(4, &[&[0; 32]])]);
    assert_refused(open(der), "encryption (OID 2.16.840.1.101.3.4.1.46)");
}

#[test]
fn a_truncated_or_altered_header_never_gives_another_key() {
    let (key, der) = (key(1), cheaply_encrypted(&key(1)));
    for len in 0..der.len() {
        assert!(open(&der[..len]).is_err(), "{len}");
    }
    let header_len = der.len() - 96;
    for bit in 0..8 * header_len {
        let mut altered = der.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert!(!open(&altered).is_ok_and(|read| read != key), "{bit}");
    }
}

#[test]
fn one_encrypted_block_is_read_among_others() {
    let [first, second] = [1, 2].map(|seed| pem(LABEL, &cheaply_encrypted(&key(seed))));
    let public = key(1).public_key().to_pem();
    let plain = private_pem(&key(2), PrivateForm::Seed);
    assert_eq!(open(format!("{public}{first}{first}")).unwrap(), key(1));
    assert_eq!(open(&plain).unwrap(), key(2));
    assert_refused(open(format!("{first}{second}")), "two different encrypted");
    assert_refused(open(format!("{first}{plain}")), "two different private");
}
