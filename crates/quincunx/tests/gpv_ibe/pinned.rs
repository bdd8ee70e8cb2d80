//! Digests of this library's own output, which hold on every back end and thread count.
//!
//! **Never update those of IBE.** An identity that gets two keys learns part of the master's
//! trapdoor, so a sampler that fails here needs a new version number.

use quincunx::gpv_1024::{self, SigningKey};
use quincunx::ibe_2048::{self, MasterKey};
use testdata::effort;

use super::model::{bytes_of, shake256};

/// For the seeds of all 0, all 1 and all 2: the public key, and the keys of `IDENTITIES`.
const IBE_KEYS: [[&str; 3]; 3] = [
    [
        "618026d007594fc6002bcbd7197c8cdf",
        "837be7f4d9f46bfebd39bbdc6bfabe04",
        "91f784d9b281b16138f4871d9c823657",
    ],
    [
        "d746e23f5128afd5287f3462e6c069a1",
        "62b3e563236928fecf33ae3152eea43d",
        "fc70895d680f3ce92281a0d81086c07f",
    ],
    [
        "f4617f6e6af22a7e622617fe3b383e62",
        "bc7ec1d9570edf4c7dfb6f699c72ed59",
        "94b6cf01d1d26c2633aa6895a32b666c",
    ],
];
const IDENTITIES: [&[u8]; 2] = [b"", b"device 17"];

fn digest(bytes: &[u8]) -> String {
    hex::encode(shake256(bytes, 16))
}

fn ibe_digests(seed: usize) -> [String; 3] {
    let master = MasterKey::from_seed(&[seed as u8; 32]);
    let [first, second] =
        IDENTITIES.map(|identity| digest(&bytes_of(&master.extract(identity).unwrap())));
    [digest(&master.public_key().to_bytes()), first, second]
}

#[test]
fn ibe_keys_never_change() {
    assert_eq!([0, 1, 2].map(ibe_digests), IBE_KEYS);
}

/// A rounding that differs in one draw in millions shows only over many keys.
#[test]
fn many_ibe_keys_never_change() {
    let (count, expected) = effort().pick(
        (4, "09e24dd25d5e32633821c021659a2630"),
        (500, "400e55579f2ff165f9e6b31aa9bf4e5a"),
        (5000, "f51dd9f0d7fb73b6e5dc6514f4b60abb"),
    );
    let master = MasterKey::from_seed(&[3; 32]);
    let extract = |i: u32| digest(&bytes_of(&master.extract(&i.to_le_bytes()).unwrap())[..25_600]);
    assert_eq!(
        digest((0..count).map(extract).collect::<String>().as_bytes()),
        expected
    );
}

#[cfg(feature = "rayon")]
#[test]
fn ibe_keys_do_not_depend_on_the_threads() {
    use rayon::prelude::*;
    for &threads in effort().pick(&[2][..], &[1, 2, 3, 8], &[1, 2, 3, 8, 32]) {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let digests: Vec<_> = pool.install(|| (0..3).into_par_iter().map(ibe_digests).collect());
        assert_eq!(digests, IBE_KEYS, "{threads} threads");
    }
}

#[test]
fn an_ibe_ciphertext_is_pinned() {
    let master = MasterKey::from_seed(&[0; 32]);
    let sent =
        ibe_2048::hazmat::encapsulate_prepared(master.public_key(), b"id", &[1; 32]).unwrap();
    assert_eq!(
        digest(&[&sent.ciphertext[..], &sent.shared_secret].concat()),
        "622249a41ee4f07b4f953a85cb174851"
    );
}

#[test]
fn gpv_keys_and_a_signature_are_pinned() {
    let key = SigningKey::from_seed(&[0; 32]);
    let signature =
        gpv_1024::hazmat::sign_prepared(&key, b"message", b"context", &[1; 32]).unwrap();
    let outputs = [
        &key.verifying_key().to_bytes()[..],
        &key.to_bytes(),
        &signature,
    ];
    assert_eq!(
        outputs.map(digest),
        [
            "93d18e5f85729b62d7742ac1d23561bb",
            "b352bf2bebf54d6dda5dacb250c8d4ec",
            "b2fdaa77acedf368d20408e2b444afb6"
        ]
    );
}
