//! Tables 1 and 2.

use crate::kernel::q8380417::{D, Q, Rounding};
use crate::signature::internal::Stack;

/// The bytes of a packed entry of t₁, and of t₀.
pub const T1_LEN: usize = 32 * (23 - D);
pub const T0_LEN: usize = 32 * D;

/// The longest verifying key, and the longest w1Encode, of any set.
pub const MAX_PK_LEN: usize = Set::<8, 7>::PK_LEN;
pub const MAX_W1_LEN: usize = 8 * Set::<8, 7>::W1_LEN;

/// The most ones in a hint, of any set.
pub const MAX_OMEGA: usize = Set::<4, 4>::OMEGA;

pub struct Parameters {
    tau: usize,
    lambda: usize,
    gamma1: i32,
    gamma2: i32,
    eta: i32,
    omega: usize,
    pk_name: &'static str,
    sk_name: &'static str,
    wrong_length: &'static str,
    pub stack: Stack,
}

const ML_DSA_44: Parameters = Parameters {
    tau: 39,
    lambda: 128,
    gamma1: 1 << 17,
    gamma2: (Q - 1) / 88,
    eta: 2,
    omega: 80,
    pk_name: "ML-DSA-44 verifying key",
    sk_name: "ML-DSA-44 signing key",
    wrong_length: "it has the wrong length; ML-DSA-44 expects 2420 bytes",
    stack: Stack {
        generation: 35 << 10,
        starting: 0,
        signing: 39 << 10,
    },
};

const ML_DSA_65: Parameters = Parameters {
    tau: 49,
    lambda: 192,
    gamma1: 1 << 19,
    gamma2: (Q - 1) / 32,
    eta: 4,
    omega: 55,
    pk_name: "ML-DSA-65 verifying key",
    sk_name: "ML-DSA-65 signing key",
    wrong_length: "it has the wrong length; ML-DSA-65 expects 3309 bytes",
    stack: Stack {
        generation: 42 << 10,
        starting: 0,
        signing: 47 << 10,
    },
};

const ML_DSA_87: Parameters = Parameters {
    tau: 60,
    lambda: 256,
    gamma1: 1 << 19,
    gamma2: (Q - 1) / 32,
    eta: 2,
    omega: 75,
    pk_name: "ML-DSA-87 verifying key",
    sk_name: "ML-DSA-87 signing key",
    wrong_length: "it has the wrong length; ML-DSA-87 expects 4627 bytes",
    stack: Stack {
        generation: 53 << 10,
        starting: 0,
        signing: 61 << 10,
    },
};

/// The parameter set whose matrix is `K` by `L`, as constants.
pub struct Set<const K: usize, const L: usize>;

impl<const K: usize, const L: usize> Set<K, L> {
    pub const TABLE: Parameters = match (K, L) {
        (4, 4) => ML_DSA_44,
        (6, 5) => ML_DSA_65,
        (8, 7) => ML_DSA_87,
        _ => panic!("no set has this matrix"),
    };
    pub const TAU: usize = Self::TABLE.tau;
    pub const C_TILDE_LEN: usize = Self::TABLE.lambda / 4;
    pub const GAMMA1: i32 = Self::TABLE.gamma1;
    pub const GAMMA2: i32 = Self::TABLE.gamma2;
    pub const ETA: i32 = Self::TABLE.eta;
    pub const BETA: i32 = Self::TAU as i32 * Self::ETA;
    pub const OMEGA: usize = Self::TABLE.omega;
    pub const ROUNDING: Rounding = Rounding::new(Self::GAMMA2);

    // The bytes of one packed polynomial of s₁ or s₂, of z, and of w₁.
    pub const S_LEN: usize = packed_len(2 * Self::ETA);
    pub const Z_LEN: usize = packed_len(2 * Self::GAMMA1 - 1);
    pub const W1_LEN: usize = packed_len((Q - 1) / (2 * Self::GAMMA2) - 1);

    pub const PK_LEN: usize = 32 + K * T1_LEN;
    pub const SK_LEN: usize = 128 + (K + L) * Self::S_LEN + K * T0_LEN;
    pub const SIGNATURE_LEN: usize = Self::C_TILDE_LEN + L * Self::Z_LEN + Self::OMEGA + K;

    pub const PK_NAME: &str = Self::TABLE.pk_name;
    pub const SK_NAME: &str = Self::TABLE.sk_name;
    pub const WRONG_LENGTH: &str = Self::TABLE.wrong_length;
}

/// The bytes of 256 fields that go up to `largest`.
const fn packed_len(largest: i32) -> usize {
    32 * (largest.ilog2() as usize + 1)
}
