//! The header's numbers. None may ever change.
//!
//! They are integers, not enums, because C can pass any value. A new algorithm takes the next
//! number, and a row of `NAMES` in `algorithms.rs`.

/// `QUINCUNX_OK`, or why a call failed. Treat any value but `QUINCUNX_OK` as a failure.
pub type Status = i32;
/// Success.
pub const QUINCUNX_OK: Status = 0;
/// The signature does not verify.
pub const QUINCUNX_INVALID_SIGNATURE: Status = 1;
/// A key has the right length, but fails its scheme's checks; or a file holds no usable key.
pub const QUINCUNX_INVALID_KEY: Status = 2;
/// An input or an output has the wrong length.
pub const QUINCUNX_WRONG_LENGTH: Status = 3;
/// A pointer is null, the algorithm is unknown, or it or a handle cannot do what was asked.
pub const QUINCUNX_INVALID_ARGUMENT: Status = 4;
/// The operating system gave no randomness.
pub const QUINCUNX_NO_RANDOMNESS: Status = 5;
/// A bug in this library, or a fault of the hardware.
pub const QUINCUNX_INTERNAL_ERROR: Status = 6;
/// The algorithm was left out when this library was built.
pub const QUINCUNX_LEFT_OUT: Status = 7;
/// The key is encrypted, and the passphrase is missing or wrong.
pub const QUINCUNX_WRONG_PASSPHRASE: Status = 8;
/// A key file, or its key derivation, needs more memory than there is.
pub const QUINCUNX_OUT_OF_MEMORY: Status = 9;

/// A scheme and its parameter set.
pub type Algorithm = u32;
pub const QUINCUNX_ML_KEM_512: Algorithm = 1;
pub const QUINCUNX_ML_KEM_768: Algorithm = 2;
pub const QUINCUNX_ML_KEM_1024: Algorithm = 3;
pub const QUINCUNX_X_WING: Algorithm = 4;
pub const QUINCUNX_SNTRUP653: Algorithm = 5;
pub const QUINCUNX_SNTRUP761: Algorithm = 6;
pub const QUINCUNX_SNTRUP857: Algorithm = 7;
pub const QUINCUNX_SNTRUP953: Algorithm = 8;
pub const QUINCUNX_SNTRUP1013: Algorithm = 9;
pub const QUINCUNX_SNTRUP1277: Algorithm = 10;
pub const QUINCUNX_NTRULPR653: Algorithm = 11;
pub const QUINCUNX_NTRULPR761: Algorithm = 12;
pub const QUINCUNX_NTRULPR857: Algorithm = 13;
pub const QUINCUNX_NTRULPR953: Algorithm = 14;
pub const QUINCUNX_NTRULPR1013: Algorithm = 15;
pub const QUINCUNX_NTRULPR1277: Algorithm = 16;
pub const QUINCUNX_ML_DSA_44: Algorithm = 17;
pub const QUINCUNX_ML_DSA_65: Algorithm = 18;
pub const QUINCUNX_ML_DSA_87: Algorithm = 19;
pub const QUINCUNX_FALCON_512: Algorithm = 20;
pub const QUINCUNX_FALCON_1024: Algorithm = 21;
pub const QUINCUNX_GPV_1024: Algorithm = 22;

/// A byte string whose length `quincunx_length` gives.
pub type Part = u32;
pub const QUINCUNX_PUBLIC_KEY: Part = 1;
pub const QUINCUNX_PRIVATE_KEY: Part = 2;
pub const QUINCUNX_SEED: Part = 3;
pub const QUINCUNX_CIPHERTEXT: Part = 4;
pub const QUINCUNX_SHARED_SECRET: Part = 5;
pub const QUINCUNX_SIGNATURE: Part = 6;

/// How a key file is written.
pub type Encoding = u32;
pub const QUINCUNX_PEM: Encoding = 1;
pub const QUINCUNX_DER: Encoding = 2;

/// A batch has from 1 to this many items.
pub const QUINCUNX_MAX_BATCH: usize = 4096;

/// The length of ML-DSA's message representative.
pub const QUINCUNX_MU_LEN: usize = 64;

/// Every KEM's shared secret has this length.
pub const QUINCUNX_SHARED_SECRET_LEN: usize = 32;

pub const QUINCUNX_ML_KEM_512_PUBLIC_KEY_LEN: usize = 800;
pub const QUINCUNX_ML_KEM_512_PRIVATE_KEY_LEN: usize = 1632;
pub const QUINCUNX_ML_KEM_512_CIPHERTEXT_LEN: usize = 768;

pub const QUINCUNX_ML_KEM_768_PUBLIC_KEY_LEN: usize = 1184;
pub const QUINCUNX_ML_KEM_768_PRIVATE_KEY_LEN: usize = 2400;
pub const QUINCUNX_ML_KEM_768_CIPHERTEXT_LEN: usize = 1088;

pub const QUINCUNX_ML_KEM_1024_PUBLIC_KEY_LEN: usize = 1568;
pub const QUINCUNX_ML_KEM_1024_PRIVATE_KEY_LEN: usize = 3168;
pub const QUINCUNX_ML_KEM_1024_CIPHERTEXT_LEN: usize = 1568;

pub const QUINCUNX_X_WING_PUBLIC_KEY_LEN: usize = 1216;
pub const QUINCUNX_X_WING_PRIVATE_KEY_LEN: usize = 32;
pub const QUINCUNX_X_WING_CIPHERTEXT_LEN: usize = 1120;

pub const QUINCUNX_ML_DSA_44_PUBLIC_KEY_LEN: usize = 1312;
pub const QUINCUNX_ML_DSA_44_PRIVATE_KEY_LEN: usize = 2560;
pub const QUINCUNX_ML_DSA_44_SIGNATURE_LEN: usize = 2420;

pub const QUINCUNX_ML_DSA_65_PUBLIC_KEY_LEN: usize = 1952;
pub const QUINCUNX_ML_DSA_65_PRIVATE_KEY_LEN: usize = 4032;
pub const QUINCUNX_ML_DSA_65_SIGNATURE_LEN: usize = 3309;

pub const QUINCUNX_ML_DSA_87_PUBLIC_KEY_LEN: usize = 2592;
pub const QUINCUNX_ML_DSA_87_PRIVATE_KEY_LEN: usize = 4896;
pub const QUINCUNX_ML_DSA_87_SIGNATURE_LEN: usize = 4627;
