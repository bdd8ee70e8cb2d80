//! Tables 2 and 3, by rank.

use crate::kernel::q3329::ENCODED_LEN;

/// The longest ciphertext of any set.
pub const MAX_CIPHERTEXT_LEN: usize = Set::<4>::CIPHERTEXT_LEN;

/// The parameter set of rank `K`.
pub struct Set<const K: usize>;

impl<const K: usize> Set<K> {
    pub const ETA1: usize = if K == 2 { 3 } else { 2 };
    pub const ETA2: usize = 2;
    pub const DU: usize = if K == 4 { 11 } else { 10 };
    pub const DV: usize = if K == 4 { 5 } else { 4 };

    /// The bytes of an encoded t̂ or ŝ.
    pub const VECTOR_LEN: usize = K * ENCODED_LEN;
    pub const EK_LEN: usize = Self::VECTOR_LEN + 32;
    pub const DK_LEN: usize = Self::VECTOR_LEN + Self::EK_LEN + 64;
    /// The bytes of the ciphertext's first part.
    pub const C1_LEN: usize = 32 * Self::DU * K;
    pub const CIPHERTEXT_LEN: usize = Self::C1_LEN + 32 * Self::DV;

    pub const EK_NAME: &str = Self::of([
        "ML-KEM-512 encapsulation key",
        "ML-KEM-768 encapsulation key",
        "ML-KEM-1024 encapsulation key",
    ]);
    pub const DK_NAME: &str = Self::of([
        "ML-KEM-512 decapsulation key",
        "ML-KEM-768 decapsulation key",
        "ML-KEM-1024 decapsulation key",
    ]);
    pub const CIPHERTEXT_NAME: &str = Self::of([
        "ML-KEM-512 ciphertext",
        "ML-KEM-768 ciphertext",
        "ML-KEM-1024 ciphertext",
    ]);

    // The stack that each kind of operation uses in an optimised build, and so wipes.
    pub const PREPARED_STACK: usize = Self::of([14, 17, 20]) << 10;
    pub const ONE_SHOT_STACK: usize = Self::of([22, 29, 38]) << 10;
    pub const LOADING_STACK: usize = match cfg!(feature = "alloc") {
        true => Self::ONE_SHOT_STACK + Self::DK_LEN,
        false => Self::of([30, 44, 60]) << 10,
    };
    pub const BATCH_STACK: usize = Self::of([28, 34, 44]) << 10;

    const fn of<T: Copy>(values: [T; 3]) -> T {
        values[K - 2]
    }
}
