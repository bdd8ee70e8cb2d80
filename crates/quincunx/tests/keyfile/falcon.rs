//! Falcon's keys, as oqs-provider and BouncyCastle frame them.

use quincunx::falcon::Format;
use quincunx::keyfile::{Key, PrivateForm, PrivateKey, PublicKey};
use quincunx::{Algorithm, Error, falcon_512, falcon_1024};

use crate::support::*;

struct Set {
    key: PrivateKey,
    n: usize,
    /// The OID that is written, and the padded variant's.
    oids: [[u8; 7]; 2],
}

fn sets() -> impl Iterator<Item = Set> {
    let sets = [
        (Algorithm::Falcon512, 512, [11, 16]),
        (Algorithm::Falcon1024, 1024, [14, 19]),
    ];
    let sets = sets.into_iter().take(testdata::effort().pick(1, 2, 2));
    sets.map(|(algorithm, n, last_arcs)| Set {
        key: PrivateKey::from_seed(algorithm, &[7; 32]).unwrap(),
        n,
        oids: last_arcs.map(|arc| [6, 5, 0x2b, 0xce, 0x0f, 3, arc]),
    })
}

impl Set {
    /// The fields of BouncyCastle's SEQUENCE, with `moved` bytes of g given to f.
    fn fields(&self, public: &[u8], moved: usize) -> Vec<Vec<u8>> {
        let body = &self.key.as_raw()[1..];
        let (small, big_f) = body.split_at(body.len() - self.n);
        let (f, g) = small.split_at(small.len() / 2 + moved);
        let [f, g, big_f, h] = [f, g, big_f, &public[1..]].map(|string| tlv(4, &[string]));
        vec![vec![2, 1, 0], f, g, big_f, tlv(0x30, &[&h])]
    }

    fn parse(&self, field: &[u8]) -> Result<PrivateKey, Error> {
        PrivateKey::parse(&pkcs8(&self.oids[0], field))
    }
}

fn sequence(fields: &[Vec<u8>]) -> Vec<u8> {
    tlv(0x30, &[&fields.concat()])
}

#[test]
fn keys_are_written_as_oqs_provider_writes_them() {
    for Set { key, oids, .. } in sets() {
        let public = key.public_key();
        assert_eq!((key.form(), key.seed()), (PrivateForm::Expanded, None));
        let expected = pkcs8(&oids[0], &tlv(4, &[key.as_raw(), public.as_raw()]));
        assert_eq!(key.to_der(key.form()).unwrap()[..], expected);
        assert_eq!(
            private_pem(&key, key.form()).replace('\n', ""),
            pem("PRIVATE KEY", &expected).replace('\n', "")
        );
        assert_eq!(public.to_der(), Ok(spki(&oids[0], public.as_raw())));
    }
}

#[test]
fn every_form_loads_under_either_oid() {
    for set in sets() {
        let (key, public) = (&set.key, set.key.public_key());
        let (sk, pk) = (key.as_raw(), public.as_raw());
        for oid in &set.oids {
            let theirs = sequence(&set.fields(pk, 0));
            for field in [&tlv(4, &[sk, pk]), &tlv(4, &[sk]), sk, &theirs] {
                assert_eq!(PrivateKey::parse(&pkcs8(oid, field)).as_ref(), Ok(key));
            }
            for file in [spki(oid, pk), certificate("ca", "leaf", &spki(oid, pk))] {
                assert_eq!(PublicKey::parse(&file).as_ref(), Ok(public));
            }
        }
        let raw = |bytes| Key::parse_as(key.algorithm(), bytes);
        assert_eq!(raw(sk), Ok(Key::Private(key.clone())));
        assert_eq!(raw(pk), Ok(Key::Public(public.clone())));
    }
}

#[test]
fn a_public_half_that_disagrees_is_refused() {
    for set in sets() {
        let other = PrivateKey::from_seed(set.key.algorithm(), &[8; 32]).unwrap();
        let (sk, pk) = (set.key.as_raw(), other.public_key().as_raw());
        assert_refused(set.parse(&tlv(4, &[sk, pk])), "another key");
        assert_refused(set.parse(&sequence(&set.fields(pk, 0))), "another key");
    }
}

#[test]
fn a_misshapen_sequence_is_refused() {
    for set in sets() {
        let pk = set.key.public_key().as_raw();
        let good = set.fields(pk, 0);
        for fields in [
            [&[vec![2, 1, 1]], &good[1..]].concat(),
            [&good[..], &[vec![5, 0]]].concat(),
            good[..4].to_vec(),
            good[1..].to_vec(),
            set.fields(pk, 1),
        ] {
            assert_refused(set.parse(&sequence(&fields)), "wrong length or form");
        }
    }
}

#[test]
fn loading_makes_the_schemes_checks() {
    for set in sets() {
        let mut sk = set.key.as_raw().to_vec();
        assert_refused(set.parse(&tlv(4, &[&sk[1..]])), "expanded key");
        *sk.last_mut().unwrap() ^= 1;
        assert!(matches!(set.parse(&sk), Err(Error::InconsistentKey { .. })));

        let mut pk = set.key.public_key().as_raw().to_vec();
        pk[1] = 0xff;
        let outcome = PublicKey::parse(&spki(&set.oids[0], &pk));
        assert!(matches!(outcome, Err(Error::OutOfRange { .. })));
    }
}

#[test]
fn a_seed_is_neither_read_nor_written() {
    for set in sets() {
        let (key, seed) = (&set.key, [7; 32]);
        let both = sequence(&[tlv(4, &[&seed]), tlv(4, &[key.as_raw()])]);
        for field in [&seed[..], &tlv(0x80, &[&seed]), &both] {
            assert_refused(set.parse(field), "alone or before its public key");
        }
        assert_refused(
            Key::parse_as(key.algorithm(), &seed),
            "wrong length for a raw",
        );
        for form in [PrivateForm::Seed, PrivateForm::Both] {
            assert_refused(key.to_pem(form), "expected expanded or raw");
        }
    }
}

#[test]
fn pieces_are_signed_in_the_chosen_format() -> Result<(), Error> {
    let typed = falcon_512::SigningKey::from_seed(&[7; 32]);
    let key = PrivateKey::from(&typed);
    assert_eq!(key, PrivateKey::from_seed(Algorithm::Falcon512, &[7; 32])?);
    let message = testdata::Random::new(1).bytes(500);
    for format in [Format::Compressed, Format::Padded] {
        let mut signer = key.signer_as(b"", format)?;
        message.chunks(67).for_each(|piece| signer.update(piece));
        let signature = signer.finish()?;
        (typed.verifying_key()).verify_as(&message, b"", &signature, format)?;

        let mut verifier = key.public_key().verifier_as(b"", &signature, format)?;
        message.chunks(137).for_each(|piece| verifier.update(piece));
        verifier.finish()?;
        let verdict = key.public_key().verify(b"other", b"", &signature);
        assert!(matches!(verdict, Err(Error::InvalidSignature { .. })));
    }
    assert_refused(
        key.deterministic_signer(b""),
        "cannot sign deterministically",
    );
    assert_refused(key.signer(b"c"), "context");
    assert_refused(
        falcon_1024::SigningKey::try_from(&key),
        "expected falcon-1024",
    );
    Ok(())
}
