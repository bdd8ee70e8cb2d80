//! Tables 1 and 2, by the size of the matrix.

use crate::kernel::q8380417::{D, Q, Rounding};

/// The bytes of a packed entry of t₁, and of t₀.
pub const T1_LEN: usize = 32 * (23 - D);
pub const T0_LEN: usize = 32 * D;

/// The longest verifying key, and the longest w1Encode, of any set.
pub const MAX_PK_LEN: usize = Set::<8, 7>::PK_LEN;
pub const MAX_W1_LEN: usize = 8 * Set::<8, 7>::W1_LEN;

/// The parameter set whose matrix is `K` by `L`.
pub struct Set<const K: usize, const L: usize>;

impl<const K: usize, const L: usize> Set<K, L> {
    pub const TAU: usize = Self::of([39, 49, 60]);
    /// λ / 4: the bytes of c̃.
    pub const C_TILDE_LEN: usize = Self::of([32, 48, 64]);
    pub const GAMMA1: i32 = 1 << Self::of([17, 19, 19]);
    pub const GAMMA2: i32 = (Q - 1) / Self::of([88, 32, 32]);
    pub const ETA: i32 = Self::of([2, 4, 2]);
    pub const BETA: i32 = Self::TAU as i32 * Self::ETA;
    pub const OMEGA: usize = Self::of([80, 55, 75]);
    pub const ROUNDING: Rounding = Rounding::new(Self::GAMMA2);

    // The bytes of one packed polynomial of s₁ or s₂, of z, and of w₁.
    pub const S_LEN: usize = packed_len(2 * Self::ETA);
    pub const Z_LEN: usize = packed_len(2 * Self::GAMMA1 - 1);
    pub const W1_LEN: usize = packed_len((Q - 1) / (2 * Self::GAMMA2) - 1);

    pub const PK_LEN: usize = 32 + K * T1_LEN;
    pub const SK_LEN: usize = 128 + (K + L) * Self::S_LEN + K * T0_LEN;
    pub const SIGNATURE_LEN: usize = Self::C_TILDE_LEN + L * Self::Z_LEN + Self::OMEGA + K;

    pub const PK_NAME: &str = Self::of([
        "ML-DSA-44 verifying key",
        "ML-DSA-65 verifying key",
        "ML-DSA-87 verifying key",
    ]);
    pub const SK_NAME: &str = Self::of([
        "ML-DSA-44 signing key",
        "ML-DSA-65 signing key",
        "ML-DSA-87 signing key",
    ]);
    pub const WRONG_LENGTH: &str = Self::of([
        "it has the wrong length; ML-DSA-44 expects 2420 bytes",
        "it has the wrong length; ML-DSA-65 expects 3309 bytes",
        "it has the wrong length; ML-DSA-87 expects 4627 bytes",
    ]);

    // The stack that each kind of operation uses for secrets in an optimised build, and so wipes.
    pub const KEY_GEN_STACK: usize = Self::of([35, 42, 53]) << 10;
    pub const SIGNING_STACK: usize = Self::of([41, 50, 65]) << 10;

    const fn of<T: Copy>(values: [T; 3]) -> T {
        values[K / 2 - 2]
    }
}

/// The bytes of 256 fields that go up to `largest`.
const fn packed_len(largest: i32) -> usize {
    32 * (largest.ilog2() as usize + 1)
}
