//! NTRU Prime's labelled keys.

use quincunx::keyfile::{Key, PrivateForm, PrivateKey, PublicKey};
use quincunx::{Algorithm, Error, ntrulpr761, sntrup761};
use reference::ntru_prime::Parameters;
use reference::ntru_prime::encoding::{decode_small, encode_small};

use crate::support::*;

/// A key of every set, or in a sample of the smallest of each scheme.
fn keys() -> impl Iterator<Item = (Parameters, PrivateKey)> {
    let sets = Parameters::all().step_by(testdata::effort().pick(6, 1, 1));
    sets.map(|set| {
        (
            set,
            PrivateKey::from_seed(set.name.parse().unwrap(), &[7; 32]).unwrap(),
        )
    })
}

fn block(set: &Parameters, kind: &str, key: &[u8]) -> String {
    let label = format!("QUINCUNX {} {kind} KEY", set.name.to_uppercase());
    pem(&label, &[&[1], key].concat()).replace('\n', "")
}

#[test]
fn a_block_holds_a_version_and_the_specifications_key() {
    for (set, key) in keys() {
        let (algorithm, public) = (key.algorithm(), key.public_key());
        assert_eq!(algorithm.ciphertext_len(), Some(set.ciphertext_len()));
        assert_eq!((key.form(), key.seed()), (PrivateForm::Expanded, None));
        let text = private_pem(&key, key.form());
        assert_eq!(text.replace('\n', ""), block(&set, "PRIVATE", key.as_raw()));
        assert_eq!(PrivateKey::parse(text.as_bytes()).as_ref(), Ok(&key));
        assert_eq!(
            PrivateKey::parse_as(algorithm, key.as_raw()).as_ref(),
            Ok(&key)
        );

        let text = public.to_pem();
        assert_eq!(
            text.replace('\n', ""),
            block(&set, "PUBLIC", public.as_raw())
        );
        assert_eq!(PublicKey::parse(text.as_bytes()).as_ref(), Ok(public));
        assert_eq!(
            PublicKey::parse_as(algorithm, public.as_raw()).as_ref(),
            Ok(public)
        );

        let sent = public.encapsulate().unwrap();
        assert_eq!(key.decapsulate(&sent.ciphertext), Ok(sent.shared_secret));
    }
    assert_eq!(Algorithm::MlDsa44.ciphertext_len(), None);
}

#[test]
fn loading_makes_the_pairwise_check() {
    for (set, key) in keys() {
        // One changed sign leaves the weight and the hash as they were.
        let (short, rest) = key.as_raw().split_at(set.small_len());
        let mut short = decode_small(short, set.p);
        *short.iter_mut().find(|c| **c == 1).unwrap() = -1;
        let altered = [&encode_small(&short), rest].concat();
        let outcome = Key::parse(block(&set, "PRIVATE", &altered).as_bytes());
        assert!(
            matches!(outcome, Err(Error::InconsistentKey { .. })),
            "{outcome:?}"
        );
    }
}

#[test]
fn wrong_lengths_and_missing_forms_are_named() {
    for (set, key) in keys() {
        let parse = |kind, raw| Key::parse(block(&set, kind, raw).as_bytes());
        let named = |part| format!("{} {part}", set.name);
        assert_refused(parse("PRIVATE", &key.as_raw()[1..]), &named("expanded key"));
        assert_refused(parse("PUBLIC", key.as_raw()), &named("public key"));
        assert_refused(key.decapsulate(&[0; 32]), &named("ciphertext"));
        assert_refused(
            PrivateKey::from_seed(key.algorithm(), &[7; 64]),
            &named("seed"),
        );
        assert_refused(
            Key::parse_as(key.algorithm(), &[7; 32]),
            "wrong length for a raw",
        );
        assert_refused(key.to_der(key.form()), "no OID");
        assert_refused(key.to_pem(PrivateForm::Seed), "expected expanded or raw");
    }
}

#[test]
fn keys_convert_to_the_schemes_types() -> Result<(), Error> {
    let typed = sntrup761::DecapsulationKey::from_seed(&[7; 32]);
    let key = PrivateKey::from_seed(Algorithm::Sntrup761, &[7; 32])?;
    assert_eq!(PrivateKey::from(&typed), key);
    assert_eq!(
        PublicKey::from(typed.encapsulation_key()),
        *key.public_key()
    );
    let sent = sntrup761::EncapsulationKey::try_from(key.public_key())?.encapsulate()?;
    let received = sntrup761::DecapsulationKey::try_from(&key)?.decapsulate(&sent.ciphertext);
    assert_eq!(received, sent.shared_secret);
    assert_refused(
        ntrulpr761::DecapsulationKey::try_from(&key),
        "expected ntrulpr761",
    );
    Ok(())
}
