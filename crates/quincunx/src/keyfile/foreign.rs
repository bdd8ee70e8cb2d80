//! Names of common algorithms that have no row in the table, for error messages.

use alloc::string::ToString;
use core::ops::RangeInclusive;

use der::oid::ObjectIdentifier;

/// An OID's first arcs, the range of the next, a name, and what to do about it.
type Row = (
    &'static str,
    RangeInclusive<u32>,
    &'static str,
    &'static str,
);

const KYBER: &str = "it gives other secrets than ML-KEM, so make a new ml-kem-768 key";
const DILITHIUM: &str = "it gives other signatures than ML-DSA, so make a new ml-dsa-65 key";
const HASH_BASED: &str = "it is no lattice scheme, so use OpenSSL 3.5 or newer for it";
const PREHASHED: &str = "its raw key is one of ML-DSA, so read that under the ML-DSA set's name, and sign \
                         or verify with a pre-hash";
const ANY: RangeInclusive<u32> = 0..=u32::MAX;

static NAMES: [Row; 18] = [
    ("1.2.840.113549.1.1", 1..=1, "RSA", ""),
    ("1.2.840.113549.1.1", 10..=10, "RSA-PSS", ""),
    ("1.2.840.10040.4", 1..=1, "DSA", ""),
    ("1.2.840.10045.2", 1..=1, "EC", ""),
    ("1.3.101", 110..=110, "X25519", ""),
    ("1.3.101", 111..=111, "X448", ""),
    ("1.3.101", 112..=112, "Ed25519", ""),
    ("1.3.101", 113..=113, "Ed448", ""),
    (
        "1.3.6.1.4.1.22554.5.6",
        ANY,
        "round-3 Kyber, or the draft of ML-KEM",
        KYBER,
    ),
    ("1.3.6.1.4.1.2.267", 8..=8, "round-3 Kyber", KYBER),
    ("1.3.6.1.4.1.2.267", 7..=7, "round-3 Dilithium", DILITHIUM),
    (
        "1.3.6.1.4.1.2.267",
        11..=11,
        "round-3 Dilithium with AES",
        DILITHIUM,
    ),
    (
        "1.3.6.1.4.1.2.267",
        12..=12,
        "the draft of ML-DSA, after round-3 Dilithium",
        DILITHIUM,
    ),
    ("2.16.840.1.101.3.4.3", 20..=31, "SLH-DSA", HASH_BASED),
    ("2.16.840.1.101.3.4.3", 32..=34, "HashML-DSA", PREHASHED),
    ("2.16.840.1.101.3.4.3", 35..=46, "HashSLH-DSA", HASH_BASED),
    (
        "1.3.9999",
        6..=6,
        "SPHINCS+, or the draft of SLH-DSA",
        HASH_BASED,
    ),
    (
        "1.3.9999.3",
        1..=4,
        "an early Falcon",
        "make a new falcon-512 key",
    ),
];

/// The algorithm's name, and what to do about it, if there is anything to say.
pub(super) fn describe(oid: ObjectIdentifier) -> Option<(&'static str, &'static str)> {
    let dotted = oid.to_string();
    let is_its_row = |(start, next, ..): &&Row| {
        let arc = dotted
            .strip_prefix(start)
            .and_then(|rest| rest.strip_prefix('.')?.split('.').next());
        arc.and_then(|arc| arc.parse().ok())
            .is_some_and(|arc| next.contains(&arc))
    };
    NAMES.iter().find(is_its_row).map(|row| (row.2, row.3))
}
