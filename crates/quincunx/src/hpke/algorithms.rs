//! What a suite can be made of.

use hpke_schedule::{aead, kdf};

use crate::x_wing::XWing;
use crate::{ml_kem_512::MlKem512, ml_kem_768::MlKem768, ml_kem_1024::MlKem1024};

mod sealed {
    pub trait Kem {
        /// Whether this public key or encapsulated key ends in an X25519 point that gives the secret zero.
        fn has_small_order(_bytes: &[u8]) -> bool {
            false
        }
    }

    pub trait Kdf {
        type Inner: hpke_schedule::kdf::Kdf + 'static;
    }

    pub trait Aead {
        type Inner: hpke_schedule::aead::Aead + 'static;
    }
}

/// A KEM that HPKE has a number for: ML-KEM, or X-Wing, which the draft calls MLKEM768-X25519.
pub trait Kem: crate::Kem + sealed::Kem {
    /// That number.
    const ID: u16;
}

impl Kem for MlKem512 {
    const ID: u16 = 0x40;
}

impl Kem for MlKem768 {
    const ID: u16 = 0x41;
}

impl Kem for MlKem1024 {
    const ID: u16 = 0x42;
}

impl Kem for XWing {
    const ID: u16 = 0x647a;
}

impl sealed::Kem for MlKem512 {}
impl sealed::Kem for MlKem768 {}
impl sealed::Kem for MlKem1024 {}

/// X-Wing itself takes such points, but age and other implementations of HPKE refuse them.
impl sealed::Kem for XWing {
    fn has_small_order(bytes: &[u8]) -> bool {
        const TOP_OF_P: u128 = u128::MAX >> 1;
        let halves = bytes[bytes.len() - 32..].as_chunks().0;
        let [low, high] = [0, 1].map(|i| u128::from_le_bytes(halves[i]));
        // 0, 1, the same plus p, p - 1, and the two points of order 8. The top bit is ignored.
        match (high & TOP_OF_P, low) {
            (0, 0 | 1) => true,
            (TOP_OF_P, low) => (17..=19).contains(&!low),
            (0x00b8495f_16056286_fdb1329c_eb8d09da, 0x6ac49ff1_fae35616_aeb8413b_7c7aebe0) => true,
            (0x57119fd0_dd4e22d8_868e1c58_c45c4404, 0x5bef839c_55b1d0b1_248c50a3_bc959c5f) => true,
            _ => false,
        }
    }
}

/// A key derivation function. No other crate can implement it.
pub trait Kdf: sealed::Kdf + 'static {}

/// A cipher. No other crate can implement it.
pub trait Aead: sealed::Aead + 'static {}

macro_rules! names {
    ($($Trait:ident $Name:ident = $Inner:ty, $doc:literal;)*) => {$(
        #[doc = $doc]
        #[derive(Clone, Copy, Debug)]
        pub enum $Name {}

        impl $Trait for $Name {}

        impl sealed::$Trait for $Name {
            type Inner = $Inner;
        }
    )*};
}

names! {
    Kdf HkdfSha256 = kdf::HkdfSha256, "HKDF with SHA-256.";
    Kdf HkdfSha384 = kdf::HkdfSha384, "HKDF with SHA-384.";
    Kdf HkdfSha512 = kdf::HkdfSha512, "HKDF with SHA-512.";
    Kdf Shake128 = kdf::KdfShake128, "SHAKE-128.";
    Kdf Shake256 = kdf::KdfShake256, "SHAKE-256.";
    Kdf TurboShake128 = kdf::KdfTurboShake128, "TurboSHAKE-128.";
    Kdf TurboShake256 = kdf::KdfTurboShake256, "TurboSHAKE-256.";
    Aead Aes128Gcm = aead::AesGcm128, "AES-128 in GCM.";
    Aead Aes256Gcm = aead::AesGcm256, "AES-256 in GCM.";
    Aead ChaCha20Poly1305 = aead::ChaCha20Poly1305, "ChaCha20 with Poly1305.";
    Aead ExportOnly = aead::ExportOnlyAead, "No cipher: its contexts only export secrets.";
}
