//! The identity-based KEM: who gets which secret, and the documented bytes.

use std::sync::LazyLock;

use quincunx::ibe_2048::{self as ibe, Encapsulation, MasterKey, PublicKey, UserKey, hazmat};
use quincunx::{Error, Poly, Rng};
use testdata::{Random, effort};

use crate::common::{assert_distinct, assert_needs_its_length, each, with_bit_flipped};
use crate::model::{self, IBE, bytes_of};

const X_LEN: usize = 25_600;
const FIXED_LEN: usize = 54_336;

static MASTER: LazyLock<MasterKey> = LazyLock::new(|| MasterKey::from_seed(&[1; 32]));
static KEY: LazyLock<UserKey> = LazyLock::new(|| MASTER.extract(b"id").unwrap());

fn sent() -> Encapsulation {
    hazmat::encapsulate_prepared(MASTER.public_key(), b"id", &[0xc5; 32]).unwrap()
}

fn target() -> Poly {
    IBE.hash_to_ring(
        "target",
        &[&IBE.key_digest(&MASTER.public_key().to_bytes()), b"id"],
    )
}

#[track_caller]
fn assert_rejects(key: &UserKey, ciphertext: &[u8]) {
    let rejection = IBE.hash(
        "rejection",
        &[&bytes_of(key)[X_LEN..][..32], ciphertext],
        32,
    );
    assert_eq!(*key.decapsulate(ciphertext.try_into().unwrap()), rejection);
}

#[test]
fn an_identity_gets_its_secret() {
    let mut random = Random::new(2);
    for round in 0..effort().pick(1, 100, 3000) {
        let (master, identity) = (MasterKey::from_seed(&random.array()), random.bytes(round));
        let sent = hazmat::encapsulate(&master.public_key().to_bytes(), &identity, &random.array())
            .unwrap();
        let key = bytes_of(&master.extract(&identity).unwrap());
        assert_eq!(
            ibe::decapsulate(&key, &sent.ciphertext),
            Ok(sent.shared_secret)
        );
    }
}

#[test]
fn the_system_makes_fresh_keys_and_secrets() {
    assert_ne!(
        MasterKey::generate().unwrap().to_bytes(),
        MasterKey::generate().unwrap().to_bytes()
    );
    let public = MASTER.public_key();
    let both = [
        public.encapsulate(b"id"),
        ibe::encapsulate(&public.to_bytes(), b"id"),
    ];
    assert_distinct(each(both, |sent| {
        let sent = sent.unwrap();
        assert_eq!(KEY.decapsulate(&sent.ciphertext), sent.shared_secret);
        sent.shared_secret.to_vec()
    }));
}

#[test]
fn keys_are_as_documented() {
    assert_eq!(
        (
            ibe::MASTER_KEY_LEN,
            ibe::PUBLIC_KEY_LEN,
            ibe::CIPHERTEXT_LEN
        ),
        (33, 28_704, 36_032)
    );
    let (master, public, user) = (
        MASTER.to_bytes(),
        MASTER.public_key().to_bytes(),
        bytes_of(&KEY),
    );
    assert_eq!(*master, [1; 33]);
    assert_eq!(public[..32], IBE.hash("keys", &[&master], 32));
    let rejection_key = IBE.hash("rejection key", &[&master, b"id"], 32);
    assert_eq!(user[X_LEN..], [&rejection_key[..], &public, b"id"].concat());
    for x in IBE
        .complete(
            &public,
            &target(),
            &model::signed_fields(&user[..X_LEN], 20),
        )
        .chunks(2048)
    {
        assert!((model::norm(x) / 2048f64.sqrt() / 33_600.0 - 1.0).abs() < 0.07);
    }
}

#[test]
fn a_ciphertext_is_as_documented() {
    let (public, sent, m, q) = (MASTER.public_key().to_bytes(), sent(), [0xc5; 32], IBE.q);
    let hash = IBE.hash("encapsulation", &[&m, &IBE.key_digest(&public), b"id"], 64);
    assert_eq!(*sent.shared_secret, hash[..32]);

    let (ring, mut rng) = (IBE.ring(), Rng::from_seed(hash.last_chunk().unwrap()));
    let mut noise = || ring.binomial(2, &mut rng).unwrap();
    let (w, (c, v)) = (noise(), sent.ciphertext.split_at(35_840));
    let expected = each(IBE.row(&public), |a| (a * &w + noise()).unwrap());
    assert_eq!(IBE.elements(&model::fields(c, 28)), expected);
    let mask = (target() * &w + noise()).unwrap().coefficients();
    let round = |(bit, x): (i64, u64)| (64 * (x as i64 + q / 2 * bit) + q / 2) / q % 64;
    assert_eq!(model::fields(v, 6), each(model::bits(&m).zip(mask), round));
}

