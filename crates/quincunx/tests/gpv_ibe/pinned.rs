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
        "9c82605903c4444931ebc992d70a3f7d",
        "57f1155c9b45ad8776892e6f1cd0a3e1",
    ],
    [
        "d746e23f5128afd5287f3462e6c069a1",
        "912755b436d5ec583da0c214ec911e43",
        "6024c191f4e92ee5305cd2ce0854d815",
    ],
    [
        "f4617f6e6af22a7e622617fe3b383e62",
        "0bbc90ee682fe11e11bfcfe3825833bc",
        "d12b5282076901d6e985b6a597cf8730",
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
        (4, "11f61b00722c631efbd07cb353b1a1c8"),
        (500, "5662a482f893d591b6aa4e24edcfb3c9"),
        (5000, "7063db3eae75a6a2ec0d9ccda419cab0"),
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
            "c067736ffa28c6bedbdf57564871c520"
        ]
    );
}
