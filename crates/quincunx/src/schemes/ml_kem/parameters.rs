//! Tables 2 and 3.

use crate::kernel::q3329::ENCODED_LEN;
use crate::schemes::kem::internal::Stack;

pub struct Parameters {
    eta1: usize,
    eta2: usize,
    du: usize,
    dv: usize,
    ek_name: &'static str,
    dk_name: &'static str,
    ciphertext_name: &'static str,
    pub stack: Stack,
}

const ML_KEM_512: Parameters = Parameters {
    eta1: 3,
    eta2: 2,
    du: 10,
    dv: 4,
    ek_name: "ML-KEM-512 encapsulation key",
    dk_name: "ML-KEM-512 decapsulation key",
    ciphertext_name: "ML-KEM-512 ciphertext",
    stack: Stack {
        generation: 22 << 10,
        prepared: 14 << 10,
        one_shot: 22 << 10,
        batch: 28 << 10,
    },
};

const ML_KEM_768: Parameters = Parameters {
    eta1: 2,
    eta2: 2,
    du: 10,
    dv: 4,
    ek_name: "ML-KEM-768 encapsulation key",
    dk_name: "ML-KEM-768 decapsulation key",
    ciphertext_name: "ML-KEM-768 ciphertext",
    stack: Stack {
        generation: 29 << 10,
        prepared: 17 << 10,
        one_shot: 29 << 10,
        batch: 34 << 10,
    },
};

const ML_KEM_1024: Parameters = Parameters {
    eta1: 2,
    eta2: 2,
    du: 11,
    dv: 5,
    ek_name: "ML-KEM-1024 encapsulation key",
    dk_name: "ML-KEM-1024 decapsulation key",
    ciphertext_name: "ML-KEM-1024 ciphertext",
    stack: Stack {
        generation: 38 << 10,
        prepared: 20 << 10,
        one_shot: 38 << 10,
        batch: 44 << 10,
    },
};

/// The longest ciphertext of any set.
pub const MAX_CIPHERTEXT_LEN: usize = Set::<4>::CIPHERTEXT_LEN;

/// The parameter set of rank `K`, as constants.
pub struct Set<const K: usize>;

impl<const K: usize> Set<K> {
    pub const TABLE: Parameters = match K {
        2 => ML_KEM_512,
        3 => ML_KEM_768,
        4 => ML_KEM_1024,
        _ => panic!("no set has this rank"),
    };
    pub const ETA1: usize = Self::TABLE.eta1;
    pub const ETA2: usize = Self::TABLE.eta2;
    pub const DU: usize = Self::TABLE.du;
    pub const DV: usize = Self::TABLE.dv;
    pub const EK_NAME: &str = Self::TABLE.ek_name;
    pub const DK_NAME: &str = Self::TABLE.dk_name;
    pub const CIPHERTEXT_NAME: &str = Self::TABLE.ciphertext_name;

    /// The bytes of an encoded t̂ or ŝ.
    pub const VECTOR_LEN: usize = K * ENCODED_LEN;
    pub const EK_LEN: usize = Self::VECTOR_LEN + 32;
    pub const DK_LEN: usize = Self::VECTOR_LEN + Self::EK_LEN + 64;
    /// The bytes of the ciphertext's first part.
    pub const C1_LEN: usize = 32 * Self::DU * K;
    pub const CIPHERTEXT_LEN: usize = Self::C1_LEN + 32 * Self::DV;
}
