//! The algorithms, with the names and figures that OpenSSL 3.5 gives them.

use std::ffi::{CStr, c_uint};

use quincunx::x25519_ml_kem_768 as hybrid;
use quincunx::{Algorithm, Kem, SignatureScheme, ml_dsa::MlDsa};
use quincunx::{ml_dsa_44::MlDsa44, ml_dsa_65::MlDsa65, ml_dsa_87::MlDsa87};
use quincunx::{ml_kem_512::MlKem512, ml_kem_768::MlKem768, ml_kem_1024::MlKem1024};

use crate::keys::Makers;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    MlKem,
    Hybrid,
    Signature,
}

pub struct Set {
    pub name: &'static CStr,
    /// That name, and its aliases.
    pub names: &'static CStr,
    /// NIST's, from 1 to 5.
    pub category: usize,
    pub tls_name: &'static CStr,
    pub tls_code: c_uint,
    pub file: Option<FileFormat>,
    pub kind: Kind,
    /// OpenSSL's measure of the key's size.
    pub bits: usize,
    pub seed_len: usize,
    pub coins_len: usize,
    /// The length of a ciphertext or a signature.
    pub output_len: usize,
    pub secret_len: usize,
    pub make: Makers,
}

pub struct FileFormat {
    pub algorithm: Algorithm,
    pub oid: &'static CStr,
    pub short_name: &'static CStr,
    /// The DER of the AlgorithmIdentifier.
    pub identifier: [u8; 13],
}

impl Set {
    pub const fn security_bits(&self) -> usize {
        [128, 128, 192, 192, 256][self.category - 1]
    }
}

/// The last two arcs of an OID under 2.16.840.1.101.3.4.
const fn identifier([group, number]: [u8; 2]) -> [u8; 13] {
    [
        0x30, 11, 0x06, 9, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, group, number,
    ]
}

const fn c_string(text: &'static str) -> &'static CStr {
    match CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(string) => string,
        Err(_) => panic!("expected one zero, at the end"),
    }
}

/// A set that has an OID.
macro_rules! standard {
    ($family:ident::<$Set:ty>, $name:literal, $alias:literal, $short:literal, [$group:literal, $number:literal],
     category: $category:literal, tls: $tls_name:literal = $tls_code:literal) => {
        Set {
            name: c_string(concat!($name, "\0")),
            names: c_string(concat!(
                $name,
                ":",
                $alias,
                ":",
                $short,
                ":2.16.840.1.101.3.4.",
                $group,
                ".",
                $number,
                "\0"
            )),
            category: $category,
            tls_name: $tls_name,
            tls_code: $tls_code,
            file: Some(FileFormat {
                algorithm: <$Set>::ALGORITHM,
                oid: c_string(concat!("2.16.840.1.101.3.4.", $group, ".", $number, "\0")),
                short_name: c_string(concat!($short, "\0")),
                identifier: identifier([$group, $number]),
            }),
            ..$family::<$Set>()
        }
    };
}

const HYBRID: Set = Set {
    name: c"X25519MLKEM768",
    names: c"X25519MLKEM768",
    category: 3,
    tls_name: c"X25519MLKEM768",
    tls_code: 0x11ec,
    file: None,
    kind: Kind::Hybrid,
    bits: 768,
    seed_len: 64 + 32,
    coins_len: 32 + 32,
    output_len: hybrid::SERVER_MESSAGE_LEN,
    secret_len: hybrid::SHARED_SECRET_LEN,
    make: Makers::HYBRID,
};

const fn ml_kem<K: Kem>() -> Set {
    Set {
        kind: Kind::MlKem,
        // The number in its name counts the coefficients of t, at 12 bits each.
        bits: (K::ENCAPSULATION_KEY_LEN - 32) * 8 / 12,
        seed_len: K::SEED_LEN,
        coins_len: 32,
        output_len: K::CIPHERTEXT_LEN,
        secret_len: 32,
        make: Makers::kem::<K>(),
        ..HYBRID
    }
}

const fn ml_dsa<S: MlDsa>() -> Set {
    Set {
        kind: Kind::Signature,
        bits: 8 * S::VERIFYING_KEY_LEN,
        seed_len: 32,
        coins_len: 32,
        output_len: S::MAX_SIGNATURE_LEN,
        secret_len: 0,
        make: Makers::signature::<S>(),
        ..HYBRID
    }
}

pub static SETS: [Set; 7] = [
    HYBRID,
    standard!(ml_kem::<MlKem512>, "ML-KEM-512", "MLKEM512", "id-alg-ml-kem-512", [4, 1], category: 1, tls: c"MLKEM512" = 0x0200),
    standard!(ml_kem::<MlKem768>, "ML-KEM-768", "MLKEM768", "id-alg-ml-kem-768", [4, 2], category: 3, tls: c"MLKEM768" = 0x0201),
    standard!(ml_kem::<MlKem1024>, "ML-KEM-1024", "MLKEM1024", "id-alg-ml-kem-1024", [4, 3], category: 5, tls: c"MLKEM1024" = 0x0202),
    standard!(ml_dsa::<MlDsa44>, "ML-DSA-44", "MLDSA44", "id-ml-dsa-44", [3, 17], category: 2, tls: c"mldsa44" = 0x0904),
    standard!(ml_dsa::<MlDsa65>, "ML-DSA-65", "MLDSA65", "id-ml-dsa-65", [3, 18], category: 3, tls: c"mldsa65" = 0x0905),
    standard!(ml_dsa::<MlDsa87>, "ML-DSA-87", "MLDSA87", "id-ml-dsa-87", [3, 19], category: 5, tls: c"mldsa87" = 0x0906),
];