#[test]
fn one_shots_give_the_bytes_of_the_key_objects() {
    let master = MasterKey::from_seed(&[3; 32]);
    let pair = ibe::generate_from_seed(&[3; 32]);
    assert_eq!(pair.master_key, master.to_bytes());
    assert_eq!(pair.public_key, master.public_key().to_bytes());

    let fresh = ibe::generate().unwrap();
    let sent = ibe::encapsulate(&fresh.public_key, b"id").unwrap();
    let key = ibe::extract(&fresh.master_key, b"id").unwrap();
    assert_eq!(
        ibe::decapsulate(&key, &sent.ciphertext),
        Ok(sent.shared_secret)
    );
}

#[test]
fn stored_keys_come_back_the_same() {
    let master = MasterKey::from_bytes(&MASTER.to_bytes()).unwrap();
    assert_eq!(bytes_of(&master.extract(b"id").unwrap()), bytes_of(&KEY));
    let key = UserKey::from_bytes(&bytes_of(&KEY)).unwrap();
    assert_eq!(bytes_of(&key), bytes_of(&KEY));
    assert_eq!(
        (key.identity(), key.public_key()),
        (&b"id"[..], MASTER.public_key())
    );
}

#[test]
fn another_key_gets_the_rejection_secret() {
    let ciphertext = sent().ciphertext;
    for identity in [&b""[..], b"ID", b"id\0"] {
        assert_rejects(&MASTER.extract(identity).unwrap(), &ciphertext);
    }
    assert_rejects(
        &MasterKey::from_seed(&[2; 32]).extract(b"id").unwrap(),
        &ciphertext,
    );
}

#[test]
fn an_altered_ciphertext_gives_the_rejection_secret() {
    let (ciphertext, bits) = (sent().ciphertext, 8 * ibe::CIPHERTEXT_LEN);
    // The lowest bit of v does not change m: only re-encryption can see it.
    let edges = [8 * 35_840, bits - 6, bits - 1];
    for bit in (0..bits)
        .step_by(effort().pick(150_001, 997, 13))
        .chain(edges)
    {
        assert_rejects(&KEY, &with_bit_flipped(&ciphertext, bit));
    }
    assert_rejects(&KEY, &[0; ibe::CIPHERTEXT_LEN]);
    assert_rejects(&KEY, &[0xff; ibe::CIPHERTEXT_LEN]);
}

#[test]
fn an_identity_has_at_most_65535_bytes() {
    let long = vec![7; ibe::MAX_IDENTITY_LEN + 1];
    let key = bytes_of(&MASTER.extract(&long[1..]).unwrap());
    assert_eq!(UserKey::from_bytes(&key).unwrap().identity(), &long[1..]);
    for error in [
        MASTER.extract(&long).err(),
        MASTER.public_key().encapsulate(&long).err(),
        UserKey::from_bytes(&[&key[..], &[7]].concat()).err(),
    ] {
        assert!(matches!(
            error,
            Some(Error::TooLarge {
                limit: 65_535,
                actual: 65_536,
                ..
            })
        ));
    }
}

#[test]
fn an_unknown_sampler_version_is_refused() {
    for version in [0, 2, 255] {
        let error = MasterKey::from_bytes(&[version; 33]).unwrap_err();
        assert!(error.to_string().contains("expected version 1"), "{error}");
    }
}

#[test]
fn malformed_input_is_refused() {
    let (mut public, key) = (MASTER.public_key().to_bytes(), bytes_of(&KEY));
    assert_needs_its_length(&public, "public key", |bytes| {
        PublicKey::from_bytes(bytes).err()
    });
    assert_needs_its_length(&sent().ciphertext, "ciphertext", |bytes| {
        ibe::decapsulate(&key, bytes).err()
    });
    for len in [0, 32, 34] {
        assert!(matches!(
            MasterKey::from_bytes(&key[..len]),
            Err(Error::Length { expected: 33, .. })
        ));
    }
    for len in [0, FIXED_LEN - 1] {
        assert!(matches!(
            UserKey::from_bytes(&key[..len]),
            Err(Error::Length {
                expected: FIXED_LEN,
                ..
            })
        ));
    }
    public[32..36].copy_from_slice(&(IBE.q as u32).to_le_bytes());
    assert!(matches!(
        PublicKey::from_bytes(&public),
        Err(Error::OutOfRange { .. })
    ));
}

#[test]
fn a_user_key_must_be_a_short_preimage_of_its_identity() {
    let key = bytes_of(&KEY);
    let flips = [0, X_LEN - 1, X_LEN + 32, FIXED_LEN].map(|byte| with_bit_flipped(&key, 8 * byte));
    let zeros = [&[0; X_LEN], &key[X_LEN..]].concat();
    for bad in flips
        .into_iter()
        .chain([zeros, key[..key.len() - 1].to_vec()])
    {
        assert!(matches!(
            UserKey::from_bytes(&bad),
            Err(Error::InconsistentKey { .. })
        ));
    }
}

#[test]
fn debug_shows_no_secret() {
    assert_eq!(
        format!("{:?} {:?}", *MASTER, *KEY),
        "MasterKey { .. } UserKey { .. }"
    );
}
