//! The stream of bytes: its definition, its splitting and its children.

use super::support::{CIPHERS, digest, read, seed};
use quincunx::Rng;
use quincunx::sample::Cipher;
use std::collections::HashSet;

/// Digests of the first 5000 bytes of a generator, and of its child 1's child 2^40. The bytes came
/// from `openssl enc` 3.5 and from Python's `hashlib`.
#[rustfmt::skip]
const KNOWN: [(Cipher, &str, &str); 4] = [
    (Cipher::Aes256Ctr, "327110e8f95496f470c734d3d4a9e21d", "7953f04eb5cf43e7ea1595acaba60e02"),
    (Cipher::ChaCha20, "b656e2b0ccc3896c158e284827f56629", "423a59cad76bf09f0d56b314a314cde1"),
    (Cipher::Sha256, "369364b65012cb8390c68c2f024532ac", "9ea0b5abd6e2165c72f0588d7ac2778d"),
    (Cipher::Shake256, "39dbccdebe79331182ded24762ec3f59", "851540c5968b0cb3cbb7e7393cebf7aa"),
];

#[test]
fn a_seed_gives_the_pinned_streams() {
    for (cipher, own, grandchild) in KNOWN {
        let mut rng = Rng::from_seed_with(cipher, &seed());
        assert_eq!(digest(&read(&mut rng, 5000)), own, "{cipher:?}");
        let mut rng = rng.child(1).child(1 << 40);
        assert_eq!(digest(&read(&mut rng, 5000)), grandchild, "{cipher:?}");
    }
    assert_eq!(
        digest(&read(&mut Rng::from_seed(&seed()), 5000)),
        KNOWN[0].1
    );
}

#[test]
fn splitting_reads_changes_nothing() {
    let lengths = [
        0, 1, 3, 8, 31, 64, 500, 511, 512, 513, 1023, 1024, 1025, 2600,
    ];
    let mut random = testdata::Random::new(1);
    for cipher in CIPHERS {
        let (mut rng, mut pieces) = (Rng::from_seed_with(cipher, &seed()), Vec::new());
        for _ in 0..testdata::effort().pick(40, 1000, 10_000) {
            pieces.extend(read(&mut rng, lengths[random.below(lengths.len())]));
        }
        let whole = read(&mut Rng::from_seed_with(cipher, &seed()), pieces.len());
        assert!(pieces == whole, "{cipher:?}");
    }
}

#[test]
fn no_two_relatives_or_system_generators_share_a_block() {
    let mut rngs = Vec::new();
    for cipher in CIPHERS {
        let system = || Rng::from_system_with(cipher).unwrap();
        for parent in [Rng::from_seed_with(cipher, &seed()), system(), system()] {
            rngs.extend([0, 1, 1 << 32, u64::MAX].map(|index| parent.child(index)));
            rngs.extend([parent.child(0).child(1), parent.child(1).child(0), parent]);
        }
        assert_eq!(rngs.last().unwrap().cipher(), cipher);
    }
    let bytes: Vec<u8> = rngs.iter_mut().flat_map(|rng| read(rng, 256)).collect();
    assert_eq!(
        bytes.chunks(16).collect::<HashSet<_>>().len(),
        4 * 3 * 7 * 16
    );
}

#[test]
fn children_give_the_same_bytes_on_other_threads() {
    let parent = Rng::from_system().unwrap();
    let spawn = |mut child: Rng| std::thread::spawn(move || read(&mut child, 100));
    for (thread, index) in [0, 1, 2].map(|index| (spawn(parent.child(index)), index)) {
        assert_eq!(thread.join().unwrap(), read(&mut parent.child(index), 100));
    }
}

#[test]
fn debug_shows_only_the_cipher() {
    assert_eq!(
        format!("{:?}", Rng::from_seed(&seed())),
        "Rng { cipher: Aes256Ctr, .. }"
    );
}

#[cfg(feature = "rand-core-0_10")]
#[test]
fn rand_core_reads_the_same_stream() {
    fn draw<R: rand_core::CryptoRng + rand_core::SeedableRng<Seed = [u8; 32]>>() -> Vec<u8> {
        let (mut rng, mut bytes) = (R::from_seed(seed()), [0; 3]);
        rng.fill_bytes(&mut bytes);
        [
            &bytes[..],
            &rng.next_u32().to_le_bytes(),
            &rng.next_u64().to_le_bytes(),
        ]
        .concat()
    }
    assert_eq!(draw::<Rng>(), read(&mut Rng::from_seed(&seed()), 15));
}
