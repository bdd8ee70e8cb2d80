//! X-Wing's key files, whose private key is a seed with no tag.

use quincunx::keyfile::{PrivateForm, PrivateKey, PublicKey};
use quincunx::{Algorithm, x_wing};

use crate::support::*;

const OID: &[u8] = b"\x06\x0b\x2b\x06\x01\x04\x01\x83\xe6\x2d\x81\xc8\x7a";

#[test]
fn the_drafts_pair_is_read_and_written_byte_for_byte() {
    let files = ["priv", "pub"].map(|kind| testdata::read(&format!("x-wing/xwing.{kind}")));
    let [Some(private), Some(public)] = files else {
        return;
    };
    let key = PrivateKey::parse(&private).unwrap();
    assert_eq!(key.algorithm(), Algorithm::XWing);
    assert_eq!(key.as_raw(), Vec::from_iter(0..32));
    assert_eq!(PublicKey::parse(&public).as_ref(), Ok(key.public_key()));
    let (private_pem, public_pem) = (key.to_pem(key.form()).unwrap(), key.public_key().to_pem());
    assert_eq!(private_pem.trim_ascii(), private.trim_ascii());
    assert_eq!(public_pem.as_bytes().trim_ascii(), public.trim_ascii());
}

#[test]
fn typed_and_raw_keys_convert_both_ways() {
    let typed = x_wing::DecapsulationKey::from_seed(&[3; 32]);
    let key = PrivateKey::from(&typed);
    assert_eq!(key.seed(), Some(key.as_raw()));
    let back = x_wing::DecapsulationKey::try_from(&key).unwrap();
    assert_eq!(back.seed(), typed.seed());
    let raw = PrivateKey::parse_as(Algorithm::XWing, &[3; 32]).unwrap();
    assert_eq!((&raw, raw.form()), (&key, PrivateForm::Seed));
    let public = PublicKey::parse_as(Algorithm::XWing, key.public_key().as_raw()).unwrap();
    assert_eq!(public, PublicKey::from(typed.encapsulation_key()));
    let sent = public.encapsulate().unwrap();
    assert_eq!(key.decapsulate(&sent.ciphertext), Ok(sent.shared_secret));
}

#[test]
fn other_forms_are_refused() {
    let key = PrivateKey::parse(&pkcs8(OID, &[3; 32])).unwrap();
    for form in [PrivateForm::Expanded, PrivateForm::Both] {
        assert_refused(key.to_pem(form), "no expanded form; expected seed or raw");
    }
    for field in [vec![3; 31], tlv(4, &[&[3; 32]]), tlv(0x80, &[&[3; 32]])] {
        assert_refused(
            PrivateKey::parse(&pkcs8(OID, &field)),
            "expected a seed of 32 bytes",
        );
    }
    assert_refused(PublicKey::parse(&spki(OID, &[0xff; 1216])), "below 3329");
    assert_refused(PublicKey::parse(&spki(OID, &[0; 1184])), "expected 1216");
}
